//! What a declaration says of itself: signatures, storage and constraints.

use super::types::Ty;
use crate::ir::Space;
use crate::source::Span;
use crate::syntax::ast::{self, ConstraintKind};
use crate::syntax::attributes::AttributeKind;
use crate::syntax::modifiers::ModifierKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    In,
    Out,
    InOut,
    /// The caller's own memory, in any address space.
    Ref,
    /// As `Ref` where the argument has an address; never written.
    ConstRef,
}

impl Mode {
    pub fn writes(self) -> bool {
        matches!(self, Mode::Out | Mode::InOut | Mode::Ref)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Param<'a> {
    pub ty: Ty,
    pub mode: Mode,
    /// It takes any number of arguments, as the tuple that is its type.
    pub is_pack: bool,
    pub ast: &'a ast::Decl<'a>,
}

#[derive(Clone, Copy, Debug)]
pub struct Signature<'a> {
    pub this: Option<Param<'a>>,
    /// For an accessor, these are its subscript's parameters, followed in a setter by the new value.
    pub params: &'a [Param<'a>],
    /// The hidden `out` parameter of a function that throws: an `Optional` of the error.
    pub throws: Option<Param<'a>>,
    pub result: Ty,
}

impl<'a> Signature<'a> {
    /// `this`, the parameters, and the place for an error.
    pub fn all(&self) -> impl Iterator<Item = Param<'a>> + use<'a> {
        self.this.into_iter().chain(self.params.iter().copied()).chain(self.throws)
    }
}

/// What a variable outside a function is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Constant,
    SpecializationConstant,
    /// Supplied by the host.
    Parameter,
    Variable(Space),
    /// GLSL's global `in` or `out`: a variable that the entry point fills, or hands on.
    Varying {
        is_output: bool,
    },
}

/// The space that attributes and modifiers give a variable that outlives a call.
pub fn declared_space(decl: &ast::Decl) -> Option<Space> {
    const BY_ATTRIBUTE: [(AttributeKind, Space); 3] = [
        (AttributeKind::RayPayloadVariable, Space::RayPayload),
        (AttributeKind::CallablePayloadVariable, Space::CallableData),
        (AttributeKind::HitAttributesVariable, Space::HitAttribute),
    ];
    let by_attribute = BY_ATTRIBUTE.iter().find(|entry| decl.has_attribute(entry.0)).map(|entry| entry.1);
    let incoming = |space| match space {
        Space::RayPayload if decl.has_modifier(ModifierKind::In) => Space::IncomingRayPayload,
        Space::CallableData if decl.has_modifier(ModifierKind::In) => Space::IncomingCallableData,
        space => space,
    };
    by_attribute
        .map(incoming)
        .or(decl.has_modifier(ModifierKind::GroupShared).then_some(Space::Workgroup))
        .or(decl.has_modifier(ModifierKind::Static).then_some(Space::Private))
}

#[derive(Clone, Copy, Debug)]
pub struct Constraint {
    pub subject: Ty,
    pub kind: ConstraintKind,
    pub bound: Ty,
    pub span: Span,
}
