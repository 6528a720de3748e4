// Rust takes its random numbers from this library of Windows 10, which Wine 8.0 lacks. It goes into Wine, not the archive.

int SystemFunction036(void *buffer, unsigned long length);

__declspec(dllexport) int ProcessPrng(void *buffer, unsigned long long length) {
    return SystemFunction036(buffer, (unsigned long)length);
}
