//! Differentiation, as far as it is a matter of declarations and types.
//!
//! `fwd_diff(f)` names a function that is made up from `f`'s header, so calling it is like any other call. Where `f`
//! has a custom derivative, the made-up function gets a body that calls that; otherwise the IR passes write one.

mod custom;
mod differential;
mod flow;
mod rules;

pub(super) use custom::is_offer;

use super::Checker;
use crate::ir::Direction;
use crate::model::{Carries, Decl, DeclId, DeclRef, Derived, Kind, Mode, Pairings, Param, Role, Signature, Ty, TyKind};
use crate::source::Span;
use crate::syntax::ast::{self, DeclKind};
use crate::syntax::attributes::AttributeKind;
use crate::syntax::modifiers::ModifierKind;

/// Where a function's derivative comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    None,
    Body,
    Zero,
    Custom,
}

pub(super) fn is_no_diff(decl: &ast::Decl) -> bool {
    let ty = match decl.kind {
        DeclKind::Property { ty, .. } | DeclKind::Subscript { ty, .. } => Some(ty),
        _ => decl.written_type(),
    };
    decl.has_modifier(ModifierKind::NoDiff)
        || ty.is_some_and(|ty| matches!(ty.kind, ast::ExprKind::Modified(word, _) if word.text == "no_diff"))
}

impl<'a> Checker<'a> {
    /// By the constraints in force here.
    pub fn carries(&mut self, ty: Ty) -> Carries {
        if let Some(scalar) = self.shape(ty).and_then(|shape| shape.element.as_scalar()) {
            return if scalar.is_float() { Carries::Value } else { Carries::Nothing };
        }
        for (name, carries) in [("IDifferentiable", Carries::Value), ("IDifferentiablePtrType", Carries::Pointer)] {
            let interface = self.library_interface(name);
            if self.conforms(ty, interface) {
                return carries;
            }
        }
        Carries::Nothing
    }

