//! What a bare name means in a body: a local first, and then whatever the scopes around it offer.

use super::BodyChecker;
use super::expr::Term;
use crate::check::items::builtin_types::Former;
use crate::check::items::index::Site;
use crate::check::items::lookup::{Found, FoundList, SCOPE_STEP};
use crate::check::{Checker, foreign};
use crate::model::tree::{Expr, ExprKind};
use crate::model::{DeclId, DeclRef, Kind, Ty, TyKind, scalar_names};
use crate::source::{Diagnostic, Span, closest};
use crate::syntax::{ast, library};

impl<'a> BodyChecker<'_, 'a> {
    pub fn name_term(&mut self, name: &'a str, span: Span) -> Term<'a> {
        self.find_name(name, span).unwrap_or_else(|| {
            self.report_unknown(name, span);
            Term::error(span)
        })
    }

    pub fn find_name(&mut self, name: &'a str, span: Span) -> Option<Term<'a>> {
        if let Some(term) = self.local_term(name, span) {
            return Some(term);
        }
        let is_users = self.user_names.contains(name);
        if !is_users && let Some(term) = self.builtin_term(name, span) {
            return Some(term);
        }
        let after_using = self.names.last_using.map(|number| Site::After(self.here.scope, number));
        if let Some(kept) = self.kept_overloads(|| after_using, name) {
            return Some(self.functions_term(kept, None, ast::Name { text: name, span }));
        }
        let (mut found, mut receiver) = (self.found_by_local_usings(name), None);
        let (mut next, mut distance, mut nearest_type) = (Some(self.here.scope), SCOPE_STEP, true);
        // The innermost scope that has the name; from there outwards, every search for it is the same.
        let mut first_home = None;
        while let Some(scope) = next.filter(|_| found.iter().all(|found| self.decls[found.decl].kind.is_callable())) {
            let decl = self.decls[scope];
            let is_named =
                |param: &&Ty| matches!(self.types[**param], TyKind::Param(id, _) if self.decls[id].name == name);
            if let Some(&param) = decl.own_params().iter().find(is_named).filter(|_| found.is_empty()) {
                return Some(self.param_term(param, span));
            }
            if found.is_empty() {
                if let Some(kept) = self.kept_overloads(|| self.scope_site(scope), name) {
                    let receiver = if decl.kind.is_type_body() && nearest_type { self.this_expr(span) } else { None };
                    return Some(self.functions_term(kept, receiver, ast::Name { text: name, span }));
                }
                first_home = Some(scope);
            }
            let mut more = self.found_in(scope, name);
            next = decl.parent;
            // In `Light Light;` the first word means the type, so a field is left out while its own header is read.
            more.retain(|more| more.decl != self.here.scope || self.decls[more.decl].kind != Kind::Field);
            if decl.kind.is_type_body() && std::mem::take(&mut nearest_type) && !more.is_empty() {
                receiver = self.this_expr(span);
            }
            let only_overloads = !found.is_empty();
            let is_wanted = |more: &&Found| !only_overloads || self.decls[more.decl].kind.is_callable();
            for more in more.iter().filter(is_wanted) {
                found.push(Found { distance: more.distance + distance, ..*more });
            }
            distance += SCOPE_STEP;
        }
        if found.is_empty() {
            return self.builtin_term(name, span).or_else(|| self.part_of_this(name, span));
        }
        let term = self.found_term(&found, receiver, ast::Name { text: name, span });
        if let Term::Functions(overloads) = term {
            let site = |checker: &Checker| match first_home {
                Some(scope) => checker.scope_site(scope),
                None => after_using.filter(|_| receiver.is_none()),
            };
            self.keep_overloads(site, name, overloads.found);
        }
        Some(term)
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
        if found.iter().any(|found| self.syntax.damage.breaks(self.decls[found.decl].span)) {
            return Term::error(name.span);
        }
        let mut accessible = FoundList::from_slice(found);
        accessible.retain(|found| self.is_accessible(found.decl));
        let rank = |found: &&Found| (found.distance, self.decls[found.decl].is_library());
        let Some(&nearest) = accessible.iter().min_by_key(rank) else {
            self.report_inaccessible(found[0].decl, name.span);
            return Term::error(name.span);
        };
        if self.decls[nearest.decl].kind.is_callable() {
            accessible.retain(|found| self.decls[found.decl].kind.is_callable());
            return self.functions_term(self.alloc_slice(&accessible), receiver, name);
        }
        let chosen = self.linked(nearest.decl);
        for rival in accessible.iter().filter(|rival| rival.distance == nearest.distance) {
            if self.decls[chosen].ast.is_undefined_struct() && !self.decls[rival.decl].ast.is_undefined_struct() {
                return self.decl_term(DeclRef { decl: rival.decl, args: rival.outer }, receiver, name.span);
            }
            let (mine, theirs) = (self.decls[chosen], self.decls[rival.decl]);
            // Two of one name in one place are reported where they are declared.
            let same_place = mine.module == theirs.module
                && mine.parent.map(|p| self.decls[p].table) == theirs.parent.map(|p| self.decls[p].table);
            if self.linked(rival.decl) != chosen && !same_place && !self.is_requirement(chosen) && !theirs.is_library()
            {
                let error = Diagnostic::error(name.span, format!("`{}` is ambiguous here", name.text));
                self.report(error.with_label(mine.span, "it may be this").with_label(theirs.span, "or this"));
                return Term::error(name.span);
            }
        }
        self.decl_term(DeclRef { decl: chosen, args: nearest.outer }, receiver, name.span)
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
