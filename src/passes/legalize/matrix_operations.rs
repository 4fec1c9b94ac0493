//! Spells out operations on matrices in terms of their rows.

use smallvec::SmallVec;

use super::rewrite_where_typed;
use crate::ir::{Args, Binary, Builder, Inst, InstId, Math, Module, Op, Rewrite, Type, TypeId, Unary, Value, WaveOp};

pub fn is_arithmetic(op: &Op) -> bool {
    use Binary::{Add, Divide, Multiply, Subtract};
    matches!(op, Op::Unary(Unary::Negate) | Op::Binary(Add | Subtract | Multiply | Divide) | Op::Splat | Op::Convert)
}

/// Whether on matrices it is the same operation on each row.
pub fn works_by_rows(op: &Op) -> bool {
    match op {
        Op::Unary(_) | Op::Binary(_) | Op::Compare(_) | Op::Select | Op::Convert | Op::Splat => true,
        Op::Wave(_) | Op::Derivative(_) => true,
        Op::Math(op) => op.is_componentwise() || matches!(op, Math::Any | Math::All),
        _ => false,
    }
}

/// Whether an argument or the result has a type that `wanted` picks.
pub fn involves(builder: &Builder, id: InstId, wanted: impl Fn(Type) -> bool) -> bool {
    let inst = &builder.function.insts[id];
    let mut values = inst.args.iter().copied().chain(inst.results.iter().map(|&result| Value::Local(result)));
    values.any(|value| wanted(builder.defs.types[builder.type_of(value)]))
}

fn is_matrix(ty: Type) -> bool {
    matches!(ty, Type::Matrix { .. })
}

pub fn split_all(module: &mut Module, is_native: fn(&Op) -> bool) {
    let reduces = |op: &Op| matches!(op, Op::Math(Math::Any | Math::All) | Op::Wave(WaveOp::AllEqual));
    let wanted = |op: &Op, result| (is_matrix(result) || reduces(op)) && works_by_rows(op) && !is_native(op);
    rewrite_where_typed(module, wanted, |builder, id| {
        let inst = &builder.function.insts[id];
        let [from, to] =
            [builder.type_of(inst.args[0]), builder.function.result_type(inst)].map(|ty| builder.defs.types[ty]);
        // A change of order alone is no operation on any target.
        let is_free = inst.op == Op::Convert && from.is_like(to);
        if !is_free && involves(builder, id, is_matrix) { Rewrite::Replace(split(builder, id)) } else { Rewrite::Keep }
    });
}

/// Of an instruction that [`works_by_rows`].
pub fn split(builder: &mut Builder, id: InstId) -> Value {
    let Inst { op, args, results, decorations, .. } = builder.function.insts[id].clone();
    let ty = builder.function.locals[results[0]].ty;
    let matrix = if ty == TypeId::BOOL { builder.type_of(args[0]) } else { ty };
    let rows = (0..builder.defs.types.part_count(matrix).unwrap_or(0)).map(|index| {
        let row_of = |&arg: &Value| {
            if is_matrix(builder.defs.types[builder.type_of(arg)]) { builder.extract(arg, index) } else { arg }
        };
        let args: Args = args.iter().map(row_of).collect();
        let row = builder.defs.types.part(ty, index);
        if matches!(op, Op::Splat | Op::Math(Math::Any | Math::All)) && builder.type_of(args[0]) == row {
            return args[0];
        }
        let inst = builder.effect(op.clone(), &args);
        builder.function.insts[inst].decorations = decorations.clone();
        Value::Local(builder.function.add_result(inst, row))
    });
    let rows: Args = rows.collect();
    match op {
        _ if ty != TypeId::BOOL => builder.value(Op::Construct, &rows, ty),
        Op::Math(Math::Any) => reduce(builder, Binary::Or, &rows),
        _ => reduce(builder, Binary::And, &rows),
    }
}

fn reduce(builder: &mut Builder, op: Binary, values: &[Value]) -> Value {
    values[1..].iter().fold(values[0], |total, &next| builder.binary(op, total, next))
}

/// The scalars of a matrix or a vector, row by row.
type Grid = SmallVec<[Args; 4]>;

pub fn vector(builder: &mut Builder, components: &[Value]) -> Value {
    let scalar = builder.defs.types.scalar_of(builder.type_of(components[0])).expect("components are scalars");
    let ty = builder.defs.types.vector(scalar, components.len() as u8);
    if components.len() == 1 { components[0] } else { builder.value(Op::Construct, components, ty) }
}

/// Of a matrix or an array of vectors.
fn grid(builder: &mut Builder, matrix: Value) -> Grid {
    builder.components(matrix).into_iter().map(|row| builder.components(row)).collect()
}

fn transposed(grid: &Grid) -> Grid {
    (0..grid[0].len()).map(|column| grid.iter().map(|row| row[column]).collect()).collect()
}

fn assemble(builder: &mut Builder, grid: &Grid, ty: TypeId) -> Value {
    let rows: Args = grid.iter().map(|row| vector(builder, row)).collect();
    builder.value(Op::Construct, &rows, ty)
}

/// Either side may be an array of vectors.
pub fn transpose(builder: &mut Builder, matrix: Value, ty: TypeId) -> Value {
    let grid = transposed(&grid(builder, matrix));
    assemble(builder, &grid, ty)
}

fn sum_of_products(builder: &mut Builder, left: &[Value], right: &[Value]) -> Value {
    let products: Args = left.iter().zip(right).map(|(&a, &b)| builder.binary(Binary::Multiply, a, b)).collect();
    reduce(builder, Binary::Add, &products)
}

pub fn dot(builder: &mut Builder, left: Value, right: Value) -> Value {
    let products = builder.binary(Binary::Multiply, left, right);
    let products = builder.components(products);
    reduce(builder, Binary::Add, &products)
}

pub fn product(builder: &mut Builder, left: Value, right: Value, ty: TypeId) -> Value {
    let [is_left_matrix, is_right_matrix] =
        [left, right].map(|side| is_matrix(builder.defs.types[builder.type_of(side)]));
    let rows = if is_left_matrix { grid(builder, left) } else { smallvec::smallvec![builder.components(left)] };
    let columns = if is_right_matrix {
        transposed(&grid(builder, right))
    } else {
        smallvec::smallvec![builder.components(right)]
    };
    let cells: Grid =
        rows.iter().map(|row| columns.iter().map(|column| sum_of_products(builder, row, column)).collect()).collect();
    if is_left_matrix && is_right_matrix {
        assemble(builder, &cells, ty)
    } else {
        vector(builder, &cells.into_iter().flatten().collect::<Args>())
    }
}

pub fn determinant(builder: &mut Builder, matrix: Value) -> Value {
    let grid = grid(builder, matrix);
    minor(builder, &grid, &(0..grid.len()).collect::<Vec<_>>())
}

/// The determinant of these columns of `rows`, expanded along the first row.
fn minor(builder: &mut Builder, rows: &[Args], columns: &[usize]) -> Value {
    if let [column] = *columns {
        return rows[0][column];
    }
    let mut total = None;
    for (index, &column) in columns.iter().enumerate() {
        let rest = minor(builder, &rows[1..], &[&columns[..index], &columns[index + 1..]].concat());
        let term = builder.binary(Binary::Multiply, rows[0][column], rest);
        let sign = if index % 2 == 0 { Binary::Add } else { Binary::Subtract };
        total = Some(total.map_or(term, |total| builder.binary(sign, total, term)));
    }
    total.expect("a matrix has columns")
}
