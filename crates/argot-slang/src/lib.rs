//! Argot behind the binary interface of Slang's library, for programs that are compiled against `slang.h`.
//!
//! It holds no compiler logic. `abi/` has the calling conventions and nearly all of the `unsafe`; the rest turns each
//! call into one on [`argotc::Session`], [`argotc::Inspector`] or [`argotc::reflect`].
//!
//! A `&'static` reference here stands for a pointer that the host holds, or for one to the object that owns this one.
//! It is valid for as long as Slang's rules say, and no longer.
#![allow(non_snake_case, reason = "functions have the names that the header gives them")]

#[cfg(all(windows, target_arch = "x86"))]
compile_error!("on 32-bit Windows Slang's methods are `stdcall`, and these are not");

mod abi;
mod blob;
mod component;
mod files;
mod global;
mod module;
mod reflection;
mod request;
mod session;
mod settings;
