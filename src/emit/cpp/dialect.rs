//! How a lane program reads in C++. A vector is the runtime's `Lanes`, whose operators are those of its scalar.

use crate::emit::clike::{CPP_WORDS, float_digits, integer_digits, is_listed};
use crate::emit::clike::{Dialect, Expr, Precedence, Printer, binary_operator, comma_list};
use crate::ir::{Binary, Constant, ConstantId, ConstantKind, Inst, Length, Math, Named, Number, Op, Parameter};
use crate::ir::{Scalar, Type, TypeId, Unary, Value};

pub struct Cpp;

/// A name in capitals, or one that starts like those of the implementation, may be a system header's macro.
pub fn may_be_macro(name: &str) -> bool {
    let is_capitals = name.len() > 2 && !name.ends_with('_') && !name.contains(|letter: char| letter.is_lowercase());
    // `math.h` has each of its constants for every float type: `M_PIf`, `M_El`, `M_LN2f64x`.
    let is_macro = name.strip_prefix("M_").is_some_and(|rest| {
        let suffix = rest.trim_start_matches(|letter: char| !letter.is_lowercase());
        suffix.len() < rest.len() && ["f", "l", "f32", "f64", "f128", "f32x", "f64x"].contains(&suffix)
    });
    is_capitals || is_macro
}

pub fn is_keyword(name: &str) -> bool {
    matches!(name, "main" | "argot") || is_listed(CPP_WORDS, name)
}

pub fn literal(number: Number) -> String {
    let name = number.scalar.name();
    match number.scalar {
        Scalar::Bool => number.is_true().to_string(),
        Scalar::F32 if !number.to_float().is_finite() => format!("bit_cast<f32>({:#X}u)", number.bits),
        Scalar::F64 if !number.to_float().is_finite() => format!("bit_cast<f64>({:#X}ull)", number.bits),
        Scalar::F32 => float_digits(number) + "f",
        Scalar::F64 => float_digits(number),
        Scalar::U32 => integer_digits(number) + "u",
        Scalar::I32 if number.to_int() != i32::MIN.into() => integer_digits(number),
        _ if number.to_int() < 0 => format!("{name}({:#X}u)", number.bits),
        _ => format!("{name}({}u)", integer_digits(number)),
    }
}

/// The number in every lane of a constant.
fn known(printer: &Printer<Cpp>, value: Value) -> Option<Number> {
    printer.module.defs.as_number(printer.splat_scalar(value).unwrap_or(value))
}

/// `name<result>(operands)`
fn typed_call(printer: &mut Printer<Cpp>, name: &str, inst: &Inst) -> Expr {
    let name = format!("{name}<{}>", Cpp::type_name(printer, printer.result_type(inst)));
    Expr::call(&name, printer.values(&inst.args))
}

fn binary(printer: &mut Printer<Cpp>, op: Binary, inst: &Inst, scalar: Scalar) -> Expr {
    let right = known(printer, inst.args[1]).map(Number::to_int);
    let is_in = |range: std::ops::Range<i128>| right.is_some_and(|right| range.contains(&right));
    let function = match op {
        _ if scalar.is_float() => None,
        Binary::Divide if !is_in(1..i128::MAX) => Some("divide"),
        Binary::Remainder if !is_in(1..i128::MAX) => Some("remainder"),
        Binary::ShiftLeft if !is_in(0..scalar.bits().into()) => Some("shift_left"),
        Binary::ShiftRight if !is_in(0..scalar.bits().into()) => Some("shift_right"),
        _ => None,
    };
    match function {
        Some(name) => Expr::call(name, printer.values(&inst.args)),
        None if scalar == Scalar::Bool => printer.common_operation(inst),
        None => {
            let [left, right] = printer.narrowed_operands(inst.args[0], inst.args[1]);
            Expr::infix(left, binary_operator(op), right)
        }
    }
}

impl Dialect for Cpp {
    const NAME: &'static str = "C++";
    const HAS_GOTO: bool = true;
    const UNASSIGNED: &'static str = "{}";

