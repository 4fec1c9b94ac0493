//! The overloads of the call that the cursor is in, and which argument it is at.

use std::ops::Range;
use std::path::Path;

use super::Workspace;
use super::analysis::Analysis;
use super::describe::with_parameters;
use crate::check::Term;
use crate::check::trace::Trace;
use crate::model::{DeclRef, Kind as DeclKind, Ty, TyKind};
use crate::source::Span;
use crate::syntax::scan::{Class, Kind, Lexeme, Lexer};

pub struct Signature {
    pub label: String,
    /// Each as a part of the label.
    pub parameters: Vec<Range<usize>>,
    pub comment: String,
}

pub struct Signatures {
    pub all: Vec<Signature>,
    /// The one that fits best.
    pub active: usize,
    pub argument: usize,
}

/// A `(` that is still open at the cursor.
struct OpenCall<'t> {
    callee: Option<Lexeme<'t>>,
    commas: Vec<usize>,
}

impl Workspace {
    pub fn signatures(&mut self, path: &Path, offset: usize) -> Option<Signatures> {
        self.analyze_at(path, offset, |analysis| {
            let calls = open_calls(analysis.text(), offset);
            let trace = analysis.trace(calls.first()?.callee.map_or(offset, |callee| callee.offset)..offset);
            calls.iter().rev().find_map(|call| analysis.signatures(&trace, call))
        })
    }
}

/// The innermost comes last.
fn open_calls(text: &str, cursor: usize) -> Vec<OpenCall<'_>> {
    let before = Vec::from_iter(Lexer::new(text).take_while(|lexeme| lexeme.offset < cursor));
    let mut open = Vec::<OpenCall>::new();
    for (index, lexeme) in before.iter().enumerate() {
        match lexeme.kind {
            Kind::LParen => open.push(OpenCall { callee: callee(&before[..index]), commas: Vec::new() }),
            Kind::LBracket | Kind::LBrace => open.push(OpenCall { callee: None, commas: Vec::new() }),
            Kind::RParen | Kind::RBracket | Kind::RBrace => _ = open.pop(),
            Kind::Comma => open.last_mut().into_iter().for_each(|call| call.commas.push(lexeme.offset)),
            Kind::Semicolon => open.clear(),
            _ => {}
        }
    }
    open.retain(|call| call.callee.is_some());
    open
}

/// The name before a `(`, and before any generic arguments.
fn callee<'t>(before: &[Lexeme<'t>]) -> Option<Lexeme<'t>> {
    let mut depth = 0;
    let is_outside = |lexeme: &&Lexeme| {
        depth += i32::from(matches!(lexeme.kind, Kind::Greater | Kind::HalfShift));
        let was_outside = depth == 0 || matches!(lexeme.kind, Kind::Semicolon | Kind::LBrace | Kind::LParen);
        depth -= i32::from(lexeme.kind == Kind::Less);
        was_outside
    };
    before.iter().rev().find(is_outside).copied().filter(|name| Class::NAME.has(name.kind))
}

impl<'a> Analysis<'_, 'a> {
    fn signatures(&mut self, trace: &Trace<'a>, open: &OpenCall) -> Option<Signatures> {
        let callee = open.callee?;
        let span = self.span(callee.range());
        let call = trace.calls.iter().rfind(|call| call.name.span == span && call.name.text == callee.text);
        // A comma may also part generic arguments.
        let arguments = Vec::from_iter(call.iter().flat_map(|call| call.args).filter_map(|arg| self.range(arg.span)));
        let argument = open.commas.iter().filter(|comma| !arguments.iter().any(|arg| arg.contains(comma))).count();
        let mention = trace.mentions.iter().rfind(|it| it.name.span == span && it.name.text == callee.text);
        let (functions, mut all) = match mention.map(|mention| mention.term) {
            Some(Term::Functions(overloads)) => {
                (overloads.found.iter().map(|it| DeclRef { decl: it.decl, args: it.outer }).collect(), Vec::new())
            }
            Some(Term::Type(ty)) => self.ways_to_make(ty, span),
            Some(Term::Generic(generic)) if self.decls[generic.decl].kind == DeclKind::Struct => {
                let ty = self.own_type(generic.decl);
                self.ways_to_make(ty, span)
            }
            _ => (Vec::new(), vec![self.macro_signature(callee.text)?]),
        };
        let chosen = call.and_then(|call| call.chosen);
        let mut active = None;
        for function in functions {
            active = chosen.filter(|chosen| chosen.decl == function.decl).map(|_| all.len()).or(active);
            let (label, parameters) = self.header(function);
            all.push(Signature { label, parameters, comment: self.comment(function.decl) });
        }
        let is_long_enough = |&index: &usize| all[index].parameters.len() > argument;
        let active = active.filter(is_long_enough).or((0..all.len()).find(is_long_enough)).unwrap_or(0);
        (!all.is_empty()).then_some(Signatures { all, active, argument })
    }

    /// A type's constructors, and the one that takes its fields or components if it declares none.
    fn ways_to_make(&mut self, ty: Ty, span: Span) -> (Vec<DeclRef<'a>>, Vec<Signature>) {
        let found = self.seeing_all(|checker| checker.constructors(ty, span)).found;
        let constructors = found.iter().map(|found| DeclRef { decl: found.decl, args: found.outer }).collect();
        let has_its_own = self.declares_constructor(ty);
        let parts: Vec<(Ty, &str)> = match self.types[ty] {
            TyKind::Vector(element, count) => {
                let count = self.types.as_int(count).unwrap_or(4) as usize;
                ["x", "y", "z", "w"].into_iter().take(count).map(|name| (element, name)).collect()
            }
            TyKind::Named(named) if self.decls[named.decl].kind == DeclKind::Struct && !has_its_own => {
                let fields =
                    self.fields(named.decl).members.iter().map(|member| DeclRef { decl: member.decl, ..named });
                fields.map(|field| (self.type_of_ref(field), self.decls[field.decl].name)).collect()
            }
            _ => return (constructors, Vec::new()),
        };
        let parts = parts.into_iter().map(|(ty, name)| format!("{} {name}", self.show(ty)));
        let (label, parameters) = with_parameters(self.show(ty), parts);
        (constructors, vec![Signature { label, parameters, comment: String::new() }])
    }

    fn macro_signature(&mut self, name: &str) -> Option<Signature> {
        let found = self.macros().into_iter().rfind(|found| found.define.name.text == name)?;
        let (list, _) = found.define.text[name.len()..].strip_prefix('(')?.split_once(')')?;
        let params = list.split(',').map(str::trim).filter(|param| !param.is_empty()).map(String::from);
        let (label, parameters) = with_parameters(name.into(), params);
        Some(Signature { label, parameters, comment: self.comment_around(found.span) })
    }
}
