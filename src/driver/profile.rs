//! `-profile` and `-capability`.

use super::Error;
use crate::ir::Stage;
use crate::source::closest;
use crate::target::{Capabilities, Capability, GlslProfile, Target};

/// The stages that have a profile of their own, as in `cs_6_0`.
pub const STAGE_PREFIXES: [(&str, Stage); 8] = [
    ("vs", Stage::Vertex),
    ("hs", Stage::Hull),
    ("ds", Stage::Domain),
    ("gs", Stage::Geometry),
    ("ps", Stage::Fragment),
    ("cs", Stage::Compute),
    ("as", Stage::Amplification),
    ("ms", Stage::Mesh),
];

/// What the profiles and capabilities given for one target say.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    /// The oldest SPIR-V that has what the profile offers, as slangc reckons it; `None` without a profile.
    implied_spirv_minor: Option<u8>,
    glsl: GlslProfile,
    is_library: bool,
    capabilities: Vec<Capability>,
}

impl Profile {
    /// Takes `PROFILE+CAPABILITY+...` and gives the stage that the profile names, if any.
    pub fn add_profile(&mut self, text: &str) -> Result<Option<Stage>, Error> {
        let name = text.split('+').next().unwrap_or_default().to_lowercase();
        let Some(meaning) = meaning(&name) else {
            let examples = "spirv_1_4, sm_6_6, cs_6_0, glsl_450, opengl_330, opengl_450, gles_300 and gles_310";
            return Err(Error::plain(format!("unknown profile `{name}`; profiles are named like {examples}")));
        };
        self.add_capabilities(text)?;
        self.is_library = name.starts_with("lib_");
        self.implied_spirv_minor = match meaning {
            Meaning::ShaderModel((6, 8..), _) => Some(5),
            Meaning::ShaderModel((6, 3..), _) => Some(4),
            _ => Some(3),
        };
        Ok(if let Meaning::ShaderModel(_, stage) = meaning { stage } else { None })
    }

    pub fn add_capabilities(&mut self, text: &str) -> Result<(), Error> {
        for name in text.split('+') {
            let found = match meaning(&name.to_lowercase()) {
                Some(Meaning::ShaderModel((major, minor), _)) => Capability::find(&format!("sm_{major}_{minor}")),
                Some(Meaning::Glsl(profile)) => {
                    self.glsl = profile;
                    self.capabilities.extend(Capability::find(name));
                    continue;
                }
                Some(Meaning::Spirv(_)) | None => Capability::find(name),
            };
            self.capabilities.push(found.ok_or_else(|| {
                let names = Capability::all().map(|known| known.name);
                let hint = closest(name, names).map(|likely| format!("; did you mean `{likely}`?"));
                Error::plain(format!("unknown capability `{name}`{}", hint.unwrap_or_default()))
            })?);
        }
        Ok(())
    }

    pub fn configure(&self, target: &mut Target) {
        let (mut spirv_minor, mut shader_model) = (None, None);
        for capability in &self.capabilities {
            // Another name for a shader model has that one's atom as its first.
            let is_model = capability.name.starts_with("sm_") || capability.name.starts_with("DX_");
            let model = capability.implied("hlsl").and_then(|mut implied| implied.next()).filter(|_| is_model);
            match meaning(model.unwrap_or(capability.name.trim_start_matches("glsl_"))) {
                Some(Meaning::Spirv(minor)) => spirv_minor = spirv_minor.max(Some(minor)),
                Some(Meaning::ShaderModel(version, _)) => shader_model = shader_model.max(Some(version)),
                Some(Meaning::Glsl(_)) | None => {}
            }
        }
        target.spirv_minor = spirv_minor.or(self.implied_spirv_minor).unwrap_or(target.spirv_minor);
        target.shader_model_minor = shader_model.map(|(major, minor)| if major == 6 { minor } else { 0 });
        target.glsl_profile = self.glsl;
        target.makes_library = self.is_library;
        target.has_profile = spirv_minor.or(self.implied_spirv_minor).is_some();
        let version = Capability::find(&format!("spirv_1_{}", target.spirv_minor));
        target.capabilities = Capabilities::new(self.capabilities.iter().copied().chain(version), target.language);
    }
}

enum Meaning {
    Spirv(u8),
    ShaderModel((u8, u8), Option<Stage>),
    Glsl(GlslProfile),
}

fn meaning(name: &str) -> Option<Meaning> {
    let parts: Vec<&str> = name.split('_').collect();
    Some(match parts[..] {
        ["spirv", "latest"] => Meaning::Spirv(6),
        ["spirv", "1", minor] => Meaning::Spirv(minor.parse().ok().filter(|&minor| minor <= 6)?),
        [
            "glsl",
            "110" | "120" | "130" | "140" | "150" | "330" | "400" | "410" | "420" | "430" | "440" | "450" | "460",
        ] => Meaning::Glsl(GlslProfile::Vulkan),
        ["opengl", "330"] => Meaning::Glsl(GlslProfile::OpenGl330),
        ["opengl", "450"] => Meaning::Glsl(GlslProfile::OpenGl450),
        ["gles", "300"] => Meaning::Glsl(GlslProfile::Gles300),
        ["gles", "310"] => Meaning::Glsl(GlslProfile::Gles310),
        [prefix, major @ ("4" | "5" | "6"), minor] => {
            let stage = match prefix {
                "sm" | "lib" => None,
                _ => Some(STAGE_PREFIXES.iter().find(|&&(known, _)| known == prefix)?.1),
            };
            Meaning::ShaderModel((major.parse().ok()?, minor.parse().ok()?), stage)
        }
        _ => return None,
    })
}
