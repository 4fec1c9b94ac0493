//! Lets Linux back the command's heap with huge pages, without which a large shader spends a quarter of its time on
//! page faults.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::Compiler;
use crate::syntax::FileLoader;

/// About 1,000 lines.
const LARGE_SOURCE_BYTES: usize = 64 << 10;

pub fn allow_huge() {
    // A refusal costs only time.
    #[cfg(target_os = "linux")]
    let _ = rustix::thread::disable_transparent_huge_pages(false);
}

/// A compiler that allows huge pages once it has read much source. A large program is often a short file that imports
/// the rest.
pub fn compiler(inputs: &[String]) -> Compiler {
    // Reading a large file takes many faults itself, so those that are known beforehand are not waited for.
    let bytes: u64 = inputs.iter().filter_map(|path| std::fs::metadata(path).ok()).map(|file| file.len()).sum();
    if bytes > LARGE_SOURCE_BYTES as u64 {
        allow_huge();
    }
    Compiler::new().with_loader(Counter { disk: Compiler::new().loader(), bytes: AtomicUsize::new(0) })
}

struct Counter {
    disk: Arc<dyn FileLoader>,
    bytes: AtomicUsize,
}

impl FileLoader for Counter {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let file = self.disk.read(path)?;
        let before = self.bytes.fetch_add(file.len(), Ordering::Relaxed);
        if (before..before + file.len()).contains(&LARGE_SOURCE_BYTES) {
            allow_huge();
        }
        Ok(file)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.disk.identity(path)
    }
}
