//! Metal's answers to the shared printer.

use super::types::in_space;
use super::{Metal, Printer, reserved};
use crate::emit::clike::{Dialect, Expr, Form};
use crate::ir::{Barrier, ConstantId, Decoration, GlobalId, Hint, Inst, Math, Number, Op, Parameter, Space, StructId};
use crate::ir::{TextureAction, Type, TypeId, Value, find_decoration};

impl Dialect for Metal {
    const NAME: &'static str = "Metal";
    const HAS_BARE_FIELDS: bool = false;

    fn is_reserved(name: &str) -> bool {
        reserved::is_keyword(name) || reserved::is_function(name)
    }

    fn type_name(printer: &mut Printer, ty: TypeId) -> String {
        printer.name_of_type(ty)
    }

    fn declaration(printer: &mut Printer, ty: TypeId, name: &str) -> String {
        format!("{} {name}", printer.name_of_type(ty))
    }

    fn field_declaration(printer: &mut Printer, owner: StructId, index: usize, name: &str) -> String {
        match printer.dialect.interfaces.get(&owner) {
            Some(&side) => printer.varying_field(owner, index, name, side),
            None => Self::declaration(printer, printer.module.defs.types.structs[owner].fields[index].ty, name),
        }
    }

    fn parameter(printer: &mut Printer, parameter: &Parameter, name: &str) -> String {
        let ty = printer.function.locals[parameter.local].ty;
        match printer.kind(ty) {
            Type::Pointer(Space::Function, pointee) => {
                format!("{}& {name}", in_space("thread", &printer.name_of_type(pointee)))
            }
            Type::Struct(id) if printer.entry_point().is_some() => {
                format!("{} {name} [[stage_in]]", printer.struct_name(id))
            }
            _ => Self::declaration(printer, ty, name) + &printer.builtin_attribute(&parameter.decorations),
        }
    }

    fn number(printer: &mut Printer, number: Number) -> Expr {
        printer.literal(number)
    }

    fn composite_constant(printer: &mut Printer, constant: ConstantId) -> Expr {
        printer.composite(constant)
    }

    fn specialized_length(printer: &mut Printer, _: GlobalId) -> Expr {
        printer.unsupported("an array whose length is a specialisation constant")
    }

    fn form(printer: &Printer, inst: &Inst) -> Form {
        match inst.op {
            Op::Barrier(Barrier::DeviceSync | Barrier::AllSync) => Form::Statement,
            Op::Math(Math::FirstBitHigh | Math::FirstBitLow) => Form::Repeating,
            Op::Texture(op) if op.action == TextureAction::Store => Form::Statement,
            Op::Texture(op) if op.action == TextureAction::Size => Form::Repeating,
            Op::Texture(_) if printer.texture_type(inst.args[0]).is_array => Form::Repeating,
            _ => Form::Expression,
        }
    }

    fn operation(printer: &mut Printer, inst: &Inst) -> Expr {
        printer.spell_operation(inst)
    }

    fn statement(printer: &mut Printer, inst: &Inst) {
        match inst.op {
            Op::Barrier(barrier) => printer.wait_for_device_memory(barrier),
            Op::Texture(op) => printer.store_texel(op, inst),
            _ => printer.common_statement(inst),
        }
    }

    fn index(printer: &mut Printer, index: Value) -> Expr {
        printer.plain_integer(index)
    }

    fn address_of(printer: &mut Printer, step: &Inst) -> Expr {
        printer.address(step)
    }

    fn hint(_: &mut Printer, construct: &Inst) -> Option<String> {
        let word = match (find_decoration!(construct.decorations, Decoration::Hint(hint) => *hint)?, &construct.op) {
            (Hint::Unroll | Hint::ForceUnroll, Op::Loop { .. }) => "enable",
            (Hint::Loop, Op::Loop { .. }) => "disable",
            _ => return None,
        };
        Some(format!("_Pragma(\"clang loop unroll({word})\")"))
    }
}
