//! The command's allocator. The C library's touches the fewest pages, which is what counts for a small shader. Once
//! much has been asked for, mimalloc on huge pages takes over, which saves a third of a large compilation.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use mimalloc::MiMalloc;

/// What some 500 lines ask for. By then the page faults have cost as much as the first huge pages will.
const LARGE_BYTES: usize = 4 << 20;

/// mimalloc keeps a large block when it is freed, and seldom finds a use for it. The C library gives it back, and grows
/// it without a copy, but more slowly. So the C library gets a block of the first size, and from then on of the second.
const HUGE_BYTES: [usize; 2] = [32 << 20, 1 << 20];

static LEAST_HUGE_BYTES: AtomicUsize = AtomicUsize::new(HUGE_BYTES[0]);
static REQUESTED_BYTES: AtomicUsize = AtomicUsize::new(0);
static IS_LARGE: AtomicBool = AtomicBool::new(false);

pub struct Heap;

/// Clearing one huge page takes a tenth of a small shader's time. A refusal costs only time and memory.
pub fn allow_huge_pages(are_allowed: bool) {
    _ = rustix::thread::disable_transparent_huge_pages(!are_allowed);
}

#[inline]
fn is_large_with(bytes: usize) -> bool {
    IS_LARGE.load(Ordering::Acquire) || {
        // An atomic addition is slow, and one that another thread overwrites only delays the switch.
        let requested = REQUESTED_BYTES.load(Ordering::Relaxed) + bytes;
        REQUESTED_BYTES.store(requested, Ordering::Relaxed);
        requested > LARGE_BYTES && switch()
    }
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

#[inline]
fn is_for_mimalloc(bytes: usize) -> bool {
    is_large_with(bytes) && !(bytes >= HUGE_BYTES[1] && is_huge(bytes))
}

#[cold]
fn is_huge(bytes: usize) -> bool {
    if bytes >= HUGE_BYTES[0] {
        LEAST_HUGE_BYTES.store(HUGE_BYTES[1], Ordering::Relaxed);
        // SAFETY: it only sets from which size on a block gets pages of its own.
        unsafe { libc::mallopt(libc::M_MMAP_THRESHOLD, HUGE_BYTES[1] as _) };
    }
    bytes >= LEAST_HUGE_BYTES.load(Ordering::Relaxed)
}

/// Of a block from the C library.
#[inline]
fn on_suitable_pages(block: *mut u8, bytes: usize) -> *mut u8 {
    if bytes > LARGE_BYTES && !block.is_null() {
        // Advice for only some of its pages would keep it from growing in place.
        let header = block.addr() % rustix::param::page_size();
        // SAFETY: the advice changes no contents.
        unsafe { libc::madvise(block.wrapping_sub(header).cast(), header + bytes, libc::MADV_HUGEPAGE) };
    }
    block
}

// SAFETY: each block goes back to the allocator that gave it, and both keep the contract.
unsafe impl GlobalAlloc for Heap {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        match is_for_mimalloc(layout.size()) {
            true => unsafe { MiMalloc.alloc(layout) },
            false => on_suitable_pages(unsafe { System.alloc(layout) }, layout.size()),
        }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        match is_for_mimalloc(layout.size()) {
            true => unsafe { MiMalloc.alloc_zeroed(layout) },
            false => on_suitable_pages(unsafe { System.alloc_zeroed(layout) }, layout.size()),
        }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { if is_from_mimalloc(block) { MiMalloc.dealloc(block, layout) } else { System.dealloc(block, layout) } }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        match (is_from_mimalloc(block), is_for_mimalloc(size)) {
            (true, true) => unsafe { MiMalloc.realloc(block, layout, size) },
            (false, false) => on_suitable_pages(unsafe { System.realloc(block, layout, size) }, size),
            _ => unsafe {
                let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
                if !moved.is_null() {
                    moved.copy_from_nonoverlapping(block, layout.size().min(size));
                    self.dealloc(block, layout);
                }
                moved
            },
        }
    }
}
