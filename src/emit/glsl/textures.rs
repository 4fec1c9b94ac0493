//! Textures: their types, and the family of functions whose names and arguments follow from an operation's operands.

use super::{Printer, features};
use crate::emit::clike::Expr;
use crate::ir::{Access, GlobalId, Inst, Op, Scalar, Stage, TextureAction, TextureOp, TextureOperands, TextureShape};
use crate::ir::{TextureArguments, TextureType, TypeId, Value};

/// How a sample chooses its level of detail.
#[derive(Clone, Copy, PartialEq)]
enum Level {
    Implicit,
    Given,
    Gradients,
}

impl Level {
    fn suffix(self) -> &'static str {
        match self {
            Level::Implicit => "",
            Level::Given => "Lod",
            Level::Gradients => "Grad",
        }
    }
}

/// What code does with a bound texture, which its declaration must allow.
#[derive(Clone, Copy, Default)]
pub struct Uses {
    pub is_compared: bool,
    pub is_read: bool,
    pub is_written: bool,
    pub is_atomic: bool,
    sampler: Option<GlobalId>,
}

/// A call before its name is put together.
struct Lookup {
    name: String,
    args: Vec<Expr>,
    /// A bias or a gather's channel, which follows even a sparse function's texel.
    last: Option<Expr>,
}

/// GLSL samples only 32-bit scalars and 64-bit integers.
pub fn sampled_scalar(scalar: Scalar) -> Scalar {
    match scalar {
        Scalar::I64 | Scalar::U64 => scalar,
        _ if scalar.is_float() => Scalar::F32,
        _ => Scalar::integer(32, scalar.is_signed()),
    }
}

