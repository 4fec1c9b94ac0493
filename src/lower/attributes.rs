//! Attributes as decorations. One `match` names every attribute, so none can be dropped unnoticed.

use super::Lowerer;
use crate::ir::{ConstantKind, Decoration, Decorations, Extent, Function, Named, Stage, Type};
use crate::model::tree::{Expr, ExprKind};
use crate::model::{Attribute, DeclRef, Ty};
use crate::source::{Diagnostic, Warning};
use crate::syntax::ast;
use crate::syntax::attributes::AttributeKind;
use crate::syntax::sites::Sites;
use crate::target::Language;

/// What is being decorated. A function's attributes may describe its code, its result, or its stage.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Data,
    Code,
    Entry(Stage),
}

const WIDE_INDEXING: &str = "shader64bitindexing";

/// Whether a stage has what an attribute of entry points asks for.
fn suits(kind: AttributeKind, stage: Stage) -> bool {
    use AttributeKind as Kind;
    match kind {
        Kind::NumThreads | Kind::WaveSize | Kind::DerivativeGroupQuad | Kind::DerivativeGroupLinear => {
            stage.has_groups()
        }
        Kind::EarlyDepthStencil | Kind::RequireFullQuads | Kind::PostDepthCoverage => stage == Stage::Fragment,
        Kind::MaxVertexCount | Kind::Instance => stage == Stage::Geometry,
        Kind::Domain | Kind::Partitioning | Kind::OutputControlPoints => matches!(stage, Stage::Hull | Stage::Domain),
        Kind::OutputTopology => matches!(stage, Stage::Hull | Stage::Domain | Stage::Mesh),
        Kind::PatchConstantFunction | Kind::MaxTessFactor => stage == Stage::Hull,
        _ => true,
    }
}

