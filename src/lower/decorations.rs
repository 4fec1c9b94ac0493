//! Attributes, modifiers and annotations of variables, fields and parameters, as decorations.

use super::Lowerer;
use crate::ir::{BufferKind, ConstantKind, Decoration, Decorations, Interpolation, Resource, Type, TypeId};
use crate::layout::bytes::has_descriptor_sets;
use crate::model::DeclRef;
use crate::model::tree::ExprKind;
use crate::source::{Diagnostic, Warning};
use crate::syntax::ast::{self, Annotation};
use crate::target::MatrixOrder;

/// Splits `t12` or `space3` into its letters and its number.
fn numbered(name: &str) -> Option<(&str, u32)> {
    let (letters, digits) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
    Some((letters, digits.parse().ok()?))
}

fn is_image_format(word: &str) -> bool {
    let channels = ["rgba", "rgb", "rg", "r"].iter().find_map(|channels| word.strip_prefix(channels));
    channels.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

fn from_modifier(word: &str) -> Option<Decoration> {
    Some(match word {
        "nointerpolation" | "flat" => Decoration::Interpolation(Interpolation::Flat),
        "noperspective" => Decoration::Interpolation(Interpolation::NoPerspective),
        "centroid" => Decoration::Interpolation(Interpolation::Centroid),
        "sample" => Decoration::Interpolation(Interpolation::Sample),
        "pervertex" => Decoration::Interpolation(Interpolation::PerVertex),
        "globallycoherent" | "coherent" => Decoration::Coherent,
        "volatile" => Decoration::Volatile,
        "precise" => Decoration::Precise,
        "unorm" | "snorm" => Decoration::Normalized { signed: word == "snorm" },
        _ => return None,
    })
}

impl<'a> Lowerer<'_, 'a> {
    /// `scope` is the declaration itself or, for a parameter, its function.
    pub(super) fn decorations(&mut self, decl: &'a ast::Decl<'a>, scope: DeclRef<'a>) -> Decorations {
        let words = self.checker.type_modifiers(decl, scope.decl);
        let mut all: Decorations = words.iter().filter_map(|word| from_modifier(word)).collect();
        let orders = [("row_major", MatrixOrder::RowMajor), ("column_major", MatrixOrder::ColumnMajor)];
        let stated = |prefix: &str| {
            words.iter().find_map(|word| orders.iter().find(|order| word.strip_prefix(prefix) == Some(order.0)))
        };
        let is_array = decl.written_type().is_some_and(|ty| matches!(ty.kind, ast::ExprKind::Index(..)));
        let ignored = orders.iter().find_map(|order| decl.modifier(order.0)).filter(|_| is_array);
        if let Some(ast::Modifier { name, .. }) = ignored {
            let message =
                format!("`{}` has no effect on an array, as in slangc; put it on a typedef of the matrix", name.text);
            self.diagnostics.push(Diagnostic::warning(Warning::MatrixOrderIgnored, name.span, message));
        }
        all.extend(
            stated("")
                .filter(|_| ignored.is_none())
                .or(stated("__pack_"))
                .map(|order| Decoration::MatrixOrder(order.1)),
        );
        for annotation in decl.annotations {
            all.extend(self.annotation(annotation));
        }
        for attribute in decl.attributes {
            all.extend(self.attribute(attribute, scope));
        }
        all.extend(self.layout_qualifiers(decl, scope));
        all.extend(self.user_attributes(decl, scope));
        all
    }

    /// Faults that layout would find too, but that belong at the attribute, which the IR does not keep.
    pub(super) fn check_bound(&mut self, decl: &ast::Decl<'a>, ty: TypeId, decorations: &Decorations) {
        if let Some(location) = decl.attribute("vk_location") {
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
        if let Some(binding) = decl.attribute("vk_binding")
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
            Annotation::BitWidth(_) | Annotation::PayloadAccess { .. } => return None,
        };
        if found.is_none() {
            self.error_at(name.span, usage);
        }
        found
    }

    fn attribute(&mut self, attribute: &'a ast::Attribute<'a>, scope: DeclRef<'a>) -> Option<Decoration> {
        Some(match attribute.name.text {
            "vk_binding" | "gl_binding" => {
                let set = if attribute.args.len() > 1 { self.count_argument(attribute, 1, scope)? } else { 0 };
                Decoration::DeclaredBinding { binding: self.count_argument(attribute, 0, scope)?, set }
            }
            "vk_location" | "gl_location" => Decoration::DeclaredLocation(self.count_argument(attribute, 0, scope)?),
            "vk_index" => {
                let index = self.count_argument(attribute, 0, scope)?;
                if index > 1 {
                    self.error_at(attribute.args[0].span, "blending has two sources, 0 and 1");
                }
                Decoration::BlendIndex(index)
            }
            "vk_offset" => Decoration::DeclaredOffset(self.count_argument(attribute, 0, scope)?),
            "vk_counter_binding" => Decoration::CounterBinding(self.count_argument(attribute, 0, scope)?),
            "vk_input_attachment_index" => Decoration::InputAttachment(self.count_argument(attribute, 0, scope)?),
            "vk_constant_id" => Decoration::ConstantId(Some(self.count_argument(attribute, 0, scope)?)),
            "SpecializationConstant" | "vk_specialization_constant" => Decoration::ConstantId(None),
            "vk_push_constant" | "push_constant" => Decoration::PushConstant,
            "vk_shader_record" | "shader_record" | "vk_shader_record_ext" | "vk_shader_record_nv" => {
                Decoration::ShaderRecord
            }
            "vk_builtin" => Decoration::DeclaredBuiltin(self.text_argument(attribute)?.into()),
            "format" | "vk_image_format" => Decoration::ImageFormat(self.text_argument(attribute)?.into()),
            _ => return None,
        })
    }

    /// GLSL's `layout(...)`.
    fn layout_qualifiers(&mut self, decl: &'a ast::Decl<'a>, scope: DeclRef<'a>) -> Decorations {
        let Some(layout) = decl.modifier("layout") else { return Vec::new() };
        let mut count = |name| decl.layout_argument(name).and_then(|written| self.count(written, scope));
        let has = |name| decl.layout_argument(name).is_some();
        let (binding, set) = (count("binding"), count("set").unwrap_or(0));
        let found = [
            binding.map(|binding| Decoration::DeclaredBinding { binding, set }),
            count("location").map(Decoration::DeclaredLocation),
            count("offset").map(Decoration::DeclaredOffset),
            count("input_attachment_index").map(Decoration::InputAttachment),
            count("constant_id").map(|id| Decoration::ConstantId(Some(id))),
            has("push_constant").then_some(Decoration::PushConstant),
            (has("shaderRecordNV") || has("shaderRecordEXT")).then_some(Decoration::ShaderRecord),
            layout
                .args
                .iter()
                .filter_map(|arg| arg.as_word())
                .find(|word| is_image_format(word))
                .map(|word| Decoration::ImageFormat(word.into())),
        ];
        found.into_iter().flatten().collect()
    }

    pub(super) fn user_attributes(&mut self, decl: &'a ast::Decl<'a>, scope: DeclRef<'a>) -> Decorations {
        let mut all = Vec::new();
        for attribute in decl.attributes {
            if self.checker.user_attribute(attribute).is_none() {
                continue;
            }
            let defs = &mut self.module.defs;
            let args =
                attribute.args.iter().filter_map(|arg| match self.checker.attribute_argument(scope, arg)?.kind {
                    ExprKind::Number(number) => Some(defs.constants.number(number)),
                    ExprKind::String(text) => {
                        Some(defs.constants.intern(defs.types.intern(Type::String), ConstantKind::String(text.into())))
                    }
                    _ => None,
                });
            all.push(Decoration::UserAttribute { name: attribute.name.text.into(), args: args.collect() });
        }
        all
    }

    pub(super) fn argument(&mut self, attribute: &'a ast::Attribute<'a>, index: usize) -> Option<&'a ast::Expr<'a>> {
        if attribute.args.len() <= index {
            let name = attribute.name.text.replace("vk_", "vk::");
            self.error_at(attribute.name.span, format!("`[{name}]` takes at least {} argument(s)", index + 1));
        }
        attribute.args.get(index)
    }

    pub(super) fn count_argument(
        &mut self,
        attribute: &'a ast::Attribute<'a>,
        index: usize,
        scope: DeclRef<'a>,
    ) -> Option<u32> {
        let written = self.argument(attribute, index)?;
        self.count(written, scope)
    }

    fn count(&mut self, written: &'a ast::Expr<'a>, scope: DeclRef<'a>) -> Option<u32> {
        let number =
            self.checker.attribute_argument(scope, written)?.as_number().filter(|number| !number.scalar.is_float());
        let count = number.and_then(|number| number.to_int().try_into().ok());
        if count.is_none() {
            self.error_at(written.span, "expected a constant integer that is not negative");
        }
        count
    }

    pub(super) fn text_argument(&mut self, attribute: &'a ast::Attribute<'a>) -> Option<&'a str> {
        let written = self.argument(attribute, 0)?;
        if written.as_word().is_none() {
            self.error_at(written.span, "expected a string");
        }
        written.as_word()
    }
}
