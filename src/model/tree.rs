//! Checked code: every name resolved, every conversion spelled out. Its types may still hold generic parameters.

use std::sync::Arc;

use super::decls::DeclId;
use super::types::{DeclRef, Ty};
use crate::base::ids;
use crate::ir::{self, Number, Swizzle};
use crate::source::{Diagnostic, Span};

ids!(
    LocalId,
    /// A loop, switch or labelled block, within one body.
    JumpId
);

/// A body or an initialiser. Its first locals are `this`, if there is one, and the parameters.
pub struct Checked<'a, T> {
    pub locals: &'a [Local<'a>],
    pub root: T,
    /// The error to give if this code is ever reached.
    pub unsupported: Option<Diagnostic>,
}

pub type Body<'a> = Arc<Checked<'a, Stmt<'a>>>;
pub type Initializer<'a> = Arc<Checked<'a, Expr<'a>>>;

#[derive(Clone, Copy, Debug)]
pub struct Local<'a> {
    pub name: &'a str,
    pub ty: Ty,
    pub is_mutable: bool,
    /// A parameter that stands for all of its elements in a list of arguments.
    pub is_pack: bool,
    pub is_precise: bool,
    /// Declared `volatile` or `globallycoherent`, which speaks of what it points at.
    pub is_volatile: bool,
    pub is_written: bool,
    pub is_static: bool,
    /// Written, or otherwise in need of an address.
    pub needs_storage: bool,
    /// The initialiser of a constant.
    pub value: Option<&'a Expr<'a>>,
    pub first_use: Span,
    pub uses: u32,
    /// It may have a value at its first use: that use assigns it, or is in a loop that may assign it further down.
    pub is_set_first: bool,
    pub loop_depth: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Expr<'a> {
    pub kind: ExprKind<'a>,
    pub ty: Ty,
    pub span: Span,
}

/// What is called, and its arguments.
pub type Call<'a> = (DeclRef<'a>, &'a [Expr<'a>]);

/// No variant holds more than two words, since these nodes are much of a large program's memory.
#[derive(Clone, Copy, Debug)]
pub enum ExprKind<'a> {
    Error,
    /// Of a scalar or enum type.
    Number(Number),
    /// A number as it was written, perhaps negated. In HLSL one without a suffix is kept in 64 bits, whatever its type,
    /// until it meets a type to take.
    Literal(Number),
    String(&'a str),
    /// An integer that depends on generic arguments.
    Dependent(Ty),
    /// `{ ... }` before its conversion.
    List(&'a [Expr<'a>]),
    /// What `{}` gives: default constructors and field defaults, else zero.
    Default,
    Zero,
    /// The default of a field or, with an index, of a function's parameter.
    DefaultOf(&'a DeclRef<'a>, Option<u32>),

    Local(LocalId),
    Global(&'a DeclRef<'a>),
    Field(&'a Expr<'a>, DeclId),
    /// A struct's base, a tuple's element, or an optional's value or flag.
    Part(&'a Expr<'a>, u32),
    /// The element of a tuple at the position `start`, which is a formula. In a run it moves on with each element.
    Item {
        whole: &'a Expr<'a>,
        start: Ty,
        is_in_run: bool,
    },
    /// Several of a tuple's elements.
    Parts(&'a Expr<'a>, &'a &'a [u32]),
    /// Of a scalar or vector.
    Swizzle(&'a Expr<'a>, Swizzle),
    /// Rows and columns of a matrix.
    Cells(&'a Expr<'a>, &'a &'a [(u8, u8)]),
    Index(&'a Expr<'a>, &'a Expr<'a>),
    Dereference(&'a Expr<'a>),
    /// What a constant buffer or parameter block holds.
    Contents(&'a Expr<'a>),
    /// A property, a subscript or a `__ref` function, with arguments as for `Call`.
    Access(&'a Call<'a>),

    /// `this` comes first. A static member reached through an interface value has that value as one argument more.
    Call(&'a Call<'a>),
    Unary(ir::Unary, &'a Expr<'a>),
    Binary(ir::Binary, &'a Expr<'a>, &'a Expr<'a>),
    Compare(ir::Compare, &'a Expr<'a>, &'a Expr<'a>),
    /// `And` or `Or` on two bools, the second evaluated only if needed.
    ShortCircuit(ir::Binary, &'a Expr<'a>, &'a Expr<'a>),
    /// Evaluates one side for a scalar condition, else both.
    Conditional(&'a [Expr<'a>; 3]),
    AddressOf(&'a Expr<'a>),
    Offset(&'a Expr<'a>, &'a Expr<'a>),
    /// `spirv_asm`, with a value or a place for each of its quotes; a quoted type is a `Zero`.
    Assembly(&'a crate::syntax::ast::Assembly<'a>, &'a &'a [Expr<'a>]),

    /// Between numbers of any shape, enums and pointers; around an `out` argument, in both directions.
    Convert(&'a Expr<'a>),
    /// The same value or place, with another order for the matrices in it.
    Reorder(&'a Expr<'a>),
    /// A vector or matrix from the components of the arguments, in order; zeros fill the rest.
    Components(&'a [Expr<'a>]),
    /// An array, tuple, optional or struct (base first) from its parts; an array's missing elements are `Default`.
    Aggregate(&'a [Expr<'a>]),
    /// To an interface type, from a type that conforms or from another interface.
    Erase(&'a Expr<'a>),
    /// An interface value as the type that it holds. That type belongs to an immutable local; if the local is given
    /// here, this is where it gets the value.
    Open(&'a Expr<'a>, Option<LocalId>),
    /// Whether a value, or with `None` the first type, is of the second type or conforms to it.
    Is(Option<&'a Expr<'a>>, Ty, Ty),
    As(&'a Expr<'a>),
    /// `no_diff value`
    Detach(&'a Expr<'a>),

    Assign(&'a Expr<'a>, &'a Expr<'a>),
    Update(&'a Update<'a>),
    /// Gives a temporary its value.
    Bind(LocalId, &'a Expr<'a>),
    /// Its value is the last one's.
    Sequence(&'a [Expr<'a>]),
    /// A step of a sequence, which may also leave the expression for good.
    Statement(&'a Stmt<'a>),
    /// Any number of a tuple's elements, or of the further arguments of a built-in.
    Expand(&'a Run<'a>),
}

