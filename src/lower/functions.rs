//! Instances of functions: one for each set of generic arguments and each way that its arguments arrive.

use smallvec::SmallVec;

use super::places::Binding;
use super::{Code, Frame, Lowerer};
use crate::check::tree::{Body, LocalId};
use crate::check::{DeclId, DeclRef, Kind, Mode, Signature, Ty, Witness};
use crate::ir::{Decoration, ExitKind, Function, FunctionId, Id, Op, Text, TypeId, Value};
use crate::source::{Diagnostic, Span};
use crate::syntax::ast;
use crate::target::Language;

/// How many generic instances may each ask for the next, which ends `f<N>()` calling `f<N + 1>()`.
pub const MAX_INSTANCE_DEPTH: u32 = 500;
const MAX_INSTANCES: usize = 50_000;
const MISSING_RETURN_WARNING: u32 = 41010;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Passing {
    Value(TypeId),
    /// With the pointer's type.
    Address(TypeId),
    /// For an interface parameter, the type that it holds.
    Unboxed(Ty),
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

fn language_name(language: Language) -> &'static str {
    match language {
        Language::Spirv => "spirv",
        Language::Glsl => "glsl",
        Language::Hlsl => "hlsl",
        Language::Cpp => "cpp",
    }
}

/// The spelling of `[[vk::spirv_instruction(opcode, set)]]`.
fn spirv_instruction(args: &[ast::Expr]) -> Option<Text> {
    let ast::ExprKind::Int { value: opcode, .. } = args.first()?.kind else { return None };
    Some(args.get(1).and_then(|set| set.as_word()).map_or(opcode.to_string(), |set| format!("{set}:{opcode}")).into())
}

