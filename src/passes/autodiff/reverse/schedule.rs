//! The function, written into the shader, that places checkpoints once a loop has outrun its arrays.

use super::checkpoints::named_variable;
use crate::ir::{Binary, Compare, Decoration, ExitKind, Function, FunctionId, Math, Scalar, TypeId};
use crate::passes::autodiff::code::{Code, at_end};
use crate::passes::autodiff::{Differentiator, Outcome};
use crate::source::Span;

impl Differentiator<'_> {
    /// The function that says how many iterations on the next checkpoint goes, from the `distance` to the state that
    /// is wanted and the number of `free` slots.
    ///
    /// With each iteration run again `t` times, `C(free + t, t)` states can be gone back through. It finds the least
    /// `t` that is enough, and leaves before the checkpoint as many states as `t - 1` allows. The counts are floats,
    /// since they only steer and may grow past any integer.
    pub(super) fn checkpoint_step(&mut self) -> Outcome<FunctionId> {
        if let Some(known) = self.checkpoint_step {
            return Ok(known);
        }
        let mut function = Function::new("next_checkpoint".into(), TypeId::U32, Span::NONE);
        function.decorations.push(Decoration::Library);
        let [distance, free] =
            ["distance", "free"].map(|name| function.add_param(TypeId::U32, Some(name.into()), Vec::new(), Span::NONE));
        let b = &mut at_end(&mut self.module.defs, &mut function);
        let (single, zero, one) = (b.index(1), b.float(TypeId::F32, 0.0), b.float(TypeId::F32, 1.0));
        for (test, limit, answer) in
            [((distance, Compare::LessEqual), free, single), ((free, Compare::Equal), single, distance)]
        {
            let is_plain = b.compare(test.1, test.0, limit);
            let branch = b.branch(is_plain);
            b.within(branch.then, |b| b.exit(ExitKind::Return, &[answer]));
        }
        let (far, slots) = (b.convert(distance, Scalar::F32), b.convert(free, Scalar::F32));
        let states = b.binary(Binary::Add, far, one);
        let [fewer, few, repeats] =
            [("fewer", zero), ("few", one), ("repeats", one)].map(|it| named_variable(b, it.0, it.1));
        let repetition = b.repetition();
        b.within(repetition.body, |b| {
            let (reach, t) = (b.load(few), b.load(repeats));
            let growth = b.binary(Binary::Add, slots, t);
            let product = b.binary(Binary::Multiply, reach, growth);
            let next = b.binary(Binary::Divide, product, t);
            let is_short = b.compare(Compare::Less, next, states);
            b.leave_unless(is_short, repetition.id);
            let more = b.binary(Binary::Add, t, one);
            [(fewer, reach), (few, next), (repeats, more)]
                .into_iter()
                .for_each(|(variable, value)| b.store(variable, value));
        });
        let (fewer, few) = (b.load(fewer), b.load(few));
        let least_after = b.binary(Binary::Subtract, few, fewer);
        let most_before = b.binary(Binary::Subtract, states, least_after);
        let before = b.math(Math::Min, &[few, most_before]);
        let before = b.math(Math::Round, &[before]);
        let before = b.convert(before, Scalar::U32);
        let answer = b.math(Math::Clamp, &[before, single, distance]);
        b.exit(ExitKind::Return, &[answer]);
        self.clean(&mut function, false);
        let id = self.add(function)?;
        Ok(*self.checkpoint_step.insert(id))
    }
}
