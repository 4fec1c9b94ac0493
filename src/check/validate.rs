//! Visits every declaration of the user's, used or not, and applies the rules that no look-up would.

use super::Checker;
use super::decls::{DeclId, Kind};
use super::headers::written_bases;
use super::modules::{Visibility, declared_visibility};
use super::types::{Ty, TyKind};
use crate::source::Diagnostic;
use crate::syntax::ast::{self, DeclKind, GenericParamKind};

const MAX_ANY_VALUE_BYTES: i64 = 4096;

fn describe(kind: Kind) -> &'static str {
    match kind {
        Kind::Namespace => "a namespace",
        Kind::Struct => "a struct",
        Kind::BufferBlock => "a `cbuffer`",
        Kind::Enum => "an enum",
        Kind::EnumCase => "an enum case",
        Kind::Interface => "an interface",
        Kind::Extension => "an extension",
        Kind::Alias => "a type alias",
        Kind::AssociatedType => "an associated type",
        Kind::GenericParam => "a generic parameter",
        Kind::Variable => "a variable",
        Kind::Field => "a field",
        Kind::Function | Kind::Accessor => "a function",
        Kind::Constructor => "a constructor",
        Kind::Subscript => "a subscript",
        Kind::Property => "a property",
        Kind::Directive => "a directive",
    }
}

fn may_contain(outer: Kind, inner: Kind) -> bool {
    match inner {
        Kind::Namespace | Kind::Interface | Kind::Extension | Kind::BufferBlock => outer == Kind::Namespace,
        Kind::Field => matches!(outer, Kind::Struct | Kind::BufferBlock),
        Kind::AssociatedType => outer == Kind::Interface,
        Kind::Constructor | Kind::Subscript => outer.is_type_body(),
        Kind::Struct | Kind::Enum => outer != Kind::Interface,
        _ => true,
    }
}

impl<'a> Checker<'a> {
    pub(super) fn validate_all(&mut self) {
        // Tables are made in source order, and one made on the way is a body's, whose types wait in `local_types`.
        let declared: Vec<_> = self.tables.iter().flat_map(|(_, table)| &table.in_order).copied().collect();
        for id in declared {
            self.validate(id);
        }
        while let Some(id) = self.local_types.pop() {
            self.validate(id);
            let members = self.all_members(id);
            self.local_types.extend(members);
        }
        self.check_obligations();
    }

    fn validate(&mut self, id: DeclId) {
        let decl = self.decls[id];
        if decl.is_library() {
            return;
        }
        self.in_scope(id, |checker| {
            if let Some(outer) =
                decl.parent.map(|parent| checker.decls[parent].kind).filter(|&outer| !may_contain(outer, decl.kind))
            {
                let place = if outer == Kind::Namespace {
                    "outside a type".into()
                } else {
                    format!("inside {}", describe(outer))
                };
                return checker.error(decl.span, format!("{} cannot be declared {place}", describe(decl.kind)));
            }
            checker.check_attributes(decl.ast.attributes);
            checker.check_modifiers(id);
            checker.check_generics(id);
            checker.check_unique(id);
            checker.check_by_kind(id);
        });
    }

    fn check_by_kind(&mut self, id: DeclId) {
        match self.decls[id].kind {
            Kind::Struct | Kind::Enum | Kind::Extension => {
                self.check_bases(id);
                self.check_conformances(id);
                self.check_finite(id);
            }
            Kind::Interface | Kind::AssociatedType => {
                self.check_bases(id);
                self.check_value_size(id);
            }
            Kind::Variable | Kind::Field => self.check_member_variable(id),
            Kind::EnumCase => _ = self.constant_of(self.own_ref(id)),
            Kind::Alias | Kind::Property => {
                let ty = self.type_of(id);
                self.check_exposure(id, ty);
            }
            Kind::Function | Kind::Constructor | Kind::Subscript | Kind::Accessor => self.check_function(id),
            Kind::Directive => self.check_directive(id),
            Kind::Namespace | Kind::BufferBlock | Kind::GenericParam => {}
        }
    }

