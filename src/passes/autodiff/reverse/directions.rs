//! A gradient without a way back: the function runs once, and carries a forward derivative for each float of its
//! inputs. That keeps nothing from any iteration, so it serves where a loop's records would have no certain bound.

use crate::ir::{Binary, Builder, Direction, Function, FunctionId, Length, Op, Type, TypeId, Types, Value};
use crate::passes::autodiff::code::{Code, at_end};
use crate::passes::autodiff::flatten::copy_body;
use crate::passes::autodiff::forward::Forward;
use crate::passes::autodiff::sums::add_numbers;
use crate::passes::autodiff::{Differentiator, Mask, Outcome};

/// How many floats the inputs may have. Each costs about as much as the function itself.
pub const MAX_DIRECTIONS: usize = 32;

/// How many floats the outputs may have. Each costs a product for every direction.
const MAX_OUTPUTS: usize = 256;

/// The indices that lead from a value to one of its floats.
type Path = Vec<u32>;

impl Differentiator<'_> {
    /// Gives `function`, the header of a backward derivative, a body from the flattened `source`. `None` where that
    /// has too many floats, or a rule that only the way back follows.
    pub(super) fn by_directions(
        &mut self,
        source: &Function,
        mut function: Function,
        mask: &Mask,
    ) -> Outcome<Option<Function>> {
        let is_special = |wrapper: &FunctionId| {
            let is_customized = |&callee: &FunctionId| self.known_summary(callee).is_customized != [false; 2];
            self.wrapped.get(wrapper).is_some_and(is_customized) || self.gatherers.values().any(|it| it == wrapper)
        };
        if source.mentions(|op| matches!(op, Op::Call(callee) if is_special(callee))) {
            return Ok(None);
        }
        let params: Vec<_> = function.params.iter().map(|param| param.local).collect();
        let Some(&seed) = params.get(source.params.len()) else { return Ok(None) };
        let types = &mut self.module.defs.types;
        let varied = params.iter().zip(mask).filter(|(_, is_varied)| **is_varied);
        let tangent = |(&param, _)| Some((param, self.tangents.of(types, function.locals[param].ty)?));
        let inputs: Vec<_> = varied.filter_map(tangent).collect();
        let directions = floats_of(types, inputs.iter().map(|input| input.1), MAX_DIRECTIONS);
        let outputs = floats_of(types, [function.locals[seed].ty].into_iter(), MAX_OUTPUTS);
        let Some((directions, outputs)) = directions.zip(outputs) else { return Ok(None) };

        let (body, span) = (function.body, function.span);
        let args: Vec<_> = params.iter().map(|&param| Value::Local(param)).collect();
        let result = copy_body(&mut function, body, span, source, &args).1.expect("what has a seed has a result");
        let activity = self.activity(&function, mask, Direction::Forward)?;
        let zeros: Vec<_> = inputs.iter().map(|input| self.module.defs.zero(input.1)).collect();
        let (mut gradients, mut tangents) = (zeros.clone(), Vec::new());
        for (input, path) in &directions {
            let b = at_end(&mut self.module.defs, &mut function);
            let mut forward = Forward::new(b, &self.module.functions, &mut self.tangents, &activity);
            inputs.iter().zip(&zeros).for_each(|(&(param, _), &zero)| forward.define(param, zero));
            let unit = unit(&mut forward.b, inputs[*input].1, path);
            forward.define(inputs[*input].0, unit);
            tangents.push(forward.beside_calls(body, result));
        }
        let b = &mut at_end(&mut self.module.defs, &mut function);
        for ((input, path), tangent) in directions.iter().zip(tangents) {
            let mut sum = part_at(b, zeros[*input], path);
            let scalar = b.defs.types.scalar_of(b.type_of(sum)).expect("a path leads to a float");
            for (_, output) in &outputs {
                let factors = [Value::Local(seed), tangent].map(|whole| part_at(b, whole, output));
                let product = b.linear(Op::Binary(Binary::Multiply), &factors, b.type_of(factors[0]));
                let term = b.convert(product, scalar);
                sum = add_numbers(b, sum, term);
            }
            gradients[*input] = with_part_at(b, gradients[*input], path, sum);
        }
        b.return_bundle(&gradients);
        self.clean(&mut function, false);
        Ok(Some(function))
    }
}

/// Each float in values of these types, as the value's position and a path; `None` if there are more than `most`.
fn floats_of(types: &mut Types, wholes: impl Iterator<Item = TypeId>, most: usize) -> Option<Vec<(usize, Path)>> {
    let mut pending: Vec<_> = wholes.enumerate().map(|(position, ty)| (position, ty, Path::new())).collect();
    let mut floats = Vec::new();
    while let Some((position, ty, path)) = pending.pop() {
        match types[ty] {
            Type::Scalar(scalar) if scalar.is_float() => floats.push((position, path)),
            Type::Array(_, Length::Specialized(_)) => return None,
            _ => {
                let count = Some(types.part_count(ty).unwrap_or(0)).filter(|&count| count as usize <= most)?;
                let parts =
                    (0..count).rev().map(|index| (position, types.part(ty, index), [&path[..], &[index]].concat()));
                pending.extend(parts);
            }
        }
        if floats.len() > most {
            return None;
        }
    }
    Some(floats)
}

/// The constant that is one at `path`, and zero elsewhere.
fn unit(b: &mut Builder, ty: TypeId, path: &[u32]) -> Value {
    let Some((&first, rest)) = path.split_first() else { return b.float(ty, 1.0) };
    let count = b.defs.types.part_count(ty).unwrap_or(0);
    let part = |index| {
        let ty = b.defs.types.part(ty, index);
        if index == first { unit(b, ty, rest) } else { b.defs.zero(ty) }
    };
    let parts: Vec<_> = (0..count).map(part).collect();
    b.composite(&parts, ty)
}

fn part_at(b: &mut Builder, whole: Value, path: &[u32]) -> Value {
    path.iter().fold(whole, |whole, &index| b.extract(whole, index))
}

fn with_part_at(b: &mut Builder, whole: Value, path: &[u32], part: Value) -> Value {
    let Some((&first, rest)) = path.split_first() else { return part };
    let inner = b.extract(whole, first);
    let inner = with_part_at(b, inner, rest, part);
    b.insert(whole, first, inner)
}
