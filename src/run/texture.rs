//! Textures and samplers on the host: texel formats, and texels from and to JSON and PNG.

use std::io::Cursor;
use std::path::Path;

use argot_vulkan::ImageShape;
use ash::vk;
use serde_json::Value;

use super::data::{self, Datum};
use super::{Result, values};
use crate::ir::{Decoration, Number, Scalar, TextureShape, TextureType, Type, TypeId, Types, find_decoration};

#[derive(Clone, Copy)]
pub struct TexelFormat {
    scalar: Scalar,
    channels: usize,
    /// The integers stand for fractions.
    is_normalized: bool,
}

pub struct Texture {
    pub format: TexelFormat,
    pub shape: ImageShape,
}

impl TexelFormat {
    /// The format that the declaration names, or else the one that holds the texel type exactly.
    pub fn of(name: &str, types: &Types, texel: TypeId, decorations: &[Decoration]) -> Result<Self> {
        if let Some(named) = find_decoration!(decorations, Decoration::ImageFormat(format) => format) {
            return Self::named(named)
                .ok_or_else(|| format!("`{name}` has format {named}, which cannot be filled").into());
        }
        let (scalar, channels) = match types[texel] {
            Type::Vector(scalar, count) => (scalar, usize::from(count).next_power_of_two()),
            _ => (types.scalar_of(texel).unwrap_or(Scalar::F32), 1),
        };
        let normalized =
            find_decoration!(decorations, Decoration::Normalized { signed } => Scalar::integer(8, *signed));
        let format =
            TexelFormat { scalar: normalized.unwrap_or(scalar), channels, is_normalized: normalized.is_some() };
        if scalar.bits() == 64 {
            Err(format!("`{name}` has 64-bit texels, which cannot be filled").into())
        } else {
            Ok(format)
        }
    }

    /// From a name such as `rgba8`, `rg16f` or `r32ui`.
    fn named(name: &str) -> Option<Self> {
        let (letters, rest) = name.split_at(name.find(|letter: char| letter.is_ascii_digit())?);
        let channels = ["r", "rg", "rgba"].contains(&letters).then_some(letters.len())?;
        let suffix = rest.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let (scalar, is_normalized) = match (rest[..rest.len() - suffix.len()].parse().ok()?, suffix) {
            (16, "f") => (Scalar::F16, false),
            (32, "f") => (Scalar::F32, false),
            (bits @ (8 | 16), "" | "_snorm") => (Scalar::integer(bits, !suffix.is_empty()), true),
            (bits @ (8 | 16 | 32), "i" | "ui") => (Scalar::integer(bits, suffix == "i"), false),
            _ => return None,
        };
        Some(TexelFormat { scalar, channels, is_normalized })
    }

    /// The C++ target takes Vulkan's numbers too.
    pub fn vulkan(self) -> vk::Format {
        use vk::Format as F;
        let unsigned = match self.scalar.bits() {
            8 => [F::R8_UINT, F::R8G8_UINT, F::R8G8B8A8_UINT],
            16 => [F::R16_UINT, F::R16G16_UINT, F::R16G16B16A16_UINT],
            _ => [F::R32_UINT, F::R32G32_UINT, F::R32G32B32A32_UINT],
        };
        // Each size is numbered in the order UNORM, SNORM, USCALED, SSCALED, UINT, SINT, SFLOAT.
        let step = if self.scalar.is_float() { 2 } else { i32::from(self.scalar.is_signed()) };
        F::from_raw(unsigned[self.channels / 2].as_raw() + step - if self.is_normalized { 4 } else { 0 })
    }

    /// The fraction between two neighbouring values, where they are normalised.
    pub fn step(self) -> Option<f64> {
        let bits = self.scalar.bits() - u32::from(self.scalar.is_signed());
        self.is_normalized.then(|| 1.0 / f64::from((1 << bits) - 1))
    }

    fn flat_shape(self, size: [u32; 2]) -> ImageShape {
        ImageShape::flat(self.vulkan(), self.channels * self.channel_size(), size)
    }

