//! Which attributes exist, where each may stand, and how many arguments it takes.

use std::ops::RangeInclusive;

use super::sites::Sites;
use crate::check::Checker;
use crate::model::DeclId;
use crate::source::{Diagnostic, Warning, closest};
use crate::syntax::ast::{self, StmtKind};

const ANY_COUNT: RangeInclusive<usize> = 0..=usize::MAX;
/// On a function they describe its result.
const RESULT_TOO: Sites = Sites::VARIABLE.union(Sites::FUNCTION);

/// Attributes that take effect, and those that cannot change what Argot emits.
const KNOWN: &[(&str, Sites, RangeInclusive<usize>)] = &[
    ("numthreads", Sites::FUNCTION, 1..=3),
    ("shader WaveSize maxvertexcount instance domain partitioning outputtopology", Sites::FUNCTION, 1..=1),
    ("outputcontrolpoints patchconstantfunc maxtessfactor", Sites::FUNCTION, 1..=1),
    ("earlydepthstencil MaximallyReconverges QuadDerivatives RequireFullQuads", Sites::FUNCTION, 0..=0),
    ("DerivativeGroupQuad DerivativeGroupLinear PostDepthCoverage vk_post_depth_coverage", Sites::FUNCTION, 0..=0),
    ("vk_binding gl_binding", Sites::DECLARATION, 1..=2),
    ("vk_location gl_location vk_index vk_builtin", RESULT_TOO, 1..=1),
    ("vk_offset", Sites::FIELD, 1..=1),
    ("vk_counter_binding vk_constant_id vk_input_attachment_index vk_image_format format", Sites::VARIABLE, 1..=1),
    ("vk_push_constant push_constant vk_specialization_constant SpecializationConstant", Sites::VARIABLE, 0..=0),
    ("vk_shader_record shader_record vk_shader_record_ext vk_shader_record_nv", Sites::VARIABLE, 0..=0),
    ("vk_aliased_pointer vk_restrict_pointer", Sites::VARIABLE, 0..=0),
    ("__vulkanRayPayload __vulkanCallablePayload __vulkanHitAttributes", Sites::VARIABLE, 0..=1),
    ("vk_spirv_instruction vk_ext_instruction", Sites::FUNCTION, 1..=2),
    ("mutating constref __ref ForceInline __unsafeForceInlineEarly noinline NoDiscard", Sites::CODE, 0..=0),
    ("__readNone __NoSideEffect __AlwaysFoldIntoUseSite", Sites::CODE, 0..=0),
    ("nonmutating", Sites::ACCESSOR, 0..=0),
    ("OverloadRank", Sites::CODE, 0..=1),
    ("__requires __stages", Sites::CODE, ANY_COUNT),
    ("raypayload", Sites::STRUCT, 0..=0),
    ("__AttributeUsage AttributeUsage", Sites::STRUCT, 1..=1),
    ("Flags UnscopedEnum", Sites::ENUM, 0..=0),
    ("anyValueSize COM", Sites::INTERFACE, 1..=1),
    ("Specialize", Sites::INTERFACE, 0..=0),
    ("sealed open", Sites::TYPE, 0..=0),
    ("deprecated", Sites::DECLARATION, 1..=1),
    ("require allow RootSignature", Sites::DECLARATION, ANY_COUNT),
    (
        "Differentiable BackwardDifferentiable ForwardDifferentiable PreferRecompute PreferCheckpoint",
        Sites::CODE,
        0..=1,
    ),
    ("ForwardDerivative BackwardDerivative ForwardDerivativeOf BackwardDerivativeOf", Sites::CODE, 1..=1),
    ("PrimalSubstitute PrimalSubstituteOf", Sites::CODE, 1..=1),
    ("TreatAsDifferentiable DerivativeMember NoDiffThis", Sites::DECLARATION, 0..=1),
    ("unroll ForceUnroll", Sites::LOOP, 0..=2),
    ("MaxIters", Sites::LOOP, 1..=1),
    ("loop fastopt allow_uav_condition", Sites::LOOP, 0..=0),
    ("branch flatten", Sites::IF.union(Sites::SWITCH), 0..=0),
    ("call forcecase", Sites::SWITCH, 0..=0),
];

/// By the cases of the library's `_AttributeTargets`.
const USAGES: [Sites; 4] = [Sites::STRUCT, Sites::VARIABLE, Sites::CODE, Sites::PARAMETER];