impl Printer<'_> {
    pub(super) fn texel_scalar(&self, texture: &TextureType) -> Scalar {
        self.module.defs.types.scalar_of(texture.texel).unwrap_or(Scalar::F32)
    }

    pub(super) fn texture_name(&mut self, texture: &TextureType) -> String {
        let prefix = match sampled_scalar(self.texel_scalar(texture)) {
            Scalar::I32 => "i",
            Scalar::U32 => "u",
            Scalar::I64 => "i64",
            Scalar::U64 => "u64",
            _ => "",
        };
        self.need_texture(texture);
        let is_image = texture.access != Access::Read;
        let is_sampler = texture.is_combined || !self.is_vulkan();
        let shape = match texture.shape {
            TextureShape::D1 => "1D",
            TextureShape::D2 => "2D",
            TextureShape::D3 => "3D",
            TextureShape::Cube => "Cube",
            TextureShape::Buffer => "Buffer",
            TextureShape::Subpass => "",
        };
        let family = match texture.shape {
            TextureShape::Subpass => "subpassInput",
            _ if is_image => "image",
            _ if is_sampler => "sampler",
            _ => "texture",
        };
        let endings =
            [(texture.is_multisampled, "MS"), (texture.is_array, "Array"), (texture.is_shadow && is_sampler, "Shadow")];
        [prefix, family, shape]
            .into_iter()
            .chain(endings.into_iter().filter_map(|(has, word)| has.then_some(word)))
            .collect()
    }

    fn need_texture(&mut self, texture: &TextureType) {
        let is_image = texture.access != Access::Read;
        let features = [
            (texture.shape == TextureShape::D1, features::TEXTURE_1D),
            (texture.shape == TextureShape::Cube && texture.is_array, features::CUBE_ARRAY),
            (texture.shape == TextureShape::Buffer, features::TEXTURE_BUFFER),
            (texture.shape == TextureShape::Subpass, features::SUBPASS),
            (is_image, features::IMAGES),
            (matches!(self.texel_scalar(texture), Scalar::I64 | Scalar::U64), features::IMAGE_INT64),
            (texture.is_multisampled, features::MULTISAMPLED),
            (texture.is_multisampled && (texture.is_array || is_image), features::MULTISAMPLED_ARRAY),
        ];
        features.into_iter().filter(|&(is_used, _)| is_used).for_each(|(_, feature)| self.need(feature));
    }

    fn uses(&mut self, texture: Value) -> Option<&mut Uses> {
        self.bound_global(texture).map(|global| self.dialect.texture_uses.entry(global).or_default())
    }

    pub(super) fn texture(&mut self, op: TextureOp, inst: &Inst) -> Expr {
        let args = TextureArguments::new(self.kind(self.type_of(inst.args[0])), op, &inst.args);
        let (texture, ty) = (args.ty, self.result_type(inst));
        self.need_texture(&texture);
        let is_image = texture.access != Access::Read;
        match op.action {
            TextureAction::Store => {
                let mut call = self.image_place(&args);
                call.extend(args.texel.map(|texel| self.padded_texel(&texture, texel)));
                self.uses(args.texture).into_iter().for_each(|uses| uses.is_written = true);
                Expr::call("imageStore", call)
            }
            TextureAction::Size | TextureAction::Levels | TextureAction::Samples => {
                let query = match op.action {
                    TextureAction::Size => "Size",
                    TextureAction::Levels => "QueryLevels",
                    _ => "Samples",
                };
                if op.action != TextureAction::Size {
                    self.need(features::QUERY_LEVELS);
                }
                let call = [self.samplerless(&args)].into_iter().chain(args.level.map(|level| self.value(level)));
                let call = Expr::call(&format!("{}{query}", if is_image { "image" } else { "texture" }), call);
                self.construct(ty, [call])
            }
            TextureAction::Lod | TextureAction::LodUnclamped => {
                self.need(features::QUERY_LOD);
                self.dialect.takes_derivatives = true;
                let call = [self.sampler(&args)].into_iter().chain(args.coordinate.map(|at| self.value(at)));
                Expr::call("textureQueryLod", call).swizzle(&[u8::from(op.action == TextureAction::LodUnclamped)])
            }
            TextureAction::TexelPointer => {
                self.unsupported("a reference to a texel, other than for an atomic operation,")
            }
            _ => {
                let Lookup { name, args: call, last } = self.lookup(op, &args);
                let texel = Expr::call(&name, call.into_iter().chain(last));
                self.narrowed_texel(op, texel, ty)
            }
        }
    }

    /// The sparse functions give the status, and the texel through an argument.
    pub(super) fn sparse_texture(&mut self, op: TextureOp, inst: &Inst) {
        self.need(features::SPARSE);
        let args = TextureArguments::new(self.kind(self.type_of(inst.args[0])), op, &inst.args);
        if matches!(args.ty.shape, TextureShape::D1 | TextureShape::Buffer) {
            self.unsupported("a residency status from a one-dimensional texture or a buffer");
        }
        let Lookup { name, args: call, last } = self.lookup(op, &args);
        let texel = Expr::atom(&*self.names.local("texel"));
        let width = if is_one_comparison(op) { 1 } else { 4 };
        let texel_type = self.vector_name(sampled_scalar(self.texel_scalar(&args.ty)), width);
        self.statement(format_args!("{texel_type} {texel}"));
        let name = format!("sparse{}{}ARB", name[..1].to_uppercase(), name[1..].trim_end_matches("ARB"));
        let code = Expr::call(&name, call.into_iter().chain([texel.clone()]).chain(last));
        let status = self.place(inst.args[inst.args.len() - 1]);
        self.statement(format_args!("{status} = uint({code})"));
        let result = self.narrowed_texel(op, texel, self.result_type(inst));
        self.declare_result(inst, Some(result));
    }

    /// The arguments of an `imageAtomic` function that choose the texel.
    pub(super) fn atomic_texel(&mut self, pointer: &Inst) -> Vec<Expr> {
        let Op::Texture(op) = pointer.op else { return Vec::new() };
        self.need(features::IMAGE_ATOMICS);
        self.uses(pointer.args[0]).into_iter().for_each(|uses| uses.is_atomic = true);
        self.image_place(&TextureArguments::new(self.kind(self.type_of(pointer.args[0])), op, &pointer.args))
    }

    fn image_place(&mut self, args: &TextureArguments) -> Vec<Expr> {
        [Some(args.texture), args.coordinate, args.sample].into_iter().flatten().map(|arg| self.value(arg)).collect()
    }

    fn padded_texel(&mut self, texture: &TextureType, texel: Value) -> Expr {
        let (scalar, width) = (self.texel_scalar(texture), self.width(texture.texel));
        let (wanted, texel) = (sampled_scalar(scalar), self.value(texel));
        let padding = vec![Expr::atom("0"); if width == 1 { 0 } else { 4 - usize::from(width) }];
        if (scalar, width) == (wanted, 4) { texel } else { self.vector(wanted, 4, [texel].into_iter().chain(padding)) }
    }

    fn narrowed_texel(&mut self, op: TextureOp, mut texel: Expr, ty: TypeId) -> Expr {
        let width = self.width(ty);
        if width < 4 && !is_one_comparison(op) {
            texel = texel.swizzle(&[0, 1, 2][..width.into()]);
        }
        let is_sampled_as_is =
            self.module.defs.types.scalar_of(ty).is_some_and(|scalar| scalar == sampled_scalar(scalar));
        if is_sampled_as_is { texel } else { self.construct(ty, [texel]) }
    }

    fn samplerless(&mut self, args: &TextureArguments) -> Expr {
        let is_separate =
            args.ty.access == Access::Read && !args.ty.is_combined && args.ty.shape != TextureShape::Subpass;
        if is_separate && self.is_vulkan() {
            self.need(features::SAMPLERLESS);
        }
        self.value(args.texture)
    }

    /// Texture and sampler as one: joined at the call on Vulkan, and in the declaration on OpenGL.
    fn sampler(&mut self, args: &TextureArguments) -> Expr {
        let is_compared = args.compare.is_some();
        let texture = self.value(args.texture);
        if let Some(sampler) = args.sampler.filter(|_| self.is_vulkan()) {
            let name = self.texture_name(&TextureType { is_combined: true, is_shadow: is_compared, ..args.ty });
            let joined = Expr::call(&name, [texture, self.value(sampler)]);
            let is_non_uniform = [args.texture, sampler].into_iter().any(|handle| self.is_non_uniform(handle));
            return if is_non_uniform { Expr::call("nonuniformEXT", [joined]) } else { joined };
        }
        let sampler = args.sampler.and_then(|sampler| self.bound_global(sampler));
        let Some(uses) = self.uses(args.texture) else { return texture };
        let changes_sampler =
            std::mem::replace(&mut uses.sampler, sampler).is_some_and(|earlier| Some(earlier) != sampler);
        uses.is_compared |= is_compared;
        if changes_sampler {
            self.error(
                "OpenGL gives a texture one sampler, and this one is used with two; declare it once for each".into(),
            );
        }
        texture
    }

    fn is_non_uniform(&self, handle: Value) -> bool {
        let indices = self.handle_indices(handle);
        indices.iter().any(|&index| self.function.definition(index).is_some_and(|inst| inst.op == Op::NonUniform))
    }

    fn lookup(&mut self, op: TextureOp, args: &TextureArguments) -> Lookup {
        if args.compare.is_none() {
            self.uses(args.texture).into_iter().for_each(|uses| uses.is_read = true);
        }
        match op.action {
            TextureAction::Sample => self.sample(args),
            TextureAction::Load => self.fetch(args),
            channel => self.gather(channel as u8 - TextureAction::GatherRed as u8, args),
        }
    }

    fn fetch(&mut self, args: &TextureArguments) -> Lookup {
        let mut call = vec![self.samplerless(args)];
        call.extend([args.coordinate, args.level, args.sample].into_iter().flatten().map(|arg| self.value(arg)));
        let mut name = match (args.ty.shape, args.ty.access) {
            (TextureShape::Subpass, _) => "subpassLoad",
            (_, Access::Read) => "texelFetch",
            _ => "imageLoad",
        };
        if let Some(&offset) = args.offsets.first() {
            let (width, by) = (self.width(self.type_of(offset)), self.value(offset));
            if args.ty.is_multisampled || !is_constant(&offset) {
                let by = if args.ty.is_array { self.vector(Scalar::I32, width + 1, [by, Expr::atom("0")]) } else { by };
                call[1] = Expr::infix(call[1].clone(), "+", by);
            } else {
                name = "texelFetchOffset";
                call.push(by);
            }
        }
        Lookup { name: name.to_owned(), args: call, last: None }
    }

    fn gather(&mut self, channel: u8, args: &TextureArguments) -> Lookup {
        self.need(features::GATHER);
        let mut call = vec![self.sampler(args)];
        call.extend([args.coordinate, args.compare].into_iter().flatten().map(|arg| self.value(arg)));
        let offsets = self.values(args.offsets);
        let ending = match offsets.len() {
            0 => "",
            1 => "Offset",
            _ => "Offsets",
        };
        if offsets.len() > 1 {
            self.need(features::GATHER_OFFSETS);
            if !args.offsets.iter().all(is_constant) {
                self.unsupported("a gather with four offsets that are not constant");
            }
            call.push(Expr::call("ivec2[4]", offsets));
        } else {
            call.extend(offsets);
        }
        if channel > 0 && args.compare.is_some() {
            self.unsupported("comparing any channel but red");
        }
        Lookup {
            name: format!("textureGather{ending}"),
            args: call,
            last: (channel > 0).then(|| Expr::atom(channel.to_string())),
        }
    }

    fn sample(&mut self, args: &TextureArguments) -> Lookup {
        // Without derivatives the level is 0, and so a bias is the level.
        let has_derivatives = self.dialect.stage == Stage::Fragment || self.dialect.stage.has_groups();
        let args = &if has_derivatives {
            *args
        } else {
            TextureArguments { level: args.level.or(args.bias), bias: None, ..*args }
        };
        let mut call = vec![self.sampler(args)];
        call.extend(self.sample_position(args));
        let mut name = format!("texture{}", self.add_level(args, &mut call).suffix());
        if let Some(&offset) = args.offsets.first() {
            if !is_constant(&offset) {
                self.unsupported("sampling with an offset that is not constant");
            }
            name += "Offset";
            call.push(self.value(offset));
        }
        if let Some(clamp) = args.clamp {
            if !has_derivatives && args.gradients.is_empty() {
                self.unsupported("clamping the level of a sample in a stage without derivatives");
            }
            self.need(features::LOD_CLAMP);
            name += "ClampARB";
            call.push(self.value(clamp));
        }
        Lookup { name, args: call, last: args.bias.map(|bias| self.value(bias)) }
    }

    fn add_level(&mut self, args: &TextureArguments, call: &mut Vec<Expr>) -> Level {
        let TextureType { shape, is_array, .. } = args.ty;
        let is_cube_array = shape == TextureShape::Cube && is_array;
        let lacks_levels =
            args.compare.is_some() && (shape == TextureShape::Cube || shape == TextureShape::D2 && is_array);
        let is_top_level =
            args.level.and_then(|level| self.module.defs.as_number(level)).is_some_and(|level| !level.is_true());
        if lacks_levels && is_top_level && !is_cube_array {
            // Without an extension these have no `textureLod`, but flat gradients choose the top level too.
            call.extend(vec![Expr::atom(if is_array { "vec2(0.0)" } else { "vec3(0.0)" }); 2]);
            return Level::Gradients;
        }
        call.extend(args.level.iter().chain(args.gradients).map(|&arg| self.value(arg)));
        let level = match (args.level, args.gradients) {
            (Some(_), _) => Level::Given,
            (None, []) => Level::Implicit,
            (None, _) => Level::Gradients,
        };
        self.dialect.takes_derivatives |= level == Level::Implicit && self.dialect.stage.has_groups();
        let needs_extension = lacks_levels && (level == Level::Given || is_array && args.bias.is_some());
        if needs_extension {
            self.need(features::SHADOW_LOD);
        }
        // The extension has these only in their plainest forms, and nothing has gradients for arrays of shadow cubes.
        let is_elaborate = args.clamp.or(args.status).is_some();
        if needs_extension && is_elaborate || lacks_levels && is_cube_array && level == Level::Gradients {
            self.unsupported("comparing with this texture at a level chosen this way");
        }
        level
    }

    /// The depth to compare with is the coordinate's last component, where there is room for it.
    fn sample_position(&mut self, args: &TextureArguments) -> Vec<Expr> {
        let mut parts: Vec<_> =
            [args.coordinate, args.compare].into_iter().flatten().map(|arg| self.value(arg)).collect();
        let width = args.coordinate.map_or(1, |coordinate| self.width(self.type_of(coordinate)));
        if args.compare.is_none() || width == 4 {
            return parts;
        }
        if width == 1 {
            parts.insert(1, Expr::atom("0.0"));
        }
        vec![self.vector(Scalar::F32, width.max(2) + 1, parts)]
    }
}

fn is_constant(value: &Value) -> bool {
    matches!(value, Value::Constant(_))
}

fn is_one_comparison(op: TextureOp) -> bool {
    op.action == TextureAction::Sample && op.operands.contains(TextureOperands::COMPARE)
}
