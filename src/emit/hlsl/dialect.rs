//! HLSL's answers to the shared printer.

use super::{Hlsl, Printer, payloads, reserved};
use crate::emit::clike::{Dialect, Expr, Form};
use crate::ir::{ConstantId, Decoration, GlobalId, Hint, Inst, LocalId, Number, Op, Parameter, StageOp, StructId};
use crate::ir::{Struct, Type, TypeId, Value, find_decoration};

impl Dialect for Hlsl {
    const NAME: &'static str = "HLSL";
    /// As in HLSL before 2021, which slangc and DXC's older settings still read.
    const LEAKS_COUNTERS: bool = true;
    /// slangc, reading HLSL, makes invalid SPIR-V of a `do { } while (false)` with a branch in it.
    const HAS_DO_ONCE: bool = false;

    fn is_reserved(name: &str) -> bool {
        reserved::is_reserved(name)
    }

    fn is_reserved_for_types(name: &str) -> bool {
        reserved::is_reserved_for_types(name)
    }

    fn type_name(printer: &mut Printer, ty: TypeId) -> String {
        printer.name_of_type(ty)
    }

    fn local_declaration(printer: &mut Printer, local: LocalId, ty: TypeId, name: &str) -> String {
        let declaration = printer.common_declaration(ty, name);
        if printer.is_precise(local) { format!("precise {declaration}") } else { declaration }
    }

    fn field_declaration(printer: &mut Printer, owner: StructId, index: usize, name: &str) -> String {
        let field = &printer.module.defs.types.structs[owner].fields[index];
        let declaration = printer.stored_declaration(field.ty, name);
        printer.as_varying(declaration, &field.decorations) + &payloads::access_qualifiers(field)
    }

    fn struct_attributes(definition: &Struct) -> Vec<&'static str> {
        Vec::from_iter(payloads::is_qualified(definition).then_some("raypayload"))
    }

    fn parameter(printer: &mut Printer, parameter: &Parameter, name: &str) -> String {
        printer.parameter_declaration(parameter, name)
    }

    fn number(printer: &mut Printer, number: Number) -> Expr {
        printer.literal(number)
    }

    fn composite_constant(printer: &mut Printer, constant: ConstantId) -> Expr {
        printer.composite(constant)
    }

    fn argument(printer: &mut Printer, value: Value) -> Expr {
        printer.typed(value)
    }

    fn initial_value(printer: &mut Printer, value: Value) -> Expr {
        if let Value::Constant(constant) = value { printer.initializer(constant) } else { printer.value(value) }
    }

    fn specialized_length(printer: &mut Printer, _constant: GlobalId) -> Expr {
        printer.unsupported("a size that depends on a specialisation constant")
    }

    fn form(printer: &Printer, inst: &Inst) -> Form {
        match inst.op {
            Op::Construct if printer.is_aggregate(printer.result_type(inst)) => Form::Initializer,
            Op::Atomic(_) if !printer.is_on_floats(inst) => Form::PlainStatement,
            Op::Atomic(_) | Op::Stage(StageOp::BeginInterlock | StageOp::EndInterlock) => Form::Statement,
            // A macro may drop the call, so no operand with an effect may be folded into it.
            Op::Printf => Form::Statement,
            _ => Form::Expression,
        }
    }

    /// DXC makes a vector of it where the sides are matrices of one row or one column.
    fn typed_choice(printer: &mut Printer, ty: TypeId, choice: Expr) -> Expr {
        let is_thin = matches!(printer.kind(ty), Type::Matrix { rows: 1, .. } | Type::Matrix { columns: 1, .. });
        if is_thin { printer.cast(ty, choice) } else { choice }
    }

    fn operation(printer: &mut Printer, inst: &Inst) -> Expr {
        if let Some(element) = (inst.op == Op::Load).then(|| printer.heap_element(inst.args[0])).flatten() {
            return element;
        }
        match printer.module.defs.types.scalar_of(printer.result_type(inst)) {
            Some(scalar) if scalar.bits() == 8 => printer.byte_operation(inst, scalar),
            _ => printer.spell_operation(inst),
        }
    }

    fn statement(printer: &mut Printer, inst: &Inst) {
        match inst.op {
            Op::Atomic(op) => printer.atomic(op, inst),
            // Direct3D orders every access to a raster-ordered resource by itself.
            Op::Stage(StageOp::BeginInterlock | StageOp::EndInterlock) => {}
            _ => printer.common_statement(inst),
        }
    }

    fn index(printer: &mut Printer, index: Value) -> Expr {
        printer.plain_integer(index)
    }

    fn dereference(printer: &mut Printer, _pointer: Value) -> Expr {
        printer.refuse_pointers()
    }

    fn hint(_printer: &mut Printer, construct: &Inst) -> Option<String> {
        let word = match (find_decoration!(construct.decorations, Decoration::Hint(hint) => *hint)?, &construct.op) {
            (Hint::Unroll | Hint::ForceUnroll, Op::Loop { .. }) => {
                let most = find_decoration!(construct.decorations, Decoration::MaxIterations(most) => *most);
                return Some(most.map_or("[unroll]".into(), |most| format!("[unroll({most})]")));
            }
            (Hint::Loop, Op::Loop { .. }) => "loop",
            (Hint::Branch, Op::If { .. } | Op::Switch(_)) => "branch",
            (Hint::Flatten, Op::If { .. } | Op::Switch(_)) => "flatten",
            _ => return None,
        };
        Some(format!("[{word}]"))
    }
}