/// Evaluates `before`, and then `pattern` once for each element of the pack `over`.
#[derive(Clone, Copy, Debug)]
pub struct Run<'a> {
    pub before: &'a [Expr<'a>],
    pub over: Ty,
    pub pattern: Expr<'a>,
}

/// `target += operand`, `target++`: locates the target once, evaluates `operand`, reads the target into `old`, and
/// stores `new`.
#[derive(Clone, Copy, Debug)]
pub struct Update<'a> {
    pub target: Expr<'a>,
    pub operand: Option<Expr<'a>>,
    pub old: LocalId,
    pub new: Expr<'a>,
    pub gives_old: bool,
}

pub const OPTIONAL_VALUE: u32 = 0;
pub const OPTIONAL_FLAG: u32 = 1;

#[derive(Clone, Copy, Debug)]
pub struct Stmt<'a> {
    pub kind: StmtKind<'a>,
    pub span: Span,
}

/// `[unroll(4)]`, `[branch]` and their kin.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hints {
    pub hint: Option<ir::Hint>,
    pub max_iterations: Option<u32>,
    /// `[MaxIters]`, as a formula of generic arguments.
    pub expected_iterations: Option<Ty>,
}

#[derive(Clone, Copy, Debug)]
pub enum StmtKind<'a> {
    /// A scope, which runs its deferred statements as it is left.
    Block(&'a [Stmt<'a>]),
    Let(LocalId, Option<&'a Expr<'a>>),
    /// A local that is a global in the given space.
    Static(LocalId, ir::Space, Option<&'a Expr<'a>>),
    Expr(&'a Expr<'a>),
    If {
        arms: &'a [(Expr<'a>, Stmt<'a>)],
        otherwise: Option<&'a Stmt<'a>>,
        hint: Option<ir::Hint>,
    },
    Loop(&'a Loop<'a>),
    StaticFor {
        counter: LocalId,
        start: Ty,
        end: Ty,
        body: &'a Stmt<'a>,
    },
    Switch(&'a Switch<'a>),
    /// Cases by the names of targets or stages, or `default`.
    TargetSwitch(&'a [(&'a [&'a str], Stmt<'a>)]),
    StageSwitch(&'a [(&'a [&'a str], Stmt<'a>)]),
    Labelled(JumpId, &'a Stmt<'a>),
    Break(JumpId),
    Continue(JumpId),
    /// A function that throws leaves without a value, whatever its result type.
    Return(Option<&'a Expr<'a>>),
    Discard,
    Defer(&'a Stmt<'a>),
    /// The function is this spelling on the current target.
    Spelling(&'a str),
}

#[derive(Clone, Copy, Debug)]
pub struct Loop<'a> {
    pub id: JumpId,
    pub condition: Option<Expr<'a>>,
    /// `do ... while`
    pub tests_last: bool,
    pub is_continued: bool,
    pub step: Option<Expr<'a>>,
    pub body: Stmt<'a>,
    pub hints: Hints,
}

