//! Keeps DXC from the matrices in buffers that it reads wrongly.

use crate::ir::{Builder, InstId, Op, Resource, Rewrite, Scalar, Space, Type};
use crate::passes::{self, Pass};
use crate::target::MatrixOrder;

/// DXC makes invalid code for a row or an element of a matrix of `bool` in a structured buffer, and misplaces rows or
/// columns of two 64-bit numbers in a constant buffer. An array of vectors has the same bytes, so a module with such a
/// buffer gets those.
pub const REPLACE_MISREAD: Pass = Pass {
    name: "replace-misread-matrices",
    run: |module, context| {
        let types = &module.defs.types;
        let stores_one = |ty| match ty {
            Type::Resource(Resource::Buffer(buffer)) if buffer.is_constant() => {
                types.contains(buffer.element, &has_short_wide_vectors)
            }
            Type::Resource(Resource::Buffer(buffer)) => types.contains(buffer.element, &is_of_bools),
            _ => false,
        };
        if types.iter().any(|ty| is_of_bools(&ty) || has_short_wide_vectors(&ty)) && types.iter().any(stores_one) {
            (passes::REPLACE_ODD_MATRICES.run)(module, context);
        }
    },
};

/// To pick a row of a column-major matrix in a constant buffer at run time, DXC copies each column to an array that is
/// only as long as a row. So a matrix with more rows than columns is copied to a variable first. Run it after the last
/// folding.
pub const COPY_TALL: Pass = Pass {
    name: "copy-tall-matrices",
    run: |module, _| {
        if module.defs.types.iter().any(is_tall) {
            passes::rewrite_where(module, |op| matches!(op, Op::ElementPointer | Op::ExtractDynamic), index_a_copy);
        }
    },
};

fn is_of_bools(ty: &Type) -> bool {
    matches!(ty, Type::Matrix { scalar: Scalar::Bool, .. })
}

fn has_short_wide_vectors(ty: &Type) -> bool {
    let Type::Matrix { scalar, rows, columns, order } = *ty else { return false };
    scalar.bits() == 64 && (if order == MatrixOrder::ColumnMajor { rows } else { columns }) <= 2
}

fn is_tall(ty: Type) -> bool {
    matches!(ty, Type::Matrix { rows, columns, order: MatrixOrder::ColumnMajor, .. } if rows > columns)
}

fn index_a_copy(builder: &mut Builder, id: InstId) -> Rewrite {
    let inst = &builder.function.insts[id];
    let (types, whole, index) = (&builder.defs.types, inst.args[0], inst.args[1]);
    let is_picked = index.as_constant().is_none() && is_tall(types[types.without_pointer(builder.type_of(whole))]);
    let is_uniform = |ty| matches!(types[ty], Type::Pointer(Space::Uniform, _));
    if inst.op == Op::ExtractDynamic {
        // The printer would fold a load from the buffer into the look-up.
        let source = builder.function.definition(whole).filter(|source| source.op == Op::Load);
        if !is_picked || !source.is_some_and(|load| is_uniform(builder.type_of(load.args[0]))) {
            return Rewrite::Keep;
        }
        let copy = builder.variable(builder.type_of(whole));
        builder.store(copy, whole);
        let row = builder.element_pointer(copy, index);
        return Rewrite::Replace(builder.load(row));
    }
    match (is_uniform(builder.type_of(whole)), is_uniform(builder.function.result_type(inst))) {
        (true, _) if is_picked => {
            let matrix = builder.load(whole);
            let copy = builder.variable(builder.type_of(matrix));
            builder.store(copy, matrix);
            Rewrite::Replace(builder.element_pointer(copy, index))
        }
        // A component of a row that is now in a copy.
        (false, true) => Rewrite::Replace(builder.element_pointer(whole, index)),
        _ => Rewrite::Keep,
    }
}
