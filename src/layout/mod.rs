//! Where a host finds things: byte offsets, descriptor bindings, registers and varying locations, all as slangc
//! assigns them.

pub mod bytes;
