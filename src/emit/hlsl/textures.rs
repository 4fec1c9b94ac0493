//! The methods of textures.

use super::Printer;
use crate::emit::clike::Expr;
use crate::ir::{Access, Inst, Scalar, TextureAction, TextureArguments, TextureOp, TextureShape, TextureType};

/// How many components a position has, without the layer.
fn axes(texture: &TextureType) -> u8 {
    match texture.shape {
        TextureShape::D1 | TextureShape::Buffer => 1,
        TextureShape::D2 | TextureShape::Cube | TextureShape::Subpass => 2,
        TextureShape::D3 => 3,
    }
}

impl Printer<'_> {
    pub(super) fn texture(&mut self, op: TextureOp, inst: &Inst) -> Expr {
        let args = TextureArguments::new(self.kind(self.type_of(inst.args[0])), op, &inst.args);
        // Either kind of sampler can calculate a level of detail.
        if !matches!(op.action, TextureAction::Lod | TextureAction::LodUnclamped)
            && let Some(sampler) = args.sampler.and_then(|sampler| self.bound_global(sampler))
            && self.dialect.comparing.insert(sampler, args.compare.is_some()) == Some(args.compare.is_none())
        {
            self.unsupported("both comparing with and reading from one combined sampler");
        }
        match op.action {
            TextureAction::Sample => self.sample(&args),
            TextureAction::GatherRed => self.gather("Red", &args),
            TextureAction::GatherGreen => self.gather("Green", &args),
            TextureAction::GatherBlue => self.gather("Blue", &args),
            TextureAction::GatherAlpha => self.gather("Alpha", &args),
            TextureAction::Load => self.load_texel(&args),
            TextureAction::Store | TextureAction::TexelPointer => {
                let place = self.texel_place(&args);
                args.texel.map_or(place.clone(), |texel| self.assignment(place, texel))
            }
            TextureAction::Size | TextureAction::Levels | TextureAction::Samples => self.dimensions(op.action, &args),
            TextureAction::Lod => self.spell("$0.CalculateLevelOfDetail($1, $2)", inst),
            TextureAction::LodUnclamped => self.spell("$0.CalculateLevelOfDetailUnclamped($1, $2)", inst),
        }
    }

    /// The input, the fragment's position, and perhaps a sample's index.
    pub(super) fn load_attachment(&mut self, inst: &Inst) -> Expr {
        let mut parameters =
            vec![format!("{} source", self.handle_type_name(inst.args[0])), "float4 position".to_owned()];
        let (name, texture, load, index) = match inst.args.len() {
            2 => ("SubpassInput", "Texture2D", "int3(position.xy, 0)", ""),
            _ => ("SubpassInputMS", "Texture2DMS", "int2(position.xy), index", "index"),
        };
        parameters.extend((!index.is_empty()).then(|| "int index".to_owned()));
        self.stand_in(name, texture);
        let lines = [
            &format!("#ifdef {name}"),
            &format!("return source.Load({load});"),
            "#else",
            &format!("return source.SubpassLoad({index});"),
            "#endif",
        ];
        let texel = self.name_of_type(self.result_type(inst));
        Expr::call(&self.helper("loadAttachment", &texel, &parameters, &lines), self.values(&inst.args))
    }

    fn texel_place(&mut self, args: &TextureArguments) -> Expr {
        let mut place = self.value(args.texture);
        if let Some(sample) = args.sample {
            place = place.member("sample").index(self.plain_integer(sample));
        }
        args.coordinate.into_iter().fold(place, |place, at| place.index(self.plain_integer(at)))
    }

    fn load_texel(&mut self, args: &TextureArguments) -> Expr {
        let is_top_level =
            args.level.is_none_or(|level| self.module.defs.as_number(level).is_some_and(|it| !it.is_true()));
        let is_plain = is_top_level && args.offsets.is_empty() && args.status.is_none();
        if is_plain && (args.sample.is_none() || args.ty.access != Access::Read) {
            return self.texel_place(args);
        }
        let mut call: Vec<_> = [args.coordinate, args.level].into_iter().flatten().map(|arg| self.value(arg)).collect();
        if args.level.is_some() {
            call = vec![Expr::call(&format!("int{}", axes(&args.ty) + u8::from(args.ty.is_array) + 1), call)];
        }
        call.extend(args.sample.map(|sample| self.value(sample)));
        self.add_optional(args, false, &mut call);
        self.value(args.texture).method("Load", call)
    }

    /// Adds the offsets, the clamp and the status, with zeros for those that stand before a later one.
    fn add_optional(&mut self, args: &TextureArguments, takes_clamp: bool, call: &mut Vec<Expr>) {
        let takes_offset =
            args.ty.access == Access::Read && !matches!(args.ty.shape, TextureShape::Cube | TextureShape::Buffer);
        call.extend(self.values(args.offsets));
        if args.offsets.is_empty() && takes_offset && args.clamp.or(args.status).is_some() {
            call.push(Expr::atom(format!("({})0", self.vector_name(Scalar::I32, axes(&args.ty)))));
        }
        if args.clamp.is_none() && takes_clamp && args.status.is_some() {
            call.push(Expr::atom("0.0f"));
        }
        call.extend([args.clamp, args.status].into_iter().flatten().map(|arg| self.value(arg)));
    }

    fn sample(&mut self, args: &TextureArguments) -> Expr {
        let is_zero = |level| self.module.defs.as_number(level).is_some_and(|level| !level.is_true());
        let level = args.level.filter(|&level| args.compare.is_none() || !is_zero(level));
        let ending = match (args.level, level) {
            (Some(_), None) => "LevelZero",
            (Some(_), Some(_)) => "Level",
            _ if args.bias.is_some() => "Bias",
            _ if !args.gradients.is_empty() => "Grad",
            _ => "",
        };
        let given = [args.sampler, args.coordinate, args.compare, args.bias, level].into_iter().flatten();
        let mut call = given.chain(args.gradients.iter().copied()).map(|arg| self.value(arg)).collect();
        self.add_optional(args, args.level.is_none(), &mut call);
        self.value(args.texture)
            .method(&format!("Sample{}{ending}", if args.compare.is_some() { "Cmp" } else { "" }), call)
    }

    fn gather(&mut self, channel: &str, args: &TextureArguments) -> Expr {
        let mut call =
            [args.sampler, args.coordinate, args.compare].into_iter().flatten().map(|arg| self.value(arg)).collect();
        self.add_optional(args, false, &mut call);
        self.value(args.texture)
            .method(&format!("Gather{}{channel}", if args.compare.is_some() { "Cmp" } else { "" }), call)
    }

    /// `GetDimensions` gives everything at once, through arguments; a helper gives the sizes, then the levels or
    /// samples.
    fn dimensions(&mut self, action: TextureAction, args: &TextureArguments) -> Expr {
        let texture = args.ty;
        let sizes = axes(&texture) + u8::from(texture.is_array);
        let has_levels =
            texture.access == Access::Read && !texture.is_multisampled && texture.shape != TextureShape::Buffer;
        let count = sizes + u8::from(has_levels || texture.is_multisampled);
        let result = self.vector_name(Scalar::U32, count);
        let mut parameters = vec![format!("{} source", self.handle_type_name(args.texture))];
        let mut call = vec![self.value(args.texture)];
        let mut outputs = match count {
            1 => vec!["size"],
            _ => ["size.x", "size.y", "size.z", "size.w"][..count.into()].to_vec(),
        };
        if has_levels {
            parameters.push("uint level".to_owned());
            outputs.insert(0, "level");
            call.push(args.level.map_or(Expr::atom("0"), |level| self.plain_integer(level)));
        }
        let lines =
            [&format!("{result} size;"), &format!("source.GetDimensions({});", outputs.join(", ")), "return size;"];
        let all = Expr::call(&self.helper("dimensions", &result, &parameters, &lines), call);
        match action {
            TextureAction::Size if count == sizes => all,
            TextureAction::Size => all.swizzle(&[0, 1, 2][..sizes.into()]),
            _ => all.swizzle(&[count - 1]),
        }
    }
}
