//! An entry point's varying parameters and its result.

use std::sync::Arc;

use super::build::Reflector;
use super::parameters::Placed;
use super::{Binding, Category, Semantic, Size, Stage, TypeKind, TypeLayout, VariableLayout};
use crate::ir::{self, Decoration, Field, Space, Type, TypeId, find_decoration};
use crate::layout::{Direction, Form, Port, Varying, bytes};

/// One varying in each direction that it has.
type Sides<'v> = [(Direction, &'v Varying)];

fn category(direction: Direction) -> Category {
    if direction == Direction::Input { Category::VaryingInput } else { Category::VaryingOutput }
}

fn without_bytes(kind: TypeKind, counts: impl IntoIterator<Item = (Category, u32)>) -> Arc<TypeLayout> {
    let taken = counts.into_iter().filter(|&(_, count)| count > 0);
    let sizes = taken.map(|(category, count)| Size { category, count: Some(count) }).collect();
    Arc::new(TypeLayout { kind, sizes, alignment: 1, stride: 0 })
}

impl Reflector<'_> {
    pub(super) fn varying_parameter(&mut self, entry: &ir::EntryPoint, ports: &[Port], index: usize) -> VariableLayout {
        let (defs, function) = (&self.module.defs, &self.module.functions[entry.function]);
        let (stage, local) = (Stage::of(entry.stage), &function.locals[function.params[index].local]);
        let pointee = defs.types.as_pointer(local.ty).filter(|&(space, _)| space != Space::Device).map(|(_, ty)| ty);
        let ty = pointee.unwrap_or(local.ty);
        let ports = ports.iter().filter(|port| port.parameter == Some(index));
        let sides: Vec<_> = ports.map(|port| (port.direction, &port.varying)).collect();
        let mut parameter = match stage {
            _ if !sides.is_empty() => self.varying(stage, &sides),
            Stage::Mesh => self.payload(stage, Category::VaryingInput, ty, 0),
            Stage::Callable => self.payload(stage, Category::CallablePayload, ty, 0),
            Stage::AnyHit | Stage::ClosestHit if pointee.is_none() => {
                self.payload(stage, Category::HitAttributes, ty, 0)
            }
            _ => self.payload(stage, Category::RayPayload, ty, 0),
        };
        // The varying is of one vertex or primitive.
        if sides.first().is_some_and(|(_, varying)| varying.field.ty != ty) {
            let element = parameter.ty.clone();
            Arc::make_mut(&mut parameter.ty).kind = match defs.types[ty] {
                Type::Array(_, length) => TypeKind::Array { element, count: bytes::element_count(defs, length) },
                _ => TypeKind::Stream { element },
            };
        }
        let attributes = self.attributes(&function.params[index].decorations);
        VariableLayout { name: local.name.as_deref().map(String::from), attributes, ..parameter }
    }

    pub(super) fn result(&mut self, stage: ir::Stage, port: &Port) -> VariableLayout {
        self.varying(Stage::of(stage), &[(port.direction, &port.varying)])
    }

    fn varying(&mut self, stage: Stage, sides: &Sides) -> VariableLayout {
        let Varying { field, semantic, .. } = sides[0].1;
        let source = find_decoration!(field.decorations, Decoration::BlendIndex(index) => *index);
        let located = sides.iter().filter(|(_, varying)| varying.location_count > 0).map(|&(side, varying)| Binding {
            category: category(side),
            index: varying.location,
            space: source.filter(|_| bytes::is_vulkan(self.target)).unwrap_or(0),
            count: Some(varying.location_count),
        });
        let located = located.collect();
        VariableLayout {
            stage: Some(stage),
            semantic: semantic.as_ref().map(|(name, index)| Semantic { name: name.to_uppercase(), index: *index }),
            ..VariableLayout::unnamed(self.varying_type(stage, sides, field.ty, 1), located)
        }
    }

    fn as_field(&self, field: &Field, variable: VariableLayout) -> VariableLayout {
        VariableLayout {
            name: Some(field.name.to_string()),
            attributes: self.attributes(&field.decorations),
            ..variable
        }
    }

    /// `ty` is the varying's own, or one of `copies` elements of it.
    fn varying_type(&mut self, stage: Stage, sides: &Sides, ty: TypeId, copies: u32) -> Arc<TypeLayout> {
        let (defs, varying) = (&self.module.defs, sides[0].1);
        let kind = match (defs.types[ty], &varying.form) {
            (Type::Array(element, length), _) => {
                let count = bytes::element_count(defs, length);
                let copies = copies.saturating_mul(count.unwrap_or(1).max(1));
                TypeKind::Array { element: self.varying_type(stage, sides, element, copies), count }
            }
            (Type::Struct(id), Form::Fields(fields)) => {
                let describe = |(index, field): (usize, &Varying)| {
                    let parts = sides.iter().filter_map(|&(side, varying)| match &varying.form {
                        Form::Fields(fields) => Some((side, fields.get(index)?)),
                        _ => None,
                    });
                    let variable = self.varying(stage, &parts.collect::<Vec<_>>());
                    self.as_field(&field.field, variable)
                };
                let fields = fields.iter().enumerate().map(describe).collect();
                self.struct_kind(id, fields)
            }
            _ => self.kind(Placed::data(ty, None)),
        };
        without_bytes(kind, sides.iter().map(|&(side, varying)| (category(side), varying.location_count / copies)))
    }

    /// A payload or attributes, or a part of them, in which slangc numbers each vector.
    fn payload(&mut self, stage: Stage, category: Category, ty: TypeId, index: u32) -> VariableLayout {
        let known = self.payloads.get(&(ty, category, stage)).cloned();
        let layout = known.unwrap_or_else(|| self.payload_type(stage, category, ty));
        self.payloads.insert((ty, category, stage), layout.clone());
        let binding = Binding { category, index, space: 0, count: layout.size(category) };
        VariableLayout { stage: Some(stage), ..VariableLayout::unnamed(layout, vec![binding]) }
    }

    fn payload_type(&mut self, stage: Stage, category: Category, ty: TypeId) -> Arc<TypeLayout> {
        let defs = &self.module.defs;
        let taken = |layout: &TypeLayout| layout.size(category).unwrap_or(0);
        let (count, kind) = match defs.types[ty] {
            Type::Struct(id) => {
                let (mut fields, mut count) = (Vec::new(), 0u32);
                for field in &defs.types.structs[id].fields {
                    let variable = self.payload(stage, category, field.ty, count);
                    count = count.saturating_add(taken(&variable.ty));
                    fields.push(self.as_field(field, variable));
                }
                (count, self.struct_kind(id, fields))
            }
            Type::Array(element, length) => {
                let (element, count) =
                    (self.payload(stage, category, element, 0).ty, bytes::element_count(defs, length));
                (taken(&element).saturating_mul(count.unwrap_or(0)), TypeKind::Array { element, count })
            }
            Type::Matrix { rows, columns, order, .. } => {
                (order.vectors(rows, columns).0.into(), self.kind(Placed::data(ty, None)))
            }
            _ => (1, self.kind(Placed::data(ty, None))),
        };
        without_bytes(kind, [(category, count)])
    }
}