impl<'a> Lowerer<'_, 'a> {
    /// Moves `[Shader64BitIndexing]` from each function to the entry points that reach it.
    pub(super) fn spread_wide_indexing(&mut self) {
        let is_mark =
            |decoration: &Decoration| matches!(decoration, Decoration::Mode(mode) if **mode == *WIDE_INDEXING);
        let module = &mut self.module;
        let is_marked = |function: &Function| function.decorations.iter().any(is_mark);
        if !module.functions.iter().any(|(_, function)| is_marked(function)) {
            return;
        }
        let reaches =
            |&entry: &_| module.functions_reached_from([entry]).iter().any(|&id| is_marked(&module.functions[id]));
        let entries: Vec<_> = module.entry_points.iter().map(|entry| entry.function).filter(reaches).collect();
        module.functions.iter_mut().for_each(|(_, function)| function.decorations.retain(|it| !is_mark(it)));
        entries
            .into_iter()
            .for_each(|id| module.functions[id].decorations.push(Decoration::Mode(WIDE_INDEXING.into())));
    }

    /// `scope` is the declaration itself or, for a parameter, its function.
    pub(super) fn attribute_decorations(
        &mut self,
        decl: &'a ast::Decl<'a>,
        scope: DeclRef<'a>,
        subject: Subject,
    ) -> Decorations {
        let attributes = match std::ptr::eq(self.model.decl(scope.decl).ast, decl) {
            true => self.model.attributes(scope.decl),
            false => self.model.attributes_at(decl, scope.decl, Sites::PARAMETER),
        };
        let mut all = Decorations::new();
        for attribute in attributes {
            all.extend(match (attribute.kind(), subject) {
                (Some(kind), Subject::Entry(stage)) if !suits(kind, stage) => {
                    let message = format!("this attribute has no effect on a {} shader", stage.name());
                    self.diagnostics.push(Diagnostic::warning(Warning::AttributeIgnored, attribute.span, message));
                    None
                }
                (Some(kind), _) => self.decoration(kind, attribute, scope, subject),
                (None, Subject::Data) => Some(self.user_attribute(attribute, scope.args)),
                (None, _) => None,
            });
        }
        all
    }

    fn decoration(
        &mut self,
        kind: AttributeKind,
        attribute: &Attribute<'a>,
        scope: DeclRef<'a>,
        subject: Subject,
    ) -> Option<Decoration> {
        use AttributeKind as Kind;
        let (is_data, is_code) = ((subject == Subject::Data).then_some(()), (subject == Subject::Code).then_some(()));
        let stage = if let Subject::Entry(stage) = subject { Some(stage) } else { None };
        let mut count = |index: usize| attribute.args.get(index).map_or(Some(0), |arg| self.count(arg, scope.args));
        let mode = |name: &str| stage.map(|_| Decoration::Mode(name.into()));
        match kind {
            Kind::Binding => {
                is_data.and_then(|()| Some(Decoration::DeclaredBinding { binding: count(0)?, set: count(1)? }))
            }
            Kind::Location => is_data.and_then(|()| count(0)).map(Decoration::DeclaredLocation),
            Kind::BlendIndex => is_data.and_then(|()| self.blend_index(attribute, scope.args)),
            Kind::Builtin => is_data.and(attribute.text(0)).map(|name| Decoration::DeclaredBuiltin(name.into())),
            Kind::Offset => count(0).map(Decoration::DeclaredOffset),
            Kind::CounterBinding => count(0).map(Decoration::CounterBinding),
            Kind::InputAttachment => count(0).map(Decoration::InputAttachment),
            Kind::ImageFormat => attribute.text(0).map(|name| Decoration::ImageFormat(name.into())),
            Kind::ConstantId => count(0).map(|id| Decoration::ConstantId(Some(id))),
            Kind::SpecializationConstant => Some(Decoration::ConstantId(None)),
            Kind::PushConstant => Some(Decoration::PushConstant),
            Kind::ShaderRecord => Some(Decoration::ShaderRecord),

            Kind::ReadNone => is_code.and(Some(Decoration::ReadNone)),
            Kind::NoSideEffect => is_code.and(Some(Decoration::NoSideEffect)),
            Kind::ForceInline => is_code.and(Some(Decoration::ForceInline)),
            Kind::NoInline => is_code.and(Some(Decoration::NoInline)),
            Kind::Requires => {
                let language = self.target.language;
                is_code.and(self.target_fit(language, attribute.text(0)?))?;
                Some(Decoration::Requires(language, attribute.text(1)?.into()))
            }

            Kind::NumThreads => stage.and_then(|_| self.group_size(attribute, scope.args)),
            Kind::WaveSize => stage.and_then(|_| self.wave_size(attribute, scope.args)),
            Kind::MaxVertexCount => stage.and_then(|_| count(0)).map(Decoration::MaxVertexCount),
            Kind::Instance => stage.and_then(|_| count(0)).map(Decoration::Instances),
            Kind::OutputControlPoints => stage.and_then(|_| count(0)).map(Decoration::OutputControlPoints),
            Kind::Domain => stage.and(attribute.text(0)).map(|name| Decoration::Domain(name.into())),
            Kind::Partitioning => stage.and(attribute.text(0)).map(|name| Decoration::Partitioning(name.into())),
            Kind::OutputTopology => self.output_topology(attribute, stage?),
            Kind::MaxTessFactor => {
                stage.and(attribute.args[0].as_number()).map(|most| Decoration::MaxTessFactor(most.to_float() as f32))
            }
            Kind::PatchConstantFunction => self.patch_function(&attribute.args[0], scope, stage?),
            Kind::EarlyDepthStencil => stage.and(Some(Decoration::EarlyDepthStencil)),
            Kind::MaximallyReconverges => mode("maximallyreconverges"),
            Kind::QuadDerivatives => mode("quadderivatives"),
            Kind::RequireFullQuads => mode("requirefullquads"),
            Kind::DerivativeGroupQuad => mode("derivativegroupquad"),
            Kind::DerivativeGroupLinear => mode("derivativegrouplinear"),
            Kind::PostDepthCoverage => mode("postdepthcoverage"),
            Kind::WideIndexing if self.target.language == Language::Spirv => {
                Some(Decoration::Mode(WIDE_INDEXING.into()))
            }
            Kind::WideIndexing => {
                let message = format!("`[Shader64BitIndexing]` has no effect on the {} target", self.target_name());
                let warning = Diagnostic::warning(Warning::AttributeIgnored, attribute.span, message);
                self.diagnostics.extend(is_code.map(|_| warning));
                None
            }
            Kind::RequirePrelude if self.target_fit(self.target.language, attribute.text(0)?).is_none() => None,
            Kind::RequirePrelude | Kind::HitObjectAttributes => {
                self.error_at(attribute.span, format!("`[{}]` is not supported", attribute.name));
                None
            }
            Kind::RootSignature => stage.and(attribute.text(0)).map(|text| Decoration::RootSignature(text.into())),
            Kind::CudaKernel => mode("cudakernel"),
            Kind::AutoPyBindCuda => mode("autopybindcuda"),
            Kind::TorchEntryPoint => mode("torchentrypoint"),
            Kind::PyExport => self.target.language.has_kernels().then(|| self.user_attribute(attribute, scope.args)),
            // Each field of such a struct says who uses it, which marks the struct too.
            Kind::RayPayload => None,

            // Lowering reads these where it needs them: at calls, and for interface values.
            Kind::SpirvInstruction | Kind::Stages | Kind::Require | Kind::AnyValueSize | Kind::Specialize => None,
            // The checker and the linker have acted on these.
            Kind::Shader | Kind::Mutating | Kind::NonMutating | Kind::ConstRef | Kind::Ref | Kind::NoDiscard => None,
            Kind::RayPayloadVariable | Kind::CallablePayloadVariable | Kind::HitAttributesVariable => None,
            Kind::OverloadRank | Kind::Usage | Kind::Flags | Kind::UnscopedEnum | Kind::Com | Kind::Sealed => None,
            Kind::Deprecated | Kind::RemovedSince => None,
            Kind::Allow | Kind::Unroll | Kind::ForceUnroll | Kind::Loop | Kind::Branch => None,
            Kind::Flatten | Kind::SignedInHlsl => None,
            // The checker has warned of these, or they ask for what holds anyway.
            Kind::RestrictPointer | Kind::AlwaysFold | Kind::OldLoopHint | Kind::OldSwitchHint => None,
            Kind::AliasedPointer | Kind::Open | Kind::ForSlangc | Kind::Linkage => None,
            // These matter only to derivatives.
            Kind::Differentiable | Kind::ForwardDifferentiable | Kind::PreferRecompute | Kind::PreferCheckpoint => None,
            Kind::ForwardDerivative | Kind::BackwardDerivative | Kind::PrimalSubstitute | Kind::NoDiffThis => None,
            Kind::ForwardDerivativeOf | Kind::BackwardDerivativeOf | Kind::PrimalSubstituteOf | Kind::MaxIters => None,
            Kind::TreatAsDifferentiable | Kind::MaybeDifferentiable | Kind::DerivativeMember => None,
        }
    }

    /// An argument with the generic arguments of its declaration put in.
    fn settled_argument(&mut self, arg: &Expr<'a>, generic_args: &[Ty]) -> Expr<'a> {
        let ExprKind::Dependent(formula) = arg.kind else { return *arg };
        let formula = self.model.substitute(formula, generic_args);
        self.model.argument_expr(formula, arg.ty, arg.span)
    }

    pub(super) fn count(&mut self, arg: &Expr<'a>, generic_args: &[Ty]) -> Option<u32> {
        let count = self.settled_argument(arg, generic_args).as_number().and_then(|it| it.to_int().try_into().ok());
        if count.is_none() {
            self.error_at(arg.span, "expected a constant integer that is not negative");
        }
        count
    }

    fn user_attribute(&mut self, attribute: &Attribute<'a>, generic_args: &[Ty]) -> Decoration {
        let args = attribute.args.iter().filter_map(|arg| {
            let (kind, defs) = (self.settled_argument(arg, generic_args).kind, &mut self.module.defs);
            match kind {
                ExprKind::Number(number) => Some(defs.constants.number(number)),
                ExprKind::String(text) => {
                    Some(defs.constants.intern(defs.types.intern(Type::String), ConstantKind::String(text.into())))
                }
                _ => None,
            }
        });
        Decoration::UserAttribute { name: attribute.name.into(), args: args.collect() }
    }

    fn blend_index(&mut self, attribute: &Attribute<'a>, generic_args: &[Ty]) -> Option<Decoration> {
        let index = self.count(&attribute.args[0], generic_args)?;
        if index > 1 {
            self.error_at(attribute.args[0].span, "blending has two sources, 0 and 1");
        }
        Some(Decoration::BlendIndex(index))
    }

    fn wave_size(&mut self, attribute: &Attribute<'a>, generic_args: &[Ty]) -> Option<Decoration> {
        let size = self.count(&attribute.args[0], generic_args)?;
        if !size.is_power_of_two() || !(4..=128).contains(&size) {
            self.error_at(attribute.span, "a wave size is a power of two from 4 to 128");
        }
        Some(Decoration::WaveSize(size))
    }

    fn output_topology(&mut self, attribute: &Attribute<'a>, stage: Stage) -> Option<Decoration> {
        let triangles: &[_] = if stage == Stage::Mesh { &["triangle"] } else { &["triangle_cw", "triangle_ccw"] };
        let topology = attribute.text(0)?;
        if topology.starts_with("triangle") && !triangles.contains(&topology) {
            let message = format!("expected one of \"point\", \"line\", \"{}\"", triangles.join("\", \""));
            self.error_at(attribute.args[0].span, message);
        }
        Some(Decoration::OutputTopology(topology.into()))
    }

    fn patch_function(&mut self, named: &Expr<'a>, entry: DeclRef<'a>, stage: Stage) -> Option<Decoration> {
        let ExprKind::Call(&(patch, _)) = named.kind else { return None };
        if patch.decl == entry.decl {
            self.error_at(named.span, "a hull shader cannot be its own patch function");
        }
        let patch = DeclRef { decl: self.version_for_target(patch.decl), ..patch };
        Some(Decoration::PatchFunction(self.lower_root(patch, stage)))
    }

    /// An axis that `[numthreads]` leaves out is 1.
    fn group_size(&mut self, attribute: &Attribute<'a>, generic_args: &[Ty]) -> Option<Decoration> {
        let mut size = [Extent::Fixed(1); 3];
        for (extent, arg) in size.iter_mut().zip(attribute.args) {
            self.code.span = arg.span;
            let (count, global) = match self.settled_argument(arg, generic_args).kind {
                ExprKind::Dependent(formula) => self.count_at_defaults(formula)?,
                ExprKind::Number(count) => (count.to_int(), None),
                _ => (0, None),
            };
            // A constant may be 0 until the host specialises or links it.
            let is_final = global.is_none() && !self.program.is_provisional;
            if !(i128::from(is_final)..=i32::MAX.into()).contains(&count) {
                self.error("a group has at least one thread along each axis");
                return None;
            }
            *extent = global.map_or(Extent::Fixed(count as u32), Extent::Specialized);
        }
        Some(Decoration::GroupSize(size))
    }
}
