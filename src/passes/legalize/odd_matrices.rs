//! Replaces the matrices that Vulkan lacks by arrays. As a value, one is an array of its rows. In a buffer, a
//! column-major one is an array of its columns, which has the same bytes, and each access there transposes.

use rustc_hash::FxHashMap;

use super::matrix_operations::{self as operations, involves};
use super::rewrite_where_typed;
use crate::ir::{
    Arena, Args, BufferKind, BufferType, Builder, Constant, ConstantId, ConstantKind, Definitions, Function, Global,
    Initializer, Inst, InstId, Length, LocalId, Math, Module, Op, Resource, Rewrite, Scalar, Space, StructId, Type,
    TypeId, Types, Value,
};
use crate::passes::Context;
use crate::source::Diagnostics;
use crate::target::{MatrixOrder, MemoryModel};

/// Of an array that is loaded or stored whole, since each element is transposed by instructions of its own.
const MAX_TRANSPOSED_LENGTH: u32 = 4096;

fn is_odd(ty: Type) -> bool {
    matches!(ty, Type::Matrix { scalar, rows, columns, .. } if !scalar.is_float() || rows == 1 || columns == 1)
}

/// DXC gives every row or column of doubles two registers when it reads a constant buffer, though a pair takes one.
fn is_odd_for_direct3d(ty: Type) -> bool {
    is_odd(ty) || matches!(ty, Type::Matrix { scalar: Scalar::F64, rows, columns, .. } if rows == 2 || columns == 2)
}

fn has_layout(space: Space) -> bool {
    matches!(space, Space::Uniform | Space::ReadOnlyStorage | Space::Storage | Space::Device)
}

/// Where a target can say that a matrix has another order than the default.
#[derive(Clone, Copy)]
pub enum Orders {
    Any,
    OnlyInBlocks,
}

/// Whether a struct that is more than the members of a constant buffer holds matrices of both orders.
fn mixes_orders(types: &Types) -> bool {
    let orders = [MatrixOrder::RowMajor, MatrixOrder::ColumnMajor];
    let has = |ty: Type, order| ty.order() == Some(order) && !is_odd(ty);
    if !orders.iter().all(|&order| types.iter().any(|ty| has(ty, order))) {
        return false;
    }
    let fields = types.structs.iter().flat_map(|(_, definition)| &definition.fields).map(|field| field.ty);
    let elements = types.iter().filter_map(|ty| match ty {
        Type::Resource(Resource::Buffer(buffer)) if buffer.kind != BufferKind::Constant => Some(buffer.element),
        Type::Array(element, _) | Type::Pointer(Space::Device, element) => Some(element),
        _ => None,
    });
    fields.chain(elements).any(|whole| orders.iter().all(|&order| types.contains(whole, &|&part| has(part, order))))
}

pub fn replace(module: &mut Module, context: &mut Context, orders: Orders) {
    let needs_one_order = matches!(orders, Orders::OnlyInBlocks) && mixes_orders(&module.defs.types);
    let only_order = needs_one_order.then_some(context.target.matrix_order);
    let is_for_direct3d = context.target.language.memory_model() == MemoryModel::Direct3d;
    let is_odd = if is_for_direct3d { is_odd_for_direct3d } else { is_odd };
    let has_odd = module.defs.types.iter().any(is_odd);
    rewrite_where_typed(
        module,
        |op, result| {
            has_odd || matches!((op, result), (Op::Math(Math::Dot), Type::Scalar(scalar)) if scalar.is_integer())
        },
        |builder, id| expand(builder, id, is_odd).map_or(Rewrite::Keep, Rewrite::Replace),
    );
    if !has_odd && only_order.is_none() {
        return;
    }
    let (old, (types, constants)) = (module.defs.types.clone(), Default::default());
    let mut retyper = Retyper { old, is_odd, only_order, types, constants };
    retyper.declarations(&mut module.defs);
    for id in module.reachable_functions() {
        retyper.function(&mut module.defs, &mut module.functions[id], context.diagnostics);
    }
}

/// Leaves odd matrices only to operations that work on arrays as well.
fn expand(builder: &mut Builder, id: InstId, is_odd: fn(Type) -> bool) -> Option<Value> {
    let inst = &builder.function.insts[id];
    let (ty, first, last) =
        (builder.function.locals[*inst.results.first()?].ty, *inst.args.first()?, *inst.args.last()?);
    match inst.op {
        Op::Math(Math::Dot) if builder.defs.types.scalar_of(ty)?.is_integer() => {
            Some(operations::dot(builder, first, last))
        }
        _ if !involves(builder, id, is_odd) => None,
        Op::Math(Math::MatrixProduct) => Some(operations::product(builder, first, last, ty)),
        Op::Math(Math::Transpose) => Some(operations::transpose(builder, first, ty)),
        Op::Math(Math::Determinant) => Some(operations::determinant(builder, first)),
        ref op => operations::works_by_rows(op).then(|| operations::split(builder, id)),
    }
}

