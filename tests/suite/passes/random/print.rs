//! The tree as Slang. Every operation has parentheses of its own.

use std::fmt::{self, Display, Formatter, Result};

use super::tree::{
    BufferKind, Case, ENTRY, Expr, Form, Function, Generic, Global, Handler, Jump, Loop, Mode, Name, Op, Param, Role,
    SUBSCRIPT, Stmt, Storage, Struct, Unit,
};
use super::types::{Scalar, Ty};
use super::value::Value;

/// Items with commas between them.
struct Commas<'a, T>(&'a [T]);

/// A name with its type, as C declares it.
struct Declarator(Name, Ty);

/// Statements in braces, at a depth of indentation.
struct Braced<'a>(&'a [Stmt], usize);

impl<T: Display> Display for Commas<'_, T> {
    fn fmt(&self, out: &mut Formatter) -> Result {
        self.0.iter().enumerate().try_for_each(|(at, item)| write!(out, "{}{item}", if at > 0 { ", " } else { "" }))
    }
}

impl Display for Name {
    fn fmt(&self, out: &mut Formatter) -> Result {
        if self.number == 0 { out.write_str(self.stem) } else { write!(out, "{}{}", self.stem, self.number) }
    }
}

impl Display for Declarator {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let (mut ty, mut lengths) = (self.1, Vec::new());
        while let Ty::Array(element, length) = ty {
            ty = *element;
            lengths.push(length);
        }
        write!(out, "{ty} {}", self.0)?;
        lengths.iter().try_for_each(|length| write!(out, "[{length}]"))
    }
}

impl Display for Unit {
    fn fmt(&self, out: &mut Formatter) -> Result {
        self.aliases.iter().enumerate().try_for_each(|(id, ty)| writeln!(out, "typedef {ty} Alias{id};"))?;
        self.structs.iter().enumerate().try_for_each(|(id, definition)| write_struct(out, id, definition))?;
        self.globals.iter().try_for_each(|global| writeln!(out, "{global};"))?;
        for function in &self.functions {
            if function.name == ENTRY {
                writeln!(out, "[shader(\"compute\")] [numthreads({}, 1, 1)]", self.threads)?;
            }
            write_function(out, function, 0)?;
        }
        Ok(())
    }
}

impl Display for Global {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let Global { name, ty, .. } = *self;
        match self.storage {
            Storage::Static => write!(out, "static {}", Declarator(name, ty)),
            Storage::Constant => write!(out, "static const {} = {}", Declarator(name, ty), self.contents[0]),
            Storage::Shared => write!(out, "groupshared {}", Declarator(name, ty)),
            Storage::Buffer(BufferKind::Bytes) => write!(out, "RWByteAddressBuffer {name}"),
            Storage::Buffer(BufferKind::Constant) => write!(out, "ConstantBuffer<{ty}> {name}"),
            Storage::Buffer(BufferKind::Structured { is_writable, packing }) => {
                let Ty::Array(element, _) = ty else { return Err(fmt::Error) };
                let packing = packing.map(|packing| format!(", {packing:?}DataLayout")).unwrap_or_default();
                write!(out, "{}StructuredBuffer<{element}{packing}> {name}", if is_writable { "RW" } else { "" })
            }
        }
    }
}

fn generic(generic: Option<Generic>) -> String {
    match generic {
        None => String::new(),
        Some(Generic { constraint: None }) => "<T>".into(),
        Some(Generic { constraint: Some(constraint) }) => format!("<T : {constraint}>"),
    }
}

fn write_struct(out: &mut Formatter, id: usize, definition: &Struct) -> Result {
    let head = if definition.is_interface { "interface I" } else { "struct S" };
    let base = definition.conforms_to.map(|base| format!(" : {base}")).unwrap_or_default();
    writeln!(out, "{head}{id}{}{base} {{", generic(definition.generic))?;
    match definition.associated {
        Some(constraint) if definition.is_interface => writeln!(out, "    associatedtype Part : {constraint};")?,
        Some(ty) => writeln!(out, "    typealias Part = {ty};")?,
        None => {}
    }
    for field in &definition.fields {
        let default = field.default.as_ref().map(|value| format!(" = {value}")).unwrap_or_default();
        writeln!(out, "    {}{default};", Declarator(field.name, field.ty))?;
    }
    for group in definition.members.chunk_by(|one, next| one.name == next.name && one.role != Role::Constructor) {
        let Function { name, role, params, ty, .. } = &group[0];
        if !matches!(role, Role::Get | Role::Set | Role::Ref) {
            write_function(out, &group[0], 1)?;
            continue;
        }
        if *name == SUBSCRIPT {
            writeln!(out, "    __subscript({}) -> {ty} {{", params[0])?;
        } else {
            writeln!(out, "    property {ty} {name} {{")?;
        }
        group.iter().try_for_each(|accessor| write_function(out, accessor, 2))?;
        writeln!(out, "    }}")?;
    }
    writeln!(out, "}}")
}

