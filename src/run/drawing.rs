//! What a draw needs beside the shaders' parameters: vertices, a vertex shader where the user has none, and a picture
//! for each colour that the fragment shader writes.

use argot_vulkan::{Attachment, Draw, Gpu, Parameters, Primitives, Targets};
use ash::vk;
use rspirv::dr::Operand;
use rspirv::spirv::ExecutionModel;

use super::arguments::{Argument, Content};
use super::texture::{TexelFormat, Texture};
use super::{Kernel, Result, Values, data, device_limits, values};
use crate::emit::spirv;
use crate::ir::{EntryPoint, Module, Scalar, Stage, Type, TypeId};
use crate::layout::{self, Direction, Form, Varying};
use crate::source::Diagnostics;
use crate::target::Target;
use crate::{Compiler, Format, Options};

/// The name of the first picture. Any other has its location after it.
pub const PICTURE: &str = "SV_Target";
/// Its size is how many vertices are drawn.
pub const VERTICES: &str = "SV_VertexID";
const USUAL_SIZE: [u32; 3] = [512, 512, 1];
/// Each attribute is stored as four components of 32 bits.
const ATTRIBUTE_BYTES: usize = 16;

/// An input or output that has a location.
struct Slot {
    name: String,
    location: u32,
    ty: TypeId,
    /// `None` for an array or a matrix.
    components: Option<(Scalar, usize)>,
}

pub struct Drawing {
    /// Width, height and 1.
    pub size: [u32; 3],
    /// A vertex shader that covers the picture, where the user has none.
    cover: Option<Vec<u8>>,
    attributes: Vec<Slot>,
    colors: Vec<Slot>,
}

fn slots(module: &Module, entry: &EntryPoint, target: &Target, direction: Direction) -> Vec<Slot> {
    // Compiling has already reported whatever layout has to say.
    let ports = layout::signature(module, entry, target, &mut Diagnostics::default()).ports;
    let wanted = ports.iter().rev().filter(|port| port.direction == direction);
    let (mut pending, mut all) = (Vec::<(&Varying, u32)>::from_iter(wanted.map(|port| (&port.varying, 0))), Vec::new());
    while let Some((varying, base)) = pending.pop() {
        let (location, ty) = (base + varying.location, varying.field.ty);
        let components = match module.defs.types[ty] {
            Type::Scalar(scalar) => Some((scalar, 1)),
            Type::Vector(scalar, count) => Some((scalar, count.into())),
            _ => None,
        };
        match &varying.form {
            Form::Located => all.push(Slot { name: varying.field.name.to_string(), location, ty, components }),
            Form::Fields(fields) => pending.extend(fields.iter().rev().map(|field| (field, location))),
            Form::System(_) | Form::Absent => {}
        }
    }
    all
}

impl Slot {
    fn unsupported<T>(&self, wanted: &str) -> Result<T> {
        Err(format!("`argotc run` cannot supply `{}`, as it is no scalar or vector of {wanted}", self.name).into())
    }
}

/// Every input of floats gets the place in the picture, from 0 to 1, and then 0 and 1. Integers get zeros.
fn covering_shader(inputs: &[Slot]) -> Result<Vec<u8>> {
    let (mut outputs, mut body) = (String::new(), String::new());
    for input @ Slot { location, .. } in inputs {
        let Some((scalar, count)) = input.components else { return input.unsupported("numbers") };
        let name = crate::model::SCALARS.iter().find(|&&(_, known)| known == scalar).map_or("", |&(name, _)| name);
        let ty = if count == 1 { name.into() } else { format!("{name}{count}") };
        outputs += &format!(", [[vk::location({location})]] out {ty} at{location}");
        body += &format!("at{location} = ({ty}){};", if scalar.is_float() { "float4(uv, 0, 1)" } else { "0" });
    }
    let source = format!(
        "[shader(\"vertex\")] float4 main(uint id : SV_VulkanVertexID{outputs}) : SV_Position
        {{ float2 uv = float2(id & 1, id >> 1) * 2; {body} return float4(uv * 2 - 1, 0, 1); }}"
    );
    let compiler = Compiler::new().with_source("cover.slang", source);
    Ok(compiler.compile("cover.slang", &Options::new(Format::Spirv))?.bytes().into())
}

