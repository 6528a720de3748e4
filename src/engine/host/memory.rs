//! How much memory this process could still use.

use std::fs;

/// A container's limit and present use in bytes, under either version of control groups.
const CONTAINER_FILES: [[&str; 2]; 2] = [
    ["/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory.stat"],
    ["/sys/fs/cgroup/memory/memory.limit_in_bytes", "/sys/fs/cgroup/memory/memory.stat"],
];

/// The MiB of memory that this process could still use, on the machine and in its container. It is known only on
/// Linux. Elsewhere the allocation itself has to fail.
pub fn available_megabytes() -> Option<usize> {
    let on_machine = figure("/proc/meminfo", &["MemAvailable:"]).map(|kilobytes| kilobytes >> 10);
    let in_container = CONTAINER_FILES.into_iter().find_map(|[limit, usage]| {
        let limit: u64 = fs::read_to_string(limit).ok()?.trim().parse().ok()?;
        Some(limit.saturating_sub(figure(usage, &["anon", "total_rss"])?) >> 20)
    });
    on_machine.into_iter().chain(in_container).min().and_then(|megabytes| megabytes.try_into().ok())
}

/// The number after one of `labels` in a file.
fn figure(path: &str, labels: &[&str]) -> Option<u64> {
    fs::read_to_string(path).ok()?.split_whitespace().skip_while(|word| !labels.contains(word)).nth(1)?.parse().ok()
}
