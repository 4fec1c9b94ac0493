//! Reads the addresses and sizes of a shader's few resources once, and not in every wave.
//!
//! The C++ compiler cannot tell that stores leave them alone. So a short wave would wait to read the address for its
//! own store until the store of the wave before is under way.

use indexmap::IndexSet;

use super::routines::{Program, Purity, Routine};
use super::{Input, Shader, Spread};
use crate::ir::{Definitions, Scalar, Substitution, TypeId, Value};
use crate::source::Span;

/// More would not stay in registers.
const MOST_HANDLES: usize = 8;

/// Gives the wave a last parameter for each word that it reads of the global parameters.
pub fn hoist(defs: &Definitions, program: &mut Program, shader: &mut Shader) {
    let (Spread::Row, Some(position)) = (shader.spread, shader.inputs.iter().position(|&it| it == Input::Globals))
    else {
        return;
    };
    let (function, word) = (&program.functions[shader.wave.function], TypeId::scalar(Scalar::U64));
    let globals = Value::Local(function.params[position].local);
    let (mut offsets, mut reads) = (IndexSet::new(), Vec::new());
    function.visit_insts(function.body, &mut |_, inst| {
        if program.routine_of(inst) == Some(&Routine::Peek(Purity::Pure))
            && inst.args[0] == globals
            && function.locals[inst.results[0]].ty == word
            && let Some(offset) = defs.as_number(inst.args[1])
        {
            reads.push((inst.results[0], offsets.insert_full(offset.bits).0));
        }
    });
    if offsets.len() > MOST_HANDLES {
        return;
    }
    let function = &mut program.functions[shader.wave.function];
    let name = |offset| Some(format!("handle_at_{offset}").into());
    let params: Vec<_> = offsets.iter().map(|at| function.add_param(word, name(at), Vec::new(), Span::NONE)).collect();
    let mut substitution = Substitution::default();
    reads.into_iter().for_each(|(read, index)| substitution.set(read, params[index]));
    substitution.apply(function);
    shader.handles = offsets.into_iter().collect();
}