fn shown(name: &str) -> String {
    name.replace("vk_", "vk::")
}

impl<'a> Checker<'a> {
    pub fn check_statement_attributes(&mut self, statement: &ast::Stmt<'a>) {
        let site = match statement.kind {
            _ if statement.attributes.is_empty() || self.decls[self.here.scope].is_library() => return,
            StmtKind::While { .. } | StmtKind::DoWhile { .. } | StmtKind::For { .. } | StmtKind::StaticFor { .. } => {
                Sites::LOOP
            }
            StmtKind::If { .. } => Sites::IF,
            StmtKind::Switch { .. } => Sites::SWITCH,
            StmtKind::Decls(_) => Sites::LOCAL,
            _ => Sites::OTHER_STATEMENT,
        };
        self.check_attributes(statement.attributes, site);
    }

    pub(super) fn check_attributes(&mut self, attributes: &'a [ast::Attribute<'a>], site: Sites) {
        for (index, attribute) in attributes.iter().enumerate() {
            let ast::Name { text, span } = attribute.name;
            let is_single = matches!(text, "numthreads" | "vk_binding" | "vk_location");
            if let Some(earlier) =
                is_single.then(|| attributes[..index].iter().find(|earlier| earlier.name.text == text)).flatten()
            {
                let error = Diagnostic::error(span, format!("`[{}]` is given twice", shown(text)));
                self.report(error.with_label(earlier.name.span, "first given here"));
            }
            let known = KNOWN.iter().find(|known| known.0.split(' ').any(|name| name.eq_ignore_ascii_case(text)));
            match (self.user_attribute(attribute), known) {
                (Some(definition), _) => self.check_user_attribute(attribute, definition, site),
                (None, Some((_, sites, counts))) => self.check_attribute_form(attribute, site, *sites, counts),
                (None, None) => {
                    let meant = closest(text, KNOWN.iter().flat_map(|known| known.0.split(' ')));
                    let meant = meant.map(|meant| format!("; did you mean `{}`?", shown(meant))).unwrap_or_default();
                    self.warn(
                        Warning::UnknownAttribute,
                        span,
                        format!("the unknown attribute `{}` has no effect{meant}", shown(text)),
                    );
                }
            }
        }
    }

    fn check_attribute_form(
        &mut self,
        attribute: &ast::Attribute<'a>,
        site: Sites,
        sites: Sites,
        counts: &RangeInclusive<usize>,
    ) {
        let (given, least, most) = (attribute.args.len(), *counts.start(), *counts.end());
        let problem = match () {
            _ if !sites.contains(site) => format!("does not belong on {}", site.describe()),
            _ if given < least => format!("takes at least {least} argument(s)"),
            _ if given > most => format!("takes at most {most} argument(s)"),
            _ if attribute.name.text == "deprecated" && attribute.args[0].as_word().is_none() => {
                "takes a string".into()
            }
            _ => return,
        };
        self.error(attribute.name.span, format!("`[{}]` {problem}", shown(attribute.name.text)));
    }

    /// Its arguments are the values of the fields of `definition`.
    fn check_user_attribute(&mut self, attribute: &'a ast::Attribute<'a>, definition: DeclId, site: Sites) {
        let fields = self.fields(definition).members;
        let required = fields.iter().take_while(|field| self.decls[field.decl].ast.initializer().is_none()).count();
        let sites = self.attribute_usage(definition);
        self.check_attribute_form(attribute, site, sites, &(required..=fields.len()));
        for (written, field) in attribute.args.iter().zip(fields) {
            let ty = self.type_of(field.decl);
            if let Some(value) = self.attribute_argument(self.own_ref(self.here.scope), written) {
                self.blank_body().convert(value, ty);
            }
        }
    }

    /// Where the attribute that a struct defines may stand.
    pub(super) fn attribute_usage(&mut self, definition: DeclId) -> Sites {
        let usages =
            self.decls[definition].ast.attributes.iter().filter(|usage| usage.name.text.ends_with("AttributeUsage"));
        self.in_scope(definition, |checker| {
            let mut sites = Sites::empty();
            for written in usages.flat_map(|usage| usage.args) {
                let usage = checker.blank_body().known_integer(written).map(|usage| USAGES.get(usage as usize));
                if let Some(None) = usage {
                    checker.error(written.span, "expected a case of `_AttributeTargets`");
                }
                sites |= usage.flatten().copied().unwrap_or(Sites::all());
            }
            sites
        })
    }
}
