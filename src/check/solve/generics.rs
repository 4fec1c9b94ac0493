//! Generic parameters: substitution, constraints, and applying arguments to a generic type.

use smallvec::SmallVec;

use super::numeric::Class;
use crate::check::Checker;
use crate::check::rules::Use;
use crate::model::tree::{Expr, ExprKind};
use crate::model::{Constraint, DeclId, DeclRef, Kind, Ty, TyKind};
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::{self, ConstraintKind};

/// How deep a type may nest. Without a limit, `struct S<T> { S<S<T>> next; }` would expand for ever.
pub const MAX_TYPE_DEPTH: u32 = 128;

impl<'a> Checker<'a> {
    /// Puts `args` in place of the generic parameters of the declaration that `ty` was written in.
    pub fn substitute(&mut self, ty: Ty, args: &[Ty]) -> Ty {
        if args.is_empty() || !self.types.is_dependent(ty) {
            return ty;
        }
        self.rewrite(ty, &|_, kind| {
            if let TyKind::Param(_, index) = *kind { args.get(index as usize).copied() } else { None }
        })
    }

    /// Replaces the dependent types that `replacement` picks, and works out whatever that makes known.
    pub fn rewrite(&mut self, ty: Ty, replacement: &dyn Fn(Ty, &TyKind) -> Option<Ty>) -> Ty {
        if !self.types.is_dependent(ty) {
            return ty;
        }
        let kind = self.types[ty];
        if let Some(replaced) = replacement(ty, &kind) {
            return replaced;
        }
        let mut parts = SmallVec::<[Ty; 8]>::new();
        kind.for_each_part(|part| parts.push(self.rewrite(part, replacement)));
        if let TyKind::Named(named) | TyKind::Associated(named) = kind {
            self.respell_packs(named.decl, &mut parts);
        }
        let rebuilt = match kind {
            TyKind::Vector(..) => TyKind::Vector(parts[0], parts[1]),
            TyKind::Matrix(..) => return self.types.matrix(parts[0], parts[1], parts[2], parts[3]),
            TyKind::Array(..) => TyKind::Array(parts[0], parts.get(1).copied()),
            TyKind::Pointer { .. } => {
                TyKind::Pointer { pointee: parts[0], access: parts[1], space: parts[2], layout: parts[3] }
            }
            TyKind::Optional(_) => TyKind::Optional(parts[0]),
            TyKind::Opened(_, opener) => TyKind::Opened(parts[0], opener),
            TyKind::Tuple(_) => {
                let elements = self.spread(&parts);
                TyKind::Tuple(self.alloc_slice(&elements))
            }
            TyKind::Expand(..) => return self.types.run(parts[0], parts[1]),
            TyKind::Each(_) => TyKind::Each(parts[0]),
            TyKind::Query(query, _) => return self.pack_query(query, &parts),
            TyKind::Conjunction(_) => TyKind::Conjunction(self.alloc_slice(&parts)),
            TyKind::Named(named) => TyKind::Named(DeclRef { args: self.alloc_slice(&parts), ..named }),
            TyKind::Associated(member) => return self.associated(DeclRef { args: self.alloc_slice(&parts), ..member }),
            TyKind::Like(..) => return self.like(parts[0], parts[1]),
            TyKind::ScalarOf(_) => return self.scalar_of(parts[0]),
            TyKind::Operation(op, scalar, _) => return self.int_operation(op, scalar, &parts),
            _ => return ty,
        };
        let rebuilt = self.types.intern(rebuilt);
        if self.types.depth(rebuilt) <= MAX_TYPE_DEPTH {
            return rebuilt;
        }
        self.report_deep_type(rebuilt);
        Ty::ERROR
    }

    /// Whether one copy of a generic function can serve every type that an interface value may hold, where `args` name
    /// such types. It cannot if it needs to know one while compiling: as a number, for a length, or for a `static`.
    pub fn can_stay_generic(&mut self, DeclRef { decl, args }: DeclRef<'a>) -> bool {
        let is_users_function = self.decls[decl].kind == Kind::Function && !self.decls[decl].is_library();
        let is_plain = is_users_function && !self.is_requirement(decl) && !self.may_have_custom(decl);
        let body = is_plain.then(|| self.body(decl)).flatten();
        if body.is_none_or(|body| body.locals.iter().any(|local| local.is_static)) {
            return false;
        }
        let opened: Vec<_> = args.iter().filter_map(|&arg| self.types.find_opened(arg)).collect();
        let interfaces: Vec<_> = opened.into_iter().flat_map(|opened| self.supertypes(opened)).collect();
        interfaces.into_iter().all(|&interface| {
            let members = self.types.as_named(interface).map_or(Vec::new(), |named| self.all_members(named.decl));
            self.head_name(interface).and_then(Class::of_interface).is_none()
                && members.iter().all(|&member| self.decls[member].kind != Kind::Variable)
        })
    }

