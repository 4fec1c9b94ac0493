//! The formats of storage images, by GLSL's names.

use super::{Decoration, Scalar, TypeId, Types, find_decoration};

const NAMES: &str = "unknown bgra8 r11f_g11f_b10f rgb10_a2 rgb10_a2ui r64i r64ui \
    rgba32f rgba16f rgba16 rgba8 rgba16_snorm rgba8_snorm rgba32i rgba16i rgba8i rgba32ui rgba16ui rgba8ui \
    rg32f rg16f rg16 rg8 rg16_snorm rg8_snorm rg32i rg16i rg8i rg32ui rg16ui rg8ui \
    r32f r16f r16 r8 r16_snorm r8_snorm r32i r16i r8i r32ui r16ui r8ui";

/// From GLSL's name or from DXC's: `rgba8snorm`, `r11g11b10f`.
pub fn named(name: &str) -> Option<&'static str> {
    let name = if name == "r11g11b10f" { "r11f_g11f_b10f" } else { name };
    NAMES.split(' ').find(|known| *known == name || known.bytes().filter(|&byte| byte != b'_').eq(name.bytes()))
}

/// What `[format]` tells a Vulkan or OpenGL driver, if it is there. Neither has a way to say `bgra8`.
pub fn declared(types: &Types, texel: TypeId, decorations: &[Decoration]) -> Result<Option<&'static str>, String> {
    let Some(name) = find_decoration!(decorations, Decoration::ImageFormat(name) => name) else { return Ok(None) };
    let format = match named(name).ok_or_else(|| format!("`{name}` is not an image format"))? {
        "unknown" | "bgra8" => return Ok(Some("unknown")),
        format => format,
    };
    let scalar = types.scalar_of(texel).unwrap_or(Scalar::F32);
    let suits = match format.strip_suffix('i') {
        Some(rest) => {
            !scalar.is_float()
                && rest.ends_with('u') != scalar.is_signed()
                && rest.contains("64") == (scalar.bits() == 64)
        }
        None => scalar.is_float(),
    };
    if suits { Ok(Some(format)) } else { Err(format!("the image format `{name}` does not hold this texel type")) }
}

/// The format that holds just this texel. Three components take a format of four.
pub fn exact(types: &Types, texel: TypeId, decorations: &[Decoration]) -> String {
    let scalar = types.scalar_of(texel).unwrap_or(Scalar::F32);
    let channels = match types.part_count(texel) {
        None | Some(1) => "r",
        Some(2) => "rg",
        Some(_) => "rgba",
    };
    match find_decoration!(decorations, Decoration::Normalized { signed } => *signed) {
        _ if !scalar.is_float() => {
            format!("{channels}{}{}", scalar.bits(), if scalar.is_signed() { "i" } else { "ui" })
        }
        Some(true) => format!("{channels}8_snorm"),
        Some(false) => format!("{channels}8"),
        None => format!("{channels}{}f", scalar.bits().min(32)),
    }
}

/// As slangc infers it. A `float` texel says nothing, since any normalised or float format reads as one, and no format
/// has three channels.
pub fn inferred(types: &Types, texel: TypeId, decorations: &[Decoration]) -> Option<String> {
    let is_normalized = find_decoration!(decorations, Decoration::Normalized { .. } => ()).is_some();
    let scalar = types.scalar_of(texel)?;
    let is_telling = scalar.is_integer() || scalar == Scalar::F16 || scalar == Scalar::F32 && is_normalized;
    (is_telling && types.part_count(texel) != Some(3)).then(|| exact(types, texel, decorations))
}
