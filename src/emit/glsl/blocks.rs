//! Interface blocks whose bytes lie where layout put them, and device pointers as buffer references.

use rustc_hash::FxHashSet;

use super::{BlockModel, Glsl, Printer, features};
use crate::emit::clike::{Dialect, Expr};
use crate::ir::{
    Definitions, GlobalId, Initializer, Inst, Length, Named, Op, Packing, Resource, Scalar, Space, StructId, Text,
    Type, TypeId, Value,
};
use crate::layout::bytes::Rules;
use crate::target::MatrixOrder;

/// The one member of a buffer reference, unless it spreads a struct.
const POINTEE: &str = "value";

pub struct Member {
    pub name: Text,
    pub ty: TypeId,
    pub rules: Rules,
    pub offset: u32,
    /// A structured buffer's elements: an array of `ty` without a length.
    pub is_repeated: bool,
}

/// Where GLSL puts a member under `packing`, after one that ends at `end`; and where this one then ends.
pub fn next_place(defs: &Definitions, ty: TypeId, rules: Rules, packing: Packing, end: u32) -> (u32, u32) {
    let footprint = with_packing(rules, packing).footprint(defs, ty);
    let offset = end.checked_next_multiple_of(footprint.alignment).unwrap_or(u32::MAX);
    (offset, offset.saturating_add(footprint.size))
}

fn with_packing(mut rules: Rules, packing: Packing) -> Rules {
    rules.packing = packing;
    rules
}

/// Whether GLSL's `packing` puts everything inside `ty` where `rules` do.
fn follows(defs: &Definitions, ty: TypeId, rules: Rules, packing: Packing) -> bool {
    let glsl = with_packing(rules, packing);
    match defs.types[ty] {
        Type::Scalar(scalar) | Type::Vector(scalar, _) => rules.scalar_size(scalar) == glsl.scalar_size(scalar),
        Type::Matrix { scalar, rows, columns, order } => {
            rules.matrix_stride(scalar, rows, columns, order) == glsl.matrix_stride(scalar, rows, columns, order)
        }
        Type::Array(element, _) => repeats_alike(defs, element, rules, packing),
        Type::Struct(id) => {
            let mut end = 0;
            defs.types.structs[id].fields.iter().zip(rules.field_offsets(defs, id)).all(|(field, wanted)| {
                let offset;
                (offset, end) = next_place(defs, field.ty, rules, packing, end);
                offset == wanted && follows(defs, field.ty, rules, packing)
            })
        }
        _ => true,
    }
}

fn repeats_alike(defs: &Definitions, element: TypeId, rules: Rules, packing: Packing) -> bool {
    rules.array_stride(defs, element) == with_packing(rules, packing).array_stride(defs, element)
        && follows(defs, element, rules, packing)
}

fn fits(defs: &Definitions, member: &Member, packing: Packing) -> bool {
    let is_aligned = next_place(defs, member.ty, member.rules, packing, member.offset).0 == member.offset;
    is_aligned && if member.is_repeated { repeats_alike } else { follows }(defs, member.ty, member.rules, packing)
}

/// The orders of the matrices in `ty`, each once.
fn orders_in(defs: &Definitions, ty: TypeId) -> Vec<MatrixOrder> {
    let is_there = |&order: &MatrixOrder| defs.types.contains(ty, &|part| part.order() == Some(order));
    [MatrixOrder::RowMajor, MatrixOrder::ColumnMajor].into_iter().filter(is_there).collect()
}

/// Whether a struct can be a block's one member, without qualifiers on its fields.
pub fn is_one_member(defs: &Definitions, ty: TypeId, rules: Rules) -> bool {
    let is_native = matches!(rules.packing, Packing::Std140 | Packing::Std430 | Packing::Scalar);
    is_native && orders_in(defs, ty).len() < 2 && follows(defs, ty, rules, rules.packing)
}

