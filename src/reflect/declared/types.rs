//! Types: what they are, their names, and their layouts apart from any parameter.

use std::sync::Arc;

use super::{Catalog, Shape, Stored, Type, TypeId};
use crate::base::Named;
use crate::ir;
use crate::link::Queries;
use crate::model::{DeclId, DeclRef, Kind, Ty, TyKind};
use crate::reflect::parameters::Holding;
use crate::reflect::{self, Access, ScalarType, TextureShape, TypeLayout};
use crate::target::Target;
use crate::{lower, passes};

/// Aliases can make a name exponentially long, so it is cut off at this depth.
const DEEPEST_NAME: u32 = 12;

impl<'a> Catalog<'a> {
    pub fn type_of(&mut self, TypeId(ty): TypeId) -> Type {
        let (name, declaration) = match self.checker.types[ty] {
            TyKind::Named(named) => {
                let decl = self.checker.decls[named.decl];
                let name = if decl.intrinsic_type() == Some("texture") { "_Texture" } else { decl.name };
                ((decl.kind != Kind::BufferBlock).then(|| name.to_string()), Some(self.id(named)))
            }
            TyKind::Param(decl, _) => (Some(self.checker.show(ty)), Some(self.id(DeclRef { decl, args: &[] }))),
            _ => (Some(self.checker.head_name(ty).map_or_else(|| self.checker.show(ty), String::from)), None),
        };
        Type { shape: self.shape(ty), name, full_name: self.full_name(ty, DEEPEST_NAME), declaration }
    }

    fn shape(&mut self, ty: Ty) -> Shape {
        let count = |count| self.checker.types.as_int(count).and_then(|count| u32::try_from(count).ok());
        match self.checker.types[ty] {
            _ if self.checker.is_value(ty) => Shape::Value(self.checker.types.as_int(ty)),
            _ if self.checker.is_abstract(ty) => Shape::Parameter,
            _ if self.checker.is_interface(ty) => Shape::Interface,
            TyKind::Void | TyKind::Error => Shape::Void,
            TyKind::String => Shape::String,
            TyKind::Scalar(scalar) => Shape::Scalar(ScalarType::of(scalar)),
            TyKind::Vector(element, size) => Shape::Vector { element: TypeId(element), count: count(size) },
            TyKind::Matrix(element, rows, columns, _) => {
                Shape::Matrix { element: TypeId(element), rows: count(rows), columns: count(columns) }
            }
            TyKind::Array(element, length) => {
                Shape::Array { element: TypeId(element), count: length.map_or(Some(0), count) }
            }
            TyKind::Pointer { pointee, .. } => Shape::Pointer { pointee: TypeId(pointee) },
            _ if self.checker.named_of_kind(ty, Kind::Enum).is_some() => {
                Shape::Enum { tag: TypeId(self.checker.tag_type(ty)) }
            }
            _ => self.built_in_shape(ty).unwrap_or(Shape::Struct),
        }
    }

    fn built_in_shape(&self, ty: Ty) -> Option<Shape> {
        let (kind, args) = self.checker.intrinsic_of(ty)?;
        let element = args.first().copied().map(TypeId);
        let number = |index: usize| self.checker.types.as_int(args[index]).unwrap_or(0) as usize;
        Some(match *kind.split('.').collect::<Vec<_>>() {
            ["sampler" | "comparison_sampler"] => Shape::Sampler,
            ["acceleration_structure"] => Shape::AccelerationStructure,
            ["stream", _] => Shape::Stream { element: element? },
            ["array", "input_patch" | "output_patch"] => Shape::Patch { element: element? },
            ["array", _] => Shape::MeshOutput { element: element? },
            ["buffer", kind, access] => {
                let access = Access::of(ir::Access::from_name(access)?);
                match Holding::of(ir::BufferKind::from_name(kind)?) {
                    Holding::Many(kind) => Shape::Buffer { kind, access, element },
                    Holding::One(kind) => Shape::Block { kind, element: element? },
                }
            }
            ["texture"] => Shape::Texture {
                shape: TextureShape::of(*ir::TextureShape::ALL.get(number(1).wrapping_sub(1))?),
                access: Access::of(*ir::Access::ALL.get(number(3))?),
                texel: element?,
                is_array: number(4) != 0,
                is_multisampled: number(5) != 0,
                is_combined: number(6) != 0,
                is_shadow: number(7) != 0,
            },
            _ => return None,
        })
    }

