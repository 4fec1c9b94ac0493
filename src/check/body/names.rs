//! What a bare name means in a body: a local first, and then whatever the scopes around it offer.

use super::BodyChecker;
use super::expr::{Overloads, Term};
use crate::check::items::builtin_types::Former;
use crate::check::items::index::Site;
use crate::check::items::lookup::{Bare, Choice, Found, SCOPE_STEP};
use crate::check::{Checker, foreign};
use crate::model::tree::{Expr, ExprKind};
use crate::model::{Decl, DeclId, DeclRef, Kind, Ty, TyKind, scalar_names};
use crate::source::{Diagnostic, Span, closest};
use crate::syntax::{ast, library};

impl<'a> BodyChecker<'_, 'a> {
    pub fn name_term(&mut self, name: &'a str, span: Span) -> Term<'a> {
        self.find_name(name, span).unwrap_or_else(|| {
            self.report_unknown(name, span);
            Term::error(span)
        })
    }

    pub fn find_name(&mut self, text: &'a str, span: Span) -> Option<Term<'a>> {
        if let Some(term) = self.local_term(text, span) {
            return Some(term);
        }
        if !self.user_names.contains(text)
            && let Some(term) = self.builtin_term(text, span)
        {
            return Some(term);
        }
        let name = ast::Name { text, span };
        let Some(Bare { choice, is_member }) = self.bare_name(name) else {
            return self.builtin_term(text, span).or_else(|| self.part_of_this(text, span));
        };
        let receiver = if is_member { self.this_expr(span) } else { None };
        Some(self.chosen_term(choice, receiver, name))
    }

    /// The functions that `callee` is known to mean. This way most calls leave only themselves in the arena.
    pub fn known_functions(&mut self, callee: &ast::Expr<'a>) -> Option<Overloads<'a>> {
        let (ast::ExprKind::Name(text), span, None) = (callee.kind, callee.span, &self.trace) else { return None };
        let &Bare { choice, is_member } = self.caches.bare_names.get(&(self.shared_scope(text)?, text))?;
        let (Choice::Functions(found), None) = (choice, self.names.find(text)) else { return None };
        let receiver = is_member.then(|| self.this_expr(span)).flatten().map(|this| self.alloc(this));
        Some(Overloads { name: ast::Name { text, span }, found, receiver, explicit: None })
    }

    /// Neighbours use the same names, so the answer is kept for the type or the file that they share.
    fn bare_name(&mut self, name: ast::Name<'a>) -> Option<Bare<'a>> {
        let Some(home) = self.shared_scope(name.text) else { return self.search_scopes(name) };
        if let Some(&known) = self.caches.bare_names.get(&(home, name.text)) {
            return Some(known);
        }
        let bare = self.search_scopes(name)?;
        // While a header is being read, the members that a type inherits may not be known yet. A function's own
        // table grows as its body is checked.
        let is_settled = |scope: DeclId| match self.decls[scope].kind {
            Kind::Namespace => true,
            kind => self.query_depth == 0 && (kind.is_type_body() || kind == Kind::Property),
        };
        if !matches!(bare.choice, Choice::Faulty) && self.enclosing(home).all(is_settled) {
            self.caches.bare_names.insert((home, name.text), bare);
        }
        Some(bare)
    }

    /// The scope around the current declaration, unless something may make `name` mean more here than it does there.
    fn shared_scope(&self, name: &str) -> Option<DeclId> {
        let here = &self.decls[self.here.scope];
        let is_plain = match here.kind {
            Kind::Function | Kind::Constructor | Kind::Accessor | Kind::Variable => here.table.is_none(),
            kind => kind == Kind::Field && here.name != name,
        };
        let is_usual = !self.here.sees_all && !self.usings.is_resolving && self.names.last_using.is_none();
        // What a generic type offers depends on the constraints in force.
        here.parent.filter(|_| is_plain && is_usual && here.outer == 0 && self.own_param(here, name).is_none())
    }

    fn own_param(&self, decl: &Decl, name: &str) -> Option<Ty> {
        let is_named = |param: &Ty| matches!(self.types[*param], TyKind::Param(id, _) if self.decls[id].name == name);
        decl.own_params().iter().copied().find(is_named)
    }

    #[inline(never)]
    fn search_scopes(&mut self, written: ast::Name<'a>) -> Option<Bare<'a>> {
        let name = written.text;
        let after_using = self.names.last_using.map(|number| Site::After(self.here.scope, number));
        if let Some(kept) = self.kept_overloads(|| after_using, name) {
            return Some(Bare { choice: Choice::Functions(kept), is_member: false });
        }
        let (mut found, mut is_member) = (self.found_by_local_usings(name), false);
        let (mut next, mut distance, mut nearest_type) = (Some(self.here.scope), SCOPE_STEP, true);
        // The innermost scope that has the name; from there outwards, every search for it is the same.
        let mut first_home = None;
        while let Some(scope) = next.filter(|_| found.iter().all(|found| self.decls[found.decl].kind.is_callable())) {
            let decl = self.decls[scope];
            let is_own_type = decl.kind.is_type_body() && std::mem::take(&mut nearest_type);
            if found.is_empty() {
                if let Some(param) = self.own_param(&decl, name) {
                    return Some(Bare { choice: Choice::Param(param), is_member: false });
                }
                if let Some(kept) = self.kept_overloads(|| self.scope_site(scope), name) {
                    return Some(Bare { choice: Choice::Functions(kept), is_member: is_own_type });
                }
                first_home = Some(scope);
            }
            let mut more = self.found_in(scope, name);
            next = decl.parent;
            // In `Light Light;` the first word means the type, so a field is left out while its own header is read.
            more.retain(|more| more.decl != self.here.scope || self.decls[more.decl].kind != Kind::Field);
            is_member |= is_own_type && !more.is_empty();
            let only_overloads = !found.is_empty();
            let is_wanted = |more: &&Found| !only_overloads || self.decls[more.decl].kind.is_callable();
            for more in more.iter().filter(is_wanted) {
                found.push(Found { distance: more.distance + distance, ..*more });
            }
            distance += SCOPE_STEP;
        }
        let choice = (!found.is_empty()).then(|| self.choose(&found, written))?;
        if let Choice::Functions(overloads) = choice {
            let site = |checker: &Checker| match first_home {
                Some(scope) => checker.scope_site(scope),
                None => after_using.filter(|_| !is_member),
            };
            self.keep_overloads(site, name, overloads);
        }
        Some(Bare { choice, is_member })
    }

    pub fn builtin_term(&mut self, name: &'a str, span: Span) -> Option<Term<'a>> {
        if let Some(ty) = self.builtin_type(name).or_else(|| self.glsl_type(name)) {
            return Some(Term::Type(ty));
        }
        Some(match name {
            "this" => Term::Value(self.this_expr(span).unwrap_or_else(|| {
                self.error(span, "`this` exists only in methods that are not static");
                Expr::error(span)
            })),
            "This" => {
                let owner = self.enclosing(self.here.scope).find(|&scope| self.decls[scope].kind.is_type_body())?;
                Term::Type(self.self_type(owner))
            }
            "none" => Term::Value(Expr { kind: ExprKind::Zero, ty: Ty::NONE, span }),
            "nullptr" => Term::Value(Expr { kind: ExprKind::Zero, ty: Ty::NULL, span }),
            _ => Term::Former(Former::from_name(name)?),
        })
    }

    /// `value` or `hasValue`, in an extension of `Optional`.
    pub fn part_of_this(&mut self, text: &'a str, span: Span) -> Option<Term<'a>> {
        let this = self.this_expr(span).filter(|this| matches!(self.types[this.ty], TyKind::Optional(_)))?;
        self.builtin_member(this, ast::Name { text, span }, span).map(Term::Value)
    }

    pub fn param_term(&mut self, param: Ty, span: Span) -> Term<'a> {
        match self.types[param] {
            TyKind::Param(decl, _) if self.is_value(param) && !self.is_pack(param) => {
                Term::Value(Expr { kind: ExprKind::Dependent(param), ty: self.type_of(decl), span })
            }
            _ => Term::Type(param),
        }
    }

    pub fn namespace_expr(&mut self, written: &'a ast::Expr<'a>) -> Option<DeclId> {
        match self.term(written) {
            Term::Namespace(namespace) => return Some(namespace),
            term if term.is_error() => {}
            _ => self.error(written.span, "`using` takes a namespace"),
        }
        None
    }

    /// The meaning of a name, given all that it may mean.
    pub fn found_term(&mut self, found: &[Found<'a>], receiver: Option<Expr<'a>>, name: ast::Name<'a>) -> Term<'a> {
        let choice = self.choose(found, name);
        self.chosen_term(choice, receiver, name)
    }

    fn chosen_term(&mut self, choice: Choice<'a>, receiver: Option<Expr<'a>>, name: ast::Name<'a>) -> Term<'a> {
        match choice {
            Choice::Functions(found) => self.functions_term(found, receiver, name),
            Choice::Decl(decl) => self.decl_term(decl, receiver, name.span),
            Choice::Param(param) => self.param_term(param, name.span),
            Choice::Faulty => Term::error(name.span),
        }
    }

    /// What naming a declaration gives. `found` has arguments only for the generics around it, and not for its own.
    pub fn decl_term(&mut self, found: DeclRef<'a>, receiver: Option<Expr<'a>>, span: Span) -> Term<'a> {
        let decl = self.decls[found.decl];
        self.report_if_outdated(found.decl, span);
        self.trace_declaration(found, span);
        match decl.kind {
            Kind::Namespace => Term::Namespace(found.decl),
            Kind::Variable if let Some(member) = self.block_member(found.decl, span) => member,
            Kind::Variable => Term::Value(self.variable_expr(found, receiver, span)),
            Kind::EnumCase => Term::Value(self.enum_case_expr(found, span)),
            Kind::Field | Kind::Property => Term::Value(self.stored_member(found, receiver, span)),
            _ if !decl.own_params().is_empty() => Term::Generic(found),
            _ => Term::Type(self.declared_type(found)),
        }
    }

    pub fn variable_expr(&mut self, variable: DeclRef<'a>, receiver: Option<Expr<'a>>, span: Span) -> Expr<'a> {
        let ty = self.type_of_ref(variable);
        let kind = match receiver {
            Some(receiver) if matches!(receiver.kind, ExprKind::Open(..)) => {
                return Expr { kind: ExprKind::Call(self.alloc((variable, self.alloc_slice(&[receiver])))), ty, span };
            }
            _ if self.is_requirement(variable.decl) => ExprKind::Call(self.alloc((variable, &[]))),
            _ => ExprKind::Global(self.alloc(variable)),
        };
        self.after_unused(receiver, Expr { kind, ty, span })
    }

    pub fn report_unknown(&mut self, name: &'a str, span: Span) {
        if self.syntax.damage.may_hide(name) {
            return;
        }
        let hidden = self.tables[self.global_table].by_name.get(name).map(|decls| self.decls[decls[0]].span);
        let mut error = Diagnostic::error(span, format!("unknown name `{name}`"));
        if let Some(hidden) = hidden {
            error = error.with_label(hidden, "declared here, in a module that this one does not import");
        } else if let Some(feature) = self.unsupported_names.get(name) {
            error.message = format!("not supported: `{name}` is {feature}");
        } else if let Some(advice) = foreign::for_name(name) {
            error.message += &format!("; {advice}");
        } else if self.here.diagnostics.len() + self.diagnostics.len() < 50 {
            let nearby = self.names.all().chain(self.user_names.iter().copied());
            let built_in = library::names().filter(|name| !name.starts_with("__")).chain(scalar_names());
            let others = |candidate: &&str| *candidate != name;
            if let Some(meant) =
                closest(name, nearby.filter(others)).or_else(|| closest(name, built_in.map(|name| -> &str { name })))
            {
                error.message += &format!("; did you mean `{meant}`?");
            }
        }
        self.report(error);
    }
}
