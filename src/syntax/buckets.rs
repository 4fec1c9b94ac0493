//! The hash by which the standard library's index finds a name. The build script shares this file.

/// The name under which an extension of its own generic parameter is listed.
pub const ANY_TYPE: &str = "*";

pub const COUNT: usize = 4096;

/// FNV-1a, which is the same on the machine that builds and the one that runs.
pub fn of(name: &str) -> usize {
    name.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)) as usize % COUNT
}
