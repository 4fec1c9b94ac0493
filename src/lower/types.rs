//! Checked types to IR types.

use rustc_hash::FxHashMap;

use super::Lowerer;
use super::attributes::Subject;
use crate::ir::packing::element_count;
use crate::ir::{
    self, Access, BufferKind, BufferType, Decoration, Field, Length, Named, Resource, Scalar, Space, StreamTopology,
    Struct, TextureShape, TextureType, Type, TypeId, feedback_name,
};
use crate::model::{DeclRef, Kind, Opener, Ty, TyKind};
use crate::source::Span;
use crate::target::MatrixOrder;

/// The most scalars in one type, which keeps every size within 32 bits.
const MAX_SCALARS: u64 = 1 << 28;

#[derive(Default)]
pub struct TypeMap {
    known: FxHashMap<Ty, TypeId>,
    /// Structs that a pointer has named, whose fields are still to come; `true` while they are being added.
    unfilled: Vec<(Ty, bool)>,
    scalar_counts: FxHashMap<TypeId, u64>,
    /// By the type of a pointer and the checked type behind it. A large struct may be passed to as many functions.
    pub staying_in_memory: FxHashMap<(TypeId, Ty), bool>,
    pub stand_ins: FxHashMap<(TypeId, ir::Packing), TypeId>,
    depth: u32,
}

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn lower_type(&mut self, ty: Ty) -> TypeId {
        match ty.as_scalar() {
            Some(scalar) => TypeId::scalar(scalar),
            None => {
                let ty = self.concrete(ty);
                self.ir_type(ty)
            }
        }
    }

    pub(super) fn lowered_types(&self) -> impl Iterator<Item = (Ty, TypeId)> {
        self.types.known.iter().map(|(&ty, &lowered)| (ty, lowered))
    }

    /// Of a type without generic parameters.
    pub(super) fn ir_type(&mut self, ty: Ty) -> TypeId {
        if let Some(&known) = self.types.known.get(&ty).filter(|_| self.types.unfilled.is_empty()) {
            return known;
        }
        let ty = self.representative(ty);
        self.types.depth += 1;
        let id = self.declare_type(ty);
        let id = if self.fill(ty) { id } else { TypeId::I32 };
        while let (1, Some(&(waiting, _))) = (self.types.depth, self.types.unfilled.last()) {
            self.fill(waiting);
        }
        self.types.depth -= 1;
        id
    }

    /// All values of one interface look alike, whichever variable they were opened from.
    pub(super) fn representative(&mut self, ty: Ty) -> Ty {
        if let TyKind::Opened(interface, _) = self.model.kind(ty) {
            return interface;
        }
        let mut ty = ty;
        let is_particular = |kind: &TyKind| matches!(kind, TyKind::Opened(_, opener) if *opener != Opener::Given(0));
        while let Some(opened) = self.model.find_dependent(ty, &is_particular) {
            let TyKind::Opened(interface, _) = self.model.kind(opened) else { break };
            let general = self.model.intern(TyKind::Opened(interface, Opener::Given(0)));
            ty = self.model.rewrite(ty, &|part, _| (part == opened).then_some(general));
        }
        ty
    }

    fn declare_type(&mut self, ty: Ty) -> TypeId {
        if let Some(&known) = self.types.known.get(&ty) {
            return known;
        }
        let plain = self.model.without_conditional(ty);
        let id = if plain == ty { self.new_type(ty).unwrap_or(TypeId::I32) } else { self.declare_type(plain) };
        self.types.known.insert(ty, id);
        id
    }

    fn new_type(&mut self, ty: Ty) -> Option<TypeId> {
        let lowered = match self.model.kind(ty) {
            TyKind::Void | TyKind::None => Type::Void,
            // A string that is not a constant is its hash.
            TyKind::String => Type::Scalar(Scalar::I32),
            TyKind::Null => Type::Scalar(Scalar::U64),
            TyKind::Scalar(scalar) => Type::Scalar(scalar),
            // As for scalars, a vector of one is its element.
            TyKind::Vector(element, count) if self.holds_vectors(ty) => {
                return if self.dimension(count, ty)? == 1 {
                    Some(self.ir_type(element))
                } else {
                    self.array_type(element, Some(count))
                };
            }
            TyKind::Vector(element, count) => {
                let (scalar, count) = (self.element_scalar(element)?, self.dimension(count, ty)?);
                return Some(self.module.defs.types.vector(scalar, count));
            }
            TyKind::Matrix(element, rows, columns, order) => Type::Matrix {
                order: self.matrix_order(order)?,
                scalar: self.element_scalar(element)?,
                rows: self.dimension(rows, ty)?,
                columns: self.dimension(columns, ty)?,
            },
            TyKind::Array(element, length) => return self.array_type(element, length),
            TyKind::Pointer { pointee, layout, .. } => {
                let pointee = self.representative(if pointee == Ty::VOID { Ty::UINT } else { pointee });
                let pointee = self.declare_type(pointee);
                Type::Pointer(Space::Device, self.laid_out_pointee(pointee, layout))
            }
            TyKind::Optional(held) if self.model.is_optional_pointer(ty) => return Some(self.declare_type(held)),
            TyKind::Named(named) if self.model.decl(named.decl).kind == Kind::Enum => {
                let tag = self.model.tag_type(ty);
                return Some(self.ir_type(tag));
            }
            TyKind::Named(_) if self.model.intrinsic_of(ty).is_some() => {
                let (kind, args) = self.model.intrinsic_of(ty)?;
                return self.intrinsic_type(kind, args);
            }
            TyKind::Named(_)
            | TyKind::Tuple(_)
            | TyKind::Optional(_)
            | TyKind::Conjunction(_)
            | TyKind::Associated(_) => {
                let decl = self.model.as_named(ty).map(|named| self.model.decl(named.decl));
                let (name, span) = (self.model.show(ty).into(), decl.map_or(Span::NONE, |decl| decl.span));
                self.types.unfilled.push((ty, false));
                return Some(self.module.defs.types.add_struct(Struct {
                    name,
                    fields: Vec::new(),
                    decorations: Vec::new(),
                    span,
                }));
            }
            _ => {
                self.report_unknown();
                return None;
            }
        };
        Some(self.module.defs.types.intern(lowered))
    }

    fn element_scalar(&mut self, element: Ty) -> Option<Scalar> {
        let id = self.ir_type(element);
        let Type::Scalar(scalar) = self.module.defs.types[id] else {
            self.error(format!("vectors and matrices hold scalars, not `{}`", self.model.show(element)));
            return None;
        };
        Some(scalar)
    }

    fn matrix_order(&mut self, order: Ty) -> Option<MatrixOrder> {
        let known = self.model.as_order(order);
        if known.is_none() {
            self.error(format!(
                "a matrix's order is 1 for row-major or 2 for column-major, not {}",
                self.model.show(order)
            ));
        }
        known
    }

    fn dimension(&mut self, count: Ty, whole: Ty) -> Option<u8> {
        let dimension = self.model.as_int(count).filter(|count| (1..=4).contains(count));
        if dimension.is_none() {
            self.error(format!("`{}` cannot be compiled: each dimension must be from 1 to 4", self.model.show(whole)));
        }
        dimension.map(|count| count as u8)
    }

    fn array_type(&mut self, element: Ty, length: Option<Ty>) -> Option<TypeId> {
        let element = self.ir_type(element);
        if element == TypeId::VOID {
            self.error("an array cannot hold `void`");
            return None;
        }
        let Some(length) = length else {
            return Some(self.module.defs.types.intern(Type::Array(element, Length::Unbounded)));
        };
        let (count, global) = self.count_at_defaults(length)?;
        let scalars = u64::try_from(count).ok().and_then(|count| count.checked_mul(self.scalar_count(element).max(1)));
        if scalars.is_none_or(|scalars| scalars > MAX_SCALARS) {
            self.error(format!(
                "an array of {count} such elements cannot be compiled: a type holds 0 to {MAX_SCALARS} scalars"
            ));
            return None;
        }
        let length = global.map_or(Length::Fixed(count as u32), Length::Specialized);
        Some(self.module.defs.types.intern(Type::Array(element, length)))
    }

    pub(super) fn scalar_count(&self, ty: TypeId) -> u64 {
        match self.module.defs.types[ty] {
            Type::Vector(_, count) => count.into(),
            Type::Matrix { rows, columns, .. } => (rows * columns).into(),
            Type::Array(element, length) => element_count(&self.module.defs, length)
                .map_or(1, |count| u64::from(count) * self.scalar_count(element)),
            _ => self.types.scalar_counts.get(&ty).copied().unwrap_or(1),
        }
    }

    /// Gives a struct its fields, unless that shows it to hold itself.
    fn fill(&mut self, ty: Ty) -> bool {
        let Some(entry) = self.types.unfilled.iter_mut().find(|entry| entry.0 == ty) else { return true };
        if std::mem::replace(&mut entry.1, true) {
            let holder = self.types.unfilled.iter().rev().find(|entry| entry.1 && !self.is_variant(entry.0));
            let (span, name) = (self.declaration_span(holder.map_or(ty, |entry| entry.0)), self.model.show(ty));
            self.error_at(
                span,
                format!("a `{name}` may hold another `{name}`, so it has no size; use a pointer or an index"),
            );
            return false;
        }
        let (id, span) = (self.types.known[&ty], self.code.span);
        let (mut fields, decorations) = if self.is_variant(ty) { self.new_variant(ty) } else { self.struct_fields(ty) };
        self.types.unfilled.retain(|entry| entry.0 != ty);
        let scalars: u64 = fields.iter().map(|field| self.scalar_count(field.ty).max(1)).sum();
        if scalars > MAX_SCALARS {
            self.error(format!("`{}` is too large: a type holds at most {MAX_SCALARS} scalars", self.model.show(ty)));
            fields.iter_mut().for_each(|field| field.ty = TypeId::I32);
        }
        self.types.scalar_counts.insert(id, if scalars > MAX_SCALARS { 1 } else { scalars });
        self.code.span = span;
        if let Type::Struct(definition) = self.module.defs.types[id] {
            let definition = &mut self.module.defs.types.structs[definition];
            (definition.fields, definition.decorations) = (fields, decorations);
        }
        true
    }

    fn struct_fields(&mut self, ty: Ty) -> (Vec<Field>, ir::Decorations) {
        let named = self.model.as_named(ty);
        let declared = named.map(|named| self.model.fields(named.decl));
        if let Some(decl) = named.map(|named| self.model.decl(named.decl))
            && decl.ast.is_undefined_struct()
        {
            self.error_at(decl.span, format!("`{}` is declared, but no module defines it", decl.name));
        }
        let mut fields = Vec::new();
        for (index, part) in self.model.stored_types(ty).into_iter().enumerate() {
            let source = named.zip(declared.and_then(|declared| declared.slots[index].field));
            let (name, decorations, span) = match (source, self.model.kind(ty)) {
                (Some((named, field)), _) => {
                    let decl = self.model.decl(field);
                    self.code.span = if decl.is_library() { self.code.span } else { decl.span };
                    (decl.name.into(), self.decorations(decl.ast, DeclRef { decl: field, ..named }), decl.span)
                }
                (None, TyKind::Optional(_)) => (["value", "hasValue"][index].into(), Vec::new(), Span::NONE),
                (None, TyKind::Tuple(_)) => (format!("item{index}").into(), Vec::new(), Span::NONE),
                _ if index == 0 && declared.is_some_and(|declared| declared.base.is_some()) => {
                    ("base".into(), vec![Decoration::Base], Span::NONE)
                }
                _ => (format!("bits{index}").into(), Vec::new(), Span::NONE),
            };
            let ty = if part == Ty::VOID { self.model.tuple(&[]) } else { part };
            fields.push(Field { name, ty: self.ir_type(ty), decorations, span });
        }
        let decorations = match named.map(|named| (named, self.model.decl(named.decl))) {
            Some((_, decl)) if decl.kind == Kind::BufferBlock => vec![Decoration::BareFields],
            Some((named, decl)) => self.attribute_decorations(decl.ast, named, Subject::Data),
            None => Vec::new(),
        };
        (fields, decorations)
    }

    fn intrinsic_type(&mut self, kind: &str, args: &[Ty]) -> Option<TypeId> {
        let number = |index: usize| self.model.as_int(args[index]).unwrap_or(0) as usize;
        let resource = match *kind.split('.').collect::<Vec<_>>() {
            ["atomic"] => return Some(self.ir_type(args[0])),
            ["handle"] if self.target.language.has_resources_in_memory() => return Some(self.ir_type(args[0])),
            ["handle"] => return Some(self.module.defs.types.vector(Scalar::U32, 2)),
            ["dynamic"] => Resource::Dynamic { is_sampler: number(0) != 0 },
            ["feedback"] => {
                let has_regions = self.model.show(args[0]) != feedback_name(false);
                Resource::Feedback { is_array: number(1) != 0, has_regions }
            }
            ["array", _] => return self.array_type(args[0], Some(args[1])),
            ["spirv", name] => return self.spirv_type(name, args),
            ["bits", _] => return Some(self.narrow_float_type(kind)),
            ["sampler"] => Resource::Sampler { compares: false },
            ["comparison_sampler"] => Resource::Sampler { compares: true },
            ["acceleration_structure"] => Resource::AccelerationStructure,
            ["ray_query"] => Resource::RayQuery { flags: number(0) as u32 },
            ["stream", topology] => {
                Resource::Stream { topology: StreamTopology::from_name(topology)?, vertex: self.ir_type(args[0]) }
            }
            ["buffer", kind, access] => Resource::Buffer(BufferType {
                kind: if kind == "block" { self.storage_block_kind(args[0]) } else { BufferKind::from_name(kind)? },
                access: Access::from_name(access)?,
                element: args.first().map_or(TypeId::U32, |&element| self.ir_type(element)),
                packing: args.get(1).and_then(|&layout| self.model.packing(layout)),
            }),
            ["texture"] => {
                let (shape, access) =
                    (*TextureShape::ALL.get(number(1).wrapping_sub(1))?, *Access::ALL.get(number(3))?);
                let [is_array, is_multisampled, is_combined, is_shadow] = [4, 5, 6, 7].map(|index| number(index) != 0);
                Resource::Texture(TextureType {
                    shape,
                    access,
                    texel: self.ir_type(args[0]),
                    is_array,
                    is_multisampled,
                    is_combined,
                    is_shadow,
                })
            }
            _ => return None,
        };
        Some(self.module.defs.types.intern(Type::Resource(resource)))
    }
}
