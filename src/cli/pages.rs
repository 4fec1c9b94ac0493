//! Whether Linux may back the command's heap with huge pages. A large shader spends a quarter of its time on page
//! faults without them, and a small one doubles its memory with them.

/// About 1,000 lines.
const LARGE_SOURCE_BYTES: u64 = 64 << 10;

/// Before anything is allocated.
pub fn start_small() {
    allow_huge_pages(false);
}

pub fn suit(inputs: &[String]) {
    let bytes: u64 = inputs.iter().filter_map(|path| std::fs::metadata(path).ok()).map(|file| file.len()).sum();
    if bytes > LARGE_SOURCE_BYTES {
        allow_huge_pages(true);
    }
}

#[cfg(target_os = "linux")]
fn allow_huge_pages(is_allowed: bool) {
    // A refusal costs only time or memory.
    _ = rustix::thread::disable_transparent_huge_pages(!is_allowed);
}

#[cfg(not(target_os = "linux"))]
fn allow_huge_pages(_: bool) {}
