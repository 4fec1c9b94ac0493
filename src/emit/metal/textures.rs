//! The types of textures, and their operations.

use super::Printer;
use crate::emit::clike::Expr;
use crate::ir::{Access, Inst, Op, Scalar, TextureAction, TextureArguments, TextureOp, TextureShape, TextureType};
use crate::ir::{TypeId, Value};

impl Printer<'_> {
    /// What Metal gives a texel's components as.
    fn channel(&mut self, ty: TextureType) -> Scalar {
        match self.module.defs.types.scalar_of(ty.texel).unwrap_or(Scalar::F32) {
            _ if ty.is_shadow => Scalar::F32,
            Scalar::Bool | Scalar::U8 => Scalar::U32,
            Scalar::I8 => Scalar::I32,
            scalar => {
                if scalar.bits() == 64 {
                    self.unsupported("a texel of 64 bits");
                }
                scalar
            }
        }
    }

    /// A subpass input is just its texel, which the fragment shader is given.
    pub(super) fn name_of_texture(&mut self, ty: TextureType, is_coherent: bool) -> String {
        let channel = self.channel(ty);
        let shape = match ty.shape {
            TextureShape::Subpass => return self.vector_name(channel, 4),
            TextureShape::D1 | TextureShape::D3 if ty.is_shadow => {
                return self.unsupported("a depth texture of one or three dimensions").text;
            }
            _ if ty.is_multisampled && ty.access != Access::Read => {
                return self.unsupported("a writable multisampled texture").text;
            }
            _ if ty.is_multisampled => "2d_ms",
            TextureShape::D1 => "1d",
            TextureShape::D2 => "2d",
            TextureShape::D3 => "3d",
            TextureShape::Cube => "cube",
            TextureShape::Buffer => "_buffer",
        };
        let access = match ty.access {
            Access::Read => "",
            Access::Write => ", access::write",
            _ if is_coherent => ", access::read_write, memory_coherence_device",
            Access::ReadWrite | Access::RasterOrdered => ", access::read_write",
        };
        let (kind, layers) = (if ty.is_shadow { "depth" } else { "texture" }, if ty.is_array { "_array" } else { "" });
        format!("{kind}{shape}{layers}<{}{access}>", self.vector_name(channel, 1))
    }

    fn arguments<'i>(&self, op: TextureOp, inst: &'i Inst) -> TextureArguments<'i> {
        TextureArguments::new(self.kind(self.type_of(inst.args[0])), op, &inst.args)
    }

    pub(super) fn texture(&mut self, op: TextureOp, inst: &Inst) -> Expr {
        let (args, ty) = (self.arguments(op, inst), self.result_type(inst));
        let texture = self.value(args.texture);
        let texel = match op.action {
            _ if args.status.is_some() => return self.unsupported("sparse residency"),
            TextureAction::TexelPointer => return self.unsupported("the address of a texel"),
            TextureAction::Size => return self.texture_size(texture, &args, ty),
            TextureAction::Levels => return texture.method("get_num_mip_levels", []),
            TextureAction::Samples => return texture.method("get_num_samples", []),
            TextureAction::Lod | TextureAction::LodUnclamped if args.ty.shape == TextureShape::D1 => {
                return self.unsupported("a level of detail in one dimension");
            }
            TextureAction::Lod => return texture.method("calculate_clamped_lod", self.values(&inst.args[1..])),
            TextureAction::LodUnclamped => {
                return texture.method("calculate_unclamped_lod", self.values(&inst.args[1..]));
            }
            TextureAction::Load | TextureAction::Store => self.read(texture, &args),
            TextureAction::Sample => self.sample(texture, &args),
            _ => self.gather(texture, op, &args),
        };
        let is_one_depth = args.ty.is_shadow && matches!(op.action, TextureAction::Load | TextureAction::Sample);
        let texel = match (self.width(ty), is_one_depth) {
            (1, true) | (4, false) => texel,
            // A depth format has only red.
            (width, true) => {
                Expr::atom(format!("float4({texel}, 0.0f, 0.0f, 1.0f)")).swizzle(&[0, 1, 2, 3][..width.into()])
            }
            (width, false) => texel.swizzle(&[0, 1, 2][..width.into()]),
        };
        if self.module.defs.types.scalar_of(ty) == Some(self.channel(args.ty)) {
            texel
        } else {
            self.construct(ty, vec![texel])
        }
    }

    /// The coordinate without its layer, with how many axes it has, and the layer.
    fn split_layer(&mut self, ty: TextureType, coordinate: Value) -> (Expr, u8, Option<Expr>) {
        let (whole, width) = (self.value(coordinate), self.width(self.type_of(coordinate)));
        if !ty.is_array {
            return (whole, width, None);
        }
        (whole.clone().swizzle(&[0, 1, 2][..usize::from(width - 1)]), width - 1, Some(whole.swizzle(&[width - 1])))
    }

    pub(super) fn texel_coordinates(&mut self, ty: TextureType, coordinate: Value) -> Vec<Expr> {
        let unsigned = self.with_any_sign(coordinate);
        let (place, axes, layer) = self.split_layer(ty, unsigned);
        if self.scalar_of(unsigned) == Some(Scalar::U32) {
            return [place].into_iter().chain(layer).collect();
        }
        let place = Expr::call(&self.vector_name(Scalar::U32, axes), [place]);
        [place].into_iter().chain(layer.map(|layer| Expr::call("uint", [layer]))).collect()
    }

    /// The sampler, the coordinate, any layer and any depth to compare with.
    fn sampler_and_place(&mut self, args: &TextureArguments) -> Vec<Expr> {
        let mut operands = Vec::from_iter(args.sampler.map(|sampler| self.value(sampler)));
        let (place, _, layer) = self.split_layer(args.ty, args.coordinate.expect("sampling takes a coordinate"));
        operands.push(place);
        operands.extend(layer.map(|layer| Expr::atom(format!("uint(rint(fmax({layer}, 0.0f)))"))));
        operands.extend(args.compare.map(|depth| self.value(depth)));
        operands
    }

    /// A texture of one dimension has only one level.
    fn read(&mut self, texture: Expr, args: &TextureArguments) -> Expr {
        let Some(coordinate) = args.coordinate else {
            if args.sample.is_some() {
                self.warn_of_omission("Metal reads a subpass input at the sample that is being shaded");
            }
            return texture;
        };
        let mut operands = self.texel_coordinates(args.ty, coordinate);
        let level = args.level.filter(|_| args.ty.shape != TextureShape::D1);
        operands.extend(level.or(args.sample).map(|index| self.plain_integer(index)));
        texture.method("read", operands)
    }

    fn sample(&mut self, texture: Expr, args: &TextureArguments) -> Expr {
        let mut operands = self.sampler_and_place(args);
        let is_zero = |offset: &&Value| self.module.defs.as_splat(**offset).is_some_and(|number| !number.is_true());
        let offset = args.offsets.iter().find(|offset| !is_zero(offset));
        if args.ty.shape == TextureShape::D1 {
            return match offset {
                Some(_) => self.unsupported("an offset in one dimension"),
                None => texture.method("sample", operands),
            };
        }
        let gradient = match args.ty.shape {
            TextureShape::D3 => "gradient3d",
            TextureShape::Cube => "gradientcube",
            _ => "gradient2d",
        };
        let options = [("bias", args.bias.as_slice()), ("level", args.level.as_slice()), (gradient, args.gradients)];
        for (name, values) in options.into_iter().chain([("min_lod_clamp", args.clamp.as_slice())]) {
            if !values.is_empty() {
                operands.push(Expr::call(name, self.values(values)));
            }
        }
        operands.extend(offset.map(|&offset| self.value(offset)));
        texture.method(if args.compare.is_some() { "sample_compare" } else { "sample" }, operands)
    }

    fn gather(&mut self, texture: Expr, op: TextureOp, args: &TextureArguments) -> Expr {
        let component = op.action as usize - TextureAction::GatherRed as usize;
        if args.ty.is_shadow && component != 0 {
            return self.unsupported("gathering any channel but red from a depth texture");
        }
        let mut operands = self.sampler_and_place(args);
        operands.extend(self.values(args.offsets));
        if component != 0 {
            operands
                .extend((args.offsets.is_empty() && args.ty.shape == TextureShape::D2).then(|| Expr::atom("int2(0)")));
            operands.push(Expr::atom(format!("component::{}", ["x", "y", "z", "w"][component])));
        }
        texture.method(if args.compare.is_some() { "gather_compare" } else { "gather" }, operands)
    }

    /// A scalar fills every channel, and a shorter vector is filled up with zeros. A thread sees its own writes to a
    /// texture only after a fence.
    pub(super) fn store_texel(&mut self, op: TextureOp, inst: &Inst) {
        let args = self.arguments(op, inst);
        let (Some(texel), Some(coordinate)) = (args.texel, args.coordinate) else { return };
        let (channel, width) = (self.channel(args.ty), self.width(self.type_of(texel)));
        let mut printed = self.value(texel);
        if self.scalar_of(texel) != Some(channel) {
            printed = Expr::call(&self.vector_name(channel, width), [printed]);
        }
        if width < 4 {
            let zeros = vec![Expr::atom("0"); if width == 1 { 0 } else { usize::from(4 - width) }];
            printed = Expr::call(&self.vector_name(channel, 4), [vec![printed], zeros].concat());
        }
        let (texture, coordinates) = (self.value(args.texture), self.texel_coordinates(args.ty, coordinate));
        self.statement(texture.clone().method("write", [vec![printed], coordinates].concat()));
        if self.dialect.read_back.contains(&self.function.root(args.texture)) {
            self.statement(texture.method("fence", []));
        }
    }

    /// Notes which textures are read.
    pub(super) fn find_textures_read_back(&mut self) {
        let is_load = |op: &Op| matches!(op, Op::Texture(op) if op.action == TextureAction::Load);
        for function in self.module.reachable_functions().into_iter().map(|id| &self.module.functions[id]) {
            if function.mentions(is_load) {
                function.visit_insts(function.body, &mut |_, inst| {
                    self.dialect.read_back.extend(is_load(&inst.op).then(|| function.root(inst.args[0])));
                });
            }
        }
    }

    fn texture_size(&mut self, texture: Expr, args: &TextureArguments, ty: TypeId) -> Expr {
        let has_levels = !args.ty.is_multisampled && !matches!(args.ty.shape, TextureShape::D1 | TextureShape::Buffer);
        let level = args.level.filter(|_| has_levels).map(|level| self.plain_integer(level));
        let axes = usize::from(self.width(ty) - u8::from(args.ty.is_array));
        let extents = ["get_width", "get_height", "get_depth"].into_iter().take(axes);
        let mut parts: Vec<_> = extents.map(|name| texture.clone().method(name, level.clone())).collect();
        parts.extend(args.ty.is_array.then(|| texture.method("get_array_size", [])));
        if parts.len() == 1 { parts.remove(0) } else { self.construct(ty, parts) }
    }
}