    fn check_value_size(&mut self, id: DeclId) {
        let Some(written) = self.decls[id].ast.attribute("anyValueSize").and_then(|size| size.args.first()) else {
            return;
        };
        if self.known_integer(written).is_some_and(|bytes| !(0..=MAX_ANY_VALUE_BYTES).contains(&bytes)) {
            self.error(written.span, format!("`[anyValueSize]` is from 0 to {MAX_ANY_VALUE_BYTES}"));
        }
    }

    fn check_directive(&mut self, id: DeclId) {
        let decl = self.decls[id];
        match decl.ast.kind {
            DeclKind::Using(_) => _ = self.used_namespace(id),
            DeclKind::StaticAssert { condition, message } => {
                let value = self.value(condition);
                let value = self.condition(value);
                let holds = self.integer_argument(value);
                if self.types.as_int(holds) == Some(0) {
                    let text = message.and_then(|message| message.as_word()).map(|text| format!(": {text}"));
                    self.error(condition.span, format!("static assertion failed{}", text.unwrap_or_default()));
                }
            }
            _ => {}
        }
    }

    fn check_modifiers(&mut self, id: DeclId) {
        let decl = self.decls[id];
        let visibilities = ["public", "internal", "private"].iter().filter(|word| decl.ast.has_modifier(word)).count();
        let in_type = self.owner(id).is_some();
        match declared_visibility(decl.ast) {
            _ if visibilities > 1 => self.error(decl.span, "a declaration has one visibility"),
            Some(Visibility::Private) if !in_type => self.error(decl.span, "only a member of a type can be `private`"),
            _ => {}
        }
        if decl.name.starts_with("operator")
            && decl.kind != Kind::Function
            && !decl.name.chars().all(|c| c.is_alphanumeric() || c == '_')
        {
            self.error(decl.span, "only a function can be named for an operator");
        }
        if decl.ast.has_modifier("dyn") && !matches!(decl.kind, Kind::Interface | Kind::Variable | Kind::Field) {
            self.error(decl.span, "`dyn` belongs on an interface or a variable");
        }
        if let Some(offset) =
            decl.ast.attribute("vk_offset").filter(|_| !matches!(decl.kind, Kind::Field | Kind::Variable))
        {
            self.error(offset.name.span, "`[vk::offset]` belongs on a field");
        }
        if decl.kind == Kind::Alias && decl.ast.has_modifier("volatile") {
            self.error(decl.span, "`volatile` belongs on a variable, not on a type alias");
        }
        if matches!(decl.ast.kind, DeclKind::Enum { is_class: true, .. }) && decl.name.starts_with("__anonymous") {
            self.error(decl.span, "an `enum class` needs a name, or its cases cannot be reached");
        }
    }

    fn check_generics(&mut self, id: DeclId) {
        let decl = self.decls[id];
        self.constraints(id);
        for (position, &param) in decl.own_params().iter().enumerate() {
            let (Some(written), TyKind::Param(param_decl, _)) = (self.param_syntax(param), self.types[param]) else {
                continue;
            };
            let ast::Name { text: name, span } = written.name;
            if let GenericParamKind::Value(declared) = written.kind {
                let ty = self.type_of(param_decl);
                let plain = self.tag_type(ty);
                if declared.is_none()
                    || plain
                        .as_scalar()
                        .map_or(!self.types.has_error(ty) && !self.is_abstract(ty), |scalar| scalar.is_float())
                {
                    self.error(
                        span,
                        format!(
                            "the generic value `{name}` needs an integer, `bool` or enum type, as in `let {name} : int`"
                        ),
                    );
                }
            }
            if decl.own_params()[..position].iter().any(|&earlier| self.show(earlier) == name) {
                self.error(span, format!("there are two generic parameters named `{name}`"));
            }
            let is_later =
                |kind: &TyKind| matches!(*kind, TyKind::Param(_, index) if index as usize >= decl.outer + position);
            let own_bounds = self.constraints(id).iter().filter(|constraint| constraint.span.start == span.start);
            let is_after = |kind: &TyKind| is_later(kind) && *kind != self.types[param];
            if own_bounds.into_iter().any(|constraint| self.types.find_dependent(constraint.bound, &is_after).is_some())
            {
                self.error(
                    span,
                    format!(
                        "the constraint on `{name}` may use only the parameters before it; move it to a `where` clause"
                    ),
                );
            }
            let Some(default) = self.param_default(id, param) else { continue };
            if decl.kind == Kind::Extension {
                self.error(span, "an extension's generic parameters are inferred, so they take no defaults");
            } else if self.types.find_dependent(default, &is_later).is_some() {
                self.error(span, format!("the default of `{name}` may use only the parameters before it"));
            } else if let Some(problem) =
                self.wrong_sort(param, default).or_else(|| self.broken_by_default(id, param, default))
            {
                self.error(span, problem);
            }
        }
    }