    pub fn report_deep_type(&mut self, ty: Ty) {
        let decl = self.types.as_named(ty).map_or(self.here.scope, |named| named.decl);
        let message = format!("types nest more than {MAX_TYPE_DEPTH} deep; does this type contain itself?");
        self.diagnostics.push(Diagnostic::error(self.decls[decl].span, message));
    }

    /// The constraints written on `decl` itself. A later one may rely on an earlier, so each is known as it is read.
    pub fn constraints(&mut self, decl: DeclId) -> &'a [Constraint] {
        let Some(generics) = self.decls[decl].ast.generics.filter(|generics| !generics.constraints.is_empty()) else {
            return &[];
        };
        if let Some(known) = self.known.constraints.get(&decl) {
            return known;
        }
        self.known.constraints.insert(decl, &[]);
        self.in_scope(decl, |checker| {
            let mut all = Vec::new();
            for written in generics.constraints {
                all.extend(checker.constraint(written));
                checker.model.known.constraints.insert(decl, checker.model.alloc_slice(&all));
                checker.caches.supertypes.forget_scope(decl);
            }
        });
        self.known.constraints[&decl]
    }

    fn constraint(&mut self, written: &'a ast::Constraint<'a>) -> Option<Constraint> {
        let (subject, bound) = (self.constraint_side(written.subject), self.constraint_side(written.bound));
        let span = written.subject.span.to(written.bound.span);
        if self.types.has_error(subject) || self.types.has_error(bound) {
            return None;
        }
        if written.kind == ConstraintKind::NonEmpty {
            if !self.is_pack(subject) {
                self.error(span, format!("`nonempty` takes a pack, not `{}`", self.show(subject)));
            }
            return Some(Constraint { subject, kind: written.kind, bound, span });
        }
        let [subject, bound] = [subject, bound].map(|side| self.constrained_form(side));
        let conforms = matches!(written.kind, ConstraintKind::Conforms | ConstraintKind::MayConform);
        if conforms && !self.is_interface(bound) {
            let message = format!("`{}` is not an interface, so it cannot be a constraint", self.show(bound));
            self.error(written.bound.span, message);
            return None;
        }
        if written.kind == ConstraintKind::Equals && self.is_interface(bound) {
            self.error(written.bound.span, "a type cannot equal an interface; write `:` to require that it conforms");
        }
        Some(Constraint { subject, kind: written.kind, bound, span })
    }

    /// `expand each T.A : I` is about each element, as `T : I` is for a pack.
    fn constraint_side(&mut self, written: &'a ast::Expr<'a>) -> Ty {
        let side = self.blank_body().generic_argument(written);
        match (written.kind, self.types[side]) {
            (ast::ExprKind::Expand(_), TyKind::Tuple(&[run])) => run,
            _ => side,
        }
    }

    /// The innermost declaration around the current place that has constraints or a `This`.
    pub fn constrained_scope(&self) -> Option<DeclId> {
        self.enclosing(self.here.scope).find(|&scope| {
            let decl = &self.decls[scope];
            decl.kind == Kind::Interface || decl.ast.generics.is_some_and(|generics| !generics.constraints.is_empty())
        })
    }

    /// The constraints of one kind that the current place may rely on.
    pub fn constraints_in_force(&mut self, kind: ConstraintKind) -> SmallVec<[Constraint; 4]> {
        let (mut found, mut scope) = (SmallVec::new(), Some(self.here.scope));
        while let Some(decl) = scope {
            found.extend(self.constraints(decl).iter().copied().filter(|constraint| constraint.kind == kind));
            scope = self.decls[decl].parent;
        }
        found
    }

    /// `ty` with each subject of a `where A == B` in force replaced by what it equals.
    pub fn canonical(&mut self, ty: Ty) -> Ty {
        if self.types.is_dependent(ty) { self.with_equalities(ty) } else { ty }
    }

    #[inline(never)]
    fn with_equalities(&mut self, mut ty: Ty) -> Ty {
        for equality in self.constraints_in_force(ConstraintKind::Equals) {
            ty = self.rewrite(ty, &|part, _| (part == equality.subject).then_some(equality.bound));
        }
        ty
    }

    pub fn meets_constraints(&mut self, decl: DeclId, args: &[Ty]) -> bool {
        self.first_broken(decl, args).is_none()
    }

    /// The first constraint of `decl` that `args` break, as a sentence.
    pub fn broken_constraint(&mut self, decl: DeclId, args: &[Ty]) -> Option<String> {
        let Constraint { subject, kind, bound, .. } = self.first_broken(decl, args)?;
        let class = self.head_name(bound).and_then(Class::of_interface);
        let wanted = match (kind, class) {
            (ConstraintKind::Equals, _) => format!("is not the same as `{}`", self.show(bound)),
            (ConstraintKind::NonEmpty, _) => return Some("it needs a pack with at least one element".into()),
            (ConstraintKind::Converts, _) => format!("cannot be converted to `{}`", self.show(bound)),
            (ConstraintKind::ConvertsImplicitly, _) => format!("becomes `{}` only by a cast", self.show(bound)),
            (_, Some((class, true))) => format!("is not {} scalar", class.describe()),
            (_, Some((class, false))) => format!("is not {} scalar, vector or matrix", class.describe()),
            (_, None) => format!("does not conform to `{}`", self.show(bound)),
        };
        Some(format!("`{}` {wanted}", self.show(subject)))
    }

    fn first_broken(&mut self, decl: DeclId, args: &[Ty]) -> Option<Constraint> {
        self.constraints(decl).iter().find_map(|&constraint| {
            let Constraint { subject, bound, .. } = constraint;
            let pairs = self.decls[decl].is_variadic.then(|| self.constrained_pairs(subject, bound, args)).flatten();
            let whole = pairs.is_none().then(|| (self.substitute(subject, args), self.substitute(bound, args)));
            let mut all = whole.into_iter().chain(pairs.unwrap_or_default());
            let (subject, bound) = all.find(|&(subject, bound)| !self.holds(subject, constraint.kind, bound))?;
            Some(Constraint { subject, bound, ..constraint })
        })
    }

    fn holds(&mut self, subject: Ty, kind: ConstraintKind, bound: Ty) -> bool {
        match kind {
            _ if self.types.has_error(subject) || self.types.has_error(bound) => true,
            ConstraintKind::Conforms => self.conforms(subject, bound),
            ConstraintKind::MayConform => true,
            ConstraintKind::Equals => self.canonical(subject) == self.canonical(bound),
            ConstraintKind::Converts => self.converts_explicitly(subject, bound),
            // What a generic parameter converts to is known only where it gets its argument.
            ConstraintKind::ConvertsImplicitly
                if self.types.is_dependent(subject) || self.types.is_dependent(bound) =>
            {
                self.converts_explicitly(subject, bound)
            }
            ConstraintKind::ConvertsImplicitly => self.blank_body().converts(subject, bound),
            ConstraintKind::NonEmpty => self.is_surely_nonempty(subject),
        }
    }

    fn converts_explicitly(&mut self, from: Ty, to: Ty) -> bool {
        let value = Expr { kind: ExprKind::Zero, ty: from, span: Span::NONE };
        self.blank_body().quietly(|body| body.construct(to, &[value], Span::NONE)).1.is_none()
    }

    /// A parameter's default, in terms of the parameters before it.
    pub fn param_default(&mut self, decl: DeclId, param: Ty) -> Option<Ty> {
        let written = self.param_syntax(param)?.default?;
        if let Some(&known) = self.known.param_defaults.get(&param) {
            return Some(known);
        }
        self.known.param_defaults.insert(param, Ty::ERROR);
        let default = self.in_scope(decl, |checker| checker.blank_body().generic_argument(written));
        self.known.param_defaults.insert(param, default);
        Some(default)
    }

    /// Says why `arg` is the wrong sort of argument for `param`, if it is.
    pub fn wrong_sort(&self, param: Ty, arg: Ty) -> Option<String> {
        if let (true, TyKind::Tuple(elements)) = (self.is_pack(param), self.types[arg]) {
            return elements.iter().find_map(|&element| self.wrong_element(param, element));
        }
        self.wrong_element(param, arg)
    }

    fn wrong_element(&self, param: Ty, arg: Ty) -> Option<String> {
        let wanted = if self.is_value(param) { "a constant value" } else { "a type" };
        (arg != Ty::ERROR && self.is_value(param) != self.is_value(arg))
            .then(|| format!("the generic parameter `{}` takes {wanted}, not `{}`", self.show(param), self.show(arg)))
    }

    /// Applies a generic struct, interface, enum or alias to the arguments `given`, with defaults for any that are
    /// missing.
    pub fn apply_generic(&mut self, generic: DeclRef<'a>, given: &[Ty], span: Span) -> Ty {
        let decl = self.decls[generic.decl];
        let own = decl.own_params();
        let mut args: SmallVec<[Ty; 8]> = generic.args.into();
        let Some(grouped) = self.explicit_arguments(generic.decl, given) else {
            self.error(
                span,
                format!("these generic arguments cannot be shared out among the parameters of `{}`", decl.name),
            );
            return Ty::ERROR;
        };
        for (index, &param) in own.iter().enumerate() {
            let arg = match grouped.get(index) {
                Some(&arg) => Some(arg),
                None if self.is_pack(param) => Some(self.types.tuple(&[])),
                None => self.param_default(generic.decl, param).map(|default| self.substitute(default, &args)),
            };
            let Some(arg) = arg.filter(|_| grouped.len() <= own.len()) else {
                let message = format!("`{}` takes {} generic argument(s), not {}", decl.name, own.len(), given.len());
                self.report(Diagnostic::error(span, message).with_label(decl.span, "declared here"));
                return Ty::ERROR;
            };
            if let Some(problem) = self.wrong_sort(param, arg) {
                self.error(span, problem);
                return Ty::ERROR;
            }
            args.push(arg);
        }
        let used = DeclRef { decl: generic.decl, args: self.alloc_slice(&args) };
        self.check_later(Use::Generic(used), span);
        self.declared_type(used)
    }
}
