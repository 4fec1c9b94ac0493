//! What differs between the languages that share the printer.

use super::{Expr, Form, Printer, string_literal};
use crate::ir::{ConstantId, GlobalId, Inst, LocalId, Number, Parameter, Struct, StructId, TypeId, Value};

/// A dialect keeps its own state, such as the extensions and helpers used so far, in [`Printer::dialect`]. Its hooks
/// handle what is particular to it and leave the rest to the printer's `common_` methods.
pub trait Dialect: Sized {
    /// As error messages name the language.
    const NAME: &'static str;
    /// Whether `i += 1` may be written `i++`.
    const HAS_INCREMENT: bool = true;
    /// Whether exits may go anywhere, and not only where `break` and `continue` lead.
    const HAS_GOTO: bool = false;
    /// Whether the variable of a `for` may be taken to last until the end of the block around it.
    const LEAKS_COUNTERS: bool = false;
    /// Whether a `Block` is `do { } while (false)`, and not an endless loop that ends in `break`.
    const HAS_DO_ONCE: bool = true;
    /// Whether a field hides the type of the same name from the fields after it.
    const FIELDS_HIDE_TYPES: bool = true;
    /// Whether `#line` may call a file by a number.
    const NUMBERS_FILES: bool = false;
    /// Whether a loop's steps can stand in a `continuing` block. Such a language has no `do`, and no comma operator.
    const HAS_CONTINUING: bool = false;
    /// Whether a case runs into the next. If not, each has braces of its own and needs no `break`.
    const HAS_FALL_THROUGH: bool = true;
    /// Whether a parameter can be assigned, and an `inout` one is used by its bare name.
    const HAS_REFERENCES: bool = true;
    /// Whether there is `#line`.
    const HAS_PREPROCESSOR: bool = true;
    /// Whether code can name the fields of a `cbuffer` without the block.
    const HAS_BARE_FIELDS: bool = true;
    /// What follows the declaration of a variable without a first value.
    const UNASSIGNED: &'static str = "";

    /// Keywords, and the built-in names that printed code may use.
    fn is_reserved(name: &str) -> bool;

    /// Further words, which only a struct may not be called.
    fn is_reserved_for_types(_name: &str) -> bool {
        false
    }

    /// As it stands alone: a function's result, a constructor, `$T0`.
    fn type_name(printer: &mut Printer<Self>, ty: TypeId) -> String;

    /// The innermost element of an array, and its lengths as `[4][2]`.
    fn array_parts(printer: &mut Printer<Self>, ty: TypeId) -> (TypeId, String) {
        printer.split_array(ty)
    }

    fn struct_attributes(_definition: &Struct) -> Vec<&'static str> {
        Vec::new()
    }

    /// `float weights[4]`
    fn declaration(printer: &mut Printer<Self>, ty: TypeId, name: &str) -> String {
        printer.common_declaration(ty, name)
    }

    /// Of a value that is not folded, or of a variable, for which `ty` is what it holds.
    fn local_declaration(printer: &mut Printer<Self>, _local: LocalId, ty: TypeId, name: &str) -> String {
        Self::declaration(printer, ty, name)
    }

    /// Without the semicolon.
    fn field_declaration(printer: &mut Printer<Self>, owner: StructId, index: usize, name: &str) -> String {
        Self::declaration(printer, printer.module.defs.types.structs[owner].fields[index].ty, name)
    }

    /// A pointer parameter, unless it is a device pointer, must be declared so that its name is the place itself.
    fn parameter(printer: &mut Printer<Self>, parameter: &Parameter, name: &str) -> String;

    fn number(printer: &mut Printer<Self>, number: Number) -> Expr;

    /// Any constant but a number or a string.
    fn composite_constant(printer: &mut Printer<Self>, constant: ConstantId) -> Expr;

    /// Zero in any type that can be assigned. Only a dialect with types that cannot is asked for it.
    fn zero(printer: &mut Printer<Self>, ty: TypeId) -> Expr {
        Expr::call(&Self::type_name(printer, ty), [])
    }

    /// Whether `=` can copy a value of this type. If not, the printer copies its parts, and no function may return one.
    fn is_assignable(_printer: &Printer<Self>, _ty: TypeId) -> bool {
        true
    }

    /// An argument of a built-in function or of a spelling, which the language's own overloading will look at.
    fn argument(printer: &mut Printer<Self>, value: Value) -> Expr {
        printer.value(value)
    }

    fn string(_printer: &mut Printer<Self>, text: &str) -> Expr {
        Expr::atom(string_literal(text))
    }

    /// What follows the `=` of a declaration.
    fn initial_value(printer: &mut Printer<Self>, value: Value) -> Expr {
        printer.value(value)
    }

    /// The global as a place.
    fn global(printer: &mut Printer<Self>, global: GlobalId) -> Expr {
        Expr::atom(&*printer.global_name(global))
    }

    /// The length of an array that a specialisation constant gives.
    fn specialized_length(printer: &mut Printer<Self>, constant: GlobalId) -> Expr {
        Self::global(printer, constant)
    }

    /// Asked once for each instruction of a function, before any of it is printed.
    fn form(_printer: &Printer<Self>, _inst: &Inst) -> Form {
        Form::Expression
    }

    /// An instruction without regions, whose operands come from [`Printer::value`] and [`Printer::place`]. A store is
    /// an assignment; a step along a pointer, such as `FieldPointer`, is the place that it leads to.
    fn operation(printer: &mut Printer<Self>, inst: &Inst) -> Expr {
        printer.common_operation(inst)
    }

    /// Writes an instruction whose form is a statement through [`Printer::statement`] and [`Printer::declare_result`].
    fn statement(printer: &mut Printer<Self>, inst: &Inst) {
        printer.common_statement(inst);
    }

    /// What stands between the brackets of an array.
    fn index(printer: &mut Printer<Self>, index: Value) -> Expr {
        printer.value(index)
    }

    /// A `$` and a letter in a spelling, before the number of `operand`, that the dialect gives a meaning of its own.
    fn placeholder(_printer: &mut Printer<Self>, _letter: char, _operand: Value) -> Option<String> {
        None
    }

    /// The place that a device pointer's value points to.
    fn dereference(printer: &mut Printer<Self>, pointer: Value) -> Expr {
        Expr::prefix("*", printer.value(pointer))
    }

    /// A step along a device pointer, such as `FieldPointer`, as a pointer's value.
    fn address_of(printer: &mut Printer<Self>, step: &Inst) -> Expr {
        Expr::prefix("&", Self::operation(printer, step))
    }

    /// The attribute for a loop's or a branch's hint, such as `[unroll]`.
    fn hint(_printer: &mut Printer<Self>, _construct: &Inst) -> Option<String> {
        None
    }

    /// A `?:` whose sides have the type `ty`, as an expression of that type.
    fn typed_choice(_: &mut Printer<Self>, _: TypeId, choice: Expr) -> Expr {
        choice
    }
}
