//! Derivatives in a compute shader, as differences between the four lanes of a quad.

use super::values::Leaves;
use super::{Scalarizer, Thread};
use crate::ir::{
    Binary, Decoration, Derivative, EntryPoint, FunctionId, Math, Module, Op, TextureAction, TextureOp,
    TextureOperands, Value,
};

/// Which threads make a quad.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quads {
    /// Two by two.
    Square,
    /// Four in a row.
    Linear,
}

/// `None` where `functions` take no derivative, or the group cannot be cut into quads.
pub fn quads(module: &Module, entry: &EntryPoint, functions: &[FunctionId], thread: &Thread) -> Option<Quads> {
    let has_mode = |mode: &str| module.functions[entry.function].decorations.contains(&Decoration::Mode(mode.into()));
    let derives = |op: &Op| match *op {
        Op::Texture(TextureOp { action: TextureAction::Sample, operands }) => {
            !operands.intersects(TextureOperands::LEVEL | TextureOperands::GRADIENTS)
        }
        Op::Texture(op) => matches!(op.action, TextureAction::Lod | TextureAction::LodUnclamped),
        _ => matches!(op, Op::Derivative(_)),
    };
    let [x, y, z] = thread.group_size;
    if thread.wave_size < 4
        || !has_mode("derivativegroupquad") && !functions.iter().any(|&id| module.functions[id].mentions(derives))
    {
        None
    } else if x % 2 == 0 && y % 2 == 0 && !has_mode("derivativegrouplinear") {
        Some(Quads::Square)
    } else {
        (x * y * z % 4 == 0).then_some(Quads::Linear)
    }
}

impl Scalarizer<'_, '_> {
    /// The index in its group of the thread in a lane, where each four lanes are a square.
    pub fn index_in_squares(&mut self, lane: Value) -> Value {
        self.shader.thread.cooperates = true;
        let width = self.shader.thread.group_size[0];
        let within = self.out.with(Binary::Remainder, lane, 2 * width);
        let mut index = self.out.binary(Binary::Subtract, lane, within);
        // The square, then the row and the column in it.
        for (shift, bits, stride) in [(2, u32::MAX, 2), (1, 1, width), (0, 1, 1)] {
            let shifted = self.out.with(Binary::ShiftRight, within, shift);
            let part = self.out.with(Binary::And, shifted, bits);
            let distance = self.out.with(Binary::Multiply, part, stride);
            index = self.out.binary(Binary::Add, index, distance);
        }
        index
    }

    pub fn derivative(&mut self, op: Derivative, value: Value) -> Leaves {
        if self.shader.quads.is_none() {
            self.error(
                "a derivative needs a group of whole quads, and waves of four threads or more; see `-cpu-lanes`",
            );
        }
        let leaves = self.leaves(value);
        if op != Derivative::Width {
            return self.change(op, &leaves);
        }
        let [across, down] = [Derivative::X, Derivative::Y].map(|op| self.change(op, &leaves));
        let add = |(a, b)| {
            let [a, b] = [a, b].map(|change| self.out.math(Math::Abs, &[change]));
            self.out.binary(Binary::Add, a, b)
        };
        across.into_iter().zip(down).map(add).collect()
    }

    pub fn change(&mut self, op: Derivative, leaves: &[Value]) -> Leaves {
        let step = if matches!(op, Derivative::X | Derivative::CoarseX | Derivative::FineX) { 1 } else { 2 };
        let cleared: u32 = if matches!(op, Derivative::FineX | Derivative::FineY) { step } else { 3 };
        let lane = self.lane_index();
        let low = self.out.with(Binary::And, lane, !cleared);
        let high = self.out.with(Binary::Or, low, step);
        let (high, low) = (self.read_lane(leaves, high), self.read_lane(leaves, low));
        high.into_iter().zip(low).map(|(high, low)| self.out.binary(Binary::Subtract, high, low)).collect()
    }
}
