//! How the command starts on Linux, where starting is half of a small shader's time.

mod heap;

use std::ffi::c_int;

#[global_allocator]
static ALLOCATOR: heap::Heap = heap::Heap;

/// Takes the place of Rust's start-up code, which reads the process's memory map to find the end of a stack that the
/// compiler does not run on.
#[unsafe(no_mangle)]
extern "C" fn main() -> c_int {
    heap::allow_huge_pages(false);
    // SAFETY: no other thread runs yet, and ignoring a signal installs no handler. A closed pipe is then an error.
    unsafe { libc::signal(libc::SIGPIPE, libc::SIG_IGN) };
    let status = argotc::cli::main();
    // Exit handlers would only free what the system frees sooner. A shader may have printed through the C library.
    // SAFETY: neither call touches memory of ours.
    unsafe {
        libc::fflush(std::ptr::null_mut());
        libc::_exit(status.into())
    }
}

/// Defines the C library's maths functions that naga and Tera call, so that `libm.so` need not be loaded.
macro_rules! maths {
    ($ty:ty: $($name:ident($($argument:ident),+))*) => {$(
        // Hidden, so that a driver which the command loads still gets the system's.
        std::arch::global_asm!(concat!(".hidden ", stringify!($name)));
        #[unsafe(no_mangle)]
        extern "C" fn $name($($argument: $ty),+) -> $ty {
            libm::$name($($argument),+)
        }
    )*};
}

maths!(f64: acos(x) asin(x) atan(x) atan2(y, x) cos(x) cosh(x) exp(x) exp2(x) hypot(x, y) log(x) log1p(x) log2(x)
    pow(x, y) sin(x) sinh(x) tan(x) tanh(x));
maths!(f32: acosf(x) asinf(x) atanf(x) atan2f(y, x) cosf(x) coshf(x) expf(x) exp2f(x) hypotf(x, y) logf(x) log1pf(x)
    log2f(x) powf(x, y) sinf(x) sinhf(x) tanf(x) tanhf(x));
