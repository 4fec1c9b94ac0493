//! Scalars, vectors and matrices: their shapes, which of two types an operator works in, and what a conversion costs.

use crate::check::Checker;
use crate::ir::Scalar;
use crate::model::{Ty, TyKind};
use crate::syntax::ast::ConstraintKind;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Scalar,
    Vector(Ty),
    /// Rows, columns and order.
    Matrix(Ty, Ty, Ty),
    /// Whatever form this generic type turns out to have.
    Of(Ty),
}

impl Form {
    /// Whether this is `other`, or a matrix that differs from it only in its order.
    pub fn is_like(self, other: Form) -> bool {
        self == other || matches!((self, other), (Form::Matrix(r, c, _), Form::Matrix(s, d, _)) if (r, c) == (s, d))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub form: Form,
    pub element: Ty,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Class {
    Float,
    Integer,
    Signed,
    Number,
    /// Integers and bools.
    Logical,
    Any,
}

impl Class {
    /// The class that one of the library's built-in interfaces stands for, and whether only scalars conform to it.
    pub fn of_interface(name: &str) -> Option<(Class, bool)> {
        Some(match name {
            "__Floats" => (Class::Float, false),
            "__Integers" => (Class::Integer, false),
            "__Numbers" => (Class::Number, false),
            "__Logicals" => (Class::Logical, false),
            "__Values" | "ITexelElement" => (Class::Any, false),
            "__BuiltinFloatingPointType" | "__BuiltinRealType" => (Class::Float, true),
            "__BuiltinIntegerType" => (Class::Integer, true),
            "__BuiltinSignedArithmeticType" => (Class::Signed, true),
            "__BuiltinArithmeticType" | "IAtomicable" | "IArithmeticAtomicable" => (Class::Number, true),
            "IBitAtomicable" => (Class::Integer, true),
            "__BuiltinLogicalType" => (Class::Logical, true),
            "__BuiltinType" => (Class::Any, true),
            _ => return None,
        })
    }

    pub fn has(self, scalar: Scalar) -> bool {
        match self {
            Class::Float => scalar.is_float(),
            Class::Integer => scalar.is_integer(),
            Class::Signed => scalar.is_float() || scalar.is_signed(),
            Class::Number => scalar != Scalar::Bool,
            Class::Logical => !scalar.is_float(),
            Class::Any => true,
        }
    }

    fn includes(self, other: Class) -> bool {
        <Scalar as crate::ir::Named>::ALL.iter().all(|&scalar| self.has(scalar) || !other.has(scalar))
    }

    pub fn describe(self) -> &'static str {
        match self {
            Class::Float => "a floating-point",
            Class::Integer => "an integer",
            Class::Signed => "a signed",
            Class::Number => "a numeric",
            Class::Logical => "an integer or bool",
            Class::Any => "a numeric or bool",
        }
    }
}

/// Floats beat integers, wider beats narrower, and then unsigned beats signed.
fn common_scalar(a: Scalar, b: Scalar) -> Scalar {
    std::cmp::max_by_key(a, b, |&scalar| {
        (scalar != Scalar::Bool, scalar.is_float(), scalar.bits(), scalar.is_unsigned())
    })
}

impl<'a> Checker<'a> {
    /// Whether `ty` conforms to the built-in interface `name`; `None` where declarations decide that.
    pub fn conforms_by_structure(&mut self, ty: Ty, name: &str) -> Option<bool> {
        if let "ICoopElement" | "IFloatingPointCoopElement" = name {
            let class = if name == "ICoopElement" { Class::Number } else { Class::Float };
            return (self.is_scalar(ty) && self.is_in_class(ty, class)).then_some(true);
        }
        let (class, only_scalars) = Class::of_interface(name)?;
        let Some(shape) = self.shape(ty) else { return Some(false) };
        Some((shape.form == Form::Scalar || !only_scalars) && self.is_in_class(shape.element, class))
    }

    /// Whether every scalar that `element` may be is in `class`.
    pub fn is_in_class(&mut self, element: Ty, class: Class) -> bool {
        match self.types[element] {
            TyKind::Scalar(scalar) => class.has(scalar),
            TyKind::ScalarOf(whole) => self.is_in_class(whole, class),
            _ => {
                self.promised_classes(element).any(|(promised, _)| class.includes(promised))
                    || self.has_vectors_in_class(element, class)
            }
        }
    }

    /// Whether a constraint such as `vector<T, 2> : ITexelElement` says so of `element`.
    fn has_vectors_in_class(&mut self, element: Ty, class: Class) -> bool {
        self.constraints_in_force(ConstraintKind::Conforms).iter().any(|constraint| {
            let promised = self.head_name(constraint.bound).and_then(Class::of_interface);
            matches!(self.types[constraint.subject], TyKind::Vector(held, _) if held == element)
                && promised.is_some_and(|(promised, _)| class.includes(promised))
        })
    }

    fn promised_classes(&mut self, ty: Ty) -> impl Iterator<Item = (Class, bool)> {
        let promised = if self.is_abstract(ty) { self.supertypes(ty) } else { &[] };
        promised.iter().filter_map(|&interface| Class::of_interface(self.head_name(interface)?))
    }

