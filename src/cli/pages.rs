//! Lets Linux back the command's heap with huge pages, without which a large shader spends a quarter of its time on
//! page faults.

/// About 1,000 lines.
const LARGE_SOURCE_BYTES: u64 = 64 << 10;

pub fn suit(inputs: &[String]) {
    let bytes: u64 = inputs.iter().filter_map(|path| std::fs::metadata(path).ok()).map(|file| file.len()).sum();
    if bytes > LARGE_SOURCE_BYTES {
        // A refusal costs only time.
        #[cfg(target_os = "linux")]
        let _ = rustix::thread::disable_transparent_huge_pages(false);
    }
}
