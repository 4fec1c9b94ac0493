//! How calls cross the boundary: arguments, results, method tables and reference counts.

pub mod foreign;
pub mod numbers;
pub mod object;
pub mod values;

use std::cell::RefCell;
use std::ffi::CString;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, MutexGuard, PoisonError};

use values::{Fallback, c_string};

thread_local! {
    /// The message of this thread's latest panic.
    pub static LAST_PANIC: RefCell<CString> = RefCell::default();
}

/// Runs the body of a call. `None` means that an argument was null or out of range.
pub fn guard<R: Fallback>(body: impl FnOnce() -> Option<R>) -> R {
    match panic::catch_unwind(AssertUnwindSafe(body)) {
        Ok(answer) => answer.unwrap_or_else(R::refused),
        Err(payload) => {
            let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
            _ = LAST_PANIC.try_with(|last| last.replace(c_string(text.unwrap_or("a panic"))));
            R::panicked()
        }
    }
}

/// A panic fails its own call, and later ones go on.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Exported functions. A body may use `?` on an `Option`, and may panic. After `for`, each takes a first argument that
/// must not be null.
macro_rules! exports {
    (for $this:ident: $class:ty; $($name:ident($($arg:tt: $ty:ty),*) $(-> $answer:ty)? = $body:expr;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name(this: Option<&'static $class>, $($arg: $ty),*) $(-> $answer)? {
            $crate::abi::guard(|| this.and_then(|$this| Some({ _ = $this; $body })))
        }
    )*};
    ($($name:ident($($arg:tt: $ty:ty),*) $(-> $answer:ty)? = $body:expr;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name($($arg: $ty),*) $(-> $answer)? {
            $crate::abi::guard(|| Some($body))
        }
    )*};
}

/// The methods of one interface, in the header's order, with bodies as in [`exports`]. One may also be exported `as` a
/// function.
macro_rules! methods {
    (
        $table:ident for $this:ident: $class:ty;
        $($name:ident($($arg:tt: $ty:ty),*) $(as $export:ident)? $(-> $answer:ty)? = $body:expr;)*
    ) => {
        pub const $table: &[$crate::abi::object::Method] = &[$({
            $(#[unsafe(export_name = stringify!($export))])?
            extern "C" fn $name(
                this: Option<&'static $crate::abi::object::Object<$class>>,
                $($arg: $ty),*
            ) $(-> $answer)? {
                $crate::abi::guard(|| this.and_then(|$this| Some({ _ = $this; $body })))
            }
            $crate::abi::object::Method($name as *const ())
        }),*];
    };
}

/// A class's whole table: `ISlangUnknown`'s methods, and then those of each interface.
macro_rules! table {
    ($class:ty: $($part:expr),+) => {
        const {
            use $crate::abi::object::{Object, join};
            &join::<{ 3 $(+ $part.len())+ }>(&[&Object::<$class>::UNKNOWN, $($part),+])
        }
    };
}

pub(crate) use {exports, methods, table};