/// The lengths that are computed from specialisation constants and decide an offset or a stride. glslang lays such an
/// array out as if it had one element, so it is given its default length. A host could not raise that in any case.
pub fn lengths_that_place_fields(defs: &Definitions) -> FxHashSet<GlobalId> {
    // With whether it ends a constant buffer, so that nothing lies after it.
    let memory = defs.types.iter().filter_map(|ty| match ty {
        Type::Resource(Resource::Buffer(buffer)) => Some((buffer.element, buffer.holds_one())),
        Type::Pointer(Space::Device, pointee) => Some((pointee, false)),
        _ => None,
    });
    let (mut pending, mut seen, mut lengths) = (memory.collect::<Vec<_>>(), FxHashSet::default(), FxHashSet::default());
    while let Some((ty, is_last)) = pending.pop() {
        match defs.types[ty] {
            _ if !seen.insert((ty, is_last)) => {}
            Type::Array(element, length) => {
                if let (Length::Specialized(global), false) = (length, is_last)
                    && matches!(defs.globals[global].initializer, Some(Initializer::Computed(_)))
                {
                    lengths.insert(global);
                }
                pending.push((element, false));
            }
            Type::Struct(id) => {
                let backwards = defs.types.structs[id].fields.iter().rev().enumerate();
                pending.extend(backwards.map(|(after, field)| (field.ty, is_last && after == 0)));
            }
            _ => {}
        }
    }
    lengths
}

/// `layout(a, b) `, or nothing.
pub fn layout(qualifiers: &[String]) -> String {
    if qualifiers.is_empty() { String::new() } else { format!("layout({}) ", qualifiers.join(", ")) }
}

