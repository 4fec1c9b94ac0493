//! Which attributes exist, and the hints that statements take. Lowering turns the rest into decorations.

use super::Checker;
use super::decls::DeclId;
use super::tree::Hints;
use crate::ir::Hint;
use crate::source::{Diagnostic, closest};
use crate::syntax::ast;

const UNKNOWN_ATTRIBUTE_WARNING: u32 = 31000;

/// Attributes that take effect, and those that cannot change what Argot emits.
const KNOWN: &str = "shader numthreads WaveSize earlydepthstencil maxvertexcount instance domain partitioning \
    outputtopology outputcontrolpoints patchconstantfunc maxtessfactor MaximallyReconverges QuadDerivatives \
    RequireFullQuads DerivativeGroupQuad DerivativeGroupLinear PostDepthCoverage vk_post_depth_coverage \
    vk_binding gl_binding vk_location gl_location vk_index vk_offset vk_builtin vk_counter_binding \
    vk_push_constant push_constant vk_shader_record shader_record vk_shader_record_ext vk_shader_record_nv vk_constant_id \
    vk_specialization_constant SpecializationConstant vk_input_attachment_index vk_image_format format \
    vk_spirv_instruction vk_ext_instruction vk_aliased_pointer vk_restrict_pointer mutating \
    nonmutating constref __ref ForceInline __unsafeForceInlineEarly noinline __readNone __NoSideEffect __requires __stages \
    __vulkanRayPayload __vulkanCallablePayload __vulkanHitAttributes raypayload anyValueSize Flags UnscopedEnum \
    OverloadRank NoDiscard deprecated require allow sealed open Specialize __AttributeUsage AttributeUsage RootSignature \
    Differentiable BackwardDifferentiable ForwardDifferentiable TreatAsDifferentiable ForwardDerivative BackwardDerivative \
    ForwardDerivativeOf BackwardDerivativeOf PrimalSubstitute PrimalSubstituteOf DerivativeMember PreferRecompute \
    PreferCheckpoint NoDiffThis MaxIters unroll ForceUnroll loop fastopt allow_uav_condition branch flatten call forcecase \
    __AlwaysFoldIntoUseSite";

/// The value of `name` in GLSL's `layout(name = value)`; for a bare `name`, that name.
pub fn layout_argument<'a>(decl: &ast::Decl<'a>, name: &str) -> Option<&'a ast::Expr<'a>> {
    let qualifiers =
        decl.modifiers.iter().filter(|modifier| modifier.name.text == "layout").flat_map(|layout| layout.args);
    qualifiers.into_iter().find_map(|qualifier| match qualifier.kind {
        ast::ExprKind::Assign { target, value, .. } => (target.as_word() == Some(name)).then_some(value),
        _ => (qualifier.as_word() == Some(name)).then_some(qualifier),
    })
}

impl<'a> Checker<'a> {
    /// The struct that defines `attribute`: `RangeAttribute` for `[Range(...)]`.
    pub fn user_attribute(&mut self, attribute: &ast::Attribute<'a>) -> Option<DeclId> {
        let names = &self.tables[self.global_table].by_name;
        let named = [format!("{}Attribute", attribute.name.text), attribute.name.text.to_string()];
        let mut candidates = named.iter().filter_map(|name| names.get(name.as_str())).flatten().copied();
        candidates.find(|&id| {
            self.decls[id].ast.has_attribute("__AttributeUsage") || self.decls[id].ast.has_attribute("AttributeUsage")
        })
    }

    /// The modifiers on a declaration and in its written type, through aliases: `row_major`, `unorm`.
    pub fn type_modifiers(&self, decl: &ast::Decl<'a>) -> Vec<&'a str> {
        let mut words: Vec<_> = decl.modifiers.iter().map(|modifier| modifier.name.text).collect();
        let mut aliases = Vec::new();
        let mut next = decl.written_type();
        while let Some(written) = next {
            next = match written.kind {
                ast::ExprKind::Modified(word, inner) => {
                    words.push(word.text);
                    Some(inner)
                }
                ast::ExprKind::Index(element, _) => Some(element),
                ast::ExprKind::Specialize(_, args) => args.first(),
                ast::ExprKind::Undecided(undecided) => Some(undecided.guess),
                ast::ExprKind::Name(name) if !aliases.contains(&name) => {
                    aliases.push(name);
                    let alias = self.tables[self.global_table].by_name.get(name).map(|found| self.decls[found[0]].ast);
                    alias.and_then(|alias| {
                        let ast::DeclKind::Alias(target) = alias.kind else { return None };
                        words.extend(alias.modifiers.iter().map(|modifier| modifier.name.text));
                        Some(target)
                    })
                }
                _ => None,
            };
        }
        words
    }

    pub(super) fn check_attributes(&mut self, attributes: &'a [ast::Attribute<'a>]) {
        for (index, attribute) in attributes.iter().enumerate() {
            let ast::Name { text, span } = attribute.name;
            let earlier = attributes[..index].iter().find(|earlier| earlier.name.text == text);
            if let Some(earlier) = earlier.filter(|_| matches!(text, "numthreads" | "vk_binding" | "vk_location")) {
                self.report(
                    Diagnostic::error(span, format!("`[{text}]` is given twice"))
                        .with_label(earlier.name.span, "first given here"),
                );
            }
            if !KNOWN.split(' ').any(|known| known.eq_ignore_ascii_case(text))
                && self.user_attribute(attribute).is_none()
            {
                let meant = closest(text, KNOWN.split(' '))
                    .map(|meant| format!("; did you mean `{}`?", meant.replace("vk_", "vk::")));
                let shown = text.replace("vk_", "vk::");
                self.warn(
                    UNKNOWN_ATTRIBUTE_WARNING,
                    span,
                    format!("the unknown attribute `{shown}` has no effect{}", meant.unwrap_or_default()),
                );
            }
        }
    }

    pub(super) fn hints(&mut self, attributes: &'a [ast::Attribute<'a>]) -> Hints {
        self.check_attributes(attributes);
        let mut hints = Hints::default();
        for attribute in attributes {
            hints.hint = Some(match attribute.name.text.to_ascii_lowercase().as_str() {
                "unroll" => Hint::Unroll,
                "forceunroll" => Hint::ForceUnroll,
                "loop" => Hint::Loop,
                "branch" => Hint::Branch,
                "flatten" => Hint::Flatten,
                _ => continue,
            });
            let count = attribute
                .args
                .first()
                .map(|count| self.generic_argument(count))
                .and_then(|count| self.types.as_int(count));
            hints.max_iterations = count.and_then(|count| count.try_into().ok()).filter(|&count| count > 0);
        }
        hints
    }
}