    fn is_reserved(name: &str) -> bool {
        may_be_macro(name) || is_keyword(name)
    }

    fn type_name(printer: &mut Printer<Self>, ty: TypeId) -> String {
        match printer.kind(ty) {
            Type::Scalar(scalar) => scalar.name().to_owned(),
            Type::Vector(Scalar::Bool, _) => "Mask".to_owned(),
            Type::Vector(scalar, _) => format!("v{}", scalar.name()),
            Type::Array(element, Length::Fixed(count)) => {
                format!("Array<{}, {count}>", Self::type_name(printer, element))
            }
            Type::Void => "void".to_owned(),
            _ => printer.unsupported("this type in a lane program").text,
        }
    }

    fn declaration(printer: &mut Printer<Self>, ty: TypeId, name: &str) -> String {
        format!("{} {name}", Self::type_name(printer, ty))
    }

    fn parameter(printer: &mut Printer<Self>, parameter: &Parameter, name: &str) -> String {
        Self::declaration(printer, printer.function.locals[parameter.local].ty, name)
    }

    fn number(_printer: &mut Printer<Self>, number: Number) -> Expr {
        Expr::atom(literal(number))
    }

    fn composite_constant(printer: &mut Printer<Self>, constant: ConstantId) -> Expr {
        let Constant { ty, kind } = &printer.module.defs.constants[constant];
        let name = Self::type_name(printer, *ty);
        let ConstantKind::Composite(parts) = kind else { return Expr::atom(name + "{}") };
        if let (Type::Vector(..), Some(number)) = (printer.kind(*ty), known(printer, Value::Constant(constant))) {
            return Expr::atom(format!("{name}({})", literal(number)));
        }
        let parts = comma_list(parts.iter().map(|&part| printer.constant(part)));
        Expr::atom(match printer.kind(*ty) {
            Type::Vector(scalar, _) => format!("lanes_of<{}>({parts})", scalar.name()),
            _ => format!("{name}{{{{{parts}}}}}"),
        })
    }

    fn operation(printer: &mut Printer<Self>, inst: &Inst) -> Expr {
        let first = inst.args.first().map_or(TypeId::VOID, |&first| printer.type_of(first));
        let scalar = printer.module.defs.types.scalar_of(first).unwrap_or(Scalar::U32);
        let is_lanes = matches!(printer.kind(first), Type::Vector(..));
        let gives_float = printer.module.defs.types.scalar_of(printer.result_type(inst)).is_some_and(Scalar::is_float);
        match inst.op {
            Op::Unary(Unary::Not) if scalar == Scalar::Bool && is_lanes => {
                Expr::prefix("!", printer.value(inst.args[0]))
            }
            Op::Binary(op) => binary(printer, op, inst, scalar),
            Op::Select if is_lanes => Expr::call("select", printer.values(&inst.args)),
            Op::Convert if scalar.is_float() && !gives_float => typed_call(printer, "float_to_integer", inst),
            Op::Convert if is_lanes => typed_call(printer, "cast", inst),
            Op::Bitcast => typed_call(printer, "bit_cast", inst),
            // The runtime's `min` and `max` are cheapest with a constant first.
            Op::Math(op @ (Math::Min | Math::Max)) if known(printer, inst.args[1]).is_some() => {
                Expr::call(op.name(), printer.values(&[inst.args[1], inst.args[0]]))
            }
            Op::Math(op) => Expr::call(op.name(), printer.values(&inst.args)),
            Op::Extract(index) => printer.value(inst.args[0]).index(index),
            Op::Construct => {
                let name = Self::type_name(printer, printer.result_type(inst));
                Expr::new(Precedence::Postfix, format!("{name}{{{{{}}}}}", comma_list(printer.values(&inst.args))))
            }
            Op::Call(callee) if !printer.module.functions[callee].has_body() => {
                let result = Self::type_name(printer, printer.result_type(inst));
                Expr::call(&printer.module.functions[callee].name.replace("$TR", &result), printer.values(&inst.args))
            }
            _ => printer.common_operation(inst),
        }
    }
}
