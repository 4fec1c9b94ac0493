//! `min`, `max` and `clamp` of floats. The source's pass over a NaN, where GLSL's own may give either operand.

use super::{Printer, features};
use crate::emit::clike::Expr;
use crate::ir::{Inst, Math, Scalar, Text};

impl Printer<'_> {
    /// `op` is `Min`, `Max`, `Clamp` or `Saturate`, on values made of `scalar`.
    pub(super) fn extreme(&mut self, op: Math, scalar: Scalar, inst: &Inst) -> Expr {
        let (ty, mut args) = (self.result_type(inst), self.values(&inst.args));
        if op == Math::Saturate {
            args.extend([0, 1].map(|bound| {
                let bound = self.small_literal(scalar, bound);
                if self.width(ty) == 1 { bound } else { self.construct(ty, [bound]) }
            }));
        }
        let ty = self.name_of_type(ty);
        Expr::call(&self.declare_extreme(op, &ty), args)
    }

    /// On Vulkan it is SPIR-V's own instruction, which costs nothing more.
    fn declare_extreme(&mut self, op: Math, ty: &str) -> Text {
        let (name, instruction, parameters) = match op {
            Math::Min => ("min", 79, &["a", "b"][..]),
            Math::Max => ("max", 80, &["a", "b"][..]),
            _ => ("clamp", 81, &["x", "low", "high"][..]),
        };
        let (hint, parameters) = (format!("n{name}"), parameters.iter().map(|name| format!("{ty} {name}")));
        let parameters: Vec<_> = parameters.collect();
        if self.is_vulkan() {
            self.need(features::SPIRV_INSTRUCTIONS);
            let name = self.helper_name(&hint);
            self.add_prototype(&format!("set = \"GLSL.std.450\", id = {instruction}"), ty, &name, &parameters);
            return name;
        }
        let result = match op {
            Math::Min | Math::Max => format!("mix(mix({name}(a, b), a, isnan(b)), b, isnan(a))"),
            _ => format!(
                "{}({}(x, low), high)",
                self.declare_extreme(Math::Min, ty),
                self.declare_extreme(Math::Max, ty)
            ),
        };
        self.helper(&hint, ty, &parameters, &[&format!("return {result};")])
    }
}
