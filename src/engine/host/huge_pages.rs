//! Asking Linux for huge pages, which many distributions give only on request.

#![allow(unsafe_code, reason = "no safe call advises on memory that holds atomics")]

/// A huge page on x86-64, and a whole number of ordinary pages everywhere.
const HUGE_PAGE_BYTES: usize = 2 << 20;

/// Call it before the memory is first written. If the kernel refuses, the pages stay ordinary.
pub fn advise<T>(memory: &[T]) {
    let range = memory.as_ptr_range();
    let start = range.start.addr().next_multiple_of(HUGE_PAGE_BYTES);
    let bytes = range.end.addr().saturating_sub(start) / HUGE_PAGE_BYTES * HUGE_PAGE_BYTES;
    // SAFETY: the pages lie within `memory`, and this advice changes neither their contents nor their protection.
    unsafe { libc::madvise(range.start.with_addr(start).cast_mut().cast(), bytes, libc::MADV_HUGEPAGE) };
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn is_advised(byte: &u8) -> bool {
        let holds_byte = |line: &str| {
            let (start, end) = line.split(' ').next()?.split_once('-')?;
            let range = usize::from_str_radix(start, 16).ok()?..usize::from_str_radix(end, 16).ok()?;
            Some(range.contains(&std::ptr::from_ref(byte).addr()))
        };
        let mappings = fs::read_to_string("/proc/self/smaps").unwrap();
        let mut lines = mappings.lines().skip_while(|line| holds_byte(line) != Some(true));
        lines.find(|line| line.starts_with("VmFlags:")).unwrap().split(' ').any(|flag| flag == "hg")
    }

    #[test]
    fn the_advice_reaches_the_kernel_from_an_unaligned_start() {
        // So large that the allocator maps it afresh.
        let memory = vec![0_u8; 64 * HUGE_PAGE_BYTES];
        let middle = &memory[memory.len() / 2];
        assert!(!is_advised(middle));
        advise(&memory[1..]);
        assert_eq!(is_advised(middle), fs::exists("/sys/kernel/mm/transparent_hugepage").unwrap());
    }
}