#[derive(Clone, Copy, Debug)]
pub struct Switch<'a> {
    pub id: JumpId,
    pub selector: Expr<'a>,
    /// The locals that are declared under one case and used under another.
    pub shared: &'a [LocalId],
    pub cases: &'a [Case<'a>],
    pub hints: Hints,
}

#[derive(Clone, Copy, Debug)]
pub struct Case<'a> {
    pub values: &'a [Ty],
    pub is_default: bool,
    pub body: Stmt<'a>,
}

impl<'a> Expr<'a> {
    pub fn error(span: Span) -> Self {
        Expr { kind: ExprKind::Error, ty: Ty::ERROR, span }
    }

    pub fn number(number: Number, span: Span) -> Self {
        Expr { kind: ExprKind::Number(number), ty: Ty::scalar(number.scalar), span }
    }

    pub fn as_number(&self) -> Option<Number> {
        match self.kind {
            ExprKind::Number(number) => Some(number),
            ExprKind::Literal(number) => Some(number.convert(self.ty.as_scalar()?)),
            _ => None,
        }
    }

    pub fn as_literal(&self) -> Option<Number> {
        if let ExprKind::Literal(number) = self.kind { Some(number) } else { None }
    }

    /// The whole that this expression names a part of, in the same memory.
    pub fn container(&self) -> Option<&'a Expr<'a>> {
        match self.kind {
            ExprKind::Field(whole, _)
            | ExprKind::Part(whole, _)
            | ExprKind::Item { whole, .. }
            | ExprKind::Parts(whole, _)
            | ExprKind::Swizzle(whole, _)
            | ExprKind::Cells(whole, _)
            | ExprKind::Index(whole, _)
            | ExprKind::Reorder(whole)
            | ExprKind::Open(whole, _) => Some(whole),
            _ => None,
        }
    }

    pub fn root(&self) -> Expr<'a> {
        std::iter::successors(Some(*self), |part| part.container().copied()).last().unwrap_or(*self)
    }

    /// Whether `wanted` picks this expression or one inside it.
    pub fn any_part(&self, mut wanted: impl FnMut(&Expr<'a>) -> bool) -> bool {
        let mut pending = vec![*self];
        while let Some(part) = pending.pop() {
            if wanted(&part) {
                return true;
            }
            part.for_each_operand(|operand| pending.push(*operand));
        }
        false
    }

    pub fn for_each_operand(&self, mut visit: impl FnMut(&'a Expr<'a>)) {
        use ExprKind::{
            Access, AddressOf, Aggregate, As, Assign, Binary, Bind, Call, Cells, Compare, Components, Conditional,
            Contents, Convert, Default, DefaultOf, Dependent, Dereference, Erase, Error, Expand, Field, Global, Index,
            Is, Item, List, Literal, Local, Number, Offset, Open, Part, Parts, Reorder, Sequence, ShortCircuit,
            Statement, String, Swizzle, Unary, Update, Zero,
        };
        match self.kind {
            Error | Number(_) | Literal(_) => {}
            String(_) | Dependent(_) | Default | Zero | DefaultOf(..) | Local(_) | Global(_) => {}
            Field(a, _) | Part(a, _) | Parts(a, _) | Swizzle(a, _) | Cells(a, _) | Unary(_, a) | Bind(_, a) => visit(a),
            Dereference(a) | Contents(a) | AddressOf(a) | Convert(a) | Reorder(a) | Erase(a) | Open(a, _) | As(a) => {
                visit(a)
            }
            ExprKind::Detach(a) => visit(a),
            Item { whole, .. } => visit(whole),
            Statement(_) => {}
            Expand(run) => run.before.iter().chain([&run.pattern]).for_each(visit),
            Is(value, ..) => value.into_iter().for_each(visit),
            Index(a, b) | Binary(_, a, b) | Compare(_, a, b) | ShortCircuit(_, a, b) | Offset(a, b) | Assign(a, b) => {
                [a, b].into_iter().for_each(visit)
            }
            Conditional(all) => all.iter().for_each(visit),
            ExprKind::Assembly(_, all) => all.iter().for_each(visit),
            List(all) | Access(&(_, all)) | Call(&(_, all)) | Components(all) | Aggregate(all) | Sequence(all) => {
                all.iter().for_each(visit)
            }
            Update(update) => [&update.target, &update.new].into_iter().chain(&update.operand).for_each(visit),
        }
    }
}