    pub fn shape(&mut self, ty: Ty) -> Option<Shape> {
        let (form, element) = match self.types[ty] {
            TyKind::Scalar(_) | TyKind::ScalarOf(_) => (Form::Scalar, ty),
            TyKind::Vector(element, count) => (Form::Vector(count), element),
            TyKind::Matrix(element, rows, columns, order) => (Form::Matrix(rows, columns, order), element),
            TyKind::Like(whole, element) => (Form::Of(whole), element),
            _ => return self.is_abstract(ty).then(|| self.promised_shape(ty))?,
        };
        Some(Shape { form, element })
    }

    #[inline(never)]
    fn promised_shape(&mut self, ty: Ty) -> Option<Shape> {
        Some(match self.promised_classes(ty).map(|(_, only_scalars)| only_scalars).max()? {
            true => Shape { form: Form::Scalar, element: ty },
            false => Shape { form: Form::Of(ty), element: self.types.intern(TyKind::ScalarOf(ty)) },
        })
    }

    pub fn is_scalar(&mut self, ty: Ty) -> bool {
        self.shape(ty).is_some_and(|shape| shape.form == Form::Scalar)
    }

    pub fn with_form(&mut self, form: Form, element: Ty) -> Ty {
        match form {
            Form::Scalar => element,
            Form::Vector(count) => self.types.intern(TyKind::Vector(element, count)),
            Form::Matrix(rows, columns, order) => self.types.matrix(element, rows, columns, order),
            Form::Of(whole) if self.types[element] == TyKind::ScalarOf(whole) => whole,
            Form::Of(whole) => self.types.intern(TyKind::Like(whole, element)),
        }
    }

    /// The shape of `whole`, filled with `element`.
    pub fn like(&mut self, whole: Ty, element: Ty) -> Ty {
        let form = self.shape(whole).map_or(Form::Of(whole), |shape| shape.form);
        self.with_form(form, element)
    }

    pub fn scalar_of(&mut self, whole: Ty) -> Ty {
        self.shape(whole).map_or_else(|| self.types.intern(TyKind::ScalarOf(whole)), |shape| shape.element)
    }

    pub fn is_single(&self, form: Form) -> bool {
        match form {
            Form::Scalar => true,
            Form::Vector(count) => self.types.as_int(count) == Some(1),
            Form::Matrix(..) | Form::Of(_) => false,
        }
    }

    pub fn common_form(&self, a: Form, b: Form) -> Option<Form> {
        match () {
            _ if a.is_like(b) || b == Form::Scalar => Some(a),
            _ if self.is_single(a) => Some(b),
            _ => self.is_single(b).then_some(a),
        }
    }

    pub fn common_element(&self, a: Ty, b: Ty) -> Option<Ty> {
        match (a.as_scalar(), b.as_scalar()) {
            _ if a == b => Some(a),
            (Some(a), Some(b)) => Some(Ty::scalar(common_scalar(a, b))),
            (None, Some(_)) => Some(a),
            (Some(_), None) => Some(b),
            (None, None) => None,
        }
    }

    /// The type that values of `a` and of `b` both convert to implicitly.
    pub fn common_type(&mut self, a: Ty, b: Ty) -> Option<Ty> {
        if a == b {
            return Some(a);
        }
        let (plain_a, plain_b) = (self.tag_type(a), self.tag_type(b));
        if let (Some(a), Some(b)) = (self.shape(plain_a), self.shape(plain_b)) {
            let (form, element) = (self.common_form(a.form, b.form)?, self.common_element(a.element, b.element)?);
            return Some(self.with_form(form, element));
        }
        let (a, b) = (self.erased(a), self.erased(b));
        [(a, b), (b, a)]
            .into_iter()
            .find(|&(wide, narrow)| self.blank_body().converts(narrow, wide))
            .map(|(wide, _)| wide)
    }

    /// How many scalars a value holds, where that is known.
    pub fn component_count(&self, form: Form) -> Option<i64> {
        match form {
            Form::Scalar => Some(1),
            Form::Vector(count) => self.types.as_int(count),
            Form::Matrix(rows, columns, _) => self.types.as_int(rows)?.checked_mul(self.types.as_int(columns)?),
            Form::Of(_) => None,
        }
    }

    /// Whether this conversion of an enum needs a cast. Outside operators and built-ins, an enum converts implicitly
    /// only to its own integer type or to `bool`.
    pub fn needs_enum_cast(&mut self, from: Ty, to: Ty) -> bool {
        let tag = self.tag_type(from);
        tag != from && self.shape(to).is_some_and(|shape| shape.element != tag && shape.element != Ty::BOOL)
    }

    /// Whether `result` has the shape of `target`, so that only its components need converting to be stored there.
    pub fn converts_back(&mut self, result: Ty, target: Ty) -> bool {
        let [result, target] = [result, target].map(|ty| {
            let plain = self.tag_type(ty);
            self.shape(plain).map(|shape| shape.form)
        });
        result.is_some() && result == target
    }
}