fn write_function(out: &mut Formatter, function: &Function, depth: usize) -> Result {
    let Function { name, attribute, params, ty, .. } = function;
    let (mut generic, mut tail) = (generic(function.generic), String::new());
    tail.extend(function.throws.map(|error| format!(" throws {error}")));
    if let Some(Param { ty: Ty::Pack(element), .. }) = params.last() {
        generic = generic.replace("<T", "<each T");
        tail.extend(element.scalar().map(|scalar| format!(" where T == {scalar}")));
    }
    let params = Commas(params);
    write!(out, "{:1$}{attribute}", "", 4 * depth)?;
    if function.is_mutating {
        out.write_str("[mutating] ")?;
    }
    match function.role {
        Role::Plain if *name == ENTRY => write!(out, "void {name}({params} : SV_GroupIndex)"),
        Role::Plain => write!(out, "{ty} {name}{generic}({params}){tail}"),
        Role::Static => write!(out, "static {ty} {name}({params})"),
        Role::Constructor => write!(out, "__init({params})"),
        Role::Get => out.write_str("get"),
        Role::Set => out.write_str("set"),
        Role::Ref => out.write_str("ref"),
    }?;
    let Some(body) = &function.body else { return writeln!(out, ";") };
    writeln!(out, " {{")?;
    write_statements(out, body, depth + 1)?;
    if let Some(result) = &function.result {
        writeln!(out, "{:1$}return {result};", "", 4 * depth + 4)?;
    }
    writeln!(out, "{:1$}}}", "", 4 * depth)
}

impl Display for Param {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let declarator = Declarator(self.name, self.ty);
        match self.mode {
            Mode::In => declarator.fmt(out),
            Mode::Out => write!(out, "out {declarator}"),
            Mode::InOut => write!(out, "inout {declarator}"),
            Mode::Buffer => {
                write!(out, "RWStructuredBuffer<{}> {}", self.ty.elements().ok_or(fmt::Error)?.0, self.name)
            }
        }
    }
}

impl Display for Braced<'_> {
    fn fmt(&self, out: &mut Formatter) -> Result {
        writeln!(out, "{{")?;
        write_statements(out, self.0, self.1 + 1)?;
        write!(out, "{:1$}}}", "", 4 * self.1)
    }
}

fn write_statements(out: &mut Formatter, statements: &[Stmt], depth: usize) -> Result {
    statements.iter().try_for_each(|statement| write_statement(out, statement, depth))
}

fn write_statement(out: &mut Formatter, statement: &Stmt, depth: usize) -> Result {
    if let Stmt::Together(statements) = statement {
        return write_statements(out, statements, depth);
    }
    write!(out, "{:1$}", "", 4 * depth)?;
    match statement {
        Stmt::Variable { name, is_let: true, value: Some(value), .. } => write!(out, "let {name} = {value};"),
        Stmt::Variable { name, ty, value: Some(value), .. } => write!(out, "{} = {value};", Declarator(*name, *ty)),
        Stmt::Variable { name, ty, value: None, .. } => write!(out, "{};", Declarator(*name, *ty)),
        Stmt::Expr(Expr { op: Op::Assign(operator), args, .. }) => write!(out, "{} {operator}= {};", args[0], args[1]),
        Stmt::Expr(effect) => write!(out, "{effect};"),
        Stmt::If(test, then, other) if other.is_empty() => write!(out, "if ({test}) {}", Braced(then, depth)),
        Stmt::If(test, then, other) => write!(out, "if ({test}) {} else {}", Braced(then, depth), Braced(other, depth)),
        Stmt::Loop(repeated) => write_loop(out, repeated, depth),
        Stmt::Switch(selector, cases) => write_switch(out, selector, cases, depth),
        Stmt::Jump(Jump::Break) => out.write_str("break;"),
        Stmt::Jump(Jump::Continue) => out.write_str("continue;"),
        Stmt::Jump(Jump::BreakTo(label)) => write!(out, "break {label};"),
        Stmt::Return(value) => write!(out, "return {value};"),
        Stmt::Throw(error) => write!(out, "throw {error};"),
        Stmt::Catch(body, handlers) => {
            write!(out, "do {}", Braced(body, depth))?;
            handlers.iter().try_for_each(|Handler { error, body }| match error {
                Some(Param { name, ty, .. }) => write!(out, " catch ({name}: {ty}) {}", Braced(body, depth)),
                None => write!(out, " catch {}", Braced(body, depth)),
            })
        }
        Stmt::Block(body) | Stmt::Together(body) => Braced(body, depth).fmt(out),
        Stmt::Defer(body) => write!(out, "defer {}", Braced(body, depth)),
    }?;
    writeln!(out)
}

fn write_loop(out: &mut Formatter, repeated: &Loop, depth: usize) -> Result {
    let (test, body) = (Commas(repeated.test.as_slice()), Braced(&repeated.body, depth));
    repeated.label.iter().try_for_each(|label| write!(out, "{label}: "))?;
    out.write_str(repeated.attribute)?;
    match &repeated.form {
        Form::For { counter, first, step } => write!(out, "for (uint {counter} = {first}; {test}; {step}) {body}"),
        Form::While => write!(out, "while ({test}) {body}"),
        Form::Do => write!(out, "do {body} while ({test});"),
    }
}

