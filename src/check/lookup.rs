//! What a bare name means at the current place.

use smallvec::SmallVec;

use super::Checker;
use super::builtin_types::{Former, scalar_names};
use super::decls::{DeclId, Kind};
use super::expr::{Overloads, Term};
use super::tree::{Expr, ExprKind};
use super::types::{DeclRef, Ty, TyKind};
use crate::source::{Diagnostic, Span, closest};
use crate::syntax::ast::{self, DeclKind};
use crate::syntax::library;

/// A declaration that a name may mean.
#[derive(Clone, Copy, Debug)]
pub struct Found<'a> {
    pub decl: DeclId,
    /// Arguments for the generic parameters around it.
    pub outer: &'a [Ty],
    /// How far the search went; the nearer of two equally good overloads wins.
    pub distance: u32,
}

pub type FoundList<'a> = SmallVec<[Found<'a>; 4]>;

const SCOPE_STEP: u32 = 1 << 10;
const USING_DISTANCE: u32 = 1 << 9;

/// Names of Slang's library that belong to features which Argot lacks.
pub fn unsupported_feature(name: &str) -> Option<&'static str> {
    Some(match name {
        "DifferentialPair"
        | "diffPair"
        | "Differential"
        | "DifferentialPtrPair"
        | "updateDiff"
        | "updatePair"
        | "updatePrimal"
        | "dzero"
        | "dadd"
        | "dmul"
        | "DiffTensorView"
        | "fwd_diff"
        | "bwd_diff" => "automatic differentiation",
        "DescriptorHandle"
        | "Handle"
        | "ResourceDescriptorHeap"
        | "SamplerDescriptorHeap"
        | "getDescriptorFromHandle"
        | "defaultGetDescriptorFromHandle"
        | "IOpaqueDescriptor" => "DescriptorHandle",
        "__DynamicResource" | "__DynamicResourceKind" => "resources whose type is chosen where they are used",
        "CoopVec"
        | "CoopVecMatrixLayout"
        | "CoopVecComponentType"
        | "CoopMat"
        | "linalg"
        | "coopVecLoad"
        | "coopVecMatMul"
        | "coopVecMatMulAdd" => "cooperative types",
        "LayoutPtr" => "pointers with a layout of their own",
        "BFloat16" | "FloatE4M3" | "FloatE5M2" => "floating-point types other than `half`, `float` and `double`",
        "GLSLShaderStorageBuffer" => "GLSL buffer blocks",
        "TensorView" | "TorchTensor" => "PyTorch tensors",
        "IFunc" | "IMutatingFunc" | "IDifferentiableFunc" => "variadic generics",
        _ => return None,
    })
}

