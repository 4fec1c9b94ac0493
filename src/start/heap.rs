//! The command's allocator. The C library's touches the fewest pages, which is what counts for a small shader. Once
//! much has been asked for, mimalloc on huge pages takes over, which saves a third of a large compilation.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use mimalloc::MiMalloc;

/// What some 500 lines ask for. By then the page faults have cost as much as the first huge pages will.
const LARGE_BYTES: usize = 4 << 20;

static REQUESTED_BYTES: AtomicUsize = AtomicUsize::new(0);
static IS_LARGE: AtomicBool = AtomicBool::new(false);

pub struct Heap;

/// Clearing one huge page takes a tenth of a small shader's time. A refusal costs only time and memory.
pub fn allow_huge_pages(are_allowed: bool) {
    _ = rustix::thread::disable_transparent_huge_pages(!are_allowed);
}

#[inline]
fn is_large_with(bytes: usize) -> bool {
    IS_LARGE.load(Ordering::Acquire)
        || REQUESTED_BYTES.fetch_add(bytes, Ordering::Relaxed) + bytes > LARGE_BYTES && switch()
}

#[cold]
fn switch() -> bool {
    allow_huge_pages(true);
    // SAFETY: it may be called any number of times, from any thread.
    unsafe { mimalloc::sys::mi_process_init() };
    IS_LARGE.store(true, Ordering::Release);
    true
}

#[inline]
fn is_from_mimalloc(block: *mut u8) -> bool {
    // SAFETY: once mimalloc has started, it answers this for any address.
    IS_LARGE.load(Ordering::Acquire) && unsafe { mimalloc::sys::mi_any_heap_contains(block.cast()) }
}

// SAFETY: each block goes back to the allocator that gave it, and both keep the contract.
unsafe impl GlobalAlloc for Heap {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        unsafe { if is_large_with(layout.size()) { MiMalloc.alloc(layout) } else { System.alloc(layout) } }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        unsafe {
            if is_large_with(layout.size()) { MiMalloc.alloc_zeroed(layout) } else { System.alloc_zeroed(layout) }
        }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { if is_from_mimalloc(block) { MiMalloc.dealloc(block, layout) } else { System.dealloc(block, layout) } }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        unsafe {
            if is_from_mimalloc(block) {
                return MiMalloc.realloc(block, layout, size);
            }
            if !is_large_with(size) {
                return System.realloc(block, layout, size);
            }
            let moved = MiMalloc.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, layout.size().min(size));
                System.dealloc(block, layout);
            }
            moved
        }
    }
}