    fn full_name(&self, ty: Ty, depth: u32) -> String {
        let Some(depth) = depth.checked_sub(1) else { return "...".into() };
        let name = |part| self.full_name(part, depth);
        let list = |parts: &[Ty], between| parts.iter().map(|&part| name(part)).collect::<Vec<_>>().join(between);
        match self.checker.types[ty] {
            TyKind::Vector(element, count) => format!("vector<{}>", list(&[element, count], ",")),
            TyKind::Matrix(element, rows, columns, _) => format!("matrix<{}>", list(&[element, rows, columns], ",")),
            TyKind::Array(element, length) => format!("{}[{}]", name(element), length.map(name).unwrap_or_default()),
            TyKind::Pointer { pointee, .. } => format!("Ptr<{}>", name(pointee)),
            TyKind::Optional(value) => format!("Optional<{}>", name(value)),
            TyKind::Tuple(parts) => format!("Tuple<{}>", list(parts, ", ")),
            TyKind::Conjunction(parts) => list(parts, " & "),
            TyKind::Named(named) if self.checker.decls[named.decl].intrinsic_type() == Some("texture") => {
                let alias = self.checker.show(ty);
                format!("{}<{}>", alias.split('<').next().unwrap_or_default(), name(named.args[0]))
            }
            TyKind::Named(named) => {
                let step = |scope: DeclId| {
                    let decl = &self.checker.decls[scope];
                    let own = named.args.get(decl.outer..decl.params.len()).unwrap_or_default();
                    let prefix = if decl.kind == Kind::BufferBlock { "SLANG_ParameterGroup_" } else { "" };
                    let arguments = if own.is_empty() { String::new() } else { format!("<{}>", list(own, ", ")) };
                    (!decl.name.is_empty()).then(|| format!("{prefix}{}{arguments}", decl.name))
                };
                let mut steps: Vec<_> = self.checker.enclosing(named.decl).filter_map(step).collect();
                steps.reverse();
                steps.join(".")
            }
            _ => self.checker.show(ty),
        }
    }

    pub fn stored_as(&mut self, TypeId(ty): TypeId) -> TypeId {
        let plain = self.checker.without_conditional(ty);
        match (self.checker.types[plain], self.checker.intrinsic_of(plain)) {
            (_, Some(("atomic", &[held, ..]))) => self.stored_as(TypeId(held)),
            (_, Some(("handle", _))) => TypeId(self.checker.types.vector(Ty::UINT, 2)),
            (TyKind::Optional(held), _) if self.checker.is_optional_pointer(plain) => TypeId(held),
            _ if self.checker.named_of_kind(plain, Kind::Enum).is_some() => TypeId(self.checker.tag_type(plain)),
            _ => TypeId(plain),
        }
    }

    pub fn stored_members(&mut self, TypeId(ty): TypeId) -> Vec<Stored> {
        let (named, types) = (self.checker.types.as_named(ty), self.checker.stored_types(ty));
        let member = |(index, ty): (usize, Ty)| {
            let field = named.and_then(|named| Some((self.checker.fields(named.decl).slots.get(index)?.field?, named)));
            Stored { declaration: field.map(|(field, named)| self.applied(field, named.args)), ty: TypeId(ty) }
        };
        types.into_iter().enumerate().map(member).collect()
    }

    pub fn is_subtype(&mut self, TypeId(ty): TypeId, TypeId(other): TypeId) -> bool {
        let checker = &mut self.checker;
        ty == other || checker.ancestors(ty).contains(&other) || checker.seeing_all(|it| it.conforms(ty, other))
    }

    pub fn interfaces_in(&mut self, TypeId(ty): TypeId) -> Vec<TypeId> {
        let is_open = |checker: &mut crate::check::Checker, part| {
            checker.is_interface(part) || checker.intrinsic_of(part).is_some_and(|(kind, _)| kind.starts_with("buffer"))
        };
        let parts = match self.shape(ty) {
            Shape::Interface => return vec![TypeId(ty)],
            Shape::Block { element, .. } | Shape::Buffer { element: Some(element), .. } => vec![element.0],
            _ if self.checker.contains(ty, &is_open) => self.checker.stored_types(ty),
            _ => Vec::new(),
        };
        parts.into_iter().flat_map(|part| self.interfaces_in(TypeId(part))).collect()
    }

    pub fn files_declaring(&self, TypeId(ty): TypeId) -> Vec<String> {
        let (mut pending, mut seen, mut files) = (vec![ty], rustc_hash::FxHashSet::default(), Vec::new());
        while let Some(ty) = pending.pop() {
            self.checker.types[ty].for_each_part(|part| pending.extend(seen.insert(part).then_some(part)));
            let decl = self.checker.types.as_named(ty).map(|named| self.checker.decls[named.decl]);
            let file = decl.and_then(|decl| self.checker.modules[decl.module].files.first());
            files.extend(file.map(|file| self.checker.syntax.sources.path(file.source).to_string()));
        }
        files
    }

    /// The layout, and what its pointers point at. `None` after an error.
    pub fn layout_of(
        &mut self,
        TypeId(ty): TypeId,
        target: &Target,
        is_structured: bool,
    ) -> Option<(Arc<TypeLayout>, Vec<Arc<TypeLayout>>)> {
        self.program.measured = Some(ty);
        let (mut module, diagnostics) = lower::lower(Queries::new(&mut self.checker), &self.program, target, None);
        self.checker.flush_diagnostics();
        let reported = &mut self.checker.syntax.diagnostics;
        reported.extend(diagnostics.into_vec());
        let is_sound = !reported.has_errors()
            && passes::run(&[passes::PACK_VARIANTS], &mut module, &mut passes::Context::new(target, reported));
        is_sound.then(|| reflect::build::measure(&module, target, is_structured, reported))?
    }
}
