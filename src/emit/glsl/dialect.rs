//! GLSL's answers to the shared printer.

use super::{Glsl, Printer, aggregates, blocks, features, reserved};
use crate::emit::clike::{Dialect, Expr, Form};
use crate::ir::{
    Barrier, ConstantId, Decoration, GlobalId, Hint, Inst, LocalId, Math, Number, Op, Parameter, Resource,
};
use crate::ir::{Initializer, Scalar, Space, StructId, TextureOperands, Type, TypeId, Value, find_decoration};

impl Dialect for Glsl {
    const NAME: &'static str = "GLSL";
    const FIELDS_HIDE_TYPES: bool = false;
    const NUMBERS_FILES: bool = true;

    fn is_reserved(name: &str) -> bool {
        reserved::is_reserved(name)
    }

    fn type_name(printer: &mut Printer, ty: TypeId) -> String {
        printer.name_of_type(ty)
    }

    fn array_parts(printer: &mut Printer, ty: TypeId) -> (TypeId, String) {
        printer.array_parts(ty)
    }

    fn local_declaration(printer: &mut Printer, local: LocalId, ty: TypeId, name: &str) -> String {
        let declaration = Self::declaration(printer, ty, name);
        if !printer.is_precise(local) {
            return declaration;
        }
        printer.need(features::PRECISE);
        format!("precise {declaration}")
    }

    fn parameter(printer: &mut Printer, parameter: &Parameter, name: &str) -> String {
        let ty = printer.function.locals[parameter.local].ty;
        let Type::Pointer(Space::Function, pointee) = printer.kind(ty) else {
            return Self::declaration(printer, ty, name);
        };
        let direction = match printer.module.defs.types.innermost(pointee) {
            // A ray query is passed by reference, and takes no direction.
            Type::Resource(Resource::RayQuery { .. }) => "",
            _ if parameter.decorations.contains(&Decoration::Out) => "out ",
            _ => "inout ",
        };
        format!("{direction}{}", Self::declaration(printer, pointee, name))
    }

    fn field_declaration(printer: &mut Printer, owner: StructId, index: usize, name: &str) -> String {
        let types = &printer.module.defs.types;
        let ty = types.structs[owner].fields[index].ty;
        if aggregates::is_query(&types.innermost(ty)) {
            printer.unsupported("a ray query in a struct that is copied, or is an element of an array,");
        }
        Self::declaration(printer, ty, name)
    }

    fn zero(printer: &mut Printer, ty: TypeId) -> Expr {
        printer.zero(ty)
    }

    /// glslang assigns nothing that holds an array whose length is a specialisation constant.
    fn is_assignable(printer: &Printer, ty: TypeId) -> bool {
        let has_any = printer.dialect.has_specialized_arrays && printer.is_vulkan();
        !has_any || !printer.module.defs.types.contains(ty, &aggregates::is_specialized_array)
    }

    fn number(printer: &mut Printer, number: Number) -> Expr {
        printer.literal(number)
    }

    fn composite_constant(printer: &mut Printer, constant: ConstantId) -> Expr {
        printer.composite(constant)
    }

    /// glslang takes only a 32-bit length. It holds constant indices against a named length, but reckons one that is
    /// computed to be 1.
    fn specialized_length(printer: &mut Printer, constant: GlobalId) -> Expr {
        let defs = &printer.module.defs;
        let frozen = printer.dialect.frozen_lengths.get_or_insert_with(|| blocks::lengths_that_place_fields(defs));
        if let Some(count) = defs.default_count(constant).filter(|_| frozen.contains(&constant)) {
            return Expr::atom(count.to_string());
        }
        let (length, global) = (Self::global(printer, constant), &printer.module.defs.globals[constant]);
        match (global.ty, global.initializer) {
            (TypeId::I32 | TypeId::U32, Some(Initializer::Computed(_))) => Expr::infix(length, "+", Expr::atom("0")),
            (TypeId::I32 | TypeId::U32, _) => length,
            _ => Expr::call("int", [length]),
        }
    }

    fn global(printer: &mut Printer, global: GlobalId) -> Expr {
        printer.global_place(global)
    }

    fn form(printer: &Printer, inst: &Inst) -> Form {
        let result = printer.kind(printer.result_type(inst));
        let is_vector = matches!(result, Type::Vector(..));
        match inst.op {
            Op::Barrier(barrier) if barrier != Barrier::GroupSync => Form::Statement,
            Op::Texture(op) if op.operands.contains(TextureOperands::STATUS) => Form::Statement,
            Op::Math(Math::HalfToFloat | Math::FloatToHalf) if is_vector => Form::Repeating,
            Op::Select if printer.selects_by_component(inst) => Form::Repeating,
            Op::Splat if !is_vector => Form::Repeating,
            Op::Load if printer.is_whole_block(inst.args[0]) => Form::Repeating,
            Op::Stage(_) | Op::Ray(_) if inst.results.is_empty() => Form::Statement,
            _ => Form::Expression,
        }
    }

    fn operation(printer: &mut Printer, inst: &Inst) -> Expr {
        printer.spell_operation(inst)
    }

    fn statement(printer: &mut Printer, inst: &Inst) {
        match inst.op {
            Op::Barrier(barrier) => printer.barrier(barrier),
            Op::Texture(op) => printer.sparse_texture(op, inst),
            _ => printer.common_statement(inst),
        }
    }

    fn index(printer: &mut Printer, index: Value) -> Expr {
        let printed = printer.plain_integer(index);
        match printer.scalar_of(index) {
            Some(Scalar::I32 | Scalar::U32) => printed,
            _ => Expr::call("int", [printed]),
        }
    }

    fn placeholder(printer: &mut Printer, letter: char, operand: Value) -> Option<String> {
        printer.placeholder(letter, operand)
    }

    fn dereference(printer: &mut Printer, pointer: Value) -> Expr {
        printer.referent(pointer)
    }

    fn address_of(printer: &mut Printer, step: &Inst) -> Expr {
        printer.pointer_arithmetic(step)
    }

    fn hint(printer: &mut Printer, construct: &Inst) -> Option<String> {
        let hint = find_decoration!(construct.decorations, Decoration::Hint(hint) => *hint)?;
        let word = match (hint, &construct.op) {
            (Hint::Unroll | Hint::ForceUnroll, Op::Loop { .. }) => "unroll",
            (Hint::Loop, Op::Loop { .. }) => "dont_unroll",
            (Hint::Branch, Op::If { .. } | Op::Switch(_)) => "dont_flatten",
            (Hint::Flatten, Op::If { .. } | Op::Switch(_)) => "flatten",
            _ => return None,
        };
        printer.has(features::HINTS).then(|| {
            printer.need(features::HINTS);
            format!("[[{word}]]")
        })
    }
}
