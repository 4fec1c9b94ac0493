//! The types of random programs. Each displays as Slang spells it.

use std::cell::RefCell;
use std::collections::HashSet;
use std::fmt::{self, Display, Formatter};

/// With its width in bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    Bool,
    Int(u32),
    Uint(u32),
    Float(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Order {
    Rows,
    Columns,
}

/// Structs, interfaces and aliases go by their place in the unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Default)]
pub enum Ty {
    #[default]
    Void,
    /// With one component it is a scalar.
    Vector(Scalar, usize),
    Matrix(Scalar, usize, usize),
    /// A matrix that is declared with an order.
    Ordered(Order, &'static Ty),
    Alias(usize, &'static Ty),
    Array(&'static Ty, usize),
    Struct(usize),
    /// A generic struct with its argument.
    Instance(usize, &'static Ty),
    Interface(usize),
    /// The one parameter of the generic function or struct.
    Parameter,
    /// The associated type, of this type or else of the enclosing one.
    Associated(Option<&'static Ty>),
    /// The function's pack, whose elements have this type or conform to it.
    Pack(&'static Ty),
    /// These two are functions from `int` to `int`.
    Functype,
    IFunc,
    /// Of the value that one lambda gives.
    Lambda(u32),
    /// It is inferred, as from what an interface value holds, so it has no spelling.
    Opened,
}

pub const BOOL: Ty = Ty::Vector(Scalar::Bool, 1);
pub const INT: Ty = Ty::Vector(Scalar::Int(32), 1);
pub const UINT: Ty = Ty::Vector(Scalar::Uint(32), 1);

impl Scalar {
    pub fn bits(self) -> u32 {
        match self {
            Scalar::Bool => 1,
            Scalar::Int(bits) | Scalar::Uint(bits) | Scalar::Float(bits) => bits,
        }
    }

    pub fn ty(self) -> Ty {
        Ty::Vector(self, 1)
    }
}

impl Ty {
    /// Keeps one copy of each type that is inside another, so that all of them can be `Copy`.
    pub fn interned(self) -> &'static Ty {
        thread_local!(static KNOWN: RefCell<HashSet<&'static Ty>> = RefCell::default());
        KNOWN.with_borrow_mut(|known| {
            let ty = known.get(&self).copied().unwrap_or_else(|| Box::leak(Box::new(self)));
            known.insert(ty);
            ty
        })
    }

    pub fn array(self, length: usize) -> Ty {
        Ty::Array(self.interned(), length)
    }

    /// The type of the value, when something of this declared type is read.
    pub fn plain(self) -> Ty {
        if let Ty::Ordered(_, inner) | Ty::Alias(_, inner) = self { inner.plain() } else { self }
    }

    pub fn scalar(self) -> Option<Scalar> {
        if let Ty::Vector(scalar, _) | Ty::Matrix(scalar, ..) = self { Some(scalar) } else { None }
    }

    pub fn is_scalar(self) -> bool {
        matches!(self, Ty::Vector(_, 1))
    }

    pub fn is_integer(self) -> bool {
        matches!(self.scalar(), Some(Scalar::Int(_) | Scalar::Uint(_)))
    }

    pub fn is_float(self) -> bool {
        matches!(self.scalar(), Some(Scalar::Float(_)))
    }

    pub fn with_scalar(self, scalar: Scalar) -> Ty {
        match self {
            Ty::Vector(_, count) => Ty::Vector(scalar, count),
            Ty::Matrix(_, rows, columns) => Ty::Matrix(scalar, rows, columns),
            _ => self,
        }
    }

    /// What an index gives, and how many there are.
    pub fn elements(self) -> Option<(Ty, usize)> {
        match self.plain() {
            Ty::Vector(scalar, count @ 2..) => Some((scalar.ty(), count)),
            Ty::Matrix(scalar, rows, columns) => Some((Ty::Vector(scalar, columns), rows)),
            Ty::Array(element, length) => Some((element.plain(), length)),
            _ => None,
        }
    }
}

impl Display for Scalar {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Scalar::Bool => out.write_str("bool"),
            Scalar::Int(32) => out.write_str("int"),
            Scalar::Uint(32) => out.write_str("uint"),
            Scalar::Int(bits) => write!(out, "int{bits}_t"),
            Scalar::Uint(bits) => write!(out, "uint{bits}_t"),
            Scalar::Float(16) => out.write_str("half"),
            Scalar::Float(32) => out.write_str("float"),
            Scalar::Float(_) => out.write_str("double"),
        }
    }
}

impl Display for Ty {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match *self {
            Ty::Void => out.write_str("void"),
            Ty::Vector(scalar, 1) => scalar.fmt(out),
            Ty::Vector(scalar, count) => write!(out, "{scalar}{count}"),
            Ty::Matrix(scalar, rows, columns) => write!(out, "matrix<{scalar}, {rows}, {columns}>"),
            Ty::Ordered(Order::Rows, matrix) => write!(out, "row_major {matrix}"),
            Ty::Ordered(Order::Columns, matrix) => write!(out, "column_major {matrix}"),
            Ty::Alias(id, _) => write!(out, "Alias{id}"),
            Ty::Array(element, length) => write!(out, "Array<{element}, {length}>"),
            Ty::Struct(id) => write!(out, "S{id}"),
            Ty::Instance(id, argument) => write!(out, "S{id}<{argument}>"),
            Ty::Interface(id) => write!(out, "I{id}"),
            Ty::Functype => out.write_str("functype (int) -> int"),
            Ty::IFunc => out.write_str("IFunc<int, int>"),
            Ty::Parameter | Ty::Pack(_) => out.write_str("T"),
            Ty::Associated(None) => out.write_str("Part"),
            Ty::Associated(Some(owner)) => write!(out, "{owner}.Part"),
            Ty::Lambda(_) | Ty::Opened => out.write_str("var"),
        }
    }
}
