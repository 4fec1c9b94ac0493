//! Instances of functions: one for each set of generic arguments and each way that its arguments arrive.

use smallvec::SmallVec;

use super::attributes::Subject;
use super::places::Binding;
use super::{Code, Frame, Lowerer};
use crate::check::Witness;
use crate::ir::{ConstantId, Decoration, Decorations, ExitKind, Function, FunctionId, Id, Op, Text, TypeId, Value};
use crate::model::tree::{Body, LocalId};
use crate::model::{DeclRef, Kind, Mode, Signature, Ty};
use crate::source::{Diagnostic, Span, Warning};
use crate::syntax::attributes::AttributeKind;
use crate::syntax::modifiers::ModifierKind;

/// How many generic instances may each ask for the next, which ends `f<N>()` calling `f<N + 1>()`.
pub const MAX_INSTANCE_DEPTH: u32 = 500;
const MAX_INSTANCES: usize = 50_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Passing {
    Value(TypeId),
    /// With the pointer's type.
    Address(TypeId),
    /// For an interface parameter, the type that it holds.
    Unboxed(Ty),
    /// For a `constexpr` or string parameter, so that the body knows it while it is lowered.
    Constant(ConstantId),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Instance<'a> {
    pub callee: DeclRef<'a>,
    pub passing: SmallVec<[Passing; 4]>,
}

