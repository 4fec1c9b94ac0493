//! The typed tree of a random shader. The generator builds it, and the evaluator and the printer each read it.

use std::rc::Rc;

use super::layout::Packing;
use super::types::{BOOL, INT, Scalar, Ty, UINT};
use super::value::Value;

/// Prints as its stem and, unless that is 0, its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name {
    pub number: u32,
    /// Tells apart the functions that print alike.
    pub overload: u8,
    pub stem: &'static str,
}

pub const fn name(stem: &'static str) -> Name {
    Name { number: 0, overload: 0, stem }
}

pub const THIS: Name = name("this");
pub const SUBSCRIPT: Name = name("__subscript");
pub const CONSTRUCTOR: Name = name("__init");
pub const ENTRY: Name = name("computeMain");

#[derive(Clone, Default)]
pub struct Unit {
    pub threads: usize,
    pub aliases: Vec<Ty>,
    pub structs: Vec<Struct>,
    pub globals: Vec<Global>,
    /// [`ENTRY`] is among them, and takes the thread's index.
    pub functions: Vec<Function>,
}

/// A struct or an interface.
#[derive(Clone, Default)]
pub struct Struct {
    pub is_interface: bool,
    pub generic: Option<Generic>,
    pub conforms_to: Option<Ty>,
    /// The associated type, or in an interface its constraint.
    pub associated: Option<Ty>,
    pub fields: Vec<Field>,
    /// The accessors of one property or subscript stand together, and have its name.
    pub members: Vec<Function>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Generic {
    pub constraint: Option<Ty>,
}

#[derive(Clone)]
pub struct Field {
    pub name: Name,
    pub ty: Ty,
    pub default: Option<Expr>,
}

#[derive(Clone)]
pub struct Global {
    pub name: Name,
    /// Of a buffer that has elements, an array of them.
    pub ty: Ty,
    pub storage: Storage,
    /// A constant's value, or a buffer's elements, which repeat until it is full.
    pub contents: Vec<Expr>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Storage {
    Static,
    Constant,
    Shared,
    Buffer(BufferKind),
}

#[derive(Clone, Copy, PartialEq)]
pub enum BufferKind {
    Structured { is_writable: bool, packing: Option<Packing> },
    Constant,
    Bytes,
}

#[derive(Clone, PartialEq)]
pub struct Function {
    pub name: Name,
    pub role: Role,
    pub is_mutating: bool,
    pub attribute: &'static str,
    pub generic: Option<Generic>,
    /// A setter's last is the new value.
    pub params: Vec<Param>,
    /// For an accessor, that of its property.
    pub ty: Ty,
    pub throws: Option<Ty>,
    /// A requirement has none.
    pub body: Option<Vec<Stmt>>,
    /// What it returns if it reaches its end.
    pub result: Option<Expr>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// A method, or a function outside any type.
    Plain,
    Static,
    Constructor,
    Get,
    Set,
    Ref,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Param {
    pub mode: Mode,
    pub name: Name,
    pub ty: Ty,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    In,
    Out,
    InOut,
    /// A writable structured buffer of the array's elements.
    Buffer,
}

#[derive(Clone, PartialEq)]
pub enum Stmt {
    /// Without a value, the variable is constructed if its type has a constructor, and else is undefined.
    Variable {
        name: Name,
        ty: Ty,
        is_let: bool,
        value: Option<Expr>,
    },
    Expr(Expr),
    If(Expr, Vec<Stmt>, Vec<Stmt>),
    Loop(Box<Loop>),
    Switch(Expr, Vec<Case>),
    Jump(Jump),
    Return(Expr),
    Throw(Expr),
    /// `do` and its `catch`es.
    Catch(Vec<Stmt>, Vec<Handler>),
    Block(Vec<Stmt>),
    Defer(Vec<Stmt>),
    /// Statements that would race if one were left out. They make no scope.
    Together(Vec<Stmt>),
}

#[derive(Clone, PartialEq)]
pub struct Handler {
    /// Without one it takes any error.
    pub error: Option<Param>,
    pub body: Vec<Stmt>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Jump {
    Break,
    Continue,
    BreakTo(Name),
}

#[derive(Clone, PartialEq)]
pub struct Loop {
    pub label: Option<Name>,
    pub attribute: &'static str,
    pub form: Form,
    pub test: Option<Expr>,
    pub body: Vec<Stmt>,
}

#[derive(Clone, PartialEq)]
pub enum Form {
    For { counter: Name, first: Box<Expr>, step: Box<Expr> },
    While,
    Do,
}

#[derive(Clone, PartialEq)]
pub struct Case {
    /// The default has none.
    pub labels: Vec<i128>,
    pub body: Vec<Stmt>,
    pub falls_through: bool,
}

#[derive(Clone, PartialEq)]
pub struct Expr {
    pub ty: Ty,
    pub op: Op,
    /// In the order of the source, so a receiver or a target comes first.
    pub args: Vec<Expr>,
}

/// Operators and built-ins go by their spelling.
#[derive(Clone, PartialEq)]
pub enum Op {
    Literal(Value),
    Variable(Name),
    Field(Name, usize),
    Index,
    Swizzle(Vec<usize>),
    MatrixSwizzle(Vec<[usize; 2]>),
    /// A property or a subscript.
    Accessor(Name),
    /// A cast, or a vector or matrix from its parts.
    Construct,
    /// A conversion that is not written.
    Implicit,
    /// An initialiser list. Elements that it leaves out are constructed.
    List,
    New,
    Prefix(&'static str),
    Infix(&'static str),
    Conditional,
    /// With the operator before its `=`, if any.
    Assign(&'static str),
    Step {
        operator: &'static str,
        is_prefix: bool,
    },
    /// With its generic argument, if that is written.
    Call(Name, Option<Ty>),
    Method {
        name: Name,
        is_mutating: bool,
    },
    Static(Ty, Name),
    Is(Ty),
    /// Around a call that may throw.
    Try,
    /// The operands are the variables that it captures, which are the function's last parameters.
    Lambda(Rc<Function>),
    /// Calls its first operand.
    Apply,
    /// Of a pack or a tuple, and a pattern in which `Each` stands for its elements.
    Expand,
    Each,
    /// The length of the function's own pack.
    Count,
    Tuple,
    Builtin(&'static str),
    BitCast,
    Wave(&'static str),
    Atomic(&'static str),
    Barrier,
    /// Of a byte-address buffer, with the type as declared.
    Load(Name, Ty),
    Store(Name, Ty),
}

impl Unit {
    pub fn definition(&self, ty: Ty) -> Option<&Struct> {
        if let Ty::Struct(id) | Ty::Instance(id, _) | Ty::Interface(id) = ty { Some(&self.structs[id]) } else { None }
    }

    /// With their types as declared, but for a generic argument.
    pub fn fields(&self, ty: Ty) -> impl Iterator<Item = (Name, Ty)> {
        self.definition(ty).into_iter().flat_map(|definition| &definition.fields).map(move |field| {
            match (field.ty, ty) {
                (Ty::Parameter, Ty::Instance(_, argument)) => (field.name, *argument),
                _ => (field.name, field.ty),
            }
        })
    }

    /// The types of an aggregate's fields or elements.
    pub fn parts(&self, ty: Ty) -> Vec<Ty> {
        match ty.elements() {
            Some((element, count)) => vec![element; count],
            None => self.fields(ty).map(|(_, field)| field.plain()).collect(),
        }
    }
}

impl Function {
    pub fn new(name: Name, params: &[Param], body: Vec<Stmt>, result: Option<Expr>) -> Function {
        let (ty, params) = (result.as_ref().map_or(Ty::Void, |result| result.ty), params.to_vec());
        let (role, body) = (Role::Plain, Some(body));
        Function {
            name,
            role,
            is_mutating: false,
            attribute: "",
            generic: None,
            params,
            ty,
            throws: None,
            body,
            result,
        }
    }
}

impl Param {
    pub const fn new(mode: Mode, stem: &'static str, ty: Ty) -> Param {
        Param { mode, name: name(stem), ty }
    }

    pub fn get(self) -> Expr {
        variable(self.name, self.ty)
    }
}

pub fn expr(ty: Ty, op: Op, args: impl Into<Vec<Expr>>) -> Expr {
    Expr { ty, op, args: args.into() }
}

pub fn variable(name: Name, ty: Ty) -> Expr {
    expr(ty, Op::Variable(name), [])
}

pub fn literal(scalar: Scalar, number: i128) -> Expr {
    expr(scalar.ty(), Op::Literal(Value::whole(scalar, number)), [])
}

pub fn int(number: usize) -> Expr {
    literal(Scalar::Int(32), number as i128)
}

pub fn uint(number: usize) -> Expr {
    literal(Scalar::Uint(32), number as i128)
}

pub fn call(ty: Ty, function: Name, args: impl Into<Vec<Expr>>) -> Expr {
    expr(ty, Op::Call(function, None), args)
}

pub fn builtin(ty: Ty, function: &'static str, args: impl Into<Vec<Expr>>) -> Expr {
    expr(ty, Op::Builtin(function), args)
}

pub fn declare(name: Name, value: Expr) -> Stmt {
    Stmt::Variable { name, ty: value.ty, is_let: false, value: Some(value) }
}

impl Expr {
    /// Both operands have one type, or the right is its scalar.
    pub fn infix(self, operator: &'static str, right: Expr) -> Expr {
        let compares = ["<", "<=", ">", ">=", "==", "!="].contains(&operator);
        expr(if compares { self.ty.with_scalar(Scalar::Bool) } else { self.ty }, Op::Infix(operator), [self, right])
    }

    /// With a constant of its own scalar on the right.
    pub fn with(self, operator: &'static str, number: usize) -> Expr {
        let right = literal(self.ty.scalar().expect("it is a number"), number as i128);
        self.infix(operator, right)
    }

    pub fn cast(self, ty: Ty) -> Expr {
        if self.ty == ty { self } else { expr(ty, Op::Construct, [self]) }
    }

    pub fn at(self, index: Expr) -> Expr {
        expr(self.ty.elements().expect("it has elements").0, Op::Index, [self, index])
    }

    pub fn field(self, unit: &Unit, index: usize) -> Expr {
        let (name, ty) = unit.fields(self.ty).nth(index).expect("it has that field");
        expr(ty.plain(), Op::Field(name, index), [self])
    }

    pub fn assign(self, operator: &'static str, value: Expr) -> Expr {
        expr(self.ty, Op::Assign(operator), [self, value])
    }

    pub fn set(self, value: Expr) -> Stmt {
        Stmt::Expr(self.assign("", value))
    }

    pub fn step(self, operator: &'static str, is_prefix: bool) -> Expr {
        expr(self.ty, Op::Step { operator, is_prefix }, [self])
    }

    pub fn choose(self, first: Expr, second: Expr) -> Expr {
        assert!(self.ty == BOOL);
        expr(first.ty, Op::Conditional, [self, first, second])
    }

    /// A 32-bit word that depends on this scalar.
    pub fn word(self) -> Expr {
        match self.ty.scalar().expect("it is a number") {
            Scalar::Int(64) | Scalar::Uint(64) => {
                self.clone().with(">>", 32).cast(UINT).with("*", 5).infix("+", self.cast(UINT))
            }
            Scalar::Float(_) => self.cast(INT).cast(UINT),
            _ => self.cast(UINT),
        }
    }
}
