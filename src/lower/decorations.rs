//! Attributes, modifiers and annotations of variables, fields and parameters, as decorations.

use super::Lowerer;
use super::attributes::Subject;
use crate::ir::{BufferKind, Decoration, Decorations, Interpolation, Resource, Type, TypeId};
use crate::layout::bytes::has_descriptor_sets;
use crate::model::{DeclRef, Kind};
use crate::syntax::ast::{self, Annotation};
use crate::syntax::attributes::AttributeKind;
use crate::syntax::modifiers::ModifierKind;

/// Splits `t12` or `space3` into its letters and its number.
fn numbered(name: &str) -> Option<(&str, u32)> {
    let (letters, digits) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
    Some((letters, digits.parse().ok()?))
}

fn from_modifier(kind: ModifierKind) -> Option<Decoration> {
    Some(match kind {
        ModifierKind::Flat => Decoration::Interpolation(Interpolation::Flat),
        ModifierKind::NoPerspective => Decoration::Interpolation(Interpolation::NoPerspective),
        ModifierKind::Centroid => Decoration::Interpolation(Interpolation::Centroid),
        ModifierKind::Sample => Decoration::Interpolation(Interpolation::Sample),
        ModifierKind::PerVertex => Decoration::Interpolation(Interpolation::PerVertex),
        ModifierKind::Coherent => Decoration::Coherent,
        ModifierKind::Volatile => Decoration::Volatile,
        ModifierKind::ReadOnly => Decoration::ReadOnly,
        ModifierKind::WriteOnly => Decoration::WriteOnly,
        ModifierKind::Restrict => Decoration::Restrict,
        ModifierKind::Precise => Decoration::Precise,
        ModifierKind::Unorm | ModifierKind::Snorm => Decoration::Normalized { signed: kind == ModifierKind::Snorm },
        _ => return None,
    })
}

impl<'a> Lowerer<'_, 'a> {
    /// `scope` is the declaration itself or, for a parameter, its function.
    pub(super) fn decorations(&mut self, decl: &'a ast::Decl<'a>, scope: DeclRef<'a>) -> Decorations {
        let words = self.model.type_modifiers(decl, scope.decl);
        let mut all: Decorations =
            words.iter().filter_map(|word| from_modifier(ModifierKind::from_word(word)?)).collect();
        let is_field = self.model.decl(scope.decl).kind == Kind::Field;
        for annotation in decl.annotations {
            // A field's register binds nothing, and macros make such names as `tIndex` of a generic parameter.
            if is_field
                && matches!(annotation, Annotation::Register { slot: Some(slot), .. } if numbered(slot.text).is_none())
            {
                continue;
            }
            all.extend(self.annotation(annotation));
        }
        all.extend(self.attribute_decorations(decl, scope, Subject::Data));
        all
    }

    /// Faults that layout would find too, but that belong at the attribute, which the IR does not keep.
    pub(super) fn check_bound(&mut self, decl: &ast::Decl<'a>, ty: TypeId, decorations: &Decorations) {
        if let Some(location) = decl.attribute(AttributeKind::Location) {
            self.error_at(
                location.name.span,
                "only a stage's inputs and outputs have a location; did you mean `vk::binding`?",
            );
        }
        let types = &self.module.defs.types;
        let is_unbound_block =
            decorations.iter().any(|it| matches!(it, Decoration::PushConstant | Decoration::ShaderRecord));
        if is_unbound_block && matches!((types[ty], types.innermost(ty)), (Type::Array(..), Type::Resource(_))) {
            self.error_at(decl.name.span, "push constants and shader records are one buffer, not an array of them");
        } else if types.contains(ty, &|part| matches!(part, Type::Resource(Resource::RayQuery { .. }))) {
            self.error_at(decl.name.span, "a ray query cannot be a shader parameter; make it a local or `static`");
        }
        let is_block = match self.module.defs.types[ty] {
            Type::Resource(Resource::Buffer(buffer)) => buffer.kind == BufferKind::ParameterBlock,
            _ => false,
        };
        let is_inside_set =
            |decoration: &Decoration| matches!(decoration, Decoration::DeclaredBinding { binding: 1.., .. });
        if let Some(binding) = decl.attribute(AttributeKind::Binding)
            && is_block
            && has_descriptor_sets(self.target)
            && decorations.iter().any(is_inside_set)
        {
            self.error_at(
                binding.name.span,
                "a parameter block takes a whole descriptor set, so its binding must be 0",
            );
        }
    }

    fn annotation(&mut self, annotation: &Annotation) -> Option<Decoration> {
        let (found, name, usage) = match *annotation {
            Annotation::Semantic(name) => return Some(Decoration::Semantic(name.text.into())),
            Annotation::PayloadAccess { access, stages } => {
                let stages = stages.iter().map(|stage| stage.text).collect::<Vec<_>>().join(", ").into();
                return Some(Decoration::PayloadAccess { writes: access.text == "write", stages });
            }
            Annotation::Register { slot, space } => {
                let class = |letters: &str| {
                    letters.parse::<char>().ok().map(|c| c.to_ascii_lowercase()).filter(|c| "btsuc".contains(*c))
                };
                let parsed_slot =
                    slot.map(|slot| numbered(slot.text).and_then(|(letters, index)| Some((class(letters)?, index))));
                let parsed_space =
                    space.map(|space| numbered(space.text).filter(|parts| parts.0 == "space").map(|parts| parts.1));
                let is_valid = parsed_slot != Some(None) && parsed_space != Some(None);
                let register =
                    Decoration::DeclaredRegister { slot: parsed_slot.flatten(), space: parsed_space.flatten() };
                (
                    is_valid.then_some(register),
                    slot.or(space)?,
                    "a register looks like `register(t0)` or `register(u2, space1)`",
                )
            }
            Annotation::PackOffset { register, component } => {
                let component = component.map_or(Some(0), |name| "xyzw".find(name.text).or("rgba".find(name.text)));
                let offset = numbered(register.text)
                    .filter(|(letters, _)| letters.eq_ignore_ascii_case("c"))
                    .zip(component)
                    .and_then(|((_, index), component)| index.checked_mul(16)?.checked_add(4 * component as u32));
                (
                    offset.map(Decoration::PackOffset),
                    register,
                    "an offset looks like `packoffset(c2)` or `packoffset(c2.y)`",
                )
            }
            Annotation::BitWidth(_) => return None,
        };
        if found.is_none() {
            self.error_at(name.span, usage);
        }
        found
    }
}
