//! The types of textures, and their operations.

use super::Printer;
use super::operations::call;
use crate::emit::clike::Expr;
use crate::ir::{Access, Decoration, Global, Inst, Scalar, Stage, TextureAction, TextureArguments, TextureOp};
use crate::ir::{TextureOperands, TextureShape, TextureType, TypeId, find_decoration, image_format};

/// WGSL's name for one of GLSL's formats.
fn texel_format(name: &str) -> Option<String> {
    let renamed = match name {
        "r11f_g11f_b10f" => "rg11b10ufloat",
        "rgb10_a2" => "rgb10a2unorm",
        "rgb10_a2ui" => "rgb10a2uint",
        "r64i" | "r64ui" => return None,
        _ => {
            let endings = [("_snorm", "snorm"), ("ui", "uint"), ("i", "sint"), ("f", "float"), ("", "unorm")];
            return endings.iter().find_map(|(old, new)| Some(format!("{}{new}", name.strip_suffix(old)?)));
        }
    };
    Some(renamed.to_owned())
}

impl Printer<'_> {
    /// What WGSL gives a texel's components as.
    fn channel(&mut self, ty: TextureType) -> Scalar {
        match self.module.defs.types.scalar_of(ty.texel) {
            Some(Scalar::F16) | None => Scalar::F32,
            Some(Scalar::Bool) => Scalar::U32,
            Some(scalar) => scalar,
        }
    }

    pub(super) fn name_of_texture(&mut self, ty: TextureType, global: &Global) -> String {
        let is_storage = ty.access != Access::Read;
        let shape = match (ty.shape, ty.is_array) {
            (TextureShape::Buffer, _) => return self.unsupported("a typed buffer").text,
            (TextureShape::Subpass, _) => return self.unsupported("a subpass input").text,
            (TextureShape::D1, true) => return self.unsupported("an array texture of one dimension").text,
            (TextureShape::D1, _) if ty.is_shadow => return self.unsupported("a depth texture of one dimension").text,
            (_, true) if ty.is_multisampled => return self.unsupported("a multisampled array texture").text,
            _ if ty.is_multisampled && is_storage => return self.unsupported("a writable multisampled texture").text,
            _ if ty.is_multisampled => "multisampled_2d",
            (TextureShape::D1, _) => "1d",
            (TextureShape::D2, false) => "2d",
            (TextureShape::D2, true) => "2d_array",
            (TextureShape::D3, _) => "3d",
            (TextureShape::Cube, false) => "cube",
            (TextureShape::Cube, true) => "cube_array",
        };
        if ty.is_shadow {
            return format!("texture_depth_{shape}");
        }
        if !is_storage {
            let channel = self.channel(ty);
            return format!("texture_{shape}<{}>", self.scalar_names(channel).0);
        }
        let access = match ty.access {
            Access::RasterOrdered => return self.unsupported("a raster-ordered resource").text,
            _ if ty.access == Access::Write || global.decorations.contains(&Decoration::WriteOnly) => "write",
            _ if global.decorations.contains(&Decoration::ReadOnly) => "read",
            _ => "read_write",
        };
        format!("texture_storage_{shape}<{}, {access}>", self.storage_format(ty.texel, &global.decorations))
    }

    /// Without a `[format]`, the one that holds just this texel.
    fn storage_format(&mut self, texel: TypeId, decorations: &[Decoration]) -> String {
        let types = &self.module.defs.types;
        if let Err(message) = image_format::declared(types, texel, decorations) {
            self.error(message);
        }
        let declared = find_decoration!(decorations, Decoration::ImageFormat(name) => name.to_string());
        let name =
            declared.filter(|name| name != "unknown").unwrap_or_else(|| image_format::exact(types, texel, decorations));
        texel_format(&name).unwrap_or_else(|| self.unsupported(&format!("the image format `{name}`")).text)
    }

    pub(super) fn texture(&mut self, op: TextureOp, inst: &Inst) -> Expr {
        let args = TextureArguments::new(self.kind(self.type_of(inst.args[0])), op, &inst.args);
        if args.ty.access != Access::Read {
            self.refuse_in(&[Stage::Vertex], "use a writable texture");
        }
        let ty = self.result_type(inst);
        let texel = match op.action {
            _ if args.status.is_some() => return self.unsupported("sparse residency"),
            _ if args.clamp.is_some() => return self.unsupported("clamping the level of detail"),
            TextureAction::TexelPointer => return self.unsupported("an atomic operation on a texture"),
            TextureAction::Lod | TextureAction::LodUnclamped => return self.unsupported("computing a level of detail"),
            TextureAction::Size => return self.texture_size(&args, ty),
            TextureAction::Levels => return self.spell("textureNumLevels", inst),
            TextureAction::Samples => return self.spell("textureNumSamples", inst),
            TextureAction::Store => return self.store_texel(&args),
            TextureAction::Load => {
                let mut operands = self.texture_and_place(&args);
                operands.extend(args.level.or(args.sample).map(|index| self.value(index)));
                call("textureLoad", operands)
            }
            TextureAction::Sample => self.sample(op, &args),
            _ => self.gather(op, &args),
        };
        let is_gathered = !matches!(op.action, TextureAction::Load | TextureAction::Sample);
        let (width, channel) = (self.width(ty), self.channel(args.ty));
        let (texel, has_width) = match width {
            _ if args.ty.is_shadow && !is_gathered => (texel, width == 1),
            4 => (texel, true),
            _ => (texel.swizzle(&[0, 1, 2][..width.into()]), true),
        };
        let is_right = has_width && self.module.defs.types.scalar_of(ty) == Some(channel);
        match (is_right, has_width) {
            (true, _) => texel,
            (false, true) => self.construct(ty, vec![texel]),
            // A depth format has only red.
            (false, false) => {
                let whole = Expr::atom(format!("vec4f({texel}, 0.0, 0.0, 1.0)")).swizzle(&[0, 1, 2, 3][..width.into()]);
                self.construct(ty, vec![whole])
            }
        }
    }

    /// The texture, any sampler, the coordinate and any layer.
    fn texture_and_place(&mut self, args: &TextureArguments) -> Vec<Expr> {
        let mut operands: Vec<_> = [args.texture].into_iter().chain(args.sampler).map(|it| self.value(it)).collect();
        let Some(coordinate) = args.coordinate else { return operands };
        let whole = self.value(coordinate);
        if args.ty.is_array {
            let axes = self.width(self.type_of(coordinate)) - 1;
            let layer = whole.clone().swizzle(&[axes]);
            operands.push(whole.swizzle(&[0, 1, 2][..axes.into()]));
            operands.push(if args.sampler.is_some() { Expr::atom(format!("i32(round({layer}))")) } else { layer });
        } else {
            operands.push(whole);
        }
        operands
    }

    fn offset(&mut self, args: &TextureArguments) -> Option<Expr> {
        let &offset = args.offsets.first()?;
        let numbers = offset.as_constant().and_then(|offset| self.module.defs.components(offset));
        match numbers.filter(|numbers| numbers.iter().all(|number| (-8..8).contains(&number.to_int()))) {
            Some(numbers) if numbers.iter().all(|number| !number.is_true()) => None,
            Some(_) if args.ty.shape == TextureShape::D1 => Some(self.unsupported("an offset in one dimension")),
            Some(_) => Some(self.value(offset)),
            None => Some(self.unsupported("an offset that is not a constant from -8 to 7")),
        }
    }

    fn sample(&mut self, op: TextureOp, args: &TextureArguments) -> Expr {
        let mut operands = self.texture_and_place(args);
        operands.extend(args.compare.map(|depth| self.value(depth)));
        let picks_level = !op.operands.intersects(TextureOperands::LEVEL | TextureOperands::GRADIENTS);
        // As on other targets, a vertex shader samples the first level.
        let is_in_vertex = picks_level && self.runs_in(Stage::Vertex) && !self.runs_in(Stage::Fragment);
        let is_first_level =
            args.level.is_some_and(|level| self.module.defs.as_number(level).is_some_and(|it| it.to_float() == 0.0));
        let refines = args.bias.is_some() || !args.gradients.is_empty();
        let name = match (args.compare, args.level) {
            _ if self.channel(args.ty) != Scalar::F32 => return self.unsupported("sampling a texture of integers"),
            _ if refines && args.ty.is_shadow => return self.unsupported("a bias or gradients on a depth texture"),
            _ if refines && args.ty.shape == TextureShape::D1 => {
                return self.unsupported("a bias or gradients in one dimension");
            }
            (Some(_), _) if is_first_level || is_in_vertex => "textureSampleCompareLevel",
            (Some(_), Some(_)) => return self.unsupported("comparing depths at any level but 0"),
            (Some(_), None) => "textureSampleCompare",
            (None, Some(level)) => {
                let level = self.value(level);
                operands.push(if args.ty.is_shadow { Expr::atom(format!("i32(round({level}))")) } else { level });
                "textureSampleLevel"
            }
            (None, None) if is_in_vertex => {
                operands.push(Expr::atom("0"));
                "textureSampleLevel"
            }
            (None, None) => {
                operands.extend(args.bias.iter().chain(args.gradients).map(|&operand| self.value(operand)));
                match (args.bias, picks_level) {
                    (Some(_), _) => "textureSampleBias",
                    (None, true) => "textureSample",
                    (None, false) => "textureSampleGrad",
                }
            }
        };
        if picks_level && !is_in_vertex {
            self.need_neighbours("sample without a level; use `SampleLevel`");
        }
        operands.extend(self.offset(args));
        call(name, operands)
    }

    fn gather(&mut self, op: TextureOp, args: &TextureArguments) -> Expr {
        let component = op.action as u32 - TextureAction::GatherRed as u32;
        if args.ty.is_shadow && component != 0 {
            return self.unsupported("gathering any channel but red from a depth texture");
        }
        let mut operands = Vec::from_iter((!args.ty.is_shadow).then(|| Expr::atom(component.to_string())));
        operands.extend(self.texture_and_place(args));
        operands.extend(args.compare.map(|depth| self.value(depth)));
        operands.extend(self.offset(args));
        call(if args.compare.is_some() { "textureGatherCompare" } else { "textureGather" }, operands)
    }

    /// A scalar fills every channel, and a shorter vector is filled up with zeros.
    fn store_texel(&mut self, args: &TextureArguments) -> Expr {
        let mut operands = self.texture_and_place(args);
        let (texel, channel) = (args.texel.expect("a store has a texel"), self.channel(args.ty));
        let (width, mut printed) = (self.width(self.type_of(texel)), self.value(texel));
        if self.scalar_of(texel) != Some(channel) {
            printed = Expr::call(&self.vector_name(channel, width), [printed]);
        }
        let zeros = if width == 1 { 0 } else { 4 - usize::from(width) };
        let parts = [vec![printed.clone()], vec![Expr::atom("0"); zeros]].concat();
        operands.push(if width == 4 { printed } else { call(&self.vector_name(channel, 4), parts) });
        call("textureStore", operands)
    }

    fn texture_size(&mut self, args: &TextureArguments, ty: TypeId) -> Expr {
        let level = args.level.filter(|_| !args.ty.is_multisampled);
        let operands = [args.texture].into_iter().chain(level).map(|operand| self.value(operand)).collect();
        let size = call("textureDimensions", operands);
        if !args.ty.is_array {
            return size;
        }
        let layers = Expr::call("textureNumLayers", [self.value(args.texture)]);
        self.construct(ty, vec![size, layers])
    }
}