impl Drawing {
    /// `None` unless the module has one fragment shader, alone or with one vertex shader.
    pub fn of(module: &Module, target: &Target, values: &Values) -> Result<Option<Self>> {
        let find = |stage| module.entry_points.iter().find(|entry| entry.stage == stage);
        let vertex = find(Stage::Vertex);
        let Some(fragment) = find(Stage::Fragment).filter(|_| module.entry_points.len() == 1 + vertex.iter().len())
        else {
            return Ok(None);
        };
        let inputs = slots(module, fragment, target, Direction::Input);
        let mut colors = slots(module, fragment, target, Direction::Output);
        colors.sort_by_key(|color| color.location);
        for color in &mut colors {
            color.name = if color.location == 0 { PICTURE.into() } else { format!("{PICTURE}{}", color.location) };
        }
        values::check_keys(PICTURE, &values.root()[PICTURE], &["size"])?;
        let size = values::extent(PICTURE, &values.root()[PICTURE]["size"])?.unwrap_or(USUAL_SIZE);
        if size[2] > 1 {
            return Err("a picture has a width and a height, such as 640x480".into());
        }
        let Some(vertex) = vertex else {
            return Ok(Some(Drawing { size, cover: Some(covering_shader(&inputs)?), attributes: Vec::new(), colors }));
        };
        let outputs = slots(module, vertex, target, Direction::Output);
        let feeds = |output: &Slot, input: &Slot| match (output.components, input.components) {
            _ if output.location != input.location => false,
            (Some((given, length)), Some((wanted, needed))) => given == wanted && length >= needed,
            _ => output.ty == input.ty,
        };
        if let Some(Slot { name, location, .. }) =
            inputs.iter().find(|input| !outputs.iter().any(|it| feeds(it, input)))
        {
            return Err(format!("`{}` has no output for `{name}`, at location {location}", vertex.name).into());
        }
        Ok(Some(Drawing { size, cover: None, attributes: slots(module, vertex, target, Direction::Input), colors }))
    }

    /// What may be given a value beside the parameters.
    pub fn keys(&self) -> Vec<&str> {
        let attributes = self.attributes.iter().map(|slot| &slot.name[..]);
        attributes.chain([PICTURE]).chain(self.cover.is_none().then_some(VERTICES)).collect()
    }

    /// The vertex attributes that were given no value.
    pub fn forgotten(&self, values: &Values) -> impl Iterator<Item = String> {
        self.attributes.iter().map(|slot| slot.name.clone()).filter(|name| values.root()[name].is_null())
    }

    /// The attributes of each vertex, side by side, and the bytes from one vertex to the next.
    fn vertices(&self, values: &Values) -> Result<(Vec<u8>, usize)> {
        let mut lists = Vec::new();
        for slot in &self.attributes {
            let components = slot.components.filter(|(scalar, _)| scalar.bits() == 32 && *scalar != Scalar::Bool);
            let Some((scalar, length)) = components else { return slot.unsupported("32-bit numbers") };
            lists.push((&slot.name, scalar, length, data::flatten(&values.root()[&slot.name])));
        }
        values::check_keys(VERTICES, &values.root()[VERTICES], &["size"])?;
        let stated = values::extent(VERTICES, &values.root()[VERTICES]["size"])?.map(|[count, ..]| count);
        let longest = lists.iter().map(|(.., length, given)| given.len().div_ceil(*length) as u32).max();
        let count = stated.unwrap_or(longest.unwrap_or(0).max(3));
        if !count.is_multiple_of(3) {
            return Err(format!("each triangle takes three vertices, and there are {count}").into());
        }
        let stride = ATTRIBUTE_BYTES * lists.len().max(1);
        let mut bytes = values::zeros("the vertices", [count, 1, 1], stride)?;
        for (index, (name, scalar, length, given)) in lists.into_iter().enumerate() {
            if !given.is_empty() && given.len() != length && given.len() != length * count as usize {
                let problem = format!("`{name}` takes {length} values for each of {count} vertices, or for all alike");
                return Err(problem.into());
            }
            for (vertex, given) in bytes.chunks_mut(stride).zip(given.chunks(length).cycle()) {
                for (component, value) in vertex[index * ATTRIBUTE_BYTES..].chunks_mut(4).zip(given) {
                    data::store(data::parse_number(name, scalar, value)?, component);
                }
            }
        }
        Ok((bytes, stride))
    }