pub struct Pending<'a> {
    instance: Instance<'a>,
    function: FunctionId,
    depth: u32,
    /// The first call.
    site: Span,
}

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn instance(&mut self, instance: Instance<'a>, result: Ty) -> FunctionId {
        if let Some(&known) = self.instances.get(&instance) {
            return known;
        }
        let function = self.declare_function(instance.callee, result);
        // No target has strings, so a parameter of that type must not outlive the call.
        if instance.passing.iter().any(|&passing| match passing {
            Passing::Constant(text) => self.module.defs.as_string(Value::Constant(text)).is_some(),
            _ => false,
        }) {
            self.module.functions[function].decorations.push(Decoration::ForceInline);
        }
        let has_constant = instance.passing.iter().any(|passing| matches!(passing, Passing::Constant(_)));
        let depth = if instance.callee.args.is_empty() && !has_constant { 0 } else { self.code.depth + 1 };
        if depth > MAX_INSTANCE_DEPTH || depth > 0 && self.instances.len() >= MAX_INSTANCES {
            let name = self.model.decl(instance.callee.decl).name;
            let limit = format!("the limit is {MAX_INSTANCE_DEPTH} deep and {MAX_INSTANCES} functions in all");
            self.error(format!("`{name}` is needed with ever new generic arguments ({limit}); does it call itself?"));
            self.pending.clear();
            return function;
        }
        self.instances.insert(instance.clone(), function);
        self.pending.push_back(Pending { instance, function, depth, site: self.code.span });
        function
    }

    pub(super) fn declare_function(&mut self, callee: DeclRef<'a>, result: Ty) -> FunctionId {
        let (decl, result) = (self.model.decl(callee.decl), self.ir_type(result));
        let mut function = Function::new(
            self.function_name(callee),
            result,
            if decl.is_library() { self.code.span } else { decl.span },
        );
        function.decorations = self.function_decorations(callee);
        self.module.functions.push(function)
    }

    fn function_decorations(&mut self, function: DeclRef<'a>) -> Decorations {
        let decl = self.model.decl(function.decl).ast;
        let (mut all, language) = (self.attribute_decorations(decl, function, Subject::Code), self.target.language);
        let extensions = decl
            .modifiers
            .iter()
            .filter(|modifier| modifier.kind == ModifierKind::GlslExtension && language.has_glsl_extensions());
        let extensions = extensions.filter_map(|modifier| modifier.args.first()?.as_word());
        all.extend(extensions.map(|name| Decoration::Requires(language, name.into())));
        all.extend(decl.has_modifier(ModifierKind::Precise).then_some(Decoration::Precise));
        all.extend(self.model.is_library(decl.name.span).then_some(Decoration::Library));
        all
    }

    fn function_name(&mut self, callee: DeclRef<'a>) -> Text {
        let decl = self.model.decl(callee.decl);
        let name = match (decl.kind, decl.parent.map(|parent| self.model.decl(parent))) {
            (Kind::Constructor, _) => "init".into(),
            (Kind::Accessor, Some(storage)) if storage.kind == Kind::Property => {
                format!("{}_{}", decl.name, storage.name)
            }
            _ => decl.name.to_string(),
        };
        let Some(owner) = self.model.owner(callee.decl).filter(|_| !decl.is_library()) else { return name.into() };
        let owner = self.model.self_type(owner);
        let owner = self.model.substitute(owner, callee.args);
        format!("{}.{name}", self.model.show(owner)).into()
    }

    pub(super) fn lower_function(&mut self, Pending { instance, function, depth, site }: Pending<'a>) {
        let is_library = self.module.functions[function].decorations.contains(&Decoration::Library);
        self.define_function(function, &instance, depth, is_library.then_some(site));
    }

    pub(super) fn define_function(&mut self, id: FunctionId, instance: &Instance<'a>, depth: u32, site: Option<Span>) {
        let (callee, header) = (instance.callee, self.module.functions[id].clone());
        let (decl, signature) = (self.model.decl(callee.decl), self.model.signature(callee.decl));
        self.code = Code::new(header, depth);
        self.code.function.make_room();
        let mut params = Vec::new();
        for (param, &passing) in signature.all().zip(&instance.passing) {
            let ty = match passing {
                Passing::Value(ty) | Passing::Address(ty) => ty,
                Passing::Unboxed(holds) => self.ir_type(holds),
                Passing::Constant(constant) => self.type_of(Value::Constant(constant)),
            };
            let mut decorations = Vec::from_iter((param.mode == Mode::Out).then_some(Decoration::Out));
            decorations.extend(param.ast.has_modifier(ModifierKind::Precise).then_some(Decoration::Precise));
            decorations.extend(param.ast.has_modifier(ModifierKind::Coherent).then_some(Decoration::Coherent));
            decorations.extend(param.ast.has_modifier(ModifierKind::Volatile).then_some(Decoration::Volatile));
            let name = (!param.ast.name.text.is_empty()).then(|| param.ast.name.text.into());
            params.push(self.code.function.add_param(ty, name, decorations, site.unwrap_or(param.ast.name.span)));
        }
        let (open_types, function) = (self.renaming(callee.args).len(), &mut self.code.function);
        let add_tag = || function.add_param(TypeId::U32, Some("tag".into()), Vec::new(), decl.span);
        let tags = std::iter::repeat_with(add_tag).take(open_types).collect();
        let language = self.target.language;
        let prefers_body = self.derivatives.needs_body && self.model.has_body(callee.decl);
        let mut spelling = self.spelling(decl.ast).filter(|_| !prefers_body);
        if spelling.is_none()
            && let Some(body) = self.body_of(id, callee)
        {
            self.frame = Frame { tags, ..Frame::new(callee.args, body.locals, site) };
            self.lower_body(&body, callee, &instance.passing, &params);
            spelling = self.code.spelling.map(Text::from);
        }
        let Code { mut function, uses, .. } = std::mem::replace(&mut self.code, Code::outside());
        if let Some(spelling) = spelling {
            function.regions[function.body] = Default::default();
            function.decorations.retain(|decoration| *decoration != Decoration::ForceInline);
            function.decorations.push(Decoration::Spelling(language, spelling));
        }
        // After an error the function may be ill formed.
        if let Some(shrink) = self.shrink.filter(|_| !self.has_failed()) {
            shrink(&mut self.module.defs, &mut function);
        }
        function.trim();
        self.module.functions[id] = function;
        self.uses.insert(id, uses);
    }

    /// A requirement's body forwards to the member that meets it, in terms that are already concrete.
    fn body_of(&mut self, id: FunctionId, callee: DeclRef<'a>) -> Option<Body<'a>> {
        if let Some(derived) = self.model.origin_of(callee.decl) {
            return self.derived_body(id, derived);
        }
        let decl = self.model.decl(callee.decl);
        if let Some(this) = self.model.implementer(callee) {
            match self.model.witness(callee, self.code.span) {
                Witness::Forward(body) => {
                    self.module.calls_through_interfaces |= !decl.is_library();
                    self.code.function.decorations.push(Decoration::ForceInline);
                    return Some(body);
                }
                Witness::Default => {}
                Witness::Missing(reason) => {
                    let mut error = Diagnostic::error(
                        self.code.span,
                        format!("`{}` has no `{}` that meets this requirement", self.model.show(this), decl.name),
                    );
                    error.notes.extend(reason.map(|reason| reason.message));
                    self.diagnostics.push(error);
                    return None;
                }
            }
        }
        let body = self.model.body(callee.decl);
        if body.is_none() {
            let is_for_others = decl.is_library()
                || decl.ast.has_modifier(ModifierKind::TargetIntrinsic)
                || decl.ast.has_attribute(AttributeKind::SpirvInstruction);
            let problem = if is_for_others {
                format!("is not available on the {} target", self.target_name())
            } else {
                "is declared but never defined".into()
            };
            let is_internal = decl.is_library() && decl.name.starts_with("__");
            self.error(if is_internal { format!("this {problem}") } else { format!("`{}` {problem}", decl.name) });
        }
        body
    }

    fn lower_body(&mut self, body: &Body<'a>, callee: DeclRef<'a>, passing: &[Passing], params: &[Value]) {
        if let Some(unsupported) = &body.unsupported {
            return self.diagnostics.push(unsupported.clone());
        }
        let (decl, signature) = (self.model.decl(callee.decl), self.model.signature(callee.decl));
        if decl.kind == Kind::Constructor && body.locals.first().is_some_and(|first| first.name == "this") {
            let (ty, lowered) = (self.concrete(signature.result), self.code.function.result);
            let this = self.named_variable(lowered, "this");
            self.bind(LocalId::from_index(0), Binding::Address(this));
            self.frame.constructed = Some(this);
            self.apply_field_defaults(this, ty);
        }
        self.bind_parameters(signature, passing, params);
        self.statement(&body.root);
        if !self.code.is_reached {
            return;
        }
        if self.code.function.result == TypeId::VOID || self.frame.constructed.is_some() {
            return self.return_stmt(None);
        }
        let (message, span) =
            (format!("`{}` can reach its end without returning a value", decl.name), self.code.function.span);
        // Whether a loop always returns may depend on its counter, which is not followed here.
        let has_loop = self.code.function.insts.iter().any(|(_, inst)| matches!(inst.op, Op::Loop { .. }));
        match self.target.language.needs_every_return() {
            _ if self.code.uses.discards => {}
            true if !has_loop => self.error_at(span, message),
            _ => self.diagnostics.push(Diagnostic::warning(Warning::MissingReturn, span, message)),
        }
        let zero = self.module.defs.zero(self.code.function.result);
        self.build().exit(ExitKind::Return, &[zero]);
    }

    pub(super) fn bind_parameters(&mut self, signature: Signature<'a>, passing: &[Passing], values: &[Value]) {
        let first = usize::from(self.frame.constructed.is_some());
        for (index, ((param, &passing), &value)) in signature.all().zip(passing).zip(values).enumerate() {
            let local = LocalId::from_index(first + index);
            match passing {
                Passing::Address(_) if param.mode == Mode::In && self.local(local).is_written => {
                    let copy = self.build().load(value);
                    self.define_local(local, copy);
                }
                Passing::Address(_) => self.bind(local, Binding::Address(value)),
                Passing::Unboxed(holds) => self.define_unboxed(local, holds, value),
                Passing::Value(_) => self.define_local(local, value),
                Passing::Constant(constant) => self.define_local(local, Value::Constant(constant)),
            }
        }
    }
}