    fn channel_size(self) -> usize {
        self.scalar.bits() as usize / 8
    }

    fn encode(self, value: f64) -> Number {
        let least = if self.scalar.is_signed() { -1.0 } else { 0.0 };
        Number::from_float(self.scalar, self.step().map_or(value, |step| (value.clamp(least, 1.0) / step).round()))
    }

    fn decode(self, bytes: &[u8]) -> Number {
        let number = data::load(self.scalar, bytes);
        self.step().map_or(number, |step| Number::from_float(Scalar::F32, (number.to_float() * step).max(-1.0)))
    }

    /// What a PNG's full brightness stands for: integer texels take its bytes as they are.
    fn white(self) -> f64 {
        if self.scalar.is_float() || self.is_normalized { 1.0 } else { 255.0 }
    }

    pub fn read(self, texel: &[u8]) -> Datum {
        Datum::List(texel.chunks(self.channel_size()).map(|bytes| Datum::Number(self.decode(bytes))).collect())
    }
}

impl Texture {
    /// Returns it with its texels. `value` is `"@FILE.png"`, or has that as its `file`, or has a `size` and `texels`.
    pub fn new(
        name: &str,
        ty: TextureType,
        format: TexelFormat,
        value: &Value,
        usual: [u32; 3],
    ) -> Result<(Self, Vec<u8>)> {
        let file = values::file_of(value).or(values::file_of(&value["file"]));
        if file.is_some() && !(value["size"].is_null() && value["texels"].is_null()) {
            return Err(format!("`{name}` takes its size and texels from its file").into());
        }
        let picture =
            file.map(|path| read_png(path).map_err(|error| format!("{}: {error}", path.display()))).transpose()?;
        let size = picture.as_ref().map(|&(size, _)| size).or(values::extent(name, &value["size"])?);
        let shape = shape_of(name, ty, format, size.unwrap_or(usual), size.is_some())?;
        let [width, height, depth] = shape.extent;
        let mut texels = values::zeros(name, [width, height, depth * shape.layers], shape.texel_size)?;
        let channels = texels.chunks_mut(format.channel_size());
        if let Some((_, pixels)) = picture {
            for (bytes, level) in channels.zip(pixels.iter().flat_map(|pixel| &pixel[..format.channels])) {
                data::store(format.encode(f64::from(*level) * format.white() / 255.0), bytes);
            }
        } else {
            let given = data::flatten(&value["texels"]);
            if !given.is_empty() && given.len() != channels.len() {
                return Err(format!("`{name}` has room for {} values, not {}", channels.len(), given.len()).into());
            }
            let written_as = if format.is_normalized { Scalar::F64 } else { format.scalar };
            for (bytes, value) in channels.zip(given) {
                data::store(format.encode(data::parse_number(name, written_as, value)?.to_float()), bytes);
            }
        }
        Ok((Texture { format, shape }, texels))
    }

    pub fn flat(format: TexelFormat, [width, height, _]: [u32; 3]) -> Self {
        Texture { format, shape: format.flat_shape([width, height]) }
    }

    /// Width, height, and slices or layers.
    pub fn size(&self) -> [u32; 3] {
        let [width, height, depth] = self.shape.extent;
        [width, height, depth * self.shape.layers]
    }

    /// Slices and layers lie one below the other.
    pub fn to_png(&self, texels: &[u8]) -> Result<Vec<u8>> {
        let ([width, height, depth], format, mut file) = (self.size(), self.format, Vec::new());
        let mut encoder = png::Encoder::new(&mut file, width, height * depth);
        encoder.set_color(if format.channels == 1 { png::ColorType::Grayscale } else { png::ColorType::Rgba });
        let level = |bytes| (format.decode(bytes).to_float() * 255.0 / format.white()).round() as u8;
        let padding: &[u8] = if format.channels == 2 { &[0, 255] } else { &[] };
        let pixel = |texel| <[u8]>::chunks(texel, format.channel_size()).map(level).chain(padding.iter().copied());
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&texels.chunks(self.shape.texel_size).flat_map(pixel).collect::<Vec<_>>())?;
        writer.finish()?;
        Ok(file)
    }
}