    fn broken_by_default(&mut self, id: DeclId, param: Ty, default: Ty) -> Option<String> {
        let args: Vec<_> =
            self.decls[id].params.iter().map(|&other| if other == param { default } else { Ty::ERROR }).collect();
        // A function's default matters only to a call that relies on it.
        (!self.types.is_dependent(default) && !self.decls[id].kind.is_callable())
            .then(|| self.broken_constraint(id, &args))?
    }

    /// One name means one thing in a scope, apart from overloads, prototypes and link-time declarations.
    fn check_unique(&mut self, id: DeclId) {
        let decl = self.decls[id];
        let Some(parent) = decl.parent.filter(|&parent| {
            !decl.name.is_empty() && !self.decls[parent].kind.is_callable() || decl.kind == Kind::Accessor
        }) else {
            return;
        };
        let is_promise = |ast: &ast::Decl| {
            ast.has_modifier("extern") || matches!(ast.kind, DeclKind::Struct { members: None, alias: None, .. })
        };
        let earlier = self.own_members(parent, decl.name).into_iter().filter(|&other| other < id).find(|&other| {
            let rival = self.decls[other];
            match () {
                _ if rival.module != decl.module || is_promise(rival.ast) || is_promise(decl.ast) => false,
                _ if matches!(decl.kind, Kind::Namespace | Kind::BufferBlock | Kind::Directive | Kind::Extension) => {
                    false
                }
                _ if rival.kind.is_callable() && decl.kind.is_callable() => self.redefines(id, other),
                _ if rival.kind == Kind::Alias && decl.kind == Kind::Alias => self.type_of(id) != self.type_of(other),
                _ => true,
            }
        });
        if let Some(earlier) = earlier {
            let error = Diagnostic::error(decl.span, format!("`{}` is already defined", decl.name));
            self.report(error.with_label(self.decls[earlier].span, "first defined here"));
        }
    }

    fn redefines(&mut self, id: DeclId, earlier: DeclId) -> bool {
        let is_general = |checker: &Self, id: DeclId| {
            checker.has_body(id) && !checker.decls[id].ast.has_modifier("__specialized_for_target")
        };
        if !self.versions(id).contains(&earlier) {
            return false;
        }
        let theirs = self.signature(earlier).result;
        let same_result = self.signature(id).result == self.substitute(theirs, self.decls[id].params);
        is_general(self, id) && is_general(self, earlier) || !same_result
    }

