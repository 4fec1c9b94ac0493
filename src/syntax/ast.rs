//! The syntax tree. Nodes live in the compilation's arena and never change, so the checker can hold them while more
//! of the standard library is parsed. Types are expressions, as in Slang: only names tell the two apart.

use super::assembly::items::{self, Use};
use super::attributes::AttributeKind;
use super::library::Item;
use super::modifiers::ModifierKind;
use super::token::Token;
use crate::source::Span;

#[derive(Clone, Copy, Debug)]
pub struct Name<'a> {
    pub text: &'a str,
    pub span: Span,
}

/// One preprocessed file.
#[derive(Clone, Copy, Debug)]
pub struct Unit<'a> {
    pub decls: &'a [Decl<'a>],
    /// From `#language slang 2026`.
    pub language_version: Option<u32>,
    pub version: Version,
}

/// Tells apart the trees that one session has seen. Without a session it is zero.
#[derive(Clone, Copy, Debug, Default)]
pub struct Version {
    /// Differs for each text that was parsed.
    pub text: u64,
    /// Stays the same when only the bodies of functions are edited.
    pub outline: u64,
}

/// `[vk::binding(1, 2)]`, in single or double brackets. The parts of the name are joined by `_`: `vk_binding`.
#[derive(Clone, Copy, Debug)]
pub struct Attribute<'a> {
    /// `None` for one that is unknown, or that the user defines.
    pub kind: Option<AttributeKind>,
    pub name: Name<'a>,
    pub args: &'a [Expr<'a>],
}

/// A word before a declaration (`static`, `inout`, `nointerpolation`, `triangle`), with arguments where it takes them:
/// `__target_intrinsic(glsl, "mix($0, $1, $2)")`; in `layout(binding = 1, r32f)` they are assignments and names.
/// Under `#pragma pack_matrix`, a variable, function or typedef without `row_major` or `column_major` gets
/// `__pack_row_major` or `__pack_column_major`.
#[derive(Clone, Copy, Debug)]
pub struct Modifier<'a> {
    pub kind: ModifierKind,
    pub name: Name<'a>,
    pub args: &'a [Expr<'a>],
}

/// What follows a `:` after a declarator.
#[derive(Clone, Copy, Debug)]
pub enum Annotation<'a> {
    Semantic(Name<'a>),
    /// `register(t3, space1)`, `register(space1)`; a leading profile is dropped.
    Register {
        slot: Option<Name<'a>>,
        space: Option<Name<'a>>,
    },
    /// `packoffset(c1.y)`
    PackOffset {
        register: Name<'a>,
        component: Option<Name<'a>>,
    },
    BitWidth(&'a Expr<'a>),
    /// `read(caller, miss)` or `write(...)` on a field of a ray payload.
    PayloadAccess {
        access: Name<'a>,
        stages: &'a [Name<'a>],
    },
}

/// `int a, b[2];` is two declarations that share modifiers; `struct S {} s;` is a struct and a variable.
/// An anonymous struct or enum gets a name that starts with `__anonymous`, unique in its compilation.
#[derive(Clone, Copy, Debug)]
pub struct Decl<'a> {
    /// Operators are `operator+`, `operator()`. Constructors are `__init`, subscripts `__subscript`, accessors `get`,
    /// `set` and `ref`. What has no name has empty text and its keyword's span.
    pub name: Name<'a>,
    pub attributes: &'a [Attribute<'a>],
    pub modifiers: &'a [Modifier<'a>],
    pub annotations: &'a [Annotation<'a>],
    /// From `<...>` after the name or from `__generic<...>` before the declaration.
    pub generics: Option<&'a Generics<'a>>,
    pub kind: DeclKind<'a>,
}

