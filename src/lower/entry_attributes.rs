//! The attributes of entry points, as decorations.

use super::Lowerer;
use crate::ir::{Decoration, Extent, Named, Stage};
use crate::model::DeclRef;
use crate::model::tree::ExprKind;
use crate::source::{Diagnostic, Warning};
use crate::syntax::ast;

/// Whether a stage has this execution mode. `None` where no mode has the name.
fn has_mode(stage: Stage, mode: &str) -> Option<bool> {
    Some(match mode {
        "maximallyreconverges" | "quadderivatives" => true,
        "requirefullquads" | "postdepthcoverage" => stage == Stage::Fragment,
        "derivativegroupquad" | "derivativegrouplinear" => stage.has_groups(),
        _ => return None,
    })
}

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn entry_attribute(
        &mut self,
        attribute: &'a ast::Attribute<'a>,
        source: DeclRef<'a>,
        stage: Stage,
    ) -> Option<Decoration> {
        let name = attribute.name.text.to_ascii_lowercase();
        Some(match name.as_str() {
            "numthreads" => {
                let [x, y, z] = [0, 1, 2].map(|axis| self.extent(attribute, axis, source));
                Decoration::GroupSize([x?, y?, z?])
            }
            "wavesize" => {
                let size = self.count_argument(attribute, 0, source)?;
                if !size.is_power_of_two() || !(4..=128).contains(&size) {
                    self.error_at(attribute.name.span, "a wave size is a power of two from 4 to 128");
                }
                Decoration::WaveSize(size)
            }
            "earlydepthstencil" => Decoration::EarlyDepthStencil,
            "maxvertexcount" => Decoration::MaxVertexCount(self.count_argument(attribute, 0, source)?),
            "instance" => Decoration::Instances(self.count_argument(attribute, 0, source)?),
            "outputcontrolpoints" => Decoration::OutputControlPoints(self.count_argument(attribute, 0, source)?),
            "domain" => Decoration::Domain(self.choice(attribute, &["tri", "quad", "isoline"])?.into()),
            "partitioning" => Decoration::Partitioning(
                self.choice(attribute, &["integer", "fractional_even", "fractional_odd", "pow2"])?.into(),
            ),
            "outputtopology" => {
                let choices: &[_] = if stage == Stage::Mesh {
                    &["point", "line", "triangle"]
                } else {
                    &["point", "line", "triangle_cw", "triangle_ccw"]
                };
                Decoration::OutputTopology(self.choice(attribute, choices)?.into())
            }
            "maxtessfactor" => {
                let written = self.argument(attribute, 0)?;
                Decoration::MaxTessFactor(
                    self.checker.attribute_argument(source, written)?.as_number()?.to_float() as f32
                )
            }
            "patchconstantfunc" => {
                let name = self.text_argument(attribute)?;
                let patch = self.checker.function_named(source.decl, name, attribute.args[0].span)?;
                if patch.decl == source.decl {
                    self.error_at(attribute.args[0].span, "a hull shader cannot be its own patch function");
                }
                let patch = DeclRef { decl: self.version_for_target(patch.decl), ..patch };
                Decoration::PatchFunction(self.lower_root(patch, stage))
            }
            "vk_post_depth_coverage" => self.mode(attribute, "postdepthcoverage", stage)?,
            mode => self.mode(attribute, mode, stage)?,
        })
    }

    fn mode(&mut self, attribute: &ast::Attribute, mode: &str, stage: Stage) -> Option<Decoration> {
        if !has_mode(stage, mode)? {
            let message = format!("this attribute has no effect on a {} shader", stage.name());
            self.diagnostics.push(Diagnostic::warning(Warning::AttributeIgnored, attribute.name.span, message));
            return None;
        }
        Some(Decoration::Mode(mode.into()))
    }

    fn choice(&mut self, attribute: &'a ast::Attribute<'a>, choices: &[&'static str]) -> Option<&'static str> {
        let written = self.text_argument(attribute)?;
        let chosen = choices.iter().copied().find(|choice| choice.eq_ignore_ascii_case(written));
        if chosen.is_none() {
            self.error_at(attribute.args[0].span, format!("expected one of \"{}\"", choices.join("\", \"")));
        }
        chosen
    }

    /// An axis that `[numthreads]` leaves out is 1.
    fn extent(&mut self, attribute: &'a ast::Attribute<'a>, axis: usize, source: DeclRef<'a>) -> Option<Extent> {
        let Some(written) = (if axis == 0 { self.argument(attribute, 0) } else { attribute.args.get(axis) }) else {
            return Some(Extent::Fixed(1));
        };
        self.code.span = written.span;
        match self.checker.attribute_argument(source, written)?.kind {
            ExprKind::Dependent(formula) => self.specialized(formula).map(Extent::Specialized),
            ExprKind::Number(count) if (1..=i32::MAX.into()).contains(&count.to_int()) => {
                Some(Extent::Fixed(count.to_int() as u32))
            }
            _ => {
                self.error("a group has at least one thread along each axis");
                None
            }
        }
    }
}
