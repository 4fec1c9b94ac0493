//! Replaces the matrices that Vulkan lacks by arrays. As a value, one is an array of its rows. In a buffer, a
//! column-major one is an array of its columns, which has the same bytes, and each access there transposes.

use rustc_hash::{FxHashMap, FxHashSet};

use super::matrix_operations::{self as operations, involves};
use super::rewrite_where_typed;
use crate::ir::*;
use crate::passes::Context;
use crate::source::Diagnostics;
use crate::target::MatrixOrder;

/// Of an array that is loaded or stored whole, since each element is transposed by instructions of its own.
const MAX_TRANSPOSED_LENGTH: u32 = 4096;

fn is_odd(ty: Type) -> bool {
    matches!(ty, Type::Matrix { scalar, rows, columns } if !scalar.is_float() || rows == 1 || columns == 1)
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

/// The structs that are more than the members of a constant buffer, and have a field that names the other order.
fn misordered_structs(types: &Types, default_order: MatrixOrder) -> FxHashSet<StructId> {
    let fields = types.structs.iter().flat_map(|(_, definition)| &definition.fields).map(|field| field.ty);
    let elements = types.iter().filter_map(|ty| match ty {
        Type::Resource(Resource::Buffer(buffer)) if buffer.kind != BufferKind::Constant => Some(buffer.element),
        Type::Array(element, _) | Type::Pointer(Space::Device, element) => Some(element),
        _ => None,
    });
    let differs = |field: &Field| {
        find_decoration!(field.decorations, Decoration::MatrixOrder(order) => *order != default_order) == Some(true)
    };
    let structs =
        fields.chain(elements).filter_map(|ty| if let Type::Struct(id) = types[ty] { Some(id) } else { None });
    structs.collect::<FxHashSet<_>>().into_iter().filter(|&id| types.structs[id].fields.iter().any(differs)).collect()
}

pub fn replace(module: &mut Module, context: &mut Context, orders: Orders) {
    let default_order = context.target.matrix_order;
    let misordered = match orders {
        Orders::Any => FxHashSet::default(),
        Orders::OnlyInBlocks => misordered_structs(&module.defs.types, default_order),
    };
    let has_odd = module.defs.types.iter().any(is_odd);
    rewrite_where_typed(
        module,
        |op, result| {
            has_odd || matches!((op, result), (Op::Math(Math::Dot), Type::Scalar(scalar)) if scalar.is_integer())
        },
        |builder, id| expand(builder, id).map_or(Rewrite::Keep, Rewrite::Replace),
    );
    if !has_odd && misordered.is_empty() {
        return;
    }
    let (old, (global_orders, types, constants)) = (module.defs.types.clone(), Default::default());
    let mut retyper = Retyper { old, default_order, misordered, global_orders, types, constants };
    retyper.declarations(&mut module.defs);
    for id in module.reachable_functions() {
        retyper.function(&mut module.defs, &mut module.functions[id], context.diagnostics);
    }
}

/// Leaves odd matrices only to operations that work on arrays as well.
fn expand(builder: &mut Builder, id: InstId) -> Option<Value> {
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
    default_order: MatrixOrder,
    misordered: FxHashSet<StructId>,
    global_orders: Arena<GlobalId, MatrixOrder>,
    types: FxHashMap<(TypeId, MatrixOrder, bool), TypeId>,
    constants: FxHashMap<ConstantId, ConstantId>,
}

impl Retyper {
    /// The order that decorations give to the matrices in `ty`, or in the buffer that it is. One that the target
    /// follows by itself counts as the default.
    fn order(&self, ty: TypeId, decorations: &[Decoration], is_followed: bool) -> MatrixOrder {
        let named = find_decoration!(decorations, Decoration::MatrixOrder(order) => *order);
        match (self.old.innermost(ty), named) {
            (Type::Resource(Resource::Buffer(buffer)), _) => self.order(buffer.element, decorations, is_followed),
            (matrix @ Type::Matrix { .. }, Some(order)) if is_odd(matrix) || !is_followed => order,
            _ => self.default_order,
        }
    }

    /// The type that a field had, and its order.
    fn field(&self, id: StructId, index: usize) -> (TypeId, MatrixOrder) {
        let field = &self.old.structs[id].fields[index];
        (field.ty, self.order(field.ty, &field.decorations, !self.misordered.contains(&id)))
    }

    fn fields(&self, id: StructId) -> impl Iterator<Item = (TypeId, MatrixOrder)> {
        (0..self.old.structs[id].fields.len()).map(move |index| self.field(id, index))
    }

    /// Whether `ty` differs between a value and memory of this order.
    fn is_transposed(&self, ty: TypeId, order: MatrixOrder) -> bool {
        match self.old.innermost(ty) {
            Type::Struct(id) => self.fields(id).any(|(ty, order)| self.is_transposed(ty, order)),
            matrix if is_odd(matrix) => order == MatrixOrder::ColumnMajor,
            Type::Matrix { .. } => order != self.default_order,
            _ => false,
        }
    }

    /// `order` is that of the matrices in the memory that `ty` is in, points to or is a buffer of.
    fn ty(&mut self, types: &mut Types, ty: TypeId, order: MatrixOrder, is_in_memory: bool) -> TypeId {
        if let Some(&known) = self.types.get(&(ty, order, is_in_memory)) {
            return known;
        }
        let is_transposed = is_in_memory && self.is_transposed(ty, order);
        let new = match self.old[ty] {
            matrix @ Type::Matrix { scalar, rows, columns } if is_odd(matrix) => {
                let (count, width) = if is_transposed { (columns, rows) } else { (rows, columns) };
                Type::Array(types.vector(scalar, width), Length::Fixed(count.into()))
            }
            Type::Matrix { scalar, rows, columns } if is_transposed => {
                Type::Matrix { scalar, rows: columns, columns: rows }
            }
            Type::Array(element, length) => Type::Array(self.ty(types, element, order, is_in_memory), length),
            Type::Struct(id) if is_transposed => return self.memory_struct(types, ty, id),
            Type::Pointer(space, pointee) => Type::Pointer(space, self.ty(types, pointee, order, has_layout(space))),
            Type::Resource(Resource::Buffer(buffer)) => Type::Resource(Resource::Buffer(BufferType {
                element: self.ty(types, buffer.element, order, true),
                ..buffer
            })),
            other => other,
        };
        let new = types.intern(new);
        self.types.insert((ty, order, is_in_memory), new);
        new
    }

    fn value_type(&mut self, types: &mut Types, ty: TypeId) -> TypeId {
        self.ty(types, ty, self.default_order, false)
    }

    fn memory_struct(&mut self, types: &mut Types, ty: TypeId, id: StructId) -> TypeId {
        let copy = types.structs.push(self.old.structs[id].clone());
        let new = types.intern(Type::Struct(copy));
        // Before its fields, which may point back to it.
        self.types.extend(MatrixOrder::ALL.iter().map(|&order| ((ty, order, true), new)));
        self.retype_fields(types, id, copy);
        new
    }

    fn retype_fields(&mut self, types: &mut Types, old: StructId, new: StructId) {
        for index in 0..types.structs[new].fields.len() {
            let ((ty, order), is_in_memory) = (self.field(old, index), old != new);
            types.structs[new].fields[index].ty = self.ty(types, ty, order, is_in_memory);
            if is_in_memory && order != self.default_order {
                let decorations = &mut types.structs[new].fields[index].decorations;
                decorations.retain(|decoration| !matches!(decoration, Decoration::MatrixOrder(_)));
            }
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
            let Global { space, ty, initializer, ref decorations, .. } = defs.globals[id];
            self.global_orders.push(self.order(ty, decorations, true));
            let ty = self.ty(&mut defs.types, ty, self.global_orders[id], has_layout(space));
            defs.retype_global(id, space, ty);
            if let Some(Initializer::Constant(first)) = initializer {
                defs.globals[id].initializer = Some(Initializer::Constant(self.constant(defs, first)));
            }
        }
    }

    fn function(&mut self, defs: &mut Definitions, function: &mut Function, diagnostics: &mut Diagnostics) {
        let places = self.find_places(function);
        for (id, local) in function.locals.iter_mut() {
            local.ty = self.ty(&mut defs.types, local.ty, places[id].order, false);
        }
        function.result = self.value_type(&mut defs.types, function.result);
        let args = function.insts.iter_mut().flat_map(|(_, inst)| &mut inst.args);
        for arg in args.chain(function.regions.iter_mut().flat_map(|(_, region)| &mut region.exit.args)) {
            if let Value::Constant(constant) = arg {
                *constant = self.constant(defs, *constant);
            }
        }
        let mut accesses = Accesses { retyper: self, places, rows: FxHashMap::default() };
        function.rewrite(defs, |builder, id| {
            accesses.rewrite(builder, id).unwrap_or_else(|| {
                let message =
                    "this target keeps this matrix transposed in its buffer, where it cannot be used this way";
                diagnostics.error(builder.span, format!("{message}; copy it to a variable first"));
                Rewrite::Keep
            })
        });
    }

    fn find_places(&self, function: &Function) -> Arena<LocalId, Place> {
        let mut places = function.locals.table(Place { order: self.default_order, pointee: None });
        for (id, local) in function.locals.iter() {
            places[id].pointee =
                self.old.as_pointer(local.ty).filter(|&(space, _)| has_layout(space)).map(|(_, ty)| ty);
        }
        function.visit_insts(function.body, &mut |_, inst| {
            let (Some(&source), Some(&result)) = (inst.args.first(), inst.results.first()) else { return };
            let inherited = match source {
                Value::Global(global) => self.global_orders[global],
                Value::Local(local) => places[local].order,
                Value::Constant(_) => self.default_order,
            };
            places[result].order = match (&inst.op, source) {
                (Op::FieldPointer(index), Value::Local(whole)) => match places[whole].pointee.map(|ty| self.old[ty]) {
                    Some(Type::Struct(id)) => self.field(id, *index as usize).1,
                    _ => self.default_order,
                },
                (Op::ElementPointer | Op::Buffer(BufferOp::Contents | BufferOp::Element), _) => inherited,
                (Op::Load, _) if matches!(self.old[function.locals[result].ty], Type::Resource(_)) => inherited,
                _ => self.default_order,
            };
        });
        places
    }
}

/// What a pointer or a buffer leads to.
#[derive(Clone, Copy)]
struct Place {
    order: MatrixOrder,
    /// As it was, if it is in a buffer.
    pointee: Option<TypeId>,
}

/// Rewrites the accesses to transposed memory in a function that has its new types.
struct Accesses<'r> {
    retyper: &'r mut Retyper,
    places: Arena<LocalId, Place>,
    /// Pointers to a row that is spread over the columns, each with its matrix and its index.
    rows: FxHashMap<Value, (Value, Value)>,
}