#[derive(Clone, Copy, Debug)]
pub enum DeclKind<'a> {
    /// Also fields and parameters. Array and pointer declarators are folded into `ty`: `int a[2][3]` has the type
    /// `int[3][2]`, two arrays of three. `var` and `let` may leave `ty` out.
    Variable {
        ty: Option<&'a Expr<'a>>,
        init: Option<&'a Expr<'a>>,
        is_let: bool,
    },
    Function(&'a Function<'a>),
    Constructor(&'a Function<'a>),
    /// Accessors are `Function` declarations; a bare `;` or `{}` gives none.
    Subscript {
        params: &'a [Decl<'a>],
        ty: &'a Expr<'a>,
        accessors: &'a [Decl<'a>],
    },
    Property {
        ty: &'a Expr<'a>,
        accessors: &'a [Decl<'a>],
    },
    /// Also `class`. `alias` is the `= Impl` of a link-time type; `members` is `None` for `struct S;`.
    Struct {
        bases: &'a [Expr<'a>],
        members: Option<Members<'a>>,
        alias: Option<&'a Expr<'a>>,
    },
    Interface {
        bases: &'a [Expr<'a>],
        members: Members<'a>,
    },
    Extension {
        target: &'a Expr<'a>,
        bases: &'a [Expr<'a>],
        members: Members<'a>,
    },
    /// `enum class` sets `is_class`.
    Enum {
        bases: &'a [Expr<'a>],
        cases: &'a [Decl<'a>],
        is_class: bool,
    },
    EnumCase {
        value: Option<&'a Expr<'a>>,
    },
    /// `typedef` and `typealias`.
    Alias(&'a Expr<'a>),
    /// Its `where` clauses are in the declaration's `generics`, which then has no parameters.
    /// `__constraint T : I;` is one without a name.
    AssociatedType {
        bounds: &'a [Expr<'a>],
    },
    /// `cbuffer`, `tbuffer`.
    BufferBlock {
        fields: &'a [Decl<'a>],
        is_texture_buffer: bool,
    },
    /// `namespace a.b {}` is two nested ones.
    Namespace(&'a [Decl<'a>]),
    /// `using a.b;`, `using namespace a;`
    Using(&'a Expr<'a>),
    Import(ModulePath<'a>),
    Include(ModulePath<'a>),
    Module(ModulePath<'a>),
    Implementing(ModulePath<'a>),
    StaticAssert {
        condition: &'a Expr<'a>,
        message: Option<&'a Expr<'a>>,
    },
    /// Parsed, but not part of the language that Argot compiles; the text names it for the error.
    Unsupported(&'static str),
}

/// `a.b_c` is the text `a/b_c`; a quoted path is as written.
#[derive(Clone, Copy, Debug)]
pub struct ModulePath<'a> {
    pub text: &'a str,
    pub is_quoted: bool,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum Members<'a> {
    Parsed(&'a [Decl<'a>]),
    /// In the standard library, where each member is parsed at its first look-up.
    Indexed(Item),
}

/// A result's semantic is among the declaration's annotations.
#[derive(Clone, Copy, Debug)]
pub struct Function<'a> {
    pub params: &'a [Decl<'a>],
    /// `None` for constructors, accessors and a `func` without `->`.
    pub result: Option<&'a Expr<'a>>,
    pub throws: Option<&'a Expr<'a>>,
    pub body: Body<'a>,
}

#[derive(Clone, Copy, Debug)]
pub enum Body<'a> {
    Absent,
    Parsed(&'a Stmt<'a>),
    /// In the standard library, where a body is parsed at its first use.
    Unparsed(Span),
}

/// `T : IFoo` in the parameter list is among the constraints, before those of `where` clauses.
#[derive(Clone, Copy, Debug)]
pub struct Generics<'a> {
    pub params: &'a [GenericParam<'a>],
    pub constraints: &'a [Constraint<'a>],
}

#[derive(Clone, Copy, Debug)]
pub struct GenericParam<'a> {
    pub name: Name<'a>,
    pub kind: GenericParamKind<'a>,
    /// `each T`, `let each N : int`
    pub is_pack: bool,
    pub default: Option<&'a Expr<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub enum GenericParamKind<'a> {
    Type,
    /// `let N : int`, `int N`; `let N` alone has no type.
    Value(Option<&'a Expr<'a>>),
}

#[derive(Clone, Copy, Debug)]
pub struct Constraint<'a> {
    pub subject: &'a Expr<'a>,
    pub kind: ConstraintKind,
    pub bound: &'a Expr<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConstraintKind {
    /// `T : I`; `where T : I, J` is two.
    Conforms,
    /// `where optional T : I`
    MayConform,
    /// `where T == U`
    Equals,
    /// `where Bound(Subject)`
    Converts,
    /// `where Bound(Subject) implicit`
    ConvertsImplicitly,
    /// `where nonempty(T)`; the bound repeats the subject.
    NonEmpty,
}

