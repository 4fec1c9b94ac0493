//! The names in a file, what each means, and where that is declared.

use std::ops::Range;

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::analysis::Analysis;
use crate::check::Term;
use crate::check::trace::{Call, LocalName, Mention, Referent, Trace};
use crate::model::{DeclId, DeclRef, Kind};
use crate::source::{FileId, Span};
use crate::syntax::ast::Name;
use crate::syntax::scan::{self, Class, Define, Lexer};

#[derive(Clone, Copy)]
pub enum Meaning<'a> {
    Decl(DeclRef<'a>),
    Local(LocalName<'a>),
    /// A swizzle, or a type such as `float3`, which nothing declares.
    Intrinsic(Term<'a>),
    Macro(Macro<'a>),
}

#[derive(Clone, Copy)]
pub struct Macro<'a> {
    pub span: Span,
    pub define: Define<'a>,
}

#[derive(Clone, Copy)]
pub struct Occurrence<'a> {
    /// With the span where it is spelled, which may be in a macro of another file.
    pub name: Name<'a>,
    pub meaning: Meaning<'a>,
    pub is_declaration: bool,
}

impl<'a> From<Referent<'a>> for Meaning<'a> {
    fn from(referent: Referent<'a>) -> Self {
        match referent {
            Referent::Decl(declared) => Meaning::Decl(declared),
            Referent::Local(local) => Meaning::Local(local),
        }
    }
}

/// Tells apart the names of one macro's expansion, which all have one span.
fn identity(name: Name) -> (Span, usize) {
    (name.span, name.text.as_ptr().addr())
}

