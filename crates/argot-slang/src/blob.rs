//! Blobs of bytes, and how results and their diagnostics reach the host.

use std::ffi::c_char;

use crate::abi::object::{Class, Method, Ref, Uuid};
use crate::abi::values::{List, Out, Status};
use crate::abi::{exports, methods, table};

/// Its bytes, and a zero after them, since hosts read text from a blob as a C string.
pub struct Blob(Vec<u8>);

pub type OutBlob = Out<Option<Ref<Blob>>>;

impl Blob {
    pub fn new(bytes: impl AsRef<[u8]>) -> Ref<Blob> {
        Ref::new(Blob([bytes.as_ref(), &[0]].concat()))
    }

    pub fn size(&self) -> usize {
        self.0.len() - 1
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0[..self.size()]
    }

    pub fn start(&self) -> *const c_char {
        self.0.as_ptr().cast()
    }
}

impl Class for Blob {
    fn interfaces(&self) -> (&'static [Method], &'static [Uuid]) {
        (table!(Blob: BLOB), const { &[Uuid::new(0x8ba5fb08_5195_40e2_ac58_0d989c3a0102)] })
    }
}

methods! {
    BLOB for blob: Blob;
    getBufferPointer() -> *const c_char = blob.start();
    getBufferSize() -> usize = blob.size();
}

exports! {
    slang_createBlob(data: List<u8>, size: usize) -> Option<Ref<Blob>> =
        data.take(size).filter(|bytes| !bytes.is_empty()).map(Blob::new);
}

/// Why a call has no result.
#[derive(Clone, Debug)]
pub struct Failure {
    pub status: Status,
    pub text: String,
}

pub type Outcome<T> = Result<T, Failure>;

impl Failure {
    pub fn new(status: Status, message: impl std::fmt::Display) -> Self {
        Failure { status, text: format!("error: {message}\n") }
    }

    pub fn not_built(what: impl std::fmt::Display) -> Self {
        Failure::new(Status::NOT_IMPLEMENTED, format_args!("Argot does not support {what}"))
    }
}

impl From<argotc::Error> for Failure {
    fn from(error: argotc::Error) -> Self {
        Failure { status: Status::FAIL, text: format!("{error}\n") }
    }
}

/// The argument that takes diagnostics. As in Slang, it is left alone when there are none.
#[repr(transparent)]
pub struct Said(OutBlob);

impl Said {
    pub fn tell(&self, text: &str) {
        if !text.is_empty() && self.0.is_wanted() {
            self.0.set(Some(Blob::new(text)));
        }
    }

    /// For a call that answers with a pointer.
    pub fn report<T>(&self, outcome: Outcome<T>) -> Option<T> {
        outcome.map_err(|failure| self.tell(&failure.text)).ok()
    }

    /// For a call that answers through an argument.
    pub fn deliver<T>(&self, outcome: Outcome<T>, out: Out<Option<T>>) -> Status {
        deliver(outcome.inspect_err(|failure| self.tell(&failure.text)), out)
    }
}

pub fn deliver<T>(outcome: Outcome<T>, out: Out<Option<T>>) -> Status {
    match outcome {
        Ok(value) => out.set(Some(value)),
        Err(failure) => out.clear(failure.status),
    }
}

/// A digest of some strings of bytes, as long as Slang's.
pub fn digest<B: AsRef<[u8]>>(parts: impl IntoIterator<Item = B>) -> Ref<Blob> {
    let mut hasher = sha1_smol::Sha1::from(concat!("argot ", env!("CARGO_PKG_VERSION")));
    for part in parts {
        hasher.update(&(part.as_ref().len() as u64).to_le_bytes());
        hasher.update(part.as_ref());
    }
    Blob::new(hasher.digest().bytes())
}
