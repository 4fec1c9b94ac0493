//! What a function is on this target: which of its definitions applies, or how the target spells it.

use super::Lowerer;
use crate::ir::Text;
use crate::model::{DeclId, Kind};
use crate::syntax::ast;
use crate::syntax::attributes::AttributeKind;
use crate::syntax::modifiers::ModifierKind;
use crate::target::Language;

fn spirv_attribute<'a>(decl: &ast::Decl<'a>) -> Option<&'a [ast::Expr<'a>]> {
    decl.attribute(AttributeKind::SpirvInstruction).map(|attribute| attribute.args)
}

/// The spelling of `[[vk::spirv_instruction(opcode, set)]]`.
fn spirv_instruction(args: &[ast::Expr]) -> Option<Text> {
    let ast::ExprKind::Int { value: opcode, .. } = args.first()?.kind else { return None };
    Some(args.get(1).and_then(|set| set.as_word()).map_or(opcode.to_string(), |set| format!("{set}:{opcode}")).into())
}

impl<'a> Lowerer<'_, 'a> {
    /// How well a `case` of `__target_switch`, or the like, fits `language`: a capability best, `default` least.
    pub(super) fn target_fit(&self, language: Language, name: &str) -> Option<u8> {
        let names_nv_rays = |language: &Language| language.nv_ray_tracing_capability() == Some(name);
        match name {
            "default" => Some(0),
            _ if name == language.name() => Some(1),
            _ if Language::ALL.iter().any(names_nv_rays) => {
                (names_nv_rays(&language) && self.target.uses_nv_ray_tracing()).then_some(2)
            }
            _ => self.target.has_capability(name).then_some(2),
        }
    }

    pub(super) fn target_name(&self) -> &'static str {
        self.target.language.name()
    }

    /// Of a function's prototypes and definitions, the one for this target.
    pub(super) fn version_for_target(&mut self, id: DeclId) -> DeclId {
        let decl = self.model.decl(id);
        if decl.kind == Kind::Variable
            || self.model.is_requirement(id)
            || decl.ast.has_modifier(ModifierKind::IntrinsicOp)
        {
            return id;
        }
        if let Some(&known) = self.versions.get(&id) {
            return known;
        }
        let rank = |lowerer: &Self, version: DeclId| {
            let ast = lowerer.model.decl(version).ast;
            let fit = match ast.modifier(ModifierKind::SpecializedForTarget) {
                Some(targets) => targets
                    .args
                    .iter()
                    .filter_map(|name| lowerer.target_fit(lowerer.target.language, name.as_word()?))
                    .max()?,
                None => 0,
            };
            Some((
                lowerer.model.has_body(version) || lowerer.spelling(ast).is_some(),
                fit,
                ast.has_modifier(ModifierKind::Export),
            ))
        };
        let best = self.model.versions(id).into_iter().max_by_key(|&version| rank(self, version)).unwrap_or(id);
        self.versions.insert(id, best);
        best
    }

    /// From `__target_intrinsic(target, "text")`; without a text, a call of the same name.
    pub(super) fn spelling(&self, decl: &ast::Decl<'a>) -> Option<Text> {
        let language = self.target.language;
        if let Some(args) = spirv_attribute(decl) {
            return Some(format!("{}{}", language.spirv_instruction_prefix()?, spirv_instruction(args)?).into());
        }
        let intrinsics = decl.modifiers.iter().filter(|modifier| modifier.kind == ModifierKind::TargetIntrinsic);
        let fit = |modifier: &ast::Modifier| {
            modifier.args.first().map_or(Some(0), |name| self.target_fit(language, name.as_word()?))
        };
        let (_, best) =
            intrinsics.filter_map(|modifier| Some((fit(modifier)?, modifier))).max_by_key(|found| found.0)?;
        let text = best.args.get(1).and_then(|text| text.as_word()).unwrap_or(decl.name.text);
        let is_name = text.chars().all(|c| c.is_alphanumeric() || c == '_') && language.spells_calls();
        let args: Vec<_> = (0..decl.params().len()).map(|index| format!("${index}")).collect();
        Some(if is_name && (best.args.len() < 2 || !args.is_empty()) {
            format!("{text}({})", args.join(", ")).into()
        } else {
            text.into()
        })
    }
}