impl<'a> Analysis<'_, 'a> {
    /// The name that touches `offset`.
    pub fn occurrence_at(&mut self, offset: usize) -> Option<Occurrence<'a>> {
        let (trace, at) = (self.trace(offset..offset), self.span(offset..offset).start);
        let touches = |found: &Occurrence| (found.name.span.start..=found.name.span.end).contains(&at);
        let ordinary = self.ordinary_occurrences(&trace).into_iter().rfind(touches);
        ordinary.or_else(|| self.macro_occurrences(&[]).into_iter().rfind(touches))
    }

    /// Sorted by place. One in a macro's body comes once for each use of the macro.
    pub fn occurrences(&mut self, trace: &Trace<'a>) -> Vec<Occurrence<'a>> {
        let mut all = self.ordinary_occurrences(trace);
        all.extend(self.macro_occurrences(&all));
        all.sort_by_key(|found| found.name.span.start);
        all
    }

    fn ordinary_occurrences(&mut self, trace: &Trace<'a>) -> Vec<Occurrence<'a>> {
        let calls = FxHashMap::from_iter(trace.calls.iter().map(|call| (identity(call.name), call)));
        let mut named = Vec::new();
        for mention in &trace.mentions {
            let meaning = self.meaning(mention, calls.get(&identity(mention.name)).copied());
            named.extend(meaning.map(|meaning| (mention.name, meaning, false)));
        }
        for (id, decl) in self.decls.iter().filter(|(_, decl)| self.range(decl.span).is_some()) {
            if !matches!(decl.kind, Kind::Directive | Kind::Extension | Kind::Accessor) {
                named.push((Name { text: decl.name, span: decl.span }, Meaning::Decl(self.own_ref(id)), true));
            }
            // No body binds the parameters of a prototype.
            let signature = self.known.signatures.get(&id).copied().flatten().filter(|_| !self.has_body(id));
            for param in signature.map_or(&[][..], |signature| signature.params) {
                let (name, ty) = (param.ast.name, param.ty);
                let local = LocalName { name, ty, is_alias: false, is_mutable: true, value: None, function: id };
                named.push((name, Meaning::Local(local), true));
            }
        }
        named.extend(trace.locals.iter().map(|&local| (local.name, Meaning::Local(local), true)));
        named.retain(|(name, ..)| self.range(name.span).is_some());
        let spelled = named.into_iter().filter_map(|(name, meaning, is_declaration)| {
            let span = self.spelling(name).filter(|&span| !self.syntax.is_library(span))?;
            Some(Occurrence { name: Name { span, ..name }, meaning, is_declaration })
        });
        let mut all = Vec::from_iter(spelled);
        // In `f<T : I>` the name that declares `T` is also the subject of its constraint.
        let declaring = all.iter().filter(|found| found.is_declaration).map(|found| found.name.span);
        let declaring = FxHashSet::from_iter(declaring);
        all.retain(|found| found.is_declaration || !declaring.contains(&found.name.span));
        all
    }

    fn meaning(&self, mention: &Mention<'a>, call: Option<&Call<'a>>) -> Option<Meaning<'a>> {
        if let Some(referent) = mention.referent {
            return Some(referent.into());
        }
        let Term::Functions(overloads) = mention.term else {
            return (!mention.term.is_error()).then_some(Meaning::Intrinsic(mention.term));
        };
        let is_offered = |chosen: &DeclRef| overloads.found.iter().any(|found| found.decl == chosen.decl);
        let nearest = || {
            let count = call.map_or(0, |call| call.args.len());
            let found =
                overloads.found.iter().min_by_key(|it| self.decls[it.decl].ast.params().len().abs_diff(count))?;
            Some(DeclRef { decl: found.decl, args: found.outer })
        };
        call.and_then(|call| call.chosen).filter(is_offered).or_else(nearest).map(Meaning::Decl)
    }

    /// Every word that is the name of a macro and has no other meaning, in directives and skipped branches too.
    fn macro_occurrences(&mut self, ordinary: &[Occurrence<'a>]) -> Vec<Occurrence<'a>> {
        let macros = self.macros();
        let taken = FxHashSet::from_iter(ordinary.iter().map(|found| found.name.span));
        let definitions = FxHashMap::from_iter(macros.iter().map(|found| (found.span, *found)));
        let latest = FxHashMap::from_iter(macros.iter().map(|found| (found.define.name.text, *found)));
        let words = Lexer::new(self.text()).filter(|lexeme| Class::WORD.has(lexeme.kind));
        let occurrence = |word: scan::Lexeme<'a>| {
            let (latest, span) = (latest.get(word.text)?, self.span(word.range()));
            let (name, own) = (Name { text: word.text, span }, definitions.get(&span));
            let meaning = Meaning::Macro(*own.unwrap_or(latest));
            (!taken.contains(&span)).then_some(Occurrence { name, meaning, is_declaration: own.is_some() })
        };
        words.filter_map(occurrence).collect()
    }

    /// Those of the settings, and of every file of the host's module and all that they include.
    pub fn macros(&mut self) -> Vec<Macro<'a>> {
        let host = self.host;
        let (mut files, mut macros) = (IndexSet::<FileId>::from([self.syntax.predefinitions(host), host]), Vec::new());
        let mut next = 0;
        while let Some(&file) = files.get_index(next) {
            let (found, start) =
                (scan::directives(self.syntax.sources.text(file)), self.syntax.sources.span(file).start);
            let span = |range: Range<usize>| Span { start: start + range.start as u32, end: start + range.end as u32 };
            macros.extend(found.defines.into_iter().map(|define| Macro { span: span(define.name.range()), define }));
            let includes =
                found.links.iter().filter(|link| matches!(link.kind, scan::Kind::Hash | scan::Kind::KwInclude));
            files.extend(includes.filter_map(|link| self.syntax.follow(file, link)));
            next += 1;
        }
        macros
    }

    /// Of several definitions of a macro, the one that was expanded here.
    pub fn as_expanded(&mut self, found: Occurrence<'a>) -> Meaning<'a> {
        let used = self.syntax.macro_behind(found.name.span).filter(|_| matches!(found.meaning, Meaning::Macro(_)));
        let expanded = used.and_then(|used| self.macros().into_iter().find(|known| known.span == used));
        expanded.map_or(found.meaning, Meaning::Macro)
    }

    pub fn declaration(&self, id: DeclId) -> Span {
        let decl = &self.decls[id];
        self.spelling(Name { text: decl.name, span: decl.span }).unwrap_or(decl.span)
    }

    /// Every place that declares the same thing: a function's prototypes, a namespace's blocks, a macro's definitions.
    pub fn declarations(&mut self, meaning: Meaning<'a>) -> Vec<Span> {
        let id = match meaning {
            Meaning::Decl(declared) => declared.decl,
            Meaning::Local(local) => return vec![self.spelling(local.name).unwrap_or(local.name.span)],
            Meaning::Macro(Macro { define, .. }) => {
                let namesakes = self.macros().into_iter().filter(|other| other.define.name.text == define.name.text);
                return namesakes.map(|other| other.span).collect();
            }
            Meaning::Intrinsic(_) => return Vec::new(),
        };
        let decl = self.decls[id];
        let all: Vec<DeclId> = match decl.kind {
            Kind::Function if !decl.is_library() => self.versions(id).to_vec(),
            Kind::Namespace if decl.table.is_some() => {
                self.decls.iter().filter(|(_, other)| other.table == decl.table).map(|(other, _)| other).collect()
            }
            _ => vec![id, self.linked(id)],
        };
        IndexSet::<Span>::from_iter(all.into_iter().map(|id| self.declaration(id))).into_iter().collect()
    }

    /// The interfaces that a type says it conforms to, or the requirements that a member meets.
    pub fn implemented(&mut self, id: DeclId) -> Vec<DeclId> {
        let decl = self.decls[id];
        let mut all = if decl.kind.is_type_body() { self.declared_interfaces(id) } else { Vec::new() };
        let this = self.owner(id).map(|owner| self.self_type(owner));
        for &interface in this.map_or(&[][..], |this| self.in_scope(id, |checker| checker.supertypes(this))) {
            let Some(named) = self.named_of_kind(interface, Kind::Interface) else { continue };
            let mut required = self.own_members(named.decl, decl.name);
            required.retain(|other| self.decls[*other].ast.params().len() <= decl.ast.params().len());
            let has_overloads = self.own_members(decl.parent.unwrap_or(id), decl.name).len() > 1 || required.len() > 1;
            if has_overloads && decl.kind.is_callable() {
                let args = self.alloc_slice(&[named.args, this.as_slice()].concat());
                required.retain(|&mut required| self.takes_the_same(DeclRef { decl: required, args }, id));
            }
            all.extend(required);
        }
        all.retain(|&other| other != id);
        all
    }

    /// Those that follow from the bases which a type or an extension itself names.
    fn declared_interfaces(&mut self, id: DeclId) -> Vec<DeclId> {
        let (this, bases, mut all) = (self.self_type(id), self.bases(id), Vec::new());
        self.in_scope(id, |checker| {
            for &base in bases {
                match checker.is_interface(base) {
                    true => checker.add_with_bases(base, this, &mut all),
                    false => all.extend(checker.supertypes(base)),
                }
            }
        });
        all.into_iter().filter_map(|ty| Some(self.named_of_kind(ty, Kind::Interface)?.decl)).collect()
    }

    fn takes_the_same(&mut self, requirement: DeclRef<'a>, member: DeclId) -> bool {
        let args = [requirement.args, self.decls[member].own_params()].concat();
        if !self.decls[requirement.decl].kind.is_callable() || args.len() != self.decls[requirement.decl].params.len() {
            return false;
        }
        let (required, given) = (self.signature(requirement.decl).params, self.signature(member).params);
        required.len() == given.len() && required.iter().zip(given).all(|(a, b)| self.substitute(a.ty, &args) == b.ty)
    }
}
