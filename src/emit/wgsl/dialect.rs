//! WGSL's answers to the shared printer.

use super::{Printer, Wgsl, reserved};
use crate::emit::clike::{Dialect, Expr, Form};
use crate::ir::{AtomicOp, Barrier, ConstantId, Decoration, GlobalId, Inst, LocalId, Math, Number, Op, Parameter};
use crate::ir::{Space, StructId, Type, TypeId, Value, find_decoration};

impl Dialect for Wgsl {
    const NAME: &'static str = "WGSL";
    const HAS_DO_ONCE: bool = false;
    const FIELDS_HIDE_TYPES: bool = false;
    const HAS_CONTINUING: bool = true;
    const HAS_FALL_THROUGH: bool = false;
    const HAS_REFERENCES: bool = false;
    const HAS_PREPROCESSOR: bool = false;
    const HAS_BARE_FIELDS: bool = false;

    fn is_reserved(name: &str) -> bool {
        reserved::is_keyword(name) || reserved::is_function(name)
    }

    fn type_name(printer: &mut Printer, ty: TypeId) -> String {
        printer.name_of_type(ty)
    }

    fn declaration(printer: &mut Printer, ty: TypeId, name: &str) -> String {
        format!("{name}: {}", printer.name_of_type(ty))
    }

    fn local_declaration(printer: &mut Printer, local: LocalId, ty: TypeId, name: &str) -> String {
        let is_assigned = (printer.function.definition(Value::Local(local))).is_some_and(|inst| {
            matches!(inst.op, Op::Variable | Op::Insert(_) | Op::Atomic(AtomicOp::CompareExchange))
        });
        format!("{} {}", if is_assigned { "var" } else { "let" }, Self::declaration(printer, ty, name))
    }

    fn field_declaration(printer: &mut Printer, owner: StructId, index: usize, name: &str) -> String {
        let field = &printer.module.defs.types.structs[owner].fields[index];
        let size = find_decoration!(field.decorations, Decoration::Size(size) => format!("@size({size}) "));
        let attributes = size.unwrap_or_else(|| printer.output_attributes(owner, field));
        attributes + &Self::declaration(printer, field.ty, name)
    }

    fn parameter(printer: &mut Printer, parameter: &Parameter, name: &str) -> String {
        let ty = printer.function.locals[parameter.local].ty;
        printer.input_attributes(&parameter.decorations) + &Self::declaration(printer, ty, name)
    }

    fn number(printer: &mut Printer, number: Number) -> Expr {
        printer.literal(number)
    }

    fn composite_constant(printer: &mut Printer, constant: ConstantId) -> Expr {
        printer.composite(constant)
    }

    fn global(printer: &mut Printer, global: GlobalId) -> Expr {
        printer.global_place(global)
    }

    fn form(printer: &Printer, inst: &Inst) -> Form {
        let is_vector = matches!(printer.kind(printer.result_type(inst)), Type::Vector(..));
        match inst.op {
            Op::Atomic(AtomicOp::CompareExchange) | Op::Barrier(Barrier::All | Barrier::AllSync) => Form::Statement,
            Op::Barrier(_) => Form::PlainStatement,
            Op::Math(Math::HalfToFloat | Math::FloatToHalf) if is_vector => Form::Repeating,
            Op::Texture(_) if printer.texture_type(inst.args[0]).is_array => Form::Repeating,
            _ => Form::Expression,
        }
    }

    fn operation(printer: &mut Printer, inst: &Inst) -> Expr {
        printer.spell_operation(inst)
    }

    fn statement(printer: &mut Printer, inst: &Inst) {
        match inst.op {
            Op::Barrier(barrier) => printer.barrier(barrier),
            Op::Atomic(AtomicOp::CompareExchange) => printer.compare_exchange(inst),
            _ => printer.common_statement(inst),
        }
    }

    fn index(printer: &mut Printer, index: Value) -> Expr {
        printer.plain_integer(index)
    }

    fn dereference(printer: &mut Printer, pointer: Value) -> Expr {
        match printer.kind(printer.type_of(pointer)) {
            Type::Pointer(Space::Device, _) => printer.unsupported("a pointer"),
            _ => Expr::prefix("*", printer.value(pointer)),
        }
    }

    fn address_of(printer: &mut Printer, _: &Inst) -> Expr {
        printer.unsupported("a pointer")
    }
}