impl<'a> Lowerer<'_, 'a> {
    /// How well a `case` of `__target_switch`, or the like, fits the target: a capability best, `default` least.
    pub(super) fn target_fit(&self, name: &str) -> Option<u8> {
        let language = self.target.language;
        match name {
            "default" => Some(0),
            _ if name == language_name(language) => Some(1),
            "GL_NV_ray_tracing" => (language == Language::Glsl && self.target.uses_nv_ray_tracing()).then_some(2),
            "spvRayTracingNV" => (language == Language::Spirv && self.target.uses_nv_ray_tracing()).then_some(2),
            _ => self.target.has_capability(name).then_some(2),
        }
    }

    pub(super) fn target_name(&self) -> &'static str {
        language_name(self.target.language)
    }

    /// Of a function's prototypes and definitions, the one for this target.
    pub(super) fn version_for_target(&mut self, id: DeclId) -> DeclId {
        let decl = self.checker.decls[id];
        if decl.kind == Kind::Variable || self.checker.is_requirement(id) || decl.ast.has_modifier("__intrinsic_op") {
            return id;
        }
        let rank = |lowerer: &Self, version: DeclId| {
            let ast = lowerer.checker.decls[version].ast;
            let fit = match ast.modifier("__specialized_for_target") {
                Some(targets) => targets.args.iter().filter_map(|name| lowerer.target_fit(name.as_word()?)).max()?,
                None => 0,
            };
            Some((
                lowerer.checker.has_body(version) || lowerer.spelling(ast).is_some(),
                fit,
                ast.has_modifier("export"),
            ))
        };
        self.checker.versions(id).into_iter().max_by_key(|&version| rank(self, version)).unwrap_or(id)
    }

    /// From `__target_intrinsic(target, "text")`; without a text, a call of the same name.
    fn spelling(&self, decl: &ast::Decl<'a>) -> Option<Text> {
        if let Some(instruction) = decl.attribute("vk_spirv_instruction").or(decl.attribute("vk_ext_instruction")) {
            return spirv_instruction(instruction.args).filter(|_| self.target.language == Language::Spirv);
        }
        let intrinsics = decl.modifiers.iter().filter(|modifier| modifier.name.text == "__target_intrinsic");
        let fit =
            |modifier: &ast::Modifier| modifier.args.first().map_or(Some(0), |name| self.target_fit(name.as_word()?));
        let (_, best) =
            intrinsics.filter_map(|modifier| Some((fit(modifier)?, modifier))).max_by_key(|found| found.0)?;
        let text = best.args.get(1).and_then(|text| text.as_word()).unwrap_or(decl.name.text);
        let is_name = text.chars().all(|c| c.is_alphanumeric() || c == '_') && self.target.language != Language::Spirv;
        let args: Vec<_> = (0..decl.params().len()).map(|index| format!("${index}")).collect();
        Some(if is_name && (best.args.len() < 2 || !args.is_empty()) {
            format!("{text}({})", args.join(", ")).into()
        } else {
            text.into()
        })
    }

    pub(super) fn instance(&mut self, instance: Instance<'a>, result: Ty) -> FunctionId {
        if let Some(&known) = self.instances.get(&instance) {
            return known;
        }
        let function = self.declare_function(instance.callee, result);
        let depth = if instance.callee.args.is_empty() { 0 } else { self.code.depth + 1 };
        if depth > MAX_INSTANCE_DEPTH || depth > 0 && self.instances.len() >= MAX_INSTANCES {
            let name = self.checker.decls[instance.callee.decl].name;
            self.error(format!("`{name}` is needed with ever new generic arguments; does it call itself?"));
            self.pending.clear();
            return function;
        }
        self.instances.insert(instance.clone(), function);
        self.pending.push_back(Pending { instance, function, depth, site: self.code.span });
        function
    }

    pub(super) fn declare_function(&mut self, callee: DeclRef<'a>, result: Ty) -> FunctionId {
        let (decl, result) = (self.checker.decls[callee.decl], self.ir_type(result));
        let mut function = Function::new(
            self.function_name(callee),
            result,
            if decl.is_library() { self.code.span } else { decl.span },
        );
        for attribute in decl.ast.attributes {
            function.decorations.extend(match (attribute.name.text, attribute.args) {
                ("__readNone", _) => Some(Decoration::ReadNone),
                ("__NoSideEffect", _) => Some(Decoration::NoSideEffect),
                ("ForceInline" | "__unsafeForceInlineEarly", _) => Some(Decoration::ForceInline),
                ("noinline", _) => Some(Decoration::NoInline),
                ("__requires", [target, needed]) => {
                    let needed =
                        needed.as_word().filter(|_| target.as_word().and_then(|name| self.target_fit(name)).is_some());
                    needed.map(|needed| Decoration::Requires(self.target.language, needed.into()))
                }
                _ => None,
            });
        }
        let extensions = decl
            .ast
            .modifiers
            .iter()
            .filter(|modifier| modifier.name.text == "__glsl_extension" && self.target.language == Language::Glsl);
        let extensions = extensions.filter_map(|modifier| modifier.args.first()?.as_word());
        function.decorations.extend(extensions.map(|name| Decoration::Requires(Language::Glsl, name.into())));
        function.decorations.extend(self.checker.syntax.is_library(decl.span).then_some(Decoration::Library));
        self.module.functions.push(function)
    }

    fn function_name(&mut self, callee: DeclRef<'a>) -> Text {
        let decl = self.checker.decls[callee.decl];
        let name = match (decl.kind, decl.parent.map(|parent| self.checker.decls[parent])) {
            (Kind::Constructor, _) => "init".into(),
            (Kind::Accessor, Some(storage)) if storage.kind == Kind::Property => {
                format!("{}_{}", decl.name, storage.name)
            }
            _ => decl.name.to_string(),
        };
        let Some(owner) = self.checker.owner(callee.decl).filter(|_| !decl.is_library()) else { return name.into() };
        let owner = self.checker.self_type(owner);
        let owner = self.checker.substitute(owner, callee.args);
        format!("{}.{name}", self.checker.show(owner)).into()
    }

    pub(super) fn lower_function(&mut self, Pending { instance, function, depth, site }: Pending<'a>) {
        let is_library = self.module.functions[function].decorations.contains(&Decoration::Library);
        self.define_function(function, &instance, depth, is_library.then_some(site));
    }

    pub(super) fn define_function(&mut self, id: FunctionId, instance: &Instance<'a>, depth: u32, site: Option<Span>) {
        let (callee, header) = (instance.callee, self.module.functions[id].clone());
        let (decl, signature) = (self.checker.decls[callee.decl], self.checker.signature(callee.decl));
        self.code = Code::new(header, depth);
        let mut params = Vec::new();
        for (param, &passing) in signature.all().zip(&instance.passing) {
            let ty = match passing {
                Passing::Value(ty) | Passing::Address(ty) => ty,
                Passing::Unboxed(holds) => self.ir_type(holds),
            };
            let mut decorations = Vec::from_iter((param.mode == Mode::Out).then_some(Decoration::Out));
            decorations.extend(param.ast.has_modifier("precise").then_some(Decoration::Precise));
            let name = (!param.ast.name.text.is_empty()).then(|| param.ast.name.text.into());
            params.push(self.code.function.add_param(ty, name, decorations, site.unwrap_or(param.ast.name.span)));
        }
        let mut spelling = self.spelling(decl.ast);
        if spelling.is_none()
            && let Some(body) = self.body_of(callee)
        {
            self.frame = Frame::new(callee.args, body.locals, site);
            self.lower_body(&body, callee, &instance.passing, &params);
            spelling = self.code.spelling.map(Text::from);
        }
        let Code { mut function, uses, .. } =
            std::mem::replace(&mut self.code, Code::new(Function::new("".into(), TypeId::VOID, Span::NONE), 0));
        if let Some(spelling) = spelling {
            function.regions[function.body] = Default::default();
            function.decorations.retain(|decoration| *decoration != Decoration::ForceInline);
            function.decorations.push(Decoration::Spelling(self.target.language, spelling));
        }
        self.module.functions[id] = function;
        self.uses.insert(id, uses);
    }

    /// A requirement's body forwards to the member that meets it, in terms that are already concrete.
    fn body_of(&mut self, callee: DeclRef<'a>) -> Option<Body<'a>> {
        let decl = self.checker.decls[callee.decl];
        if let Some(this) = self.checker.implementer(callee) {
            match self.checker.witness(callee, self.code.span) {
                Witness::Forward(body) => {
                    self.code.function.decorations.push(Decoration::ForceInline);
                    return Some(body);
                }
                Witness::Default => {}
                Witness::Missing(reason) => {
                    let mut error = Diagnostic::error(
                        self.code.span,
                        format!("`{}` has no `{}` that meets this requirement", self.checker.show(this), decl.name),
                    );
                    error.notes.extend(reason.map(|reason| reason.message));
                    self.diagnostics.push(error);
                    return None;
                }
            }
        }
        let body = self.checker.body(callee.decl);
        if body.is_none() {
            let is_for_others = decl.is_library()
                || decl.ast.has_modifier("__target_intrinsic")
                || decl.ast.has_attribute("vk_spirv_instruction");
            let problem = if is_for_others {
                format!("is not available on the {} target", self.target_name())
            } else {
                "is declared but never defined".into()
            };
            self.error(format!("`{}` {problem}", decl.name));
        }
        body
    }

    fn lower_body(&mut self, body: &Body<'a>, callee: DeclRef<'a>, passing: &[Passing], params: &[Value]) {
        if let Some(unsupported) = &body.unsupported {
            return self.diagnostics.push(unsupported.clone());
        }
        let (decl, signature) = (self.checker.decls[callee.decl], self.checker.signature(callee.decl));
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
        match self.target.language {
            _ if self.code.uses.discards => {}
            Language::Spirv | Language::Glsl if !has_loop => self.error_at(span, message),
            _ => self.diagnostics.push(Diagnostic::warning(MISSING_RETURN_WARNING, span, message)),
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
            }
        }
    }
}
