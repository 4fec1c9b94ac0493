//! The resources that a program declares, what they are filled with, and how each host binds them.

use argot_host::bytemuck::cast_slice;
use argot_host::vk::{self, DescriptorType as Kind, Format};
use argot_host::{Descriptor, Gpu, ImageShape};

use crate::support::Scalar;

/// A line such as `Texture2D<float4> colors;`.
pub struct Declaration<'a> {
    pub name: &'a str,
    /// The type's name without `RW`.
    family: &'a str,
    is_writable: bool,
    /// The scalar and its count, unless the element is a struct.
    pub element: Option<(Scalar, usize)>,
}

#[derive(Clone)]
pub enum Parameter {
    Buffer { kind: Kind, format: Format, is_writable: bool, stride: usize, bytes: Vec<u8> },
    Texture { shape: ImageShape, is_writable: bool, texels: Vec<u8> },
    Sampler(Sampler),
    Combined(Box<[Parameter; 2]>),
}

#[derive(Clone, Copy)]
pub struct Sampler {
    is_linear: bool,
    address: vk::SamplerAddressMode,
    compares: bool,
}

impl<'a> Declaration<'a> {
    pub fn parse(line: &'a str) -> Option<Self> {
        let (ty, name) = line.split_once(';')?.0.rsplit_once(' ')?;
        let (family, element) = ty.split_once('<').unwrap_or((ty, "float4"));
        let (family, is_writable) = family.strip_prefix("RW").map_or((family, false), |rest| (rest, true));
        let is_resource = family.ends_with("Buffer") || family.starts_with("Texture") || family.starts_with("Sampler");
        let element = element.trim_end_matches('>');
        let scalar = element.trim_end_matches(['2', '3', '4']);
        let element = Scalar::named(scalar).map(|found| (found, element[scalar.len()..].parse().unwrap_or(1)));
        let element = element.filter(|_| family != "ByteAddressBuffer");
        (is_resource && !family.contains(' ')).then_some(Declaration { name, family, is_writable, element })
    }

    /// `bytes` fills a buffer, and `stride` is the size of its element if that is a struct.
    pub fn parameters(&self, bytes: Vec<u8>, stride: Option<usize>) -> Vec<Parameter> {
        let stride =
            || self.element.map(|(scalar, count)| scalar.size() * count).or(stride).expect("a `// stride:` line");
        let buffer = |kind, is_writable, stride, bytes| Parameter::Buffer {
            kind,
            format: self.format(),
            is_writable,
            stride,
            bytes,
        };
        let counted = |count: usize, bytes| {
            let counter = buffer(Kind::STORAGE_BUFFER, true, 4, (count as u32).to_le_bytes().to_vec());
            vec![buffer(Kind::STORAGE_BUFFER, true, stride(), bytes), counter]
        };
        vec![match self.family {
            "AppendStructuredBuffer" => return counted(0, bytes),
            "ConsumeStructuredBuffer" => return counted(bytes.len() / stride(), bytes),
            "StructuredBuffer" => buffer(Kind::STORAGE_BUFFER, self.is_writable, stride(), bytes),
            "ByteAddressBuffer" => buffer(Kind::STORAGE_BUFFER, self.is_writable, 1, bytes),
            "ConstantBuffer" => buffer(Kind::UNIFORM_BUFFER, false, 1, bytes),
            "Buffer" if self.is_writable => buffer(Kind::STORAGE_TEXEL_BUFFER, true, stride(), bytes),
            "Buffer" => buffer(Kind::UNIFORM_TEXEL_BUFFER, false, stride(), bytes),
            "SamplerState" | "SamplerComparisonState" => self.sampler(),
            family => match family.strip_prefix("Sampler") {
                Some(shape) => Parameter::Combined(Box::new([self.texture(shape), self.sampler()])),
                None => self.texture(family.strip_prefix("Texture").expect("a kind of resource that tests can fill")),
            },
        }]
    }

    fn is_named(&self, word: &str) -> bool {
        self.name.to_lowercase().contains(word)
    }

    fn format(&self) -> Format {
        let Some((scalar, count)) = self.element else { return Format::UNDEFINED };
        let [unsigned, signed, float] = match count {
            1 => [Format::R32_UINT, Format::R32_SINT, Format::R32_SFLOAT],
            2 => [Format::R32G32_UINT, Format::R32G32_SINT, Format::R32G32_SFLOAT],
            _ => [Format::R32G32B32A32_UINT, Format::R32G32B32A32_SINT, Format::R32G32B32A32_SFLOAT],
        };
        match scalar {
            Scalar::Unsigned(_) => unsigned,
            Scalar::Signed(_) => signed,
            Scalar::Float(_) if self.is_named("depth") => Format::D32_SFLOAT,
            Scalar::Float(_) => float,
        }
    }

    fn sampler(&self) -> Parameter {
        use vk::SamplerAddressMode as Mode;
        let modes = [("repeat", Mode::REPEAT), ("mirror", Mode::MIRRORED_REPEAT), ("border", Mode::CLAMP_TO_BORDER)];
        let address = modes.iter().find(|(word, _)| self.is_named(word)).map_or(Mode::CLAMP_TO_EDGE, |&(_, mode)| mode);
        let compares = self.family == "SamplerComparisonState";
        Parameter::Sampler(Sampler { is_linear: self.is_named("linear"), address, compares })
    }

