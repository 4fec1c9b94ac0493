//! The instructions on images.

use rspirv::spirv::{Capability, ImageFormat, ImageOperands, Op as Spv, StorageClass, Word};

use super::Emitter;
use super::coherence::Transfer;
use super::memory::Place;
use super::types::{Form, Shape};
use super::writer::Words;
use crate::ir::{
    Access, Binary, GlobalId, Length, Resource, Scalar, Stage, TextureAction, TextureArguments, TextureOp,
    TextureOperands, TextureShape, Type, TypeId, Value,
};

/// A texture operation, with the global that its texture is in.
struct Call<'a> {
    place: Place,
    global: GlobalId,
    args: TextureArguments<'a>,
}

/// The optional operands of an image instruction, which must be added in the order of their bits.
struct Options {
    mask: ImageOperands,
    ids: Words,
}

impl Options {
    fn add(&mut self, operand: ImageOperands, ids: &[Word]) {
        if !ids.is_empty() {
            self.mask |= operand;
            self.ids.extend_from_slice(ids);
        }
    }

    fn after(&self, operands: &[Word]) -> Words {
        let mask = Some(self.mask.bits()).filter(|&bits| bits != 0);
        operands.iter().chain(&mask).chain(&self.ids).copied().collect()
    }
}

impl Emitter<'_> {
    fn texture_call<'a>(&mut self, op: TextureOp, args: &'a [Value]) -> Option<Call<'a>> {
        let place = self.place(args[0]);
        let Form::Handle(global) = place.form else { return None };
        let args = TextureArguments::new(self.module.defs.types[place.ty], op, args);
        Some(Call { place, global, args })
    }

    /// An input attachment is read where the fragment is, which SPIR-V spells as an offset of zero.
    fn coordinate(&mut self, call: &Call) -> Word {
        match call.args.coordinate {
            Some(coordinate) => self.operand(coordinate),
            None => self.filled(Shape { scalar: Scalar::I32, count: 2 }, 0.0),
        }
    }

    fn image(&mut self, call: &Call) -> Word {
        let handle = self.load(&call.place);
        if !call.args.ty.is_combined {
            return handle;
        }
        let ty = self.image_type(&call.args.ty, call.global);
        let image = self.value(Spv::Image, ty, &[handle]);
        self.mark_non_uniform(image, &call.place)
    }

    fn sampled_image(&mut self, call: &Call) -> Word {
        let Some(sampler) = call.args.sampler else { return self.load(&call.place) };
        let sampler = self.place(sampler);
        let operands = [self.image(call), self.load(&sampler)];
        let image = self.image_type(&call.args.ty, call.global);
        let ty = self.out.ty(Spv::TypeSampledImage, &[image]);
        let sampled = self.value(Spv::SampledImage, ty, &operands);
        self.mark_non_uniform(sampled, if sampler.is_non_uniform { &sampler } else { &call.place })
    }

    /// The texture and the sampler that start `args`, before a coordinate.
    pub fn sampled_operand(&mut self, args: &[Value]) -> Option<Word> {
        let is_texture =
            matches!(self.module.defs.types[self.type_of(*args.first()?)], Type::Resource(Resource::Texture(_)));
        let op = TextureOp { action: TextureAction::Lod, operands: TextureOperands::empty() };
        let call = self.texture_call(op, args.get(..3).filter(|_| is_texture)?)?;
        Some(self.sampled_image(&call))
    }

    pub fn texel_place(&mut self, op: TextureOp, args: &[Value], texel: TypeId) -> Option<Place> {
        let call = self.texture_call(op, args)?;
        // GLSL's images have four components whatever their format.
        if self.shape(texel) != Shape::one(self.texel_shape(&call.args.ty).scalar) {
            self.error("an atomic operation needs a texture of single 32-bit or 64-bit numbers");
        }
        use ImageFormat::{R32f, R32i, R32ui, R64i, R64ui};
        if !matches!(self.image_format(&call.args.ty, call.global), R32f | R32i | R32ui | R64i | R64ui) {
            self.error("an atomic operation needs an image whose format is one channel of 32 or 64 bits");
        }
        let sample = call.args.sample.map(|index| self.operand(index));
        let operands = [self.address(&call.place), self.coordinate(&call), sample.unwrap_or_else(|| self.uint(0))];
        let pointee = self.ty(texel);
        let ty = self.pointer_type(StorageClass::Image, pointee);
        let pointer = if self.heap_of(&call.place).is_some() {
            let image = self.image_type(&call.args.ty, call.global);
            self.value(Spv::UntypedImageTexelPointerEXT, ty, &[&[image], &operands[..]].concat())
        } else {
            self.value(Spv::ImageTexelPointer, ty, &operands)
        };
        Some(Place::whole(self.mark_non_uniform(pointer, &call.place), StorageClass::Image, texel))
    }

    pub fn texture(&mut self, op: TextureOp, args: &[Value], ty: TypeId) -> Option<Word> {
        let call = self.texture_call(op, args)?;
        let (texel, from) = match op.action {
            TextureAction::Sample => self.sample(&call),
            TextureAction::GatherRed => self.gather(&call, 0),
            TextureAction::GatherGreen => self.gather(&call, 1),
            TextureAction::GatherBlue => self.gather(&call, 2),
            TextureAction::GatherAlpha => self.gather(&call, 3),
            TextureAction::Load => self.fetch(&call),
            TextureAction::Store => {
                self.write(&call, call.args.texel?);
                return None;
            }
            _ => return Some(self.query(&call, op.action, ty)),
        };
        let wanted = self.shape(ty);
        let narrow = wanted.with(from.scalar);
        let components = match wanted.count {
            count if count == from.count => texel,
            1 => self.component(texel, from, 0),
            count => self.shaped(Spv::VectorShuffle, narrow, &[texel, texel, 0, 1, 2][..2 + usize::from(count)]),
        };
        Some(self.convert(components, narrow, wanted.scalar))
    }

    fn options(&mut self, wanted: &[(&[Value], ImageOperands)]) -> Options {
        let mut options = Options { mask: ImageOperands::NONE, ids: Words::new() };
        wanted.iter().for_each(|&(values, operand)| options.add(operand, &self.operands(values)));
        options
    }

    fn add_sharing(&mut self, options: &mut Options, call: &Call, transfer: Transfer) {
        if call.args.ty.access != Access::Read {
            let (mask, scope) = self.texel_operands(&call.place, transfer);
            options.mask |= mask;
            options.ids.extend(scope);
        }
    }

    /// Runs `plain`, or `sparse` where the call wants the residency code too.
    fn read(&mut self, call: &Call, (plain, sparse): (Spv, Spv), shape: Shape, operands: &[Word]) -> (Word, Shape) {
        let Some(status) = call.args.status else { return (self.shaped(plain, shape, operands), shape) };
        self.out.require(Capability::SparseResidency);
        let members = [self.scalar_type(Scalar::U32), self.shape_type(shape)];
        let pair = self.out.ty(Spv::TypeStruct, &members);
        let both = self.value(sparse, pair, operands);
        let (code, status) = (self.value(Spv::CompositeExtract, members[0], &[both, 0]), self.place(status));
        self.store(&status, code);
        (self.value(Spv::CompositeExtract, members[1], &[both, 1]), shape)
    }

    fn sample(&mut self, call: &Call) -> (Word, Shape) {
        let TextureArguments { bias, level, gradients, offsets, clamp, compare, .. } = call.args;
        let is_explicit = level.is_some() || !gradients.is_empty();
        let is_implicit = !is_explicit && self.enable_derivatives();
        if !is_explicit && !is_implicit && self.entry.point.stage == Stage::Compute {
            self.error(
                "this needs derivatives, and so a thread group whose size is a multiple of 4; use `SampleLevel`",
            );
        }
        // Without derivatives the level is 0, as in GLSL, and a bias is then the level itself.
        let bias_as = if is_implicit { ImageOperands::BIAS } else { ImageOperands::LOD };
        let mut options = self.options(&[
            (bias.as_slice(), bias_as),
            (level.as_slice(), ImageOperands::LOD),
            (gradients, ImageOperands::GRAD),
        ]);
        if !is_implicit && options.ids.is_empty() {
            options.add(ImageOperands::LOD, &[self.filled(Shape::one(Scalar::F32), 0.0)]);
        }
        if let &[offset] = offsets {
            if !matches!(offset, Value::Constant(_)) {
                self.error("on Vulkan the offset of a sample must be a constant");
            }
            options.add(ImageOperands::CONST_OFFSET, &[self.operand(offset)]);
        }
        if let Some(lowest) = clamp {
            if !is_explicit {
                self.require_derivatives();
            }
            self.out.require(Capability::MinLod);
            options.add(ImageOperands::MIN_LOD, &[self.operand(lowest)]);
        }

        let mut operands = Words::from_slice(&[self.sampled_image(call), self.coordinate(call)]);
        operands.extend(self.operands(compare.as_slice()));
        let compares = compare.is_some();
        let instructions = match (compares, is_implicit) {
            (false, true) => (Spv::ImageSampleImplicitLod, Spv::ImageSparseSampleImplicitLod),
            (false, false) => (Spv::ImageSampleExplicitLod, Spv::ImageSparseSampleExplicitLod),
            (true, true) => (Spv::ImageSampleDrefImplicitLod, Spv::ImageSparseSampleDrefImplicitLod),
            (true, false) => (Spv::ImageSampleDrefExplicitLod, Spv::ImageSparseSampleDrefExplicitLod),
        };
        if compares && call.args.ty.shape == TextureShape::D3 {
            self.error("a 3D texture cannot be compared with a depth");
        }
        let texel = self.texel_shape(&call.args.ty);
        self.read(
            call,
            instructions,
            if compares { Shape::one(texel.scalar) } else { texel },
            &options.after(&operands),
        )
    }

    fn gather(&mut self, call: &Call, channel: u32) -> (Word, Shape) {
        let shape = self.texel_shape(&call.args.ty);
        let (instructions, third) = match call.args.compare {
            Some(depth) if channel == 0 => ((Spv::ImageDrefGather, Spv::ImageSparseDrefGather), self.operand(depth)),
            Some(_) => return (self.unsupported("comparing any channel but red"), shape),
            None => ((Spv::ImageGather, Spv::ImageSparseGather), self.uint(channel)),
        };
        let operands = [self.sampled_image(call), self.coordinate(call), third];
        let at_offset = |emitter: &mut Self, offset: &[Value]| {
            let is_constant = offset.iter().all(|offset| matches!(offset, Value::Constant(_)));
            if !is_constant || offset.len() > 1 {
                emitter.out.require(Capability::ImageGatherExtended);
            }
            let (mut options, ids) = (emitter.options(&[]), emitter.operands(offset));
            if let [first, _, _, _] = *offset {
                let array = emitter.array_type(emitter.type_of(first), Length::Fixed(4), Form::Logical);
                options.add(ImageOperands::CONST_OFFSETS, &[emitter.out.constant(Spv::ConstantComposite, array, &ids)]);
            } else {
                options.add(if is_constant { ImageOperands::CONST_OFFSET } else { ImageOperands::OFFSET }, &ids);
            }
            emitter.read(call, instructions, shape, &options.after(&operands)).0
        };
        let texels = match call.args.offsets {
            [] | [_] => at_offset(self, call.args.offsets),
            four if four.iter().all(|offset| matches!(offset, Value::Constant(_))) => at_offset(self, four),
            // Each offset picks the first texel of its own footprint, which a gather gives last.
            four => {
                let pick = |&offset| {
                    let footprint = at_offset(self, &[offset]);
                    self.component(footprint, shape, 3)
                };
                let components: Words = four.iter().map(pick).collect();
                self.assemble(shape, &components)
            }
        };
        (texels, shape)
    }

    fn fetch(&mut self, call: &Call) -> (Word, Shape) {
        let mut coordinate = self.coordinate(call);
        // Added here, an offset need not be constant.
        if let (Some(given), &[offset]) = (call.args.coordinate, call.args.offsets) {
            let (shape, mut offset) = (self.shape_of(given), self.operand(offset));
            if call.args.ty.is_array {
                let layer = self.filled(Shape::one(shape.scalar), 0.0);
                offset = self.assemble(shape, &[offset, layer]);
            }
            coordinate = self.binary(Binary::Add, shape, coordinate, offset);
        }
        let mut options = self.options(&[
            (call.args.level.as_slice(), ImageOperands::LOD),
            (call.args.sample.as_slice(), ImageOperands::SAMPLE),
        ]);
        self.add_sharing(&mut options, call, Transfer::Read);
        let instructions = if call.args.ty.access != Access::Read || call.args.ty.shape == TextureShape::Subpass {
            self.require_without_format(call, Capability::StorageImageReadWithoutFormat);
            (Spv::ImageRead, Spv::ImageSparseRead)
        } else {
            (Spv::ImageFetch, Spv::ImageSparseFetch)
        };
        let operands = options.after(&[self.image(call), coordinate]);
        self.read(call, instructions, self.texel_shape(&call.args.ty), &operands)
    }

    /// The image may have more channels than the texel, so all four are given. A scalar fills them all.
    fn write(&mut self, call: &Call, texel: Value) {
        self.require_without_format(call, Capability::StorageImageWriteWithoutFormat);
        let (given, full) = (self.shape_of(texel), self.texel_shape(&call.args.ty));
        let texel = self.operand(texel);
        let mut parts = Words::from_slice(&[self.convert(texel, given, full.scalar)]);
        let first = parts[0];
        let rest = |_| if given.count == 1 { first } else { self.filled(Shape::one(full.scalar), 0.0) };
        parts.extend((given.count..4).map(rest));
        let operands = [self.image(call), self.coordinate(call), self.assemble(full, &parts)];
        let mut options = self.options(&[(call.args.sample.as_slice(), ImageOperands::SAMPLE)]);
        self.add_sharing(&mut options, call, Transfer::Write);
        self.effect(Spv::ImageWrite, &options.after(&operands));
    }

    fn require_without_format(&mut self, call: &Call, capability: Capability) {
        if call.args.ty.access != Access::Read && self.image_format(&call.args.ty, call.global) == ImageFormat::Unknown
        {
            self.out.require(capability);
        }
    }

    fn query(&mut self, call: &Call, action: TextureAction, ty: TypeId) -> Word {
        self.out.require(Capability::ImageQuery);
        if matches!(action, TextureAction::Lod | TextureAction::LodUnclamped) {
            const BOTH: Shape = Shape { scalar: Scalar::F32, count: 2 };
            self.require_derivatives();
            let operands = [self.sampled_image(call), self.coordinate(call)];
            let both = self.shaped(Spv::ImageQueryLod, BOTH, &operands);
            return self.component(both, BOTH, (action == TextureAction::LodUnclamped).into());
        }
        let mut operands = Words::from_slice(&[self.image(call)]);
        operands.extend(self.operands(call.args.level.as_slice()));
        let instruction = match action {
            TextureAction::Levels => Spv::ImageQueryLevels,
            TextureAction::Samples => Spv::ImageQuerySamples,
            _ if operands.len() > 1 => Spv::ImageQuerySizeLod,
            _ => Spv::ImageQuerySize,
        };
        self.shaped(instruction, self.shape(ty), &operands)
    }
}