impl Printer<'_> {
    /// The declarations of a block's members. Adds the block's packing and matrix order to `qualifiers`.
    pub(super) fn lay_out(&mut self, members: &[Member], qualifiers: &mut Vec<String>) -> Vec<String> {
        let defs = &self.module.defs;
        let packing = self.choose_packing(members);
        qualifiers.push(packing.name().to_owned());
        let orders: Vec<_> = members.iter().map(|member| self.matrix_order(member)).collect();
        let has_both =
            orders.contains(&Some(MatrixOrder::RowMajor)) && orders.contains(&Some(MatrixOrder::ColumnMajor));
        if !has_both && orders.contains(&Some(MatrixOrder::ColumnMajor)) {
            qualifiers.push("row_major".to_owned());
        }
        let mut end = 0;
        let mut declare = |member: &Member, order| {
            let mut own = Vec::new();
            if next_place(defs, member.ty, member.rules, packing, end).0 != member.offset {
                self.need(features::EXPLICIT_OFFSETS);
                own.push(format!("offset = {}", member.offset));
            }
            end = next_place(defs, member.ty, member.rules, packing, member.offset).1;
            if has_both && order == Some(MatrixOrder::ColumnMajor) {
                own.push("row_major".to_owned());
            }
            let name = format!("{}{}", member.name, if member.is_repeated { "[]" } else { "" });
            layout(&own) + &Glsl::declaration(self, member.ty, &name)
        };
        members.iter().zip(orders).map(|(member, order)| declare(member, order)).collect()
    }

    fn choose_packing(&mut self, members: &[Member]) -> Packing {
        let nearest = match members.first().map(|member| member.rules.packing) {
            Some(Packing::Std430) => Packing::Std430,
            Some(Packing::Scalar | Packing::C) => Packing::Scalar,
            _ => Packing::Std140,
        };
        let all_fit = |&packing: &Packing| members.iter().all(|member| fits(&self.module.defs, member, packing));
        let chosen = [nearest, Packing::Scalar].into_iter().find(all_fit);
        match chosen {
            Some(Packing::Scalar) => self.need(features::SCALAR_LAYOUT),
            Some(_) => {}
            None => _ = self.unsupported("a buffer whose nested fields or array elements are spaced as these are"),
        }
        chosen.unwrap_or(nearest)
    }

    fn matrix_order(&mut self, member: &Member) -> Option<MatrixOrder> {
        let mut orders = orders_in(&self.module.defs, member.ty);
        if orders.len() > 1 {
            self.unsupported("a struct in a buffer with both row-major and column-major matrices");
        }
        orders.pop()
    }

    /// A struct's fields as the members of a block. `names` replaces the fields' own.
    pub(super) fn spread_members(&mut self, owner: StructId, rules: Rules, names: Option<Vec<Text>>) -> Vec<Member> {
        let defs = &self.module.defs;
        let fields = &defs.types.structs[owner].fields;
        let names =
            names.unwrap_or_else(|| (0..fields.len() as u32).map(|index| self.field_name(owner, index)).collect());
        let mut members: Vec<_> = (fields.iter().zip(names).zip(rules.field_offsets(defs, owner)))
            .map(|((field, name), offset)| Member { name, ty: field.ty, rules, offset, is_repeated: false })
            .collect();
        // OpenGL takes them in no other order.
        members.sort_by_key(|member| member.offset);
        members
    }

    /// Only a block can end in an array without a length.
    fn open_ended_struct(&self, ty: TypeId) -> Option<StructId> {
        let Type::Struct(id) = self.kind(ty) else { return None };
        let last = self.module.defs.types.structs[id].fields.last()?;
        matches!(self.kind(last.ty), Type::Array(_, Length::Unbounded)).then_some(id)
    }

    /// What a device pointer points to.
    pub(super) fn referent(&mut self, pointer: Value) -> Expr {
        let reference = self.value(pointer);
        if self.open_ended_struct(self.pointee(pointer)).is_some() { reference } else { reference.member(POINTEE) }
    }

    /// Defining one reference may ask for more.
    pub(super) fn declare_references(&mut self) {
        let is_shared = !self.dialect.references.is_empty() && self.module.shares_pointees();
        let rules = Rules::device_pointer(self.target);
        while let Some((&ty, name)) = self.dialect.references.get_index(self.dialect.model.references.len()) {
            let name = name.to_string();
            self.dialect.model.references.push(name.clone());
            let ty = if ty == TypeId::VOID { TypeId::U32 } else { ty };
            let alignment = rules.footprint(&self.module.defs, ty).alignment;
            let mut qualifiers = vec!["buffer_reference".to_owned(), format!("buffer_reference_align = {alignment}")];
            let members = match self.open_ended_struct(ty) {
                Some(owner) => self.spread_members(owner, rules, None),
                None => vec![Member { name: POINTEE.into(), ty, rules, offset: 0, is_repeated: false }],
            };
            let members = self.lay_out(&members, &mut qualifiers);
            let storage = String::from(if is_shared { "coherent volatile buffer" } else { "buffer" });
            let block = BlockModel { layout: qualifiers, storage, name, members, ..BlockModel::default() };
            self.dialect.model.blocks.push(block);
        }
    }

    /// A device pointer as a number.
    pub(super) fn address(&mut self, pointer: Value) -> Expr {
        match self.folded(pointer) {
            Some(step) if matches!(step.op, Op::FieldPointer(_) | Op::ElementPointer | Op::OffsetPointer) => {
                self.address_after(step)
            }
            Some(cast) if cast.op == Op::Bitcast && self.type_of(cast.args[0]) == TypeId::scalar(Scalar::U64) => {
                self.value(cast.args[0])
            }
            _ => {
                let pointer = self.value(pointer);
                self.vector(Scalar::U64, 1, [pointer])
            }
        }
    }

    /// A reference has no way to point at its own parts, so they are found by their offsets.
    pub(super) fn pointer_arithmetic(&mut self, step: &Inst) -> Expr {
        let address = self.address_after(step);
        self.construct(self.result_type(step), [address])
    }

    fn address_after(&mut self, step: &Inst) -> Expr {
        let (defs, rules) = (&self.module.defs, Rules::device_pointer(self.target));
        let offset = match (&step.op, self.kind(self.pointee(step.args[0]))) {
            (&Op::FieldPointer(index), Type::Struct(id)) => {
                self.small_literal(Scalar::U64, rules.field_offsets(defs, id)[index as usize].into())
            }
            (Op::ElementPointer, Type::Matrix { order: MatrixOrder::ColumnMajor, .. }) => {
                self.unsupported("a pointer to a row of a column-major matrix")
            }
            _ => {
                let stride = rules.array_stride(defs, self.pointee(Value::Local(step.results[0])));
                match defs.as_number(step.args[1]) {
                    Some(count) => self.small_literal(Scalar::U64, count.to_int() * i128::from(stride)),
                    None => {
                        let count = self.value(step.args[1]);
                        let count = self.vector(Scalar::U64, 1, [count]);
                        Expr::infix(count, "*", self.small_literal(Scalar::U64, stride.into()))
                    }
                }
            }
        };
        Expr::infix(self.address(step.args[0]), "+", offset)
    }
}