fn write_switch(out: &mut Formatter, selector: &Expr, cases: &[Case], depth: usize) -> Result {
    writeln!(out, "switch ({selector}) {{")?;
    for Case { labels, body, falls_through } in cases {
        write!(out, "{:1$}", "", 4 * depth + 4)?;
        labels.iter().try_for_each(|label| write!(out, "case {label}: "))?;
        let default = if labels.is_empty() { "default: " } else { "" };
        writeln!(out, "{default}{}{}", Braced(body, depth + 1), if *falls_through { "" } else { " break;" })?;
    }
    write!(out, "{:1$}}}", "", 4 * depth)
}

fn write_lambda(out: &mut Formatter, function: &Function, captures: usize) -> Result {
    let (params, result) = (&function.params[..function.params.len() - captures], function.result.as_slice());
    match function.body.as_deref().unwrap_or_default() {
        [] => write!(out, "(({}) => {})", Commas(params), Commas(result)),
        body => {
            let body = Vec::from_iter(body.iter().cloned().chain(result.iter().cloned().map(Stmt::Return)));
            write!(out, "(({}) => {})", Commas(params), Braced(&body, 2))
        }
    }
}

fn write_literal(out: &mut Formatter, value: &Value) -> Result {
    match *value {
        Value::Int(Scalar::Bool, truth) => (truth != 0).fmt(out),
        Value::Int(Scalar::Int(32), number @ 0..) => number.fmt(out),
        Value::Int(Scalar::Uint(32), number) => write!(out, "{number}u"),
        Value::Int(scalar, number @ -0xffff..=0xffff) => write!(out, "{scalar}({number})"),
        Value::Int(scalar, number) => write!(out, "{scalar}({:#x}ull)", number as u64),
        Value::Float(scalar, number) => write!(out, "{scalar}({number:?})"),
        _ => Err(fmt::Error),
    }
}

impl Display for Expr {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let Expr { ty, op, args } = self;
        let (all, rest) = (Commas(args), Commas(args.get(1..).unwrap_or_default()));
        match op {
            Op::Literal(value) => write_literal(out, value),
            Op::Variable(name) => name.fmt(out),
            Op::Index => write!(out, "{}[{rest}]", args[0]),
            Op::Accessor(name) if *name == SUBSCRIPT => write!(out, "{}[{rest}]", args[0]),
            Op::Field(name, _) | Op::Accessor(name) => write!(out, "{}.{name}", args[0]),
            Op::Swizzle(picks) => {
                write!(out, "{}.", args[0])?;
                picks.iter().try_for_each(|&pick| out.write_str(&"xyzw"[pick..=pick]))
            }
            Op::MatrixSwizzle(picks) => {
                write!(out, "{}.", args[0])?;
                picks.iter().try_for_each(|[row, column]| write!(out, "_m{row}{column}"))
            }
            Op::Construct | Op::New => write!(out, "{ty}({all})"),
            Op::Implicit => all.fmt(out),
            Op::List => write!(out, "{{ {all} }}"),
            Op::Prefix(operator) => write!(out, "({operator}{all})"),
            Op::Infix(operator) => write!(out, "({} {operator} {rest})", args[0]),
            Op::Conditional => write!(out, "({} ? {} : {})", args[0], args[1], args[2]),
            Op::Assign(operator) => write!(out, "({} {operator}= {rest})", args[0]),
            Op::Step { operator, is_prefix: true } => write!(out, "({operator}{operator}{all})"),
            Op::Step { operator, is_prefix: false } => write!(out, "{all}{operator}{operator}"),
            Op::Call(name, None) => write!(out, "{name}({all})"),
            Op::Call(name, Some(argument)) => write!(out, "{name}<{argument}>({all})"),
            Op::Method { name, .. } => write!(out, "{}.{name}({rest})", args[0]),
            Op::Static(owner, name) => write!(out, "{owner}.{name}({all})"),
            Op::Is(tested) => write!(out, "({all} is {tested})"),
            Op::Try => write!(out, "(try {all})"),
            Op::Lambda(function) => write_lambda(out, function, args.len()),
            Op::Apply => write!(out, "{}({rest})", args[0]),
            Op::Expand => write!(out, "expand {rest}"),
            Op::Each => write!(out, "(each {all})"),
            Op::Count => out.write_str("countof(T)"),
            Op::Tuple => write!(out, "makeTuple({all})"),
            Op::Builtin(name) => write!(out, "{name}({all})"),
            Op::BitCast => write!(out, "bit_cast<{ty}>({all})"),
            Op::Wave(name) => write!(out, "Wave{name}({all})"),
            Op::Atomic(name) => write!(out, "Interlocked{name}({all})"),
            Op::Barrier => out.write_str("GroupMemoryBarrierWithGroupSync()"),
            Op::Load(buffer, declared) => write!(out, "{buffer}.Load<{declared}>({all})"),
            Op::Store(buffer, declared) => write!(out, "{buffer}.Store<{declared}>({all})"),
        }
    }
}
