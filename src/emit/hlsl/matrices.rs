//! Keeps DXC from the matrices in buffers that it reads wrongly.

use super::copies::extract_from_copy;
use crate::ir::{
    Args, Builder, Decoration, ExitKind, InstId, Module, Op, Resource, Rewrite, Scalar, Space, Type, Value,
};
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
            call_built_ins_by_rows(module);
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

/// HLSL's own `mad` and its kin take a matrix, but not the array that stands for one. Each gets a body that calls a
/// version for rows.
fn call_built_ins_by_rows(module: &mut Module) {
    for id in module.reachable_functions() {
        let function = &module.functions[id];
        let matrix = function.result;
        let Type::Matrix { rows, .. } = module.defs.types[matrix] else { continue };
        let takes_one = function.params.iter().any(|param| function.locals[param.local].ty == matrix);
        if function.has_body() || !takes_one || !function.decorations.contains(&Decoration::Library) {
            continue;
        }
        let (mut for_rows, row) = (function.clone(), module.defs.types.part(matrix, 0));
        for_rows.result = row;
        for_rows.locals.iter_mut().filter(|(_, local)| local.ty == matrix).for_each(|(_, local)| local.ty = row);
        let callee = module.functions.push(for_rows);

        let function = &mut module.functions[id];
        function.decorations.retain(|decoration| !matches!(decoration, Decoration::Spelling(..)));
        let params: Args = function.params.iter().map(|param| Value::Local(param.local)).collect();
        let (region, span) = (function.body, function.span);
        let mut builder = Builder { defs: &mut module.defs, function, region, span };
        let call = |index| {
            let row_of = |&it: &Value| if builder.type_of(it) == matrix { builder.extract(it, index) } else { it };
            let args: Args = params.iter().map(row_of).collect();
            builder.value(Op::Call(callee), &args, row)
        };
        let results: Args = (0..rows.into()).map(call).collect();
        let result = builder.composite(&results, matrix);
        builder.exit(ExitKind::Return, &[result]);
    }
}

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
        return extract_from_copy(builder, id);
    }
    match (is_uniform(builder.type_of(whole)), is_uniform(builder.function.result_type(inst))) {
        (true, _) if is_picked => {
            let matrix = builder.load(whole);
            let copy = builder.variable_of(matrix);
            Rewrite::Replace(builder.element_pointer(copy, index))
        }
        // A component of a row that is now in a copy.
        (false, true) => Rewrite::Replace(builder.element_pointer(whole, index)),
        _ => Rewrite::Keep,
    }
}
