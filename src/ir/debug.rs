//! What a debugger is told about the source: scopes, variables and their types. All of it is empty below `-g2`.
//!
//! An instruction's scope rides in its span, so passes keep it without knowing of it. Such a span starts where the
//! source's does, and its end is the number of a [`Location`].

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Arena, GlobalId, Scalar, Text, ids};
use crate::source::Span;

ids!(ScopeId, VariableId, PartId, SourceTypeId);

/// No source position has this bit.
const LOCATED: u32 = 1 << 31;

#[derive(Clone, Debug, Default)]
pub struct DebugInfo {
    /// Every pair of braces that lowering has been through.
    pub blocks: Vec<Span>,
    pub scopes: Arena<ScopeId, Scope>,
    pub variables: Arena<VariableId, Variable>,
    pub parts: Arena<PartId, Part>,
    pub types: Arena<SourceTypeId, SourceType>,
    /// `static` and `groupshared` variables.
    pub globals: Vec<(GlobalId, SourceTypeId)>,
    locations: IndexSet<Location, FxBuildHasher>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Location {
    pub span: Span,
    pub scope: ScopeId,
    /// The call that this code has taken the place of, as a located span.
    pub inlined_at: Option<Span>,
}

#[derive(Clone, Debug)]
pub struct Scope {
    pub span: Span,
    /// The function's own scope, which holds its parameters.
    pub function: ScopeId,
    pub kind: ScopeKind,
}

#[derive(Clone, Debug)]
pub enum ScopeKind {
    /// With the type of its result and then those of its parameters; `None` for what has no value to show.
    Function {
        name: Text,
        signature: Vec<Option<SourceTypeId>>,
    },
    Block {
        parent: ScopeId,
    },
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: Text,
    pub span: Span,
    pub scope: ScopeId,
    pub ty: SourceTypeId,
    /// For a parameter, counting from 1.
    pub position: Option<u32>,
}

/// A variable, or the member or element of it that `path` leads to.
#[derive(Clone, Debug)]
pub struct Part {
    pub variable: VariableId,
    pub path: Vec<u32>,
}

/// A type as the user wrote it, less the members that have no value to show. Passes change the IR's own types.
#[derive(Clone, Debug)]
pub struct SourceType {
    pub kind: SourceTypeKind,
    pub bits: u32,
}

#[derive(Clone, Debug)]
pub enum SourceTypeKind {
    Scalar(Scalar),
    Vector(SourceTypeId, u32),
    /// So many rows of this type.
    Matrix(SourceTypeId, u32),
    Array(SourceTypeId, u32),
    Struct {
        name: Text,
        span: Span,
        members: Vec<Member>,
    },
    /// `None` where it leads back to a type that holds it.
    Pointer(Option<SourceTypeId>),
}

#[derive(Clone, Debug)]
pub struct Member {
    pub name: Text,
    pub span: Span,
    pub ty: SourceTypeId,
    /// Its index in the IR's struct.
    pub field: u32,
}

impl DebugInfo {
    pub fn is_empty(&self) -> bool {
        self.locations.is_empty()
    }

    /// The span that stands for `location`.
    pub fn locate(&mut self, location: Location) -> Span {
        Span { start: location.span.start, end: LOCATED | self.locations.insert_full(location).0 as u32 }
    }

    pub fn location(&self, span: Span) -> Option<Location> {
        self.locations.get_index(span.end.checked_sub(LOCATED)? as usize).copied()
    }

    /// The source text that a span stands for, located or not.
    pub fn source_span(&self, span: Span) -> Span {
        self.location(span).map_or(span, |location| location.span)
    }
}
