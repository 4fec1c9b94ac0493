//! Objects that may be the host's own: blobs, file systems and writers. They are known only by their tables.

use std::ffi::{CStr, c_char};
use std::mem::ManuallyDrop;
use std::ptr::NonNull;

use super::object::{Method, Uuid};
use super::values::Status;

type This = NonNull<*const Method>;

/// One counted reference.
#[repr(transparent)]
pub struct Foreign(This);

// SAFETY: Slang lets its objects, and so the host's that they hold, move between threads. Each user of one that is not
// ours calls it under a lock.
unsafe impl Send for Foreign {}
// SAFETY: as above.
unsafe impl Sync for Foreign {}

/// An argument, which the host goes on owning.
pub type Borrowed = ManuallyDrop<Option<Foreign>>;

/// Calls the method in a slot of the table.
macro_rules! call {
    ($object:expr, $slot:expr, ($($arg:expr => $ty:ty),*) -> $answer:ty) => {
        // SAFETY: the header says which interface the object has, and what stands in that slot.
        unsafe {
            let method = $object.0.read().add($slot).read().0;
            std::mem::transmute::<*const (), extern "C" fn(This, $($ty),*) -> $answer>(method)($object.0, $($arg),*)
        }
    };
}

impl Foreign {
    /// # Safety
    /// The pointer is to an `ISlangUnknown`, and comes with a reference.
    pub unsafe fn adopt(object: This) -> Self {
        Foreign(object)
    }

    pub fn address(&self) -> *const u8 {
        self.0.as_ptr().cast()
    }

    fn query(&self, id: Uuid) -> Option<Foreign> {
        let mut found = None;
        let status = call!(self, 0, (&id => &Uuid, &mut found => &mut Option<Foreign>) -> Status);
        status.is_ok().then_some(found)?
    }

    /// Of an `ISlangBlob`.
    pub fn bytes(&self) -> &[u8] {
        let (start, size) = (call!(self, 3, () -> *const u8), call!(self, 4, () -> usize));
        // SAFETY: a blob's bytes last as long as it does.
        if start.is_null() { &[] } else { unsafe { std::slice::from_raw_parts(start, size) } }
    }

    /// Of an `ISlangFileSystem`.
    pub fn load_file(&self, path: &CStr) -> Option<Foreign> {
        self.blob_for(4, path)
    }

    /// Of an `ISlangFileSystem`, if it is an `ISlangFileSystemExt` too.
    pub fn file_identity(&self, path: &CStr) -> Option<Foreign> {
        self.query(Uuid::new(0x5fb632d2_979d_4481_9fee_663c3f1449e1))?.blob_for(5, path)
    }

    fn blob_for(&self, slot: usize, path: &CStr) -> Option<Foreign> {
        let mut blob = None;
        let status = call!(self, slot, (path.as_ptr() => *const c_char, &mut blob => &mut Option<Foreign>) -> Status);
        status.is_ok().then_some(blob)?
    }

    /// Of an `ISlangWriter`.
    pub fn write(&self, bytes: &[u8]) {
        call!(self, 5, (bytes.as_ptr() => *const u8, bytes.len() => usize) -> Status);
    }
}

impl Clone for Foreign {
    fn clone(&self) -> Self {
        call!(self, 1, () -> u32);
        Foreign(self.0)
    }
}

impl Drop for Foreign {
    fn drop(&mut self) {
        call!(self, 2, () -> u32);
    }
}
