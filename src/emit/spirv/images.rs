//! Image types and their formats. An image holds four components of 32 bits (or 64-bit integers), whatever texel type
//! the source declares.

use rspirv::spirv::{Capability, Dim, ImageFormat, Op as Spv, Word};

use super::Emitter;
use super::instructions::widened;
use super::types::Shape;
use crate::ir::{Access, GlobalId, Op, Scalar, TextureAction, TextureShape, TextureType, Value, image_format};

impl Emitter<'_> {
    /// What the image's instructions give and take.
    pub fn texel_shape(&self, texture: &TextureType) -> Shape {
        let scalar = self.shape(texture.texel).scalar;
        Shape { scalar: if scalar.is_float() { Scalar::F32 } else { widened(scalar) }, count: 4 }
    }

    pub fn image_type(&mut self, texture: &TextureType, global: GlobalId) -> Word {
        use Capability as C;
        let is_storage = texture.access != Access::Read;
        let pick = |sampled, storage| if is_storage { storage } else { sampled };
        let (dimension, capability) = match texture.shape {
            TextureShape::D1 => (Dim::Dim1D, pick(C::Sampled1D, C::Image1D)),
            TextureShape::D2 if is_storage && texture.is_multisampled => (Dim::Dim2D, C::StorageImageMultisample),
            TextureShape::D2 => (Dim::Dim2D, C::Shader),
            TextureShape::D3 => (Dim::Dim3D, C::Shader),
            TextureShape::Cube if texture.is_array => (Dim::DimCube, pick(C::SampledCubeArray, C::ImageCubeArray)),
            TextureShape::Cube => (Dim::DimCube, C::Shader),
            TextureShape::Buffer => (Dim::DimBuffer, pick(C::SampledBuffer, C::ImageBuffer)),
            TextureShape::Subpass => (Dim::DimSubpassData, C::InputAttachment),
        };
        self.out.require(capability);
        if is_storage && texture.is_multisampled && texture.is_array {
            self.out.require(C::ImageMSArray);
        }
        let scalar = self.texel_shape(texture).scalar;
        if scalar.bits() == 64 {
            self.out.require(C::Int64ImageEXT);
        }
        let format = if is_storage { self.image_format(texture, global) } else { ImageFormat::Unknown };
        let usage = if is_storage || texture.shape == TextureShape::Subpass { 2 } else { 1 };
        let [depth, array, multisampled] =
            [texture.is_shadow, texture.is_array, texture.is_multisampled].map(Word::from);
        let component = self.scalar_type(scalar);
        self.out.ty(Spv::TypeImage, &[component, dimension as Word, depth, array, multisampled, usage, format as Word])
    }

    pub fn image_format(&mut self, texture: &TextureType, global: GlobalId) -> ImageFormat {
        let format = self.formats.get(&global).copied().unwrap_or_else(|| self.choose_format(texture, global));
        self.formats.insert(global, format);
        format
    }

    fn choose_format(&mut self, texture: &TextureType, global: GlobalId) -> ImageFormat {
        let (types, decorations) = (&self.module.defs.types, &self.module.defs.globals[global].decorations);
        let name = match image_format::declared(types, texture.texel, decorations) {
            Ok(Some(name)) => Some(name.to_owned()),
            Ok(None) => image_format::inferred(types, texture.texel, decorations)
                .or_else(|| self.has_atomics(global).then(|| image_format::exact(types, texture.texel, decorations))),
            Err(problem) => {
                self.diagnostics.error(self.module.defs.globals[global].span, problem);
                None
            }
        };
        let Some(name) = name else { return ImageFormat::Unknown };
        let is_named = |format: &ImageFormat| format!("{format:?}").eq_ignore_ascii_case(&name.replace('_', ""));
        let Some(format) = (1..).map_while(ImageFormat::from_u32).find(is_named) else { return ImageFormat::Unknown };
        let is_common = ["rgba", "r32", "r64"].iter().any(|start| name.starts_with(start));
        if !is_common || matches!(format, ImageFormat::Rgba16 | ImageFormat::Rgba16Snorm) {
            self.out.require(Capability::StorageImageExtendedFormats);
        }
        format
    }

    /// Atomics need an image of known format.
    fn has_atomics(&self, global: GlobalId) -> bool {
        self.module.functions.iter().any(|(_, function)| {
            function.insts.iter().any(|(_, inst)| {
                matches!(inst.op, Op::Texture(op) if op.action == TextureAction::TexelPointer)
                    && function.root(inst.args[0]) == Value::Global(global)
            })
        })
    }
}