    fn check_bases(&mut self, id: DeclId) {
        let (decl, this) = (self.decls[id], self.self_type(id));
        let span = written_bases(decl.ast).first().map_or(decl.span, |base| base.span);
        for (index, &base) in self.bases(id).iter().enumerate() {
            let is_struct = self.named_of_kind(base, Kind::Struct).is_some_and(|_| self.intrinsic_of(base).is_none());
            let problem = match decl.kind {
                Kind::Interface
                    if self
                        .supertypes(base)
                        .iter()
                        .any(|&other| self.types.as_named(other).is_some_and(|named| named.decl == id)) =>
                {
                    "inherits from itself"
                }
                _ if self.is_interface(base) => continue,
                Kind::Struct if is_struct && (base == this || self.ancestors(base).contains(&this)) => {
                    "inherits from itself"
                }
                Kind::Struct if is_struct && index > 0 => "may have one base struct, named first",
                Kind::Struct if is_struct && self.language_version() >= 2026 => {
                    "cannot inherit from a struct in Slang 2026; make the base a field"
                }
                Kind::Struct if is_struct => continue,
                Kind::Enum if base.as_scalar().is_some_and(|scalar| !scalar.is_float()) => continue,
                Kind::Enum => "takes an integer type and interfaces after its `:`",
                _ => "takes only interfaces here",
            };
            self.error(
                span,
                format!(
                    "{} {problem}",
                    if decl.name.is_empty() { "an extension".into() } else { format!("`{}`", decl.name) }
                ),
            );
        }
    }

    fn check_finite(&mut self, id: DeclId) {
        let (decl, this) = (self.decls[id], self.self_type(id));
        if decl.kind != Kind::Struct {
            return;
        }
        let parts = self.stored_types(this);
        if parts.iter().any(|&part| self.contains(part, &|_, inner| inner == this)) {
            self.error(
                decl.span,
                format!("`{}` contains itself, so it has no size; use a pointer or an index", decl.name),
            );
        }
        let slots = self.fields(id).slots;
        for slot in &slots[..slots.len().saturating_sub(1)] {
            if let (TyKind::Array(element, None), Some(field)) = (self.types[slot.ty], slot.field)
                && !self.contains(element, &|checker, part| checker.is_resource(part))
            {
                self.error(self.decls[field].span, "only a struct's last field can be an array without a length");
            }
        }
    }

    /// A public declaration cannot show a type that its users cannot name.
    pub(super) fn check_exposure(&mut self, id: DeclId, ty: Ty) {
        let Some(declared) = declared_visibility(self.decls[id].ast).filter(|&declared| declared == Visibility::Public)
        else {
            return;
        };
        let (mut pending, mut seen) = (vec![ty], rustc_hash::FxHashSet::default());
        while let Some(part) = pending.pop() {
            let around = self.owner(id).map_or(declared, |owner| self.visibility(owner));
            if self.types.as_named(part).is_some_and(|named| self.visibility(named.decl) < declared.min(around)) {
                let decl = self.decls[id];
                return self.error(
                    decl.span,
                    format!("`{}` is public, but the type `{}` that it uses is not", decl.name, self.show(part)),
                );
            }
            self.types[part].for_each_part(|inner| pending.extend(seen.insert(inner).then_some(inner)));
        }
    }

    fn check_function(&mut self, id: DeclId) {
        let (decl, signature) = (self.decls[id], self.signature(id));
        self.check_exposure(id, signature.result);
        for (index, param) in signature.params.iter().enumerate().filter(|_| decl.kind != Kind::Accessor) {
            self.check_attributes(param.ast.attributes);
            self.check_variable(param.ast, param.ty);
            self.check_exposure(id, param.ty);
            if param.ast.initializer().is_some() {
                self.default_argument(id, index as u32);
            }
        }
        if decl.kind == Kind::Accessor && decl.ast.params().len() > usize::from(decl.name == "set") {
            self.error(decl.span, "only `set` takes a parameter, and just one: the new value");
        }
        if decl.ast.has_attribute("mutating") && decl.kind == Kind::Function && signature.this.is_none() {
            self.error(decl.span, "`[mutating]` belongs on a method that is not static");
        }
        let in_extension = decl.parent.is_some_and(|parent| self.decls[parent].kind == Kind::Extension);
        if decl.kind == Kind::Constructor && in_extension && signature.params.is_empty() {
            self.error(decl.span, "a constructor without parameters belongs in the struct itself, not in an extension");
        }
        self.body(id);
    }
}