    /// Each texel spells its own place: x + 10 y + 100 (z or layer) + 1000 level, negated in every second channel
    /// and doubled in the last two.
    fn texture(&self, shape: &str) -> Parameter {
        use vk::ImageViewType as View;
        let (kind, extent, layers) = match shape {
            "1D" => (View::TYPE_1D, [4, 1, 1], 1),
            "1DArray" => (View::TYPE_1D_ARRAY, [4, 1, 1], 3),
            "2D" => (View::TYPE_2D, [8, 4, 1], 1),
            "2DArray" => (View::TYPE_2D_ARRAY, [8, 4, 1], 3),
            "3D" => (View::TYPE_3D, [8, 4, 2], 1),
            "Cube" => (View::CUBE, [4, 4, 1], 6),
            "CubeArray" => (View::CUBE_ARRAY, [4, 4, 1], 12),
            _ => panic!("tests cannot fill a texture of shape {shape}"),
        };
        let (scalar, channels) = self.element.expect("a texel type");
        let levels = if self.is_writable { 1 } else { 3 };
        let shape =
            ImageShape { kind, extent, layers, levels, ..ImageShape::flat(self.format(), 4 * channels, [1, 1]) };
        let unit = if shape.format == Format::D32_SFLOAT { 1e-4 } else { 1.0 };
        let mut texels = Vec::new();
        for level in 0..levels {
            let [width, height, depth] = shape.level_extent(level);
            for index in 0..width * height * depth * layers {
                let place =
                    index % width + 10 * (index / width % height) + 100 * (index / width / height) + 1000 * level;
                for factor in &[unit, -1.0, 2.0, -2.0][..channels] {
                    texels.extend(scalar.encode(&(f64::from(place) * factor).to_string()));
                }
            }
        }
        Parameter::Texture { shape, is_writable: self.is_writable, texels }
    }
}

impl Parameter {
    /// Separate parts, as HLSL and C++ take a combined sampler.
    pub fn split(&self) -> &[Parameter] {
        match self {
            Parameter::Combined(parts) => &parts[..],
            single => std::slice::from_ref(single),
        }
    }

    pub fn register_class(&self) -> char {
        match *self {
            Parameter::Buffer { kind: Kind::UNIFORM_BUFFER, .. } => 'b',
            Parameter::Buffer { is_writable: true, .. } | Parameter::Texture { is_writable: true, .. } => 'u',
            Parameter::Sampler(_) => 's',
            _ => 't',
        }
    }

    /// Creates it, and returns the buffer too if it is one.
    pub fn on_vulkan(&self, gpu: &Gpu) -> (Descriptor, Option<argot_host::Buffer>) {
        let descriptor = match *self {
            Parameter::Buffer { kind, format, ref bytes, .. } => {
                let buffer = gpu.buffer(bytes).unwrap();
                let mut descriptor = Descriptor::buffer(kind, buffer);
                if matches!(kind, Kind::UNIFORM_TEXEL_BUFFER | Kind::STORAGE_TEXEL_BUFFER) {
                    descriptor.texels = gpu.buffer_view(buffer, format).unwrap();
                }
                return (descriptor, Some(buffer));
            }
            Parameter::Texture { shape, is_writable: true, ref texels } => Descriptor::image(
                Kind::STORAGE_IMAGE,
                gpu.filled_image(shape, vk::ImageUsageFlags::STORAGE, texels).unwrap(),
            ),
            Parameter::Texture { shape, ref texels, .. } => Descriptor::image(
                Kind::SAMPLED_IMAGE,
                gpu.filled_image(shape, vk::ImageUsageFlags::SAMPLED, texels).unwrap(),
            ),
            Parameter::Sampler(sampler) => Descriptor::sampler(gpu.sampler(&sampler.info()).unwrap()),
            Parameter::Combined(ref parts) => {
                let [texture, sampler] = parts.each_ref().map(|part| part.on_vulkan(gpu).0);
                Descriptor { kind: Kind::COMBINED_IMAGE_SAMPLER, sampler: sampler.sampler, ..texture }
            }
        };
        (descriptor, None)
    }

    /// The kind and the file that `call.cpp` takes for a parameter that has been split.
    pub fn on_cpu(&self) -> (String, Vec<u8>) {
        match self {
            Parameter::Buffer { kind: Kind::UNIFORM_BUFFER, bytes, .. } => ("pointer".into(), bytes.clone()),
            Parameter::Buffer { stride, bytes, .. } => (stride.to_string(), bytes.clone()),
            Parameter::Texture { shape, texels, .. } => {
                let ([width, height, depth], format) = (shape.extent, shape.format.as_raw() as u32);
                let header = [0, 0, format, width, height, depth, shape.layers, shape.levels, 1, 0];
                ("texture".into(), [cast_slice(&header), &texels[..]].concat())
            }
            Parameter::Sampler(sampler) => {
                let (info, filter) = (sampler.info(), i32::from(sampler.is_linear));
                let modes = [[filter; 3], [sampler.address.as_raw(); 3]].concat();
                let floats = [info.mip_lod_bias, info.min_lod, info.max_lod, 1.0, 1.0, 1.0, 1.0];
                let compare = info.compare_op.as_raw().to_ne_bytes();
                ("pointer".into(), [cast_slice(&modes), &compare[..], cast_slice(&floats)].concat())
            }
            Parameter::Combined(_) => unreachable!("it was split"),
        }
    }
}

impl Sampler {
    fn info(self) -> vk::SamplerCreateInfo<'static> {
        let filter = i32::from(self.is_linear);
        vk::SamplerCreateInfo::default()
            .mag_filter(vk::Filter::from_raw(filter))
            .min_filter(vk::Filter::from_raw(filter))
            .mipmap_mode(vk::SamplerMipmapMode::from_raw(filter))
            .address_mode_u(self.address)
            .address_mode_v(self.address)
            .address_mode_w(self.address)
            .border_color(vk::BorderColor::FLOAT_OPAQUE_WHITE)
            .compare_enable(self.compares)
            .compare_op(vk::CompareOp::LESS)
            .max_lod(vk::LOD_CLAMP_NONE)
    }
}