#[derive(Clone, Copy, Debug)]
pub struct Stmt<'a> {
    /// One word, since few have any.
    pub attributes: &'a &'a [Attribute<'a>],
    pub kind: StmtKind<'a>,
    pub span: Span,
}

impl<'a> Stmt<'a> {
    pub const NO_ATTRIBUTES: &'a &'a [Attribute<'a>] = &[].as_slice();
}

#[derive(Clone, Copy, Debug)]
pub enum StmtKind<'a> {
    Empty,
    Block(&'a [Stmt<'a>]),
    /// `T * p;` is always read as a declaration; the checker rereads it where `T` is a value.
    Decls(&'a [Decl<'a>]),
    Expr(&'a Expr<'a>),
    /// An `else if` chain is flat, so that its length costs no stack.
    If {
        arms: &'a [IfArm<'a>],
        otherwise: Option<&'a Stmt<'a>>,
    },
    While {
        condition: &'a Expr<'a>,
        body: &'a Stmt<'a>,
    },
    DoWhile {
        body: &'a Stmt<'a>,
        condition: &'a Expr<'a>,
    },
    For {
        init: &'a Stmt<'a>,
        /// The condition and the step.
        control: &'a [Option<&'a Expr<'a>>; 2],
        body: &'a Stmt<'a>,
    },
    /// `$for (i in Range(a, b))`; `Range(b)` has no start.
    StaticFor {
        name: &'a Name<'a>,
        bounds: &'a [Option<&'a Expr<'a>>; 2],
        body: &'a Stmt<'a>,
    },
    /// `Case` and `Default` are statements of their own in `body`.
    Switch {
        selector: &'a Expr<'a>,
        body: &'a [Stmt<'a>],
    },
    /// `__target_switch`: each `Case` holds a name.
    TargetSwitch(&'a [Stmt<'a>]),
    /// `__stage_switch`: each `Case` holds a name.
    StageSwitch(&'a [Stmt<'a>]),
    Case(&'a Expr<'a>),
    Default,
    Labelled(&'a Name<'a>, &'a Stmt<'a>),
    Break(Option<Name<'a>>),
    Continue,
    Return(Option<&'a Expr<'a>>),
    Discard,
    Defer(&'a Stmt<'a>),
    /// `__intrinsic_asm "text";`
    IntrinsicAsm(&'a str),
    Throw(&'a Expr<'a>),
    /// `do body catch (caught) handler`. Several `catch` clauses nest, with the first innermost.
    Catch {
        body: &'a Stmt<'a>,
        caught: Option<&'a Decl<'a>>,
        handler: &'a Stmt<'a>,
    },
    /// See [`DeclKind::Unsupported`].
    Unsupported(&'static str),
}

#[derive(Clone, Copy, Debug)]
pub struct IfArm<'a> {
    /// `if (let name = condition)`
    pub binding: Option<Name<'a>>,
    pub condition: &'a Expr<'a>,
    pub body: &'a Stmt<'a>,
}

#[derive(Clone, Copy, Debug)]
pub struct Expr<'a> {
    pub kind: ExprKind<'a>,
    pub span: Span,
}