    /// Draws, and gives the pictures.
    pub fn draw(
        &self,
        gpu: &Gpu,
        kernel: Kernel,
        parameters: Parameters,
        constants: &[(u32, &[u8])],
    ) -> Result<Vec<Argument>> {
        let (bytes, stride) = self.vertices(kernel.sizes.values)?;
        let attribute = |(index, slot): (usize, &Slot)| vk::VertexInputAttributeDescription {
            location: slot.location,
            binding: 0,
            format: match slot.components {
                Some((Scalar::I32, _)) => vk::Format::R32G32B32A32_SINT,
                Some((Scalar::U32, _)) => vk::Format::R32G32B32A32_UINT,
                _ => vk::Format::R32G32B32A32_SFLOAT,
            },
            offset: (index * ATTRIBUTE_BYTES) as u32,
        };
        let attributes = Vec::from_iter(self.attributes.iter().enumerate().map(attribute));
        let (mut pictures, mut colors) = (Vec::new(), Vec::new());
        let count = |slots: &[Slot]| slots.iter().map(|slot| slot.location as usize + 1).max().unwrap_or(0);
        device_limits::check_draw(gpu, self.size, count(&self.attributes), count(&self.colors))?;
        for slot in &self.colors {
            let (picture, attachment) = self.picture(gpu, kernel, slot)?;
            colors.resize(slot.location as usize, None);
            colors.push(Some(attachment));
            pictures.push(picture);
        }
        let vertices = gpu.buffer_for(vk::BufferUsageFlags::VERTEX_BUFFER, &bytes)?;
        let primitives = Primitives::Triangles { vertices, stride: stride as u32, attributes: &attributes };
        let shaders = [
            (vk::ShaderStageFlags::VERTEX, ExecutionModel::Vertex, self.cover.as_deref().unwrap_or(kernel.code)),
            (vk::ShaderStageFlags::FRAGMENT, ExecutionModel::Fragment, kernel.code),
        ];
        let shaders =
            shaders.into_iter().map(|(stage, model, code)| gpu.shader(stage, code, &entry_name(code, model)?));
        let draw = Draw { shaders: &shaders.collect::<Result<Vec<_>>>()?, parameters, primitives };
        let (size, depth_test) = ([self.size[0], self.size[1]], vk::CompareOp::LESS_OR_EQUAL);
        gpu.render(&draw, &Targets { size, colors: &colors, depth_test }, constants)?;
        for (picture, attachment) in pictures.iter_mut().zip(colors.iter().flatten()) {
            picture.bytes = gpu.read_image(attachment.image)?;
        }
        Ok(pictures)
    }

    /// It starts as opaque black, and keeps that in the channels that the shader has no value for.
    fn picture(&self, gpu: &Gpu, kernel: Kernel, slot: &Slot) -> Result<(Argument, Attachment)> {
        let Some((scalar, count)) = slot.components else { return slot.unsupported("numbers") };
        let texture = Texture::flat(TexelFormat::of(&slot.name, &kernel.defs.types, slot.ty, &[])?, self.size);
        let bytes = values::zeros(&slot.name, self.size, texture.shape.texel_size)?;
        let attachment = Attachment {
            image: gpu.image(texture.shape, vk::ImageUsageFlags::COLOR_ATTACHMENT)?,
            background: match scalar.is_float() {
                true => vk::ClearColorValue { float32: [0.0, 0.0, 0.0, 1.0] },
                false => vk::ClearColorValue { uint32: [0, 0, 0, 255] },
            },
            channels: vk::ColorComponentFlags::from_raw((1 << count) - 1),
        };
        let (name, content) = (slot.name.clone(), Content::Texture(texture));
        let picture = Argument {
            name,
            content,
            bytes,
            is_writable: true,
            is_forgotten: false,
            leaf: 0,
            element: 0,
            handle: None,
        };
        Ok((picture, attachment))
    }
}

/// What the module calls its entry point of this stage.
fn entry_name(code: &[u8], stage: ExecutionModel) -> Result<String> {
    let module = spirv::parse(&ash::util::read_spv(&mut std::io::Cursor::new(code))?).map_err(|error| error.message)?;
    let name = module.entry_points.iter().find_map(|entry| match &entry.operands[..] {
        [Operand::ExecutionModel(model), _, Operand::LiteralString(name), ..] if *model == stage => Some(name.clone()),
        _ => None,
    });
    Ok(name.ok_or("the module lacks an entry point")?)
}