impl<'a> Checker<'a> {
    pub(super) fn name_term(&mut self, name: &'a str, span: Span) -> Term<'a> {
        self.find_name(name, span).unwrap_or_else(|| {
            self.report_unknown(name, span);
            Term::error(span)
        })
    }

    pub(super) fn find_name(&mut self, name: &'a str, span: Span) -> Option<Term<'a>> {
        if let Some(term) = self.local_term(name, span) {
            return Some(term);
        }
        let is_users = self.user_names.contains(name);
        if !is_users && let Some(term) = self.builtin_term(name, span) {
            return Some(term);
        }
        let (mut found, mut receiver) = (self.found_by_local_usings(name), None);
        let (mut next, mut distance, mut nearest_type) = (Some(self.cx.scope), SCOPE_STEP, true);
        while let Some(scope) = next.filter(|_| found.iter().all(|found| self.decls[found.decl].kind.is_callable())) {
            let decl = self.decls[scope];
            let is_named =
                |param: &&Ty| matches!(self.types[**param], TyKind::Param(id, _) if self.decls[id].name == name);
            if let Some(&param) = decl.own_params().iter().find(is_named).filter(|_| found.is_empty()) {
                return Some(self.param_term(param, span));
            }
            let mut more = self.found_in(scope, name);
            // In `Light Light;` the field is not yet there to hide its type.
            more.retain(|more| more.decl != self.cx.scope || self.decls[more.decl].kind != Kind::Field);
            if decl.kind.is_type_body() && std::mem::take(&mut nearest_type) && !more.is_empty() {
                receiver = self.this_expr(span);
            }
            let only_overloads = !found.is_empty();
            let is_wanted = |more: &Found| !only_overloads || self.decls[more.decl].kind.is_callable();
            found.extend(
                more.into_iter().filter(is_wanted).map(|more| Found { distance: more.distance + distance, ..more }),
            );
            (next, distance) = (decl.parent, distance + SCOPE_STEP);
        }
        if found.is_empty() {
            return self.builtin_term(name, span).or_else(|| self.part_of_this(name, span));
        }
        Some(self.found_term(&found, receiver, ast::Name { text: name, span }))
    }

    fn builtin_term(&mut self, name: &'a str, span: Span) -> Option<Term<'a>> {
        if let Some(ty) = self.builtin_type(name) {
            return Some(Term::Type(ty));
        }
        Some(match name {
            "this" => Term::Value(self.this_expr(span).unwrap_or_else(|| {
                self.error(span, "`this` exists only in methods that are not static");
                Expr::error(span)
            })),
            "This" => {
                let owner = self.enclosing(self.cx.scope).find(|&scope| self.decls[scope].kind.is_type_body())?;
                Term::Type(self.self_type(owner))
            }
            "none" => Term::Value(Expr { kind: ExprKind::Zero, ty: Ty::NONE, span }),
            "nullptr" => Term::Value(Expr { kind: ExprKind::Zero, ty: Ty::NULL, span }),
            _ => Term::Former(Former::from_name(name)?),
        })
    }

    /// `value` or `hasValue`, in an extension of `Optional`.
    fn part_of_this(&mut self, text: &'a str, span: Span) -> Option<Term<'a>> {
        let this = self.this_expr(span).filter(|this| matches!(self.types[this.ty], TyKind::Optional(_)))?;
        self.builtin_member(this, ast::Name { text, span }, span).map(Term::Value)
    }

    fn param_term(&mut self, param: Ty, span: Span) -> Term<'a> {
        match self.types[param] {
            TyKind::Param(decl, _) if self.is_value(param) => {
                Term::Value(Expr { kind: ExprKind::Dependent(param), ty: self.type_of(decl), span })
            }
            _ => Term::Type(param),
        }
    }

    /// What `scope` itself offers under `name`.
    fn found_in(&mut self, scope: DeclId, name: &'a str) -> FoundList<'a> {
        let decl = self.decls[scope];
        if decl.parent.is_none() {
            return self.found_at_top(scope, name);
        }
        if decl.kind == Kind::Namespace {
            return self.found_in_namespace(scope, name);
        }
        // The header of a type is read before its inherited members and extensions can be known.
        let is_in_header = scope == self.cx.scope && decl.kind != Kind::Struct
            || matches!(self.known.bases.get(&scope), Some(None))
            || decl.kind == Kind::Extension && matches!(self.known.types.get(&scope), Some(None));
        if decl.kind.is_type_body() && !is_in_header {
            let ty = self.self_type(scope);
            let found = self.find_members(ty, name);
            if !found.is_empty() {
                return found;
            }
        }
        let members = self.own_members(scope, name);
        members.into_iter().map(|member| Found { decl: member, outer: decl.member_params, distance: 0 }).collect()
    }

    pub(super) fn found_at_top(&mut self, root: DeclId, name: &'a str) -> FoundList<'a> {
        let key = (self.decls[root].module, name);
        if let Some(&known) = self.known.globals.get(&key).filter(|_| !self.cx.sees_all) {
            return known.into();
        }
        let mut found = if root == self.library_root { FoundList::new() } else { self.found_in_namespace(root, name) };
        if found.iter().all(|found| self.decls[found.decl].kind.is_callable()) {
            let only_overloads = !found.is_empty();
            let built_in = self.own_members(self.library_root, name).into_iter();
            let wanted = built_in.filter(|&decl| !only_overloads || self.decls[decl].kind.is_callable());
            found.extend(wanted.map(|decl| Found { decl, outer: &[], distance: SCOPE_STEP }));
        }
        if !self.cx.sees_all && !self.known.usings.values().any(Option::is_none) {
            self.known.globals.insert(key, self.alloc_slice(&found));
        }
        found
    }

    /// A namespace's members, and those that its `using` directives bring in.
    pub(super) fn found_in_namespace(&mut self, namespace: DeclId, name: &'a str) -> FoundList<'a> {
        let (mut found, mut reached) = (FoundList::new(), SmallVec::<[DeclId; 4]>::from_slice(&[namespace]));
        let mut next = 0;
        while let Some(&current) = reached.get(next) {
            found.extend(self.namespace_members(current, name, if next == 0 { 0 } else { USING_DISTANCE }));
            for using in self.decls[current].table.map_or(Vec::new(), |table| self.tables[table].usings.clone()) {
                let used = self.is_imported(using).then(|| self.used_namespace(using)).flatten();
                let is_new =
                    |used: &DeclId| reached.iter().all(|&known| self.decls[known].table != self.decls[*used].table);
                reached.extend(used.filter(is_new));
            }
            next += 1;
        }
        found
    }

    pub(super) fn namespace_members(&mut self, namespace: DeclId, name: &str, distance: u32) -> FoundList<'a> {
        let (mut members, here) = (self.own_members(namespace, name), self.current_module());
        members.retain(|&mut decl| self.decls[decl].kind == Kind::Namespace || self.is_imported(decl));
        let found =
            |decl: DeclId| Found { decl, outer: &[], distance: distance + u32::from(self.decls[decl].module != here) };
        members.into_iter().map(found).collect()
    }

    pub(super) fn used_namespace(&mut self, using: DeclId) -> Option<DeclId> {
        let DeclKind::Using(written) = self.decls[using].ast.kind else { return None };
        if let Some(None) = self.known.usings.get(&using) {
            return None;
        }
        self.remember(using, |known| &mut known.usings, None, |checker| checker.namespace_expr(written))
    }

    pub(super) fn namespace_expr(&mut self, written: &'a ast::Expr<'a>) -> Option<DeclId> {
        match self.term(written) {
            Term::Namespace(namespace) => return Some(namespace),
            term if term.is_error() => {}
            _ => self.error(written.span, "`using` takes a namespace"),
        }
        None
    }

    /// The meaning of a name, given all that it may mean.
    pub(super) fn found_term(
        &mut self,
        found: &[Found<'a>],
        receiver: Option<Expr<'a>>,
        name: ast::Name<'a>,
    ) -> Term<'a> {
        let accessible: FoundList = found.iter().copied().filter(|found| self.is_accessible(found.decl)).collect();
        let Some(&nearest) = accessible.iter().min_by_key(|found| found.distance) else {
            self.report_inaccessible(found[0].decl, name.span);
            return Term::error(name.span);
        };
        if self.decls[nearest.decl].kind.is_callable() {
            let callable: FoundList =
                accessible.into_iter().filter(|found| self.decls[found.decl].kind.is_callable()).collect();
            let receiver = receiver.map(|receiver| self.alloc(receiver));
            return Term::Functions(self.alloc(Overloads {
                name,
                found: self.alloc_slice(&callable),
                receiver,
                explicit: None,
            }));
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

    /// `found` has only the arguments of the generics around it.
    pub(super) fn decl_term(&mut self, found: DeclRef<'a>, receiver: Option<Expr<'a>>, span: Span) -> Term<'a> {
        let decl = self.decls[found.decl];
        match decl.kind {
            Kind::Namespace => Term::Namespace(found.decl),
            Kind::Variable => Term::Value(self.variable_expr(found, receiver, span)),
            Kind::EnumCase => Term::Value(self.enum_case_expr(found, span)),
            Kind::Field | Kind::Property => Term::Value(self.stored_member(found, receiver, span)),
            _ if !decl.own_params().is_empty() => Term::Generic(found),
            _ => Term::Type(self.declared_type(found)),
        }
    }

    fn variable_expr(&mut self, variable: DeclRef<'a>, receiver: Option<Expr<'a>>, span: Span) -> Expr<'a> {
        let ty = self.type_of_ref(variable);
        let kind = match receiver {
            Some(receiver) if matches!(receiver.kind, ExprKind::Open(_)) => {
                ExprKind::Call(variable, self.alloc_slice(&[receiver]))
            }
            _ if self.is_requirement(variable.decl) => ExprKind::Call(variable, &[]),
            _ => ExprKind::Global(variable),
        };
        Expr { kind, ty, span }
    }

    fn report_unknown(&mut self, name: &'a str, span: Span) {
        if let Some(feature) = unsupported_feature(name) {
            return self.unsupported(span, feature);
        }
        let hidden = self.tables[self.global_table].by_name.get(name).map(|decls| self.decls[decls[0]].span);
        let mut error = Diagnostic::error(span, format!("unknown name `{name}`"));
        if let Some(hidden) = hidden {
            error = error.with_label(hidden, "declared here, in a module that this one does not import");
        } else if self.cx.diagnostics.len() + self.diagnostics.len() < 50 {
            let nearby = self.cx.names.all().chain(self.user_names.iter().copied());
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