/// An expression, and those in the brackets after it.
pub type Applied<'a> = (&'a Expr<'a>, &'a [Expr<'a>]);

/// No variant holds more than two words, since these nodes are much of a large program's memory.
#[derive(Clone, Copy, Debug)]
pub enum ExprKind<'a> {
    /// A character literal is an unsigned `Int`.
    Int {
        value: u64,
        suffix: IntSuffix,
        is_decimal: bool,
    },
    Float {
        value: f64,
        suffix: FloatSuffix,
    },
    Bool(bool),
    /// Escapes resolved, neighbours joined.
    String(&'a str),
    /// Also `this`, `This`, `none`, `nullptr` and `operator+`. `unsigned int` and its kin arrive as `uint` and so on.
    Name(&'a str),
    /// `::name`
    GlobalName(&'a str),
    Paren(&'a Expr<'a>),
    /// `(a, b)`, `()`: a tuple or a comma expression, by language version.
    ParenList(&'a [Expr<'a>]),
    /// `a, b` where no parentheses enclose it.
    Comma(&'a [Expr<'a>]),
    InitList(&'a [Expr<'a>]),
    /// `a.b` and `a::b`; `a->b` is `(*a).b`.
    Member(&'a Expr<'a>, &'a Name<'a>),
    /// `a[]`, `a[i]`, `a[i, j]`; also array types.
    Index(&'a Applied<'a>),
    /// Also `sizeof(T)`, `alignof(T)` and `countof(T)`.
    Call(&'a Applied<'a>),
    /// `a<b, c>`
    Specialize(&'a Applied<'a>),
    /// The type `T*`.
    PointerTo(&'a Expr<'a>),
    /// A type behind a modifier, where no declaration takes it: `unorm float4`, `row_major float4x4`, `no_diff x`.
    Modified(&'a Name<'a>, &'a Expr<'a>),
    Cast {
        ty: &'a Expr<'a>,
        value: &'a Expr<'a>,
    },
    Unary(UnaryOp, &'a Expr<'a>),
    /// A long chain leans left; whoever walks it follows `left` in a loop. `I & J` is also a conjunction of interfaces.
    Binary {
        op: BinaryOp,
        left: &'a Expr<'a>,
        right: &'a Expr<'a>,
    },
    Assign {
        op: Option<BinaryOp>,
        target: &'a Expr<'a>,
        value: &'a Expr<'a>,
    },
    /// `a ? b : c`
    Conditional(&'a [&'a Expr<'a>; 3]),
    Is {
        value: &'a Expr<'a>,
        ty: &'a Expr<'a>,
    },
    As {
        value: &'a Expr<'a>,
        ty: &'a Expr<'a>,
    },
    Assembly(&'a Assembly<'a>),
    Undecided(&'a Undecided<'a>),
    /// What was missing or malformed, and has been reported. It holds whatever could be read in its place.
    Error(&'a [Expr<'a>]),
    /// An `operator()`. A lone expression after the `=>` is a `return` statement here.
    Lambda(&'a Decl<'a>),
    /// `functype (A, B) -> R`, with the result last.
    FunctionType(&'a [Expr<'a>]),
    Try(&'a Expr<'a>),
    Expand(&'a Expr<'a>),
    Each(&'a Expr<'a>),
    /// `__first(T)` and its kin.
    PackQuery(&'a (Name<'a>, &'a [Expr<'a>])),
    /// See [`DeclKind::Unsupported`].
    Unsupported(&'static str),
}

/// `spirv_asm { ... }`. Its items refer to `quotes`, the pieces of Slang in it, by their index.
#[derive(Clone, Copy, Debug)]
pub struct Assembly<'a> {
    pub items: &'a [items::Item],
    pub quotes: &'a [(Use, &'a Expr<'a>)],
    pub result_type: Option<u32>,
}

/// A whole expression with parts that only names can settle. The checker answers each doubt and, if a guess was wrong,
/// has the tokens parsed again.
#[derive(Clone, Copy, Debug)]
pub struct Undecided<'a> {
    pub guess: &'a Expr<'a>,
    pub doubts: &'a [Doubt<'a>],
    pub tokens: &'a [Token<'a>],
}

#[derive(Clone, Copy, Debug)]
pub struct Doubt<'a> {
    pub kind: DoubtKind,
    /// The `T` of `(T) -x`; the `a` of `a < b > (c)`.
    pub subject: &'a Expr<'a>,
    pub guessed: bool,
    /// Index into the expression's tokens of the `(` or `<`.
    pub token: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DoubtKind {
    IsType,
    IsGeneric,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IntSuffix {
    None,
    Unsigned,
    /// `ll`
    Long,
    UnsignedLong,
    /// `z`
    Size,
    UnsignedSize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatSuffix {
    None,
    /// `f`
    Float,
    /// `h`, `hf`
    Half,
    /// `l`, `lf`
    Double,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    Plus,
    Negate,
    Not,
    Complement,
    PreIncrement,
    PreDecrement,
    PostIncrement,
    PostDecrement,
    Dereference,
    AddressOf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    BitAnd,
    BitOr,
    BitXor,
    And,
    Or,
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
}
