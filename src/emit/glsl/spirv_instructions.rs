//! Functions marked `[[vk::spirv_instruction]]`, which GLSL declares through `GL_EXT_spirv_intrinsics`.

use super::{Glsl, Printer, features};
use crate::emit::clike::{Dialect, Expr, string_literal};
use crate::ir::{FunctionId, Space, Value};

impl Printer<'_> {
    /// A call to `callee`, if lowering spelled it `spirv_instruction OPCODE` or `spirv_instruction SET:OPCODE`.
    pub(super) fn spirv_instruction(&mut self, callee: FunctionId, args: &[Value]) -> Option<Expr> {
        let instruction = self.spelling(callee)?.strip_prefix("spirv_instruction ")?;
        self.need(features::SPIRV_INSTRUCTIONS);
        let function = &self.module.functions[callee];
        let qualifiers = match instruction.rsplit_once(':') {
            Some((set, opcode)) => {
                let needs =
                    if set.starts_with("NonSemantic.") { "extensions = [\"SPV_KHR_non_semantic_info\"], " } else { "" };
                format!("{needs}set = {}, id = {opcode}", string_literal(set))
            }
            None => format!("id = {instruction}"),
        };
        let types = function.params.iter().map(|parameter| function.locals[parameter.local].ty);
        let parameters: Vec<_> = types
            .map(|ty| match self.module.defs.types.as_pointer(ty) {
                Some((space, pointee)) if space != Space::Device => {
                    format!("spirv_by_reference {}", Glsl::type_name(self, pointee))
                }
                _ => Glsl::type_name(self, ty),
            })
            .collect();
        let (result, name) = (self.name_of_type(function.result), self.function_name(callee));
        self.add_prototype(&qualifiers, &result, &name, &parameters);
        Some(Expr::call(&name, self.values(args)))
    }

    pub(super) fn add_prototype(&mut self, qualifiers: &str, result: &str, name: &str, parameters: &[String]) {
        let prototype = format!("spirv_instruction({qualifiers}) {result} {name}({})", parameters.join(", "));
        if !self.dialect.model.prototypes.contains(&prototype) {
            self.dialect.model.prototypes.push(prototype);
        }
    }
}