struct Retyper {
    /// With the structs as they were.
    old: Types,
    is_odd: fn(Type) -> bool,
    /// The order that every matrix in a buffer must have, if the target cannot follow both.
    only_order: Option<MatrixOrder>,
    /// By the old type, and whether it is in memory that has a layout.
    types: FxHashMap<(TypeId, bool), TypeId>,
    constants: FxHashMap<ConstantId, ConstantId>,
}

impl Retyper {
    /// Whether `ty` differs between a value and memory.
    fn is_transposed(&self, ty: TypeId) -> bool {
        self.old.contains(ty, &|&part| match part.order() {
            Some(order) if (self.is_odd)(part) => order == MatrixOrder::ColumnMajor,
            Some(order) => self.only_order.is_some_and(|only| only != order),
            None => false,
        })
    }

    fn ty(&mut self, types: &mut Types, ty: TypeId, is_in_memory: bool) -> TypeId {
        if let Some(&known) = self.types.get(&(ty, is_in_memory)) {
            return known;
        }
        let is_transposed = is_in_memory && self.is_transposed(ty);
        let new = match self.old[ty] {
            matrix @ Type::Matrix { scalar, rows, columns, .. } if (self.is_odd)(matrix) => {
                let (count, width) = if is_transposed { (columns, rows) } else { (rows, columns) };
                Type::Array(types.vector(scalar, width), Length::Fixed(count.into()))
            }
            Type::Matrix { scalar, rows, columns, order } if is_transposed => {
                Type::Matrix { scalar, rows: columns, columns: rows, order: self.only_order.unwrap_or(order) }
            }
            Type::Array(element, length) => Type::Array(self.ty(types, element, is_in_memory), length),
            Type::Struct(id) if is_transposed => return self.memory_struct(types, ty, id),
            Type::Pointer(space, pointee) => Type::Pointer(space, self.ty(types, pointee, has_layout(space))),
            Type::Resource(Resource::Buffer(buffer)) => {
                Type::Resource(Resource::Buffer(BufferType { element: self.ty(types, buffer.element, true), ..buffer }))
            }
            other => other,
        };
        let new = types.intern(new);
        self.types.insert((ty, is_in_memory), new);
        new
    }

    fn value_type(&mut self, types: &mut Types, ty: TypeId) -> TypeId {
        self.ty(types, ty, false)
    }

    fn memory_struct(&mut self, types: &mut Types, ty: TypeId, id: StructId) -> TypeId {
        let copy = types.structs.push(self.old.structs[id].clone());
        let new = types.intern(Type::Struct(copy));
        // Before its fields, which may point back to it.
        self.types.insert((ty, true), new);
        self.retype_fields(types, id, copy);
        new
    }

    fn retype_fields(&mut self, types: &mut Types, old: StructId, new: StructId) {
        for index in 0..types.structs[new].fields.len() {
            types.structs[new].fields[index].ty = self.ty(types, self.old.structs[old].fields[index].ty, old != new);
        }
    }

    fn constant(&mut self, defs: &mut Definitions, id: ConstantId) -> ConstantId {
        if let Some(&known) = self.constants.get(&id) {
            return known;
        }
        let Constant { ty, mut kind } = defs.constants[id].clone();
        if let ConstantKind::Composite(parts) = &mut kind {
            parts.iter_mut().for_each(|part| *part = self.constant(defs, *part));
        }
        let new = defs.constants.intern(self.value_type(&mut defs.types, ty), kind);
        self.constants.insert(id, new);
        new
    }

    fn declarations(&mut self, defs: &mut Definitions) {
        self.old.structs.ids().for_each(|id| self.retype_fields(&mut defs.types, id, id));
        for id in defs.globals.ids() {
            let Global { space, ty, initializer, .. } = defs.globals[id];
            let ty = self.ty(&mut defs.types, ty, has_layout(space));
            defs.retype_global(id, space, ty);
            if let Some(Initializer::Constant(first)) = initializer {
                defs.globals[id].initializer = Some(Initializer::Constant(self.constant(defs, first)));
            }
        }
    }

    fn function(&mut self, defs: &mut Definitions, function: &mut Function, diagnostics: &mut Diagnostics) {
        let mut transposed = function.locals.table(None);
        for (id, local) in function.locals.iter_mut() {
            let pointee = self.old.as_pointer(local.ty).filter(|&(space, _)| has_layout(space));
            transposed[id] = pointee.map(|(_, ty)| ty).filter(|&ty| self.is_transposed(ty));
            local.ty = self.value_type(&mut defs.types, local.ty);
        }
        function.result = self.value_type(&mut defs.types, function.result);
        let args = function.insts.iter_mut().flat_map(|(_, inst)| &mut inst.args);
        for arg in args.chain(function.regions.iter_mut().flat_map(|(_, region)| &mut region.exit.args)) {
            if let Value::Constant(constant) = arg {
                *constant = self.constant(defs, *constant);
            }
        }
        let mut accesses = Accesses { retyper: self, transposed, rows: FxHashMap::default() };
        function.rewrite(defs, |builder, id| {
            accesses.rewrite(builder, id).unwrap_or_else(|| {
                let message =
                    "this target keeps this matrix transposed in its buffer, where it cannot be used this way";
                diagnostics.error(builder.span, format!("{message}; copy it to a variable first"));
                Rewrite::Keep
            })
        });
    }
}

