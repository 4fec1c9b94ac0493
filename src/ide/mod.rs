//! Questions about a place in a file, as an editor asks them. `argotd` translates them to and from its protocol; they
//! are no part of the library's interface.
//!
//! Each question is a small compilation in a session. What makes it small is that the compiler is given the text with
//! every function's body blanked out, but for those that the question is about: see `bodies`. Places are byte offsets
//! into a [`Text`].

mod analysis;
mod bodies;
mod comments;
mod completion;
mod describe;
mod diagnostics;
mod folders;
mod highlights;
mod hosts;
mod hover;
mod names;
mod navigation;
mod offers;
mod rename;
mod signatures;
mod symbols;
mod text;
mod workspace;

use std::ops::Range;
use std::path::PathBuf;

pub use completion::{Completion, Completions, Subject};
pub use diagnostics::{Fix, Problem};
pub use highlights::{Highlight, Hint};
pub use hover::Hover;
pub use navigation::Cancelled;
pub use signatures::{Signature, Signatures};
pub use symbols::Symbol;
pub use text::{Encoding, Position, Text};
pub use workspace::{Settings, Workspace};

pub use crate::base::with_deep_stack;
pub use crate::syntax::normalize;
pub use crate::syntax::scan::built_in_text;

/// What the path of each built-in file starts with.
pub const BUILT_IN_FOLDER: &str = "<stdlib>";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub path: PathBuf,
    pub range: Range<usize>,
}

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Namespace,
    Struct,
    Enum,
    EnumCase,
    Interface,
    /// An alias, an associated type or a built-in type.
    Type,
    TypeParameter,
    Variable,
    Constant,
    Parameter,
    Field,
    Function,
    Method,
    Constructor,
    Macro,
    /// Also an attribute, a semantic or a directive.
    Keyword,
    File,
    Folder,
}