/// The last count of an array's `size` is that of its layers. A size that the user did not state is cut to fit.
fn shape_of(name: &str, ty: TextureType, format: TexelFormat, size: [u32; 3], is_stated: bool) -> Result<ImageShape> {
    use vk::ImageViewType as View;
    let [x, y, z] = size;
    let (kind, extent, layers) = match (ty.shape, ty.is_array) {
        (TextureShape::D1, false) => (View::TYPE_1D, [x, 1, 1], 1),
        (TextureShape::D1, true) => (View::TYPE_1D_ARRAY, [x, 1, 1], y),
        (TextureShape::D2, false) => (View::TYPE_2D, [x, y, 1], 1),
        (TextureShape::D2, true) => (View::TYPE_2D_ARRAY, [x, y, 1], z),
        (TextureShape::D3, _) => (View::TYPE_3D, size, 1),
        (_, false) => (View::CUBE, [x, x, 1], 6),
        (_, true) => (View::CUBE_ARRAY, [x, x, 1], (y.saturating_mul(z) / x / 6).max(1) * 6),
    };
    let count = |counts: &[u32]| counts.iter().map(|&count| u128::from(count)).product::<u128>();
    if is_stated && count(&extent) * u128::from(layers) != count(&size) {
        return Err(format!("a size of {x}x{y}x{z} does not fit the shape of `{name}`").into());
    }
    Ok(ImageShape { kind, extent, layers, ..format.flat_shape([x, y]) })
}

fn read_png(path: &Path) -> Result<([u32; 3], Vec<[u8; 4]>)> {
    let mut decoder = png::Decoder::new(Cursor::new(values::read(path)?));
    decoder.set_transformations(png::Transformations::normalize_to_color8() | png::Transformations::ALPHA);
    let mut reader = decoder.read_info()?;
    let size = [reader.info().width, reader.info().height, 1];
    let mut bytes = values::zeros("the picture", size, reader.output_color_type().0.samples())?;
    let frame = reader.next_frame(&mut bytes)?;
    let to_rgba = |pixel: &[u8]| match *pixel {
        [gray, alpha] => [gray, gray, gray, alpha],
        _ => std::array::from_fn(|channel| pixel[channel]),
    };
    Ok((size, bytes.chunks(frame.color_type.samples()).map(to_rgba).collect()))
}

#[derive(Clone, Copy)]
pub struct Sampler {
    pub filter: vk::Filter,
    pub address: vk::SamplerAddressMode,
}

impl Sampler {
    pub fn new(name: &str, value: &Value) -> Result<Self> {
        use vk::SamplerAddressMode as Mode;
        values::check_keys(name, value, &["filter", "address"])?;
        let filters = [("linear", vk::Filter::LINEAR), ("nearest", vk::Filter::NEAREST)];
        let modes = [
            ("clamp", Mode::CLAMP_TO_EDGE),
            ("repeat", Mode::REPEAT),
            ("mirror", Mode::MIRRORED_REPEAT),
            ("border", Mode::CLAMP_TO_BORDER),
        ];
        Ok(Sampler {
            filter: choose(name, value, "filter", &filters)?,
            address: choose(name, value, "address", &modes)?,
        })
    }
}

/// The first choice is the default.
fn choose<T: Copy>(name: &str, value: &Value, key: &str, choices: &[(&str, T)]) -> Result<T> {
    let chosen = choices.iter().find(|(word, _)| value[key].is_null() || value[key] == *word);
    let words: Vec<_> = choices.iter().map(|(word, _)| *word).collect();
    Ok(chosen.ok_or_else(|| format!("`{name}.{key}` must be one of {}", words.join(", ")))?.1)
}