impl Accesses<'_> {
    /// The old type and the order of what `pointer` points to, if that is transposed.
    fn transposed(&self, pointer: Value) -> Option<(TypeId, MatrixOrder)> {
        let Value::Local(local) = pointer else { return None };
        let &Place { order, pointee } = self.places.get(local)?;
        pointee.filter(|&ty| self.retyper.is_transposed(ty, order)).map(|ty| (ty, order))
    }

    /// `None` where it cannot be done.
    fn rewrite(&mut self, builder: &mut Builder, id: InstId) -> Option<Rewrite> {
        let Inst { op, args, results, .. } = builder.function.insts[id].clone();
        let escapes = |&arg: &Value| self.rows.contains_key(&arg) || self.has_unusual_order(arg);
        if args[usize::from(op.is_access())..].iter().any(escapes) {
            return None;
        }
        let Some(&pointer) = args.first().filter(|_| op.is_access()) else { return Some(Rewrite::Keep) };
        if let Some(&(matrix, row)) = self.rows.get(&pointer) {
            return Some(access_row(builder, &op, &args, matrix, row));
        }
        let Some((ty, order)) = self.transposed(pointer) else { return Some(Rewrite::Keep) };
        Some(match (op, self.retyper.old[ty]) {
            (Op::Load, _) => {
                let (stored, wanted) = (builder.load(pointer), builder.function.locals[results[0]].ty);
                Rewrite::Replace(self.convert(builder, stored, ty, order, wanted)?)
            }
            (Op::Store, _) => {
                let (_, wanted) = builder.pointer_type(pointer);
                builder.function.insts[id].args[1] = self.convert(builder, args[1], ty, order, wanted)?;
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

    /// Whether `pointer` has another type than a parameter or a variable would have for it.
    fn has_unusual_order(&self, pointer: Value) -> bool {
        let Value::Local(local) = pointer else { return false };
        let Some(&Place { order, pointee: Some(ty) }) = self.places.get(local) else { return false };
        self.retyper.is_transposed(ty, order) != self.retyper.is_transposed(ty, self.retyper.default_order)
    }

    /// From a value's form to memory's or back; `old` is the type that both had.
    fn convert(
        &self,
        builder: &mut Builder,
        value: Value,
        old: TypeId,
        order: MatrixOrder,
        to: TypeId,
    ) -> Option<Value> {
        let parts: Vec<_> = match self.retyper.old[old] {
            _ if !self.retyper.is_transposed(old, order) => return Some(value),
            matrix if is_odd(matrix) => return Some(operations::transpose(builder, value, to)),
            Type::Matrix { .. } => return Some(builder.value(Op::Math(Math::Transpose), &[value], to)),
            Type::Array(element, Length::Fixed(length @ ..=MAX_TRANSPOSED_LENGTH)) => {
                vec![(element, order); length as usize]
            }
            Type::Struct(id) => self.retyper.fields(id).collect(),
            _ => return None,
        };
        let parts = parts.into_iter().zip(0..).map(|((old, order), index)| {
            let (part, to) = (builder.extract(value, index), builder.defs.types.part(to, index));
            self.convert(builder, part, old, order, to)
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
