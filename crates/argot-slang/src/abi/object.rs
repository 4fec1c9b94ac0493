//! Our objects as C++ sees them: a pointer to a table of methods, and a count of references.

use std::ops::Deref;
use std::ptr::NonNull;
use std::sync::atomic::{AtomicU32, Ordering};

use super::foreign::Foreign;
use super::guard;
use super::values::{Out, Status};

/// One slot of a table.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Method(pub *const ());

// SAFETY: it is the address of a function.
unsafe impl Sync for Method {}

pub const fn join<const N: usize>(parts: &[&[Method]]) -> [Method; N] {
    let (mut all, mut part, mut index, mut filled) = ([Method(std::ptr::null()); N], 0, 0, 0);
    while filled < N {
        if index == parts[part].len() {
            (part, index) = (part + 1, 0);
        } else {
            all[filled] = parts[part][index];
            (filled, index) = (filled + 1, index + 1);
        }
    }
    all
}

/// The name of an interface.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub struct Uuid(u32, u16, u16, [u8; 8]);

impl Uuid {
    pub const UNKNOWN: Uuid = Uuid::new(0x00000000_0000_0000_c000_000000000046);
    pub const CASTABLE: Uuid = Uuid::new(0x87ede0e1_4852_44b0_8bf2_cb31874de239);

    pub const fn new(bits: u128) -> Uuid {
        Uuid((bits >> 96) as u32, (bits >> 80) as u16, (bits >> 64) as u16, (bits as u64).to_be_bytes())
    }
}

pub trait Class: Sized + Send + Sync + 'static {
    /// The table, and the interfaces that it serves.
    fn interfaces(&self) -> (&'static [Method], &'static [Uuid]);

    /// An object that serves another interface on this one's behalf.
    fn delegate(_this: &'static Object<Self>, _id: Uuid) -> Option<Foreign> {
        None
    }
}

#[repr(C)]
pub struct Object<T> {
    table: &'static Method,
    references: AtomicU32,
    /// With one, this object lives as long as that does, and keeps that alive while it has references of its own.
    owner: Option<&'static Object<()>>,
    value: T,
}

impl<T> Deref for Object<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: Class> Object<T> {
    pub const UNKNOWN: [Method; 3] = [
        Method(Self::query_interface as *const ()),
        Method(Self::add_reference as *const ()),
        Method(Self::release as *const ()),
    ];

    /// One that `owner` is to keep.
    pub fn owned<O: Class>(value: T, owner: &'static Object<O>) -> Box<Self> {
        // SAFETY: every object starts with the same three fields.
        let owner = Some(unsafe { &*std::ptr::from_ref(owner).cast() });
        Box::new(Object { table: &value.interfaces().0[0], references: AtomicU32::new(0), owner, value })
    }

    pub fn share(&self) -> Ref<T> {
        self.add_reference();
        Ref(NonNull::from(self))
    }

    pub fn serves(&self, id: Uuid) -> bool {
        id == Uuid::UNKNOWN || self.value.interfaces().1.contains(&id)
    }

    extern "C" fn query_interface(&'static self, id: Option<&Uuid>, out: Out<Option<Foreign>>) -> Status {
        guard(|| {
            let found = if self.serves(*id?) { Some(self.share().into_foreign()) } else { T::delegate(self, *id?) };
            Some(if found.is_some() { out.set(found) } else { out.clear(Status::NO_INTERFACE) })
        })
    }

    extern "C" fn add_reference(&self) -> u32 {
        let before = self.references.fetch_add(1, Ordering::Relaxed);
        if let (0, Some(owner)) = (before, self.owner) {
            owner.references.fetch_add(1, Ordering::Relaxed);
        }
        before + 1
    }

    /// Slang holds references of its own to a module, so hosts that release one too often get away with it.
    extern "C" fn release(this: NonNull<Self>) -> u32 {
        guard(|| {
            // SAFETY: the caller gives up a reference. The last one frees the object, or its hold on its owner.
            unsafe {
                let (references, owner) = (&this.as_ref().references, this.as_ref().owner);
                let before =
                    references.fetch_update(Ordering::AcqRel, Ordering::Acquire, |it| it.checked_sub(1)).ok()?;
                match (before, owner) {
                    (1, Some(owner)) => drop(Foreign::adopt(NonNull::from(owner).cast())),
                    (1, None) => drop(Box::from_raw(this.as_ptr())),
                    _ => {}
                }
                Some(before - 1)
            }
        })
    }
}

/// One counted reference.
#[repr(transparent)]
pub struct Ref<T: Class>(NonNull<Object<T>>);

// SAFETY: as for `Arc`; every class is `Send` and `Sync`.
unsafe impl<T: Class> Send for Ref<T> {}
// SAFETY: as above.
unsafe impl<T: Class> Sync for Ref<T> {}

impl<T: Class> Ref<T> {
    pub fn new(value: T) -> Self {
        let object = Object { table: &value.interfaces().0[0], references: AtomicU32::new(1), owner: None, value };
        Ref(NonNull::from(Box::leak(Box::new(object))))
    }

    pub fn into_foreign(self) -> Foreign {
        // SAFETY: the reference moves over.
        unsafe { Foreign::adopt(std::mem::ManuallyDrop::new(self).0.cast()) }
    }
}

impl<T: Class> Deref for Ref<T> {
    type Target = Object<T>;

    fn deref(&self) -> &Object<T> {
        // SAFETY: this reference keeps it alive.
        unsafe { self.0.as_ref() }
    }
}

impl<T: Class> Drop for Ref<T> {
    fn drop(&mut self) {
        Object::release(self.0);
    }
}