/// Rewrites the accesses to transposed memory in a function that has its new types.
struct Accesses<'r> {
    retyper: &'r mut Retyper,
    /// The old type of what each pointer points to, if that is transposed.
    transposed: Arena<LocalId, Option<TypeId>>,
    /// Pointers to a row that is spread over the columns, each with its matrix and its index.
    rows: FxHashMap<Value, (Value, Value)>,
}

impl Accesses<'_> {
    fn transposed(&self, pointer: Value) -> Option<TypeId> {
        let Value::Local(local) = pointer else { return None };
        *self.transposed.get(local)?
    }

    /// `None` where it cannot be done.
    fn rewrite(&mut self, builder: &mut Builder, id: InstId) -> Option<Rewrite> {
        let Inst { op, args, results, .. } = builder.function.insts[id].clone();
        let escapes = |&arg: &Value| self.rows.contains_key(&arg);
        if args[usize::from(op.is_access())..].iter().any(escapes) {
            return None;
        }
        let Some(&pointer) = args.first().filter(|_| op.is_access()) else { return Some(Rewrite::Keep) };
        if let Some(&(matrix, row)) = self.rows.get(&pointer) {
            return Some(access_row(builder, &op, &args, matrix, row));
        }
        let Some(ty) = self.transposed(pointer) else { return Some(Rewrite::Keep) };
        Some(match (op, self.retyper.old[ty]) {
            (Op::Load, _) => {
                let (stored, wanted) = (builder.load(pointer), builder.function.locals[results[0]].ty);
                Rewrite::Replace(self.convert(builder, stored, ty, wanted)?)
            }
            (Op::Store, _) => {
                let (_, wanted) = builder.pointer_type(pointer);
                builder.function.insts[id].args[1] = self.convert(builder, args[1], ty, wanted)?;
                Rewrite::Keep
            }
            (Op::ElementPointer, Type::Matrix { columns: 1, .. }) => {
                let first = builder.defs.int(Scalar::I32, 0);
                Rewrite::Replace(cell(builder, pointer, args[1], first))
            }
            (Op::ElementPointer, Type::Matrix { .. }) => {
                self.rows.insert(Value::Local(results[0]), (pointer, args[1]));
                Rewrite::Remove
            }
            _ => Rewrite::Keep,
        })
    }

    /// From a value's form to memory's or back; `old` is the type that both had.
    fn convert(&self, builder: &mut Builder, value: Value, old: TypeId, to: TypeId) -> Option<Value> {
        let parts: Vec<_> = match self.retyper.old[old] {
            _ if !self.retyper.is_transposed(old) => return Some(value),
            matrix if (self.retyper.is_odd)(matrix) => return Some(operations::transpose(builder, value, to)),
            Type::Matrix { .. } => return Some(builder.value(Op::Math(Math::Transpose), &[value], to)),
            Type::Array(element, Length::Fixed(length @ ..=MAX_TRANSPOSED_LENGTH)) => {
                vec![element; length as usize]
            }
            Type::Struct(id) => self.retyper.old.structs[id].fields.iter().map(|field| field.ty).collect(),
            _ => return None,
        };
        let parts = parts.into_iter().zip(0..).map(|(old, index)| {
            let (part, to) = (builder.extract(value, index), builder.defs.types.part(to, index));
            self.convert(builder, part, old, to)
        });
        let parts = parts.collect::<Option<Args>>()?;
        Some(builder.value(Op::Construct, &parts, to))
    }
}

/// A pointer to one scalar in an array of columns.
fn cell(builder: &mut Builder, matrix: Value, row: Value, column: Value) -> Value {
    let column = builder.element_pointer(matrix, column);
    let (_, ty) = builder.pointer_type(column);
    if builder.defs.types.part_count(ty).is_some() { builder.element_pointer(column, row) } else { column }
}

fn access_row(builder: &mut Builder, op: &Op, args: &[Value], matrix: Value, row: Value) -> Rewrite {
    let count = builder.defs.types.part_count(builder.pointer_type(matrix).1).unwrap_or(0);
    let columns = match op {
        Op::ElementPointer => return Rewrite::Replace(cell(builder, matrix, row, args[1])),
        Op::StoreSwizzle(swizzle) => *swizzle,
        _ => (0..count as u8).collect(),
    };
    let cells = columns.components().iter().map(|&column| {
        let column = builder.defs.int(Scalar::I32, column.into());
        cell(builder, matrix, row, column)
    });
    let cells: Args = cells.collect();
    if *op == Op::Load {
        let components: Args = cells.iter().map(|&cell| builder.load(cell)).collect();
        return Rewrite::Replace(operations::vector(builder, &components));
    }
    let components = builder.components(args[1]);
    cells.iter().zip(components).for_each(|(&cell, component)| builder.store(cell, component));
    Rewrite::Remove
}
