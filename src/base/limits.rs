//! Bounds on what the front end reads, far above real use. `docs/limits.md` lists them.

pub const FILE_BYTES: usize = 32 << 20;
/// All the text read for one module, counting a file each time that it is included and not skipped by a guard.
pub const MODULE_BYTES: usize = 64 << 20;
/// All the files of one compilation.
pub const COMPILATION_BYTES: usize = 256 << 20;
/// Of one module, after preprocessing.
pub const TOKENS: usize = 8_000_000;
/// The tokens that macros read or produce in one module.
pub const MACRO_WORK: usize = 8_000_000;
pub const INCLUDE_DEPTH: usize = 200;
pub const IMPORT_DEPTH: usize = 200;
/// `#include` directives followed for one module, not counting those that meet a guard.
pub const INCLUDES: usize = 100_000;
/// Of brackets of any kind, and of macro calls inside arguments.
pub const BRACKET_DEPTH: usize = 256;
/// Of statements, declarations and operators, with or without brackets.
pub const TREE_DEPTH: usize = 1024;
/// After so many in one file, the parser skips what is faulty and reports no more.
pub const SYNTAX_ERRORS: usize = 20;
/// The tokens that the parser reads on trial while it mends one file.
pub const RECOVERY_WORK: usize = 2_000_000;
pub const MACRO_PARAMETERS: usize = 256;
/// A session forgets what so many compilations in a row have not used.
pub const SESSION_MEMORY: u32 = 64;
