//! `-profile` and `-capability`.

use super::Error;
use crate::ir::Stage;
use crate::target::{GlslProfile, Target};

/// What the profiles and capabilities given for one target say.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    spirv_minor: Option<u8>,
    implied_spirv_minor: Option<u8>,
    shader_model: Option<(u8, u8)>,
    glsl: GlslProfile,
    names: Vec<String>,
}

impl Profile {
    /// Takes `PROFILE+CAPABILITY+...` and gives the stage that the profile names, if any.
    pub fn add_profile(&mut self, text: &str) -> Result<Option<Stage>, Error> {
        let name = text.split('+').next().unwrap_or_default().to_lowercase();
        let Some(meaning) = meaning(&name) else {
            let examples = "spirv_1_4, sm_6_6, cs_6_0, glsl_450, opengl_330, opengl_450, gles_300 and gles_310";
            return Err(Error::plain(format!("unknown profile `{name}`; profiles are named like {examples}")));
        };
        self.add_capabilities(text);
        // The oldest SPIR-V that has what the profile offers, as slangc reckons it.
        self.implied_spirv_minor = match meaning {
            Meaning::ShaderModel((6, 8..), _) => Some(5),
            Meaning::ShaderModel((6, 3..), _) => Some(4),
            _ => Some(3),
        };
        Ok(if let Meaning::ShaderModel(_, stage) = meaning { stage } else { None })
    }

    /// Any name is taken: Argot declares what the code uses, and only a few names choose between ways to do that.
    pub fn add_capabilities(&mut self, text: &str) {
        for name in text.split('+').map(str::to_lowercase) {
            match meaning(&name) {
                Some(Meaning::Spirv(minor)) => self.spirv_minor = self.spirv_minor.max(Some(minor)),
                Some(Meaning::ShaderModel(version, _)) => self.shader_model = self.shader_model.max(Some(version)),
                Some(Meaning::Glsl(profile)) => self.glsl = profile,
                None => {}
            }
            self.names.push(name);
        }
    }

    pub fn configure(&self, target: &mut Target) {
        target.spirv_minor =
            self.spirv_minor.or(self.implied_spirv_minor).map_or(target.spirv_minor, |minor| minor.max(3));
        target.shader_model_minor = self.shader_model.map(|(major, minor)| if major == 6 { minor } else { 0 });
        target.glsl_profile = self.glsl;
        target.capabilities.clone_from(&self.names);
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
                "vs" => Some(Stage::Vertex),
                "hs" => Some(Stage::Hull),
                "ds" => Some(Stage::Domain),
                "gs" => Some(Stage::Geometry),
                "ps" => Some(Stage::Fragment),
                "cs" => Some(Stage::Compute),
                "as" => Some(Stage::Amplification),
                "ms" => Some(Stage::Mesh),
                _ => return None,
            };
            Meaning::ShaderModel((major.parse().ok()?, minor.parse().ok()?), stage)
        }
        _ => return None,
    })
}
