//! Entry points and their parameters' roles.

use super::Lowerer;
use super::attributes::Subject;
use super::functions::{Instance, Passing};
use super::places::Place;
use crate::ir::{
    Decoration, Decorations, EntryPoint, ExitKind, Function, FunctionId, Named, Parameter, Resource, Role, Space,
    Stage, Type, TypeId, Value, find_decoration,
};
use crate::link::{Entry, Kernel};
use crate::model::{DeclId, DeclRef, Mode, Param, Storage, Ty};
use crate::syntax::ast;
use crate::syntax::modifiers::ModifierKind;

impl<'a> Lowerer<'_, 'a> {
    /// Gives every function of the user's that the pipeline itself calls, with its stage.
    pub(super) fn lower_entries(&mut self) -> Vec<(FunctionId, Stage)> {
        self.diagnostics.extend(self.model.unmet_requirements(&self.program.entries, self.target));
        let mut roots = Vec::new();
        let is_new =
            |kernel: &&Kernel| self.program.entries.iter().all(|entry| entry.function != kernel.entry.function);
        let kernels = self.program.kernels.iter().filter(|_| self.target.language.has_kernels()).filter(is_new);
        let entries = self.program.entries.iter().map(|&entry| Kernel { entry, written: entry.function.decl });
        for Kernel { entry: Entry { name, function: source, stage }, written } in
            entries.chain(kernels.copied()).collect::<Vec<_>>()
        {
            let (decl, own) = (self.model.decl(written), self.lower_root(source, stage));
            let varyings = &self.program.varyings;
            let function = if varyings.is_empty() { own } else { self.with_global_varyings(own, varyings) };
            let mut decorations =
                self.attribute_decorations(decl.ast, DeclRef { decl: written, ..source }, Subject::Entry(stage));
            decorations.extend((written != source.decl).then(|| Decoration::Mode("derivative".into())));
            self.add_glsl_modes(source.decl, stage, &mut decorations);
            roots.extend(find_decoration!(decorations, Decoration::PatchFunction(patch) => (*patch, stage)));
            self.module.functions[function].decorations.extend(decorations);
            self.module.entry_points.push(EntryPoint { name: name.into(), stage, function, varyings: Vec::new() });
            // Not the wrapper: a static's first value may come from a global input, which the wrapper has yet to copy.
            roots.push((own, stage));
        }
        for &ty in self.program.exported_types.iter().filter(|_| self.target.language.has_kernels()) {
            self.ir_type(ty);
        }
        roots
    }

    pub(super) fn lower_root(&mut self, source: DeclRef<'a>, stage: Stage) -> FunctionId {
        let (decl, signature) = (self.model.decl(source.decl), self.model.signature(source.decl));
        let (mut passing, mut decorations) = (smallvec::SmallVec::new(), Vec::new());
        for param in signature.params {
            self.code.span = param.ast.name.span;
            let checked = self.model.substitute(param.ty, source.args);
            let (ty, mut own) = (self.ir_type(checked), self.decorations(param.ast, source));
            let role = self.role(param.ast, checked, ty, stage, &own);
            match role {
                Some(Role::Uniform) if param.mode == Mode::Out => self.error("a shader parameter cannot be `out`"),
                Some(Role::Uniform) => self.check_bound(param.ast, ty, &own),
                _ => self.check_varying(checked, ty, stage),
            }
            let space = if matches!(role, Some(Role::Vertices | Role::Indices | Role::Primitives)) {
                Space::Output
            } else {
                Space::Function
            };
            passing.push(if matches!(param.mode, Mode::In | Mode::ConstRef) || role == Some(Role::Uniform) {
                Passing::Value(ty)
            } else {
                Passing::Address(self.module.defs.types.pointer(space, ty))
            });
            own.extend(role.map(Decoration::Role));
            decorations.push(own);
        }
        self.code.span = decl.span;
        let result = self.model.substitute(signature.result, source.args);
        let id = self.declare_function(source, result);
        match self.model.origin_of(source.decl) {
            Some(_) => self.define_as_call(id, Instance { callee: source, passing }),
            None => self.define_function(id, &Instance { callee: source, passing }, 0, None),
        }
        let of_result = self.decorations(decl.ast, source);
        if find_decoration!(self.module.functions[id].decorations, Decoration::Spelling(..) => ()).is_some() {
            self.error_at(decl.span, "an entry point needs a body, and cannot be an intrinsic");
        }
        let function = &mut self.module.functions[id];
        function
            .decorations
            .retain(|decoration| *decoration != Decoration::ForceInline && !of_result.contains(decoration));
        function.decorations.extend(of_result);
        for (param, own) in function.params.iter_mut().zip(decorations) {
            param.decorations.retain(|decoration| !own.contains(decoration));
            param.decorations.extend(own);
        }
        id
    }

    /// The derivative of a kernel gets its body later, as any other does, so its entry point only calls it.
    fn define_as_call(&mut self, id: FunctionId, instance: Instance<'a>) {
        let mut entry = self.module.functions[id].clone();
        let params = self.model.signature(instance.callee.decl).params.iter().zip(&instance.passing);
        let add = |(param, &passing): (&Param, _)| {
            let ty = if let Passing::Value(ty) = passing { ty } else { TypeId::I32 };
            entry.add_param(ty, Some(param.ast.name.text.into()), Vec::new(), param.ast.name.span)
        };
        let (args, derivative): (Vec<_>, _) = (params.map(add).collect(), self.instance(instance, Ty::VOID));
        self.module.functions[derivative].decorations.push(Decoration::ForceInline);
        let (code, ()) = self.in_function(entry, |lowerer| {
            lowerer.call_function(derivative, &args);
            lowerer.exit(ExitKind::Return, &[]);
        });
        self.module.functions[id] = code.function;
        self.uses.insert(id, code.uses);
    }

    /// Wraps an entry point in one that has a parameter for each global `in` and `out` variable.
    pub(super) fn with_global_varyings(&mut self, inner: FunctionId, varyings: &[DeclId]) -> FunctionId {
        let original = self.module.functions[inner].clone();
        let mut wrapper = Function::new(original.name.clone(), original.result, original.span);
        wrapper.decorations =
            std::mem::replace(&mut self.module.functions[inner].decorations, vec![Decoration::ForceInline]);
        let mut forward = |param: &Parameter| {
            let local = &original.locals[param.local];
            wrapper.add_param(local.ty, local.name.clone(), param.decorations.clone(), param.span)
        };
        let args: Vec<_> = original.params.iter().map(&mut forward).collect();
        let (code, ()) = self.in_function(wrapper, |lowerer| {
            let outputs: Vec<_> = varyings.iter().filter_map(|&decl| lowerer.add_varying(decl)).collect();
            let result = lowerer.call_function(inner, &args);
            for (param, variable) in outputs {
                let value = lowerer.read(&variable);
                lowerer.store(param, value);
            }
            lowerer.exit(ExitKind::Return, Some(result).filter(|_| original.result != TypeId::VOID).as_slice());
        });
        self.add_function(code)
    }

    /// Copies an input to its variable. For an output, gives the parameter and the variable.
    fn add_varying(&mut self, id: DeclId) -> Option<(Value, Place<'a>)> {
        let (decl, global) = (self.model.decl(id), DeclRef { decl: id, args: &[] });
        let (variable, ty) = (self.global_place(global), self.model.type_of(id));
        let (mut ty, mut decorations) = (self.ir_type(ty), self.decorations(decl.ast, global));
        let is_output = self.model.storage(id) == Storage::Varying { is_output: true };
        if is_output {
            ty = self.module.defs.types.pointer(Space::Function, ty);
            decorations.extend([Decoration::Out, Decoration::BareFields]);
        }
        decorations.extend(
            decl.ast.modifiers.iter().find_map(|modifier| Role::from_name(modifier.name.text)).map(Decoration::Role),
        );
        let span = if decl.is_library() { self.code.function.span } else { decl.span };
        let param = self.code.function.add_param(ty, Some(decl.name.into()), decorations, span);
        if !is_output {
            self.write(&variable, param);
        }
        is_output.then_some((param, variable))
    }

    fn check_varying(&mut self, checked: Ty, ty: TypeId, stage: Stage) {
        if self.model.holds_interface(checked) || self.model.holds_atomic(checked) {
            self.error("neither an interface value nor an `Atomic` can pass between stages; is `uniform` missing?");
        } else if self.model.holds_pair(checked) {
            self.error("a `DifferentialPair` cannot pass between stages; pass its two parts");
        }
        match self.module.defs.types[ty] {
            Type::Resource(Resource::Stream { vertex, .. }) => self.check_passed_on(vertex),
            _ if stage.is_ray_tracing() => self.check_passed_on(ty),
            _ => {}
        }
    }

    /// For what one shader hands to another as a whole.
    pub(super) fn check_passed_on(&mut self, ty: TypeId) {
        if self.module.defs.types.contains(ty, &|part| matches!(part, Type::Resource(_))) {
            self.error("a resource cannot pass between stages; pass its index in an array");
        }
    }

    fn role(
        &self,
        param: &ast::Decl,
        checked: Ty,
        ty: TypeId,
        stage: Stage,
        decorations: &Decorations,
    ) -> Option<Role> {
        let by_type =
            self.model.intrinsic_of(checked).and_then(|(kind, _)| Role::from_name(kind.strip_prefix("array.")?));
        // Outside tessellation a patch is a plain array.
        let by_type =
            by_type.filter(|role| !matches!(role, Role::InputPatch | Role::OutputPatch) || stage != Stage::Vertex);
        let stated =
            by_type.or_else(|| param.modifiers.iter().find_map(|modifier| Role::from_name(modifier.name.text)));
        let types = &self.module.defs.types;
        let is_bound = types.contains(
            ty,
            &|part| matches!(part, Type::Resource(resource) if !matches!(resource, Resource::Stream { .. })),
        );
        let has_semantic = |decorations: &Decorations| {
            decorations
                .iter()
                .any(|decoration| matches!(decoration, Decoration::Semantic(_) | Decoration::DeclaredBuiltin(_)))
        };
        let has_semantic_field = |part: &Type| match *part {
            Type::Struct(id) => types.structs[id].fields.iter().any(|field| has_semantic(&field.decorations)),
            _ => false,
        };
        let is_varying = has_semantic(decorations) || types.contains(ty, &has_semantic_field);
        let is_payload = stage.is_ray_tracing() && param.has_modifier(ModifierKind::InOut);
        let is_written = param.has_modifier(ModifierKind::Out) || param.has_modifier(ModifierKind::InOut);
        // These stages have no varyings of the user's own.
        let must_be_uniform =
            !is_varying && matches!(stage, Stage::Compute | Stage::RayGeneration | Stage::Amplification) && !is_written;
        // As in slangc, the host supplies a pointer. One that names a semantic or a location is meant as a varying.
        let is_located = decorations.iter().any(|decoration| matches!(decoration, Decoration::DeclaredLocation(_)));
        let is_address = matches!(types.innermost(ty), Type::Pointer(Space::Device, _))
            && !(has_semantic(decorations) || is_located || is_written);
        stated.or((is_bound && !is_varying && !is_payload || must_be_uniform || is_address).then_some(Role::Uniform))
    }
}
