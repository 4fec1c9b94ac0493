//! Arguments and results. Only the host can make a [`Text`], a [`List`] or an [`Out`], and the header's contract is
//! that each is null or valid, so their methods are safe.

use std::ffi::{CStr, CString, c_char};
use std::ptr;

/// `SlangResult`
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Status(i32);

impl Status {
    pub const OK: Status = Status(0);
    pub const NOT_IMPLEMENTED: Status = Status::failure(0x8000_4001);
    pub const NO_INTERFACE: Status = Status::failure(0x8000_4002);
    pub const FAIL: Status = Status::failure(0x8000_4005);
    pub const INVALID_ARGUMENT: Status = Status::failure(0x8007_0057);
    pub const BUFFER_TOO_SMALL: Status = Status::failure(0x8200_0001);
    pub const CANNOT_OPEN: Status = Status::failure(0x8200_0004);
    pub const NOT_FOUND: Status = Status::failure(0x8200_0005);
    pub const INTERNAL_FAIL: Status = Status::failure(0x8200_0006);

    const fn failure(bits: u32) -> Status {
        Status(bits.cast_signed())
    }

    pub fn is_ok(self) -> bool {
        self.0 >= 0
    }
}

/// What a function answers when it has no answer.
pub trait Fallback: Sized {
    fn refused() -> Self;

    fn panicked() -> Self {
        Self::refused()
    }
}

impl Fallback for Status {
    fn refused() -> Self {
        Status::INVALID_ARGUMENT
    }

    fn panicked() -> Self {
        Status::INTERNAL_FAIL
    }
}

impl<T> Fallback for Option<T> {
    fn refused() -> Self {
        None
    }
}

macro_rules! falls_back_to_default {
    ($($ty:ty),*) => {$(
        impl Fallback for $ty {
            fn refused() -> Self {
                Default::default()
            }
        }
    )*};
}

falls_back_to_default!((), bool, i32, u32, i64, isize, usize, *const c_char, *const u8);

/// A pointer that is never followed.
pub type Unused = *const u8;

/// For the host, which reads up to the first zero in any case.
pub fn c_string(text: &str) -> CString {
    CString::new(text.split('\0').next().unwrap_or_default()).unwrap_or_default()
}

/// A string that ends in a zero.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Text(*const c_char);

impl Text {
    pub fn bytes<'call>(self) -> Option<&'call [u8]> {
        // SAFETY: see the top of this file.
        (!self.0.is_null()).then(|| unsafe { CStr::from_ptr(self.0) }.to_bytes())
    }

    pub fn get(self) -> Option<String> {
        Some(String::from_utf8_lossy(self.bytes()?).into_owned())
    }

    /// The bytes before `end`, or before the first zero if that is null.
    pub fn until<'call>(self, end: Text) -> Option<&'call [u8]> {
        if end.0.is_null() { self.bytes() } else { List(self.0.cast()).take(end.0.addr().checked_sub(self.0.addr())?) }
    }
}

/// An array whose length comes apart from it.
#[repr(transparent)]
pub struct List<T>(*const T);

impl<T> List<T> {
    /// `None` for a negative count, or for null with a count above 0.
    pub fn take<'call>(&self, count: impl TryInto<usize>) -> Option<&'call [T]> {
        match count.try_into().ok()? {
            0 => Some(&[]),
            // SAFETY: see the top of this file.
            count => (!self.0.is_null()).then(|| unsafe { std::slice::from_raw_parts(self.0, count) }),
        }
    }
}

impl List<Text> {
    pub fn words(&self, count: impl TryInto<usize>) -> Option<Vec<String>> {
        self.take(count)?.iter().map(|word| word.get()).collect()
    }
}

/// Where the host wants a result.
#[repr(transparent)]
pub struct Out<T>(*mut T);

impl<T> Out<T> {
    pub fn is_wanted(&self) -> bool {
        !self.0.is_null()
    }

    pub fn set(&self, value: T) -> Status {
        self.fill([value])
    }

    /// For an array with room for them all.
    pub fn fill(&self, values: impl IntoIterator<Item = T>) -> Status {
        if !self.is_wanted() {
            return Status::INVALID_ARGUMENT;
        }
        for (index, value) in values.into_iter().enumerate() {
            // SAFETY: see the top of this file. What was there may be uninitialised, so it is not dropped.
            unsafe { self.0.add(index).write(value) };
        }
        Status::OK
    }
}

impl<T> Out<Option<T>> {
    pub fn clear(&self, status: Status) -> Status {
        self.set(None);
        status
    }
}

/// A descriptor that starts with its own size, which is smaller where an older header declared it.
#[repr(transparent)]
pub struct Versioned<T>(*const T);

/// # Safety
/// The type is `repr(C)`, starts with a `usize`, and is valid with any bytes in it, zeros too.
pub unsafe trait Descriptor: Sized {
    /// Sets what is not zero by default.
    fn set_defaults(&mut self);

    fn blank() -> Self {
        // SAFETY: the trait's contract.
        let mut blank: Self = unsafe { std::mem::zeroed() };
        blank.set_defaults();
        blank
    }
}

impl<T: Descriptor> Versioned<T> {
    /// `count` of them side by side, each filled up with defaults.
    pub fn read(&self, count: impl TryInto<usize>) -> Option<Vec<T>> {
        let mut next = self.0.cast::<u8>();
        let read = |_| {
            // SAFETY: the host gives `count` descriptors, each as long as it says. No more than that is read.
            unsafe {
                let size = (!next.is_null()).then(|| next.cast::<usize>().read_unaligned())?;
                let mut whole = (size >= size_of::<usize>()).then(T::blank)?;
                ptr::copy_nonoverlapping(next, (&raw mut whole).cast(), size.min(size_of::<T>()));
                next = next.wrapping_add(size);
                Some(whole)
            }
        };
        (0..count.try_into().ok()?).map(read).collect()
    }
}

/// Pointers into our own memory, for a descriptor that goes to the host.
pub mod lent {
    use std::ffi::CStr;

    use super::{List, Text, Versioned};

    /// # Safety
    /// For each of these: the result must not be read once its argument is gone.
    pub unsafe fn text(text: &CStr) -> Text {
        Text(text.as_ptr())
    }

    pub unsafe fn list<T>(items: &[T]) -> List<T> {
        List(items.as_ptr())
    }

    pub unsafe fn descriptors<T>(items: &[T]) -> Versioned<T> {
        Versioned(items.as_ptr())
    }
}
