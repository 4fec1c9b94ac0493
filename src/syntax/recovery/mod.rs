//! Makes faulty text readable, so that the parser always gives a tree. pest cannot recover by itself, so the tokens are
//! mended and the same grammar reads them again: `braces` makes a file's braces match, and `repair` completes a
//! statement or declaration that the grammar has skipped. None of this runs for a valid program.

pub mod braces;
pub mod repair;