    pub fn pairings(&mut self, id: DeclId) -> Pairings<'a> {
        if let Some(&known) = self.known.derivatives.pairings.get(&id) {
            return known;
        }
        let (decl, signature) = (self.decls[id], self.signature(id));
        // An accessor's value is its property's.
        let storage = decl.parent.filter(|_| decl.kind == Kind::Accessor).map_or(decl, |parent| self.decls[parent]);
        let (is_value_detached, is_setter) = (is_no_diff(decl.ast) || is_no_diff(storage.ast), decl.name == "set");
        let is_this_detached = [decl, storage].iter().any(|it| it.ast.has_attribute(AttributeKind::NoDiffThis));
        let pairings = self.in_scope(id, |checker| {
            let mut carries = |ty: Ty, is_detached: bool| match checker.carries(ty) {
                _ if is_detached => Carries::Nothing,
                // The library declares `max` and its kin once for all numbers.
                Carries::Nothing if decl.is_library() && checker.may_be_floats(ty) => Carries::Value,
                carries => carries,
            };
            let mut params = Vec::from_iter(signature.this.map(|this| carries(this.ty, is_this_detached)));
            for (index, param) in signature.params.iter().enumerate() {
                let is_new_value = decl.kind == Kind::Accessor && is_setter && index + 1 == signature.params.len();
                params.push(carries(param.ty, is_no_diff(param.ast) || (is_new_value && is_value_detached)));
            }
            let result = carries(signature.result, is_value_detached);
            Pairings { params: checker.alloc_slice(&params), result }
        });
        self.known.derivatives.pairings.insert(id, pairings);
        pairings
    }

    fn may_be_floats(&mut self, ty: Ty) -> bool {
        let element = self.shape(ty).map_or(ty, |shape| shape.element);
        self.types.is_dependent(element) && !self.is_resource(element)
    }

    /// Whether the function, or a prototype of it, has the attribute.
    fn is_marked(&mut self, id: DeclId, kind: AttributeKind) -> bool {
        self.decls[id].ast.has_attribute(kind)
            || (kind == AttributeKind::Differentiable && self.known.derivatives.lambdas.contains(&id))
            || (!self.decls[id].is_library()
                && self.versions(id).iter().any(|&it| self.decls[it].ast.has_attribute(kind)))
    }

    pub fn derivative_source(&mut self, id: DeclId, direction: Direction) -> Source {
        use AttributeKind::{Differentiable, ForwardDifferentiable, MaybeDifferentiable, TreatAsDifferentiable};
        if self.known.derivatives.origins.contains_key(&id) {
            Source::Body
        } else if self.has_custom(id, Role::Derivative(direction)) {
            Source::Custom
        } else if self.is_marked(id, TreatAsDifferentiable) {
            Source::Zero
        } else if self.decls[id].is_library()
            || [Differentiable, ForwardDifferentiable, MaybeDifferentiable].into_iter().any(|it| self.is_marked(id, it))
        {
            Source::Body
        } else if Direction::BOTH.into_iter().any(|other| self.has_custom(id, Role::Derivative(other))) {
            Source::Zero
        } else {
            Source::None
        }
    }

    /// Whether the source says what the function's derivative in this direction is.
    pub fn states_derivative(&mut self, id: DeclId, direction: Direction) -> bool {
        use AttributeKind::{Differentiable, ForwardDifferentiable, MaybeDifferentiable, TreatAsDifferentiable};
        self.decls[id].is_library()
            || self.known.derivatives.origins.contains_key(&id)
            || [Differentiable, MaybeDifferentiable, TreatAsDifferentiable].into_iter().any(|it| self.is_marked(id, it))
            || (direction == Direction::Forward && self.is_marked(id, ForwardDifferentiable))
            || self.has_custom(id, Role::Derivative(direction))
            || self.substitute_for(id).is_some_and(|substitute| self.states_own_derivative(substitute, direction))
    }

    /// As [`Self::states_derivative`], but substitutes that name one another end the search.
    fn states_own_derivative(&mut self, id: DeclId, direction: Direction) -> bool {
        self.has_custom(id, Role::Substitute) || self.states_derivative(id, direction)
    }

    /// A function that has only a backward derivative counts as constant in forward mode, as in slangc.
    pub fn is_differentiable(&mut self, id: DeclId, direction: Direction) -> bool {
        self.states_derivative(id, direction) || self.states_derivative(id, Direction::Backward)
    }

    pub fn derived(&mut self, derived: Derived) -> DeclId {
        if let Some(&known) = self.known.derivatives.functions.get(&derived) {
            return known;
        }
        let original = self.decls[derived.of];
        let (params, result, is_result_detached) = self.derived_header(derived);
        let name = match derived.role {
            Role::Derivative(direction) => {
                self.arena.alloc_str(&format!("{}({})", direction.operator(), original.name))
            }
            Role::Substitute | Role::Primal => original.name,
        };
        let written = self.arena.alloc_slice_fill_iter(params.iter().map(|param| *param.ast));
        let function = ast::Function { params: written, result: None, throws: None, body: ast::Body::Absent };
        let mut ast = ast::Decl::synthetic(name, original.span, DeclKind::Function(self.alloc(function)));
        ast.generics = original.ast.generics;
        ast.modifiers = self.no_diff_if(is_result_detached, original.span);
        // Its parent is the function, whose constraints it then has.
        let (ast, parent) = (self.alloc(ast), Some(derived.of));
        let id = self.decls.push(Decl { name, kind: Kind::Function, ast, parent, table: None, ..original });
        let (params, constraints) = (self.alloc_slice(&params), self.constraints(derived.of));
        self.known.signatures.insert(id, Some(Signature { this: None, params, throws: None, result }));
        self.known.constraints.insert(id, constraints);
        self.known.derivatives.functions.insert(derived, id);
        self.known.derivatives.origins.insert(id, derived);
        id
    }

    fn no_diff_if(&self, is_detached: bool, span: Span) -> &'a [ast::Modifier<'a>] {
        let modifier =
            ast::Modifier { kind: ModifierKind::NoDiff, name: ast::Name { text: "no_diff", span }, args: &[] };
        if is_detached { self.alloc_slice(&[modifier]) } else { &[] }
    }

    /// The parameters, the result, and whether that is `no_diff`.
    fn derived_header(&mut self, Derived { of, role, detaches_this }: Derived) -> (Vec<Param<'a>>, Ty, bool) {
        let (signature, pairings, span) = (self.signature(of), self.pairings(of), self.decls[of].span);
        let mut params = Vec::new();
        for (index, (param, &carries)) in signature.all().zip(pairings.params).enumerate() {
            let carries = if detaches_this && index == 0 { Carries::Nothing } else { carries };
            let pair = self.in_scope(of, |checker| match checker.types[param.ty] {
                TyKind::Tuple(elements) if param.is_pack => checker.pack_of_pairs(elements, carries),
                _ => checker.pair_type(param.ty, carries),
            });
            let (ty, mode) = match (role, carries, param.mode) {
                (Role::Primal | Role::Substitute, ..) => (param.ty, param.mode),
                (Role::Derivative(Direction::Forward), Carries::Nothing, mode) => (pair, mode),
                (Role::Derivative(Direction::Forward), _, Mode::ConstRef) => (pair, Mode::In),
                (Role::Derivative(Direction::Forward), _, mode) => (pair, mode),
                (_, Carries::Nothing, Mode::Out) => continue,
                (_, Carries::Nothing, Mode::InOut) if self.is_interface(pair) => (pair, Mode::ConstRef),
                (_, Carries::Nothing, Mode::InOut) | (_, Carries::Pointer, _) => (pair, Mode::In),
                (_, Carries::Nothing, mode) => (pair, mode),
                (_, Carries::Value, Mode::Out) => {
                    (self.in_scope(of, |it| it.differential(param.ty, carries)), Mode::In)
                }
                (_, Carries::Value, _) => (pair, Mode::InOut),
            };
            let keeps_default = role == Role::Derivative(Direction::Forward) && carries == Carries::Nothing;
            let init = param.ast.initializer().filter(|_| keeps_default);
            let mut ast = ast::Decl::synthetic(param.ast.name.text, param.ast.name.span, variable(init));
            let kept = param.ast.modifiers.iter().filter(|modifier| modifier.kind == ModifierKind::Constexpr);
            let modifiers: Vec<_> = kept.chain(self.no_diff_if(carries == Carries::Nothing, span)).copied().collect();
            ast.modifiers = self.alloc_slice(&modifiers);
            params.push(Param { ty, mode, is_pack: param.is_pack, ast: self.alloc(ast) });
        }
        let result = self.in_scope(of, |checker| match (role, pairings.result) {
            (Role::Primal | Role::Substitute, _) => signature.result,
            (Role::Derivative(Direction::Forward), carries) => checker.pair_type(signature.result, carries),
            (Role::Derivative(Direction::Backward), Carries::Value) => {
                let ast = checker.alloc(ast::Decl::synthetic("d_result", span, variable(None)));
                params.push(Param {
                    ty: checker.differential(signature.result, Carries::Value),
                    mode: Mode::In,
                    is_pack: false,
                    ast,
                });
                Ty::VOID
            }
            (Role::Derivative(Direction::Backward), _) => Ty::VOID,
        });
        (params, result, pairings.result == Carries::Nothing)
    }

    fn pair_type(&mut self, ty: Ty, carries: Carries) -> Ty {
        let pair = match carries {
            Carries::Nothing => return ty,
            Carries::Value => self.library_type("DifferentialPair"),
            Carries::Pointer => self.library_type("DifferentialPtrPair"),
        };
        self.types.named(pair, &[ty])
    }

    fn pack_of_pairs(&mut self, elements: &[Ty], carries: Carries) -> Ty {
        let pair = |&element: &Ty| {
            let pair = self.pair_type(self.types.pattern_of(element), carries);
            if let TyKind::Expand(_, over) = self.types[element] { self.types.run(pair, over) } else { pair }
        };
        let pairs: Vec<_> = elements.iter().map(pair).collect();
        self.types.tuple(&pairs)
    }

    /// Makes the struct of a lambda differentiable, with what it has captured, and its `call` too.
    pub fn differentiate_lambda(&mut self, closure: Ty, call: DeclId) {
        let Some(named) = self.types.as_named(closure) else { return };
        let mut bases = self.bases(named.decl).to_vec();
        if let Some(DeclRef { args: args @ &[_, params], .. }) = bases.first().and_then(|&it| self.types.as_named(it)) {
            let (params, interface) = (self.types.elements(params), self.library_type("IDifferentiableFunc"));
            let types = params.iter().map(|&it| self.types.pattern_of(it)).chain([args[0]]).collect::<Vec<_>>();
            if types.into_iter().all(|ty| self.carries(ty) == Carries::Value) {
                bases.push(self.declared_type(DeclRef { decl: interface, args }));
            }
        }
        bases.push(self.library_interface("IDifferentiable"));
        let bases = self.alloc_slice(&bases);
        self.known.bases.insert(named.decl, Some(bases));
        self.known.derivatives.lambdas.insert(call);
    }

    /// Whether a parameter of `function` takes a function, whose captured values keep their derivatives in the call
    /// though its type says nothing of them.
    pub fn takes_function(&mut self, function: DeclId, param: Param<'a>) -> bool {
        let is_callable = |checker: &mut Self| {
            let interfaces = checker.supertypes(param.ty);
            interfaces.iter().any(|&interface| checker.head_name(interface) == Some("IMutatingFunc"))
        };
        !is_no_diff(param.ast) && !self.may_have_custom(function) && self.in_scope(function, is_callable)
    }

    /// Whether a pair is part of `ty`, or of what it is a stream of.
    pub fn holds_pair(&mut self, ty: Ty) -> bool {
        self.contains(ty, &|checker, part| {
            let Some(named) = checker.types.as_named(part) else { return false };
            let decl = checker.decls[named.decl];
            decl.is_library()
                && (matches!(decl.name, "DifferentialPair" | "DifferentialPtrPair")
                    || named.args.first().is_some_and(|&element| checker.holds_pair(element)))
        })
    }

    /// `ty.Differential`, by the interface that `carries` stands for.
    pub fn differential(&mut self, ty: Ty, carries: Carries) -> Ty {
        let name = if carries == Carries::Pointer { "IDifferentiablePtrType" } else { "IDifferentiable" };
        let member = self.library_requirement(name, "Differential", ty);
        self.associated(member)
    }

    /// Of a type without generic parameters, whichever module makes it differentiable.
    pub fn differential_of(&mut self, ty: Ty) -> Option<(Carries, Ty)> {
        self.seeing_all(|checker| {
            let carries = Some(checker.carries(ty)).filter(|&carries| carries != Carries::Nothing)?;
            Some((carries, checker.differential(ty, carries))).filter(|&(_, it)| !checker.types.has_error(it))
        })
    }

    /// What a made-up function is made from.
    pub fn origin_of(&self, id: DeclId) -> Option<Derived> {
        self.known.derivatives.origins.get(&id).copied()
    }

    pub fn library_requirement(&mut self, interface: &str, name: &str, this: Ty) -> DeclRef<'a> {
        let interface = self.library_type(interface);
        DeclRef { decl: self.own_members(interface, name)[0], args: self.alloc_slice(&[this]) }
    }
}

fn variable<'a>(init: Option<&'a ast::Expr<'a>>) -> DeclKind<'a> {
    DeclKind::Variable { ty: None, init, is_let: false }
}
