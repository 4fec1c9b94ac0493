//! CUDA's answers to the shared printer.

use super::{Cuda, PARAMETERS, Printer, types};
use crate::emit::clike::{CPP_WORDS, Dialect, Expr, is_listed};
use crate::emit::cpp::may_be_macro;
use crate::ir::{ConstantId, Decoration, GlobalId, Hint, Inst, Number, Op, Parameter, Space, Type, TypeId, Value};
use crate::ir::{Resource, find_decoration};

/// CUDA's variables, and the functions that printed code calls without `::`.
const WORDS: &str = "
    threadIdx blockIdx blockDim gridDim warpSize dim3 printf memcpy argot dot cross length distance normalize reflect
    refract faceforward mul transpose determinant any all select element row_of set_row NAN INFINITY";

pub fn is_keyword(name: &str) -> bool {
    is_listed(CPP_WORDS, name) || types::is_type_name(name)
}

impl Dialect for Cuda {
    const NAME: &'static str = "CUDA";
    const HAS_BARE_FIELDS: bool = false;

    fn is_reserved(name: &str) -> bool {
        let is_helper = ["vec_", "swizzle_", "texture_", "make_"].iter().any(|start| name.starts_with(start));
        is_keyword(name) || is_listed(WORDS, name) || may_be_macro(name) || is_helper && !name.ends_with('_')
    }

    fn type_name(printer: &mut Printer, ty: TypeId) -> String {
        printer.name_of_type(ty)
    }

    fn declaration(printer: &mut Printer, ty: TypeId, name: &str) -> String {
        format!("{} {name}", printer.name_of_type(ty))
    }

    fn parameter(printer: &mut Printer, parameter: &Parameter, name: &str) -> String {
        let ty = printer.function.locals[parameter.local].ty;
        match printer.kind(ty) {
            Type::Pointer(Space::Constant | Space::Parameter | Space::Specialization, pointee) => {
                format!("{} const& {name}", printer.name_of_type(pointee))
            }
            Type::Pointer(space, pointee) if space != Space::Device => {
                format!("{}& {name}", printer.name_of_type(pointee))
            }
            _ => Self::declaration(printer, ty, name),
        }
    }

    fn number(_: &mut Printer, number: Number) -> Expr {
        types::literal(number)
    }

    fn composite_constant(printer: &mut Printer, constant: ConstantId) -> Expr {
        printer.composite(constant)
    }

    fn global(printer: &mut Printer, id: GlobalId) -> Expr {
        let (name, global) = (printer.global_name(id), &printer.module.defs.globals[id]);
        let format = find_decoration!(global.decorations, Decoration::ImageFormat(format) => format);
        if let (Some(format), Type::Resource(Resource::Texture(texture))) = (format, printer.kind(global.ty)) {
            printer.check_surface_format(texture, format);
        }
        if printer.is_parameter(id) { Expr::atom(PARAMETERS).member(&name) } else { Expr::atom(&*name) }
    }

    fn operation(printer: &mut Printer, inst: &Inst) -> Expr {
        printer.spell_operation(inst)
    }

    fn statement(printer: &mut Printer, inst: &Inst) {
        match inst.op {
            Op::Insert(row) if printer.is_by_columns(printer.result_type(inst)) => printer.insert_row(inst, row),
            _ => printer.common_statement(inst),
        }
    }

    fn index(printer: &mut Printer, index: Value) -> Expr {
        match printer.module.defs.as_number(index) {
            Some(_) => printer.plain_integer(index),
            None => printer.value(index),
        }
    }

    fn hint(printer: &mut Printer, construct: &Inst) -> Option<String> {
        let count = match (find_decoration!(construct.decorations, Decoration::Hint(hint) => *hint)?, &construct.op) {
            _ if printer.dialect.is_host => return None,
            (Hint::Unroll | Hint::ForceUnroll, Op::Loop { .. }) => "",
            (Hint::Loop, Op::Loop { .. }) => " 1",
            _ => return None,
        };
        Some(format!("_Pragma(\"unroll{count}\")"))
    }
}
