//! The library functions that depend on their type arguments in ways that no body can say.

use super::Lowerer;
use super::passing::Operand;
use super::places::Place;
use crate::ir::{Decoration, Length, Number, Recast, Scalar, Type, TypeId, Value};
use crate::model::{DeclRef, Ty};
use crate::target::Language;

impl<'a> Lowerer<'_, 'a> {
    /// `name` is what follows `builtin.` in `__intrinsic_op`.
    pub(super) fn builtin(&mut self, name: &str, callee: DeclRef<'a>, operands: &[Operand<'a>], result: Ty) -> Value {
        let ty = self.ir_type(result);
        let first_type = |lowerer: &mut Self| lowerer.ir_type(callee.args[0]);
        let scalar = |lowerer: &mut Self| {
            let ty = first_type(lowerer);
            lowerer.module.defs.types.scalar_of(ty)
        };
        let answer = match name {
            "is_number" => scalar(self).is_some_and(|scalar| scalar != Scalar::Bool).into(),
            "is_float" => scalar(self).is_some_and(Scalar::is_float).into(),
            "is_signed" => scalar(self).is_some_and(Scalar::is_signed).into(),
            "bit_width" => scalar(self).map_or(0, Scalar::bits),
            "component_count" => {
                let ty = first_type(self);
                self.component_count(ty) as u32
            }
            "has_cooperative_vectors" => self.has_cooperative_vectors().into(),
            "is_spirv" => (self.target.language == Language::Spirv).into(),
            "is_known" => matches!(operands[0].place, Place::Value(Value::Constant(_))).into(),
            "has_derivatives" => self.has_derivatives().into(),
            "count" => return self.element_count(&operands[0]),
            "nothing" => return self.module.defs.undefined(ty),
            _ => {
                let values: Vec<_> = operands.iter().map(|operand| self.read(&operand.place)).collect();
                return match name {
                    "combine" => self.combine(values[0], values[1]),
                    "same" => values[0],
                    "detach" => self.detached(values[0]),
                    "dzero" | "dadd" => self.by_fields(name, &values, callee.args[0], result),
                    "bit_cast" => self.bit_cast(values[0], ty, Recast::Bits),
                    "reinterpret" if self.model.holds_string(operands[0].ty) || self.model.holds_string(result) => {
                        self.fail(ty, "a string has no bytes to reinterpret; `getStringHash` gives its number")
                    }
                    "reinterpret" => self.bit_cast(values[0], ty, Recast::Bytes),
                    "dynamic_object" => self.dynamic_object(values[0], values[values.len() - 1], result),
                    "string_hash" => self.hashed_if_string(values[0]),
                    "static_assert" => self.static_assert(values[0], values.get(1).copied()),
                    _ => self.fail(ty, format!("there is no operation `builtin.{name}`")),
                };
            }
        };
        let scalar = self.module.defs.types.scalar_of(ty).unwrap_or(Scalar::I32);
        self.module.defs.number(Number::from_int(scalar, answer.into()))
    }

    fn bit_cast(&mut self, value: Value, to: TypeId, how: Recast) -> Value {
        match self.type_of(value) {
            from if from == to => value,
            from if self.holds_variant(from) || self.holds_variant(to) => {
                self.once_sized(Decoration::Recasts(how), &[value], to)
            }
            _ => {
                let value = self.storable(value);
                self.build().recast(value, to, how == Recast::Bits).unwrap_or_else(|problem| self.fail(to, problem))
            }
        }
    }

    /// `createDynamicObject<I>(tag, data)`
    fn dynamic_object(&mut self, tag: Value, data: Value, interface: Ty) -> Value {
        let ty = self.ir_type(interface);
        if !self.is_variant(interface) {
            return self.fail(ty, "`createDynamicObject` makes a value of an interface from plain data");
        }
        self.variants.made_from_bytes.push((interface, self.code.span));
        self.once_sized(Decoration::Recasts(Recast::Held), &[tag, data], ty)
    }

    /// The length comes from the value, as a parameter may leave it out of its type.
    fn element_count(&mut self, array: &Operand<'a>) -> Value {
        let ty = match array.place {
            Place::Pointer(pointer) if let Some(length) = self.trailing_length(pointer) => return length,
            Place::Value(value) => self.type_of(value),
            Place::Pointer(pointer) => self.build().pointer_type(pointer).1,
            _ => self.ir_type(array.ty),
        };
        self.array_length(ty)
    }

    pub(super) fn array_length(&mut self, ty: TypeId) -> Value {
        match self.module.defs.types[ty] {
            Type::Array(_, Length::Unbounded) => {
                self.fail(TypeId::I32, "this array's length is known only to the host")
            }
            Type::Array(_, Length::Specialized(length)) => {
                let length = self.build().load(Value::Global(length));
                self.convert(length, TypeId::I32)
            }
            _ => {
                let count = self.module.defs.types.part_count(ty).unwrap_or(1);
                self.module.defs.int(Scalar::I32, count.into())
            }
        }
    }

    /// No target has strings, so one is kept as the hash that slangc gives it.
    pub(super) fn hashed_if_string(&mut self, value: Value) -> Value {
        let Some(text) = self.module.defs.as_string(value).map(ToString::to_string) else { return value };
        let hash = crate::ir::string_hash(text.as_bytes());
        self.module.hashed_strings.push(text);
        self.module.defs.int(Scalar::I32, hash.into())
    }

    fn static_assert(&mut self, condition: Value, message: Option<Value>) -> Value {
        let text = message.and_then(|message| self.module.defs.as_string(message)).map(ToString::to_string);
        match (self.module.defs.as_number(condition).map(Number::is_true), text) {
            (Some(true), _) => {}
            // In a built-in, the user has written no assertion, and its text says what is wanted of the arguments.
            (_, Some(text)) if self.frame.site.is_some() => self.error(text),
            (Some(false), text) => self
                .error(format!("static assertion failed{}", text.map(|text| format!(": {text}")).unwrap_or_default())),
            (None, _) => self.error("the condition of `static_assert` is not known while compiling"),
        }
        self.module.defs.undefined(TypeId::VOID)
    }
}
