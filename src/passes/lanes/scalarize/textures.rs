//! Textures, which the runtime reads for all the lanes that share one. A typed buffer is a plain array, as in slangc's
//! C++.

use smallvec::smallvec;

use super::super::routines::{Purity, Routine, Wide};
use super::Scalarizer;
use super::places::Memory;
use super::places::Place;
use super::values::Flat;
use super::values::Leaves;
use crate::ir::{
    Args, Binary, Compare, Derivative, Named, Resource, Scalar, TextureAction, TextureOp, TextureOperands,
    TextureShape, TextureType, Type, TypeId, Value,
};

/// The arguments of a texture operation by name, with zeros for those that it leaves out.
struct Operands {
    ty: TextureType,
    /// One to three, or four for a cube.
    shape: usize,
    handle: Leaves,
    sampler: Value,
    coordinate: Leaves,
    texel: Leaves,
    optional: Vec<(TextureOperands, Value)>,
}

impl Operands {
    fn all(&self, wanted: TextureOperands) -> impl Iterator<Item = Value> {
        self.optional.iter().filter(move |(operand, _)| *operand == wanted).map(|&(_, value)| value)
    }

    fn get(&self, wanted: TextureOperands) -> Option<Value> {
        self.all(wanted).next()
    }

    fn axes(&self) -> usize {
        self.shape.min(3)
    }
}

impl Scalarizer<'_, '_> {
    pub fn texture(&mut self, op: TextureOp, args: &[Value], ty: TypeId) -> Flat {
        let Some(operands) = self.texture_operands(op, args) else { return self.unsupported("a subpass input", ty) };
        if let Some(status) = operands.get(TextureOperands::STATUS) {
            let (place, resident) = (self.place(status), self.out.word(1));
            self.write(place, TypeId::U32, &[resident]);
        }
        if operands.ty.shape == TextureShape::Buffer {
            return self.typed_buffer(op.action, &operands, ty);
        }
        let scalar = self.out.defs.types.scalar_of(operands.ty.texel).unwrap_or(Scalar::F32);
        let channels = match op.action {
            TextureAction::Sample => self.sample(&operands, scalar),
            TextureAction::GatherRed => self.gather(&operands, scalar, 0),
            TextureAction::GatherGreen => self.gather(&operands, scalar, 1),
            TextureAction::GatherBlue => self.gather(&operands, scalar, 2),
            TextureAction::GatherAlpha => self.gather(&operands, scalar, 3),
            TextureAction::Load => {
                let mut args = self.texel_position(&operands);
                args.push(self.operand(&operands, TextureOperands::LEVEL, Scalar::U32));
                let routine = Routine::wide(format!("load_texel<{}>", channel(scalar).name()), Purity::Reads, 1);
                self.out.call_for(routine, &args, channel(scalar), 4)
            }
            TextureAction::Store => return self.store_texel(&operands, scalar),
            TextureAction::TexelPointer => return self.texel_pointer(&operands, scalar).into(),
            TextureAction::Size | TextureAction::Levels | TextureAction::Samples => {
                return self.texture_size(op.action, &operands).into();
            }
            TextureAction::LodUnclamped => return self.level(&operands).into(),
            TextureAction::Lod => {
                let args = [operands.handle[0], operands.sampler, self.level(&operands)];
                return self.out.call(Routine::wide("sampled_level", Purity::Pure, 2), &args, ty).into();
            }
        };
        let wanted = self.out.defs.types.scalar_of(ty).unwrap_or(scalar);
        let channels = channels.into_iter().take(self.leaf_count(ty));
        Flat::Leaves(channels.map(|value| self.convert(value, self.out.scalar_of(value), wanted)).collect())
    }

    fn texture_operands(&mut self, op: TextureOp, args: &[Value]) -> Option<Operands> {
        use TextureAction::{Levels, Load, Samples, Size, Store, TexelPointer};
        let Type::Resource(Resource::Texture(ty)) = self.kind(self.type_of(args[0])) else { return None };
        let shape = match ty.shape {
            TextureShape::D1 | TextureShape::Buffer => 1,
            TextureShape::D2 => 2,
            TextureShape::D3 => 3,
            TextureShape::Cube => 4,
            TextureShape::Subpass => return None,
        };
        let handle = self.leaves(args[0]);
        let mut rest = args[1..].iter().copied();
        let mut next_if = |is_there: bool| if is_there { rest.next().map(|arg| self.leaves(arg)) } else { None };
        let is_query = matches!(op.action, Size | Levels | Samples);
        let samples = !is_query && !matches!(op.action, Load | Store | TexelPointer);
        let sampler = next_if(samples && !ty.is_combined).map_or(handle[handle.len() - 1], |sampler| sampler[0]);
        let coordinate = next_if(!is_query).unwrap_or_default();
        let texel = next_if(op.action == Store).unwrap_or_default();
        let names = op.operands.iter().flat_map(|operand| match operand {
            TextureOperands::GRADIENTS => std::iter::repeat_n(operand, 2),
            TextureOperands::OFFSETS => std::iter::repeat_n(operand, 4),
            _ => std::iter::repeat_n(operand, 1),
        });
        Some(Operands { ty, shape, handle, sampler, coordinate, texel, optional: names.zip(rest).collect() })
    }

    fn operand(&mut self, operands: &Operands, wanted: TextureOperands, scalar: Scalar) -> Value {
        match operands.get(wanted) {
            Some(value) => self.leaf(value),
            None => self.out.defs.int(scalar, 0),
        }
    }

    fn padded(&mut self, leaves: &[Value], count: usize, scalar: Scalar) -> Leaves {
        let mut padded = Leaves::from_slice(leaves);
        padded.resize(count, self.out.defs.int(scalar, 0));
        padded
    }

    /// Three components of an optional vector.
    fn triple(&mut self, vector: Option<Value>, scalar: Scalar) -> Leaves {
        let leaves = vector.map(|vector| self.leaves(vector)).unwrap_or_default();
        self.padded(&leaves, 3, scalar)
    }

    /// Three axes and the layer.
    fn coordinate(&mut self, operands: &Operands, scalar: Scalar) -> Leaves {
        let (axes, layer) = operands.coordinate.split_at(operands.axes().min(operands.coordinate.len()));
        [self.padded(axes, 3, scalar), self.padded(layer, 1, scalar)].into_iter().flatten().collect()
    }

    /// The texture, the coordinate and the sample.
    fn texel_position(&mut self, operands: &Operands) -> Args {
        let mut coordinate = self.coordinate(operands, Scalar::U32);
        for (axis, offset) in coordinate.iter_mut().zip(self.triple(operands.get(TextureOperands::OFFSET), Scalar::U32))
        {
            *axis = self.out.binary(Binary::Add, *axis, offset);
        }
        let sample = self.operand(operands, TextureOperands::SAMPLE, Scalar::U32);
        [operands.handle[0]].into_iter().chain(coordinate).chain([sample]).collect()
    }

    /// Calls `sample` or `GatherTexels`, which begin with the same arguments.
    fn filter(
        &mut self,
        name: &str,
        operands: &Operands,
        scalar: Scalar,
        offset: Option<Value>,
        more: &[Value],
    ) -> Leaves {
        let compares = operands.get(TextureOperands::COMPARE).is_some();
        let scalar = if compares { Scalar::F32 } else { channel(scalar) };
        let mut args: Args = smallvec![operands.handle[0], operands.sampler];
        args.extend(self.coordinate(operands, Scalar::F32));
        args.push(self.operand(operands, TextureOperands::COMPARE, Scalar::F32));
        args.extend(self.triple(offset, Scalar::U32));
        args.extend_from_slice(more);
        let name = format!("{name}<{}, {}, {compares}>", scalar.name(), operands.shape);
        let wide = Wide { name: name.into(), purity: Purity::Pure, shared: 2, optional: 3 + more.len(), varies: false };
        self.out.call_for(Routine::Wide(wide), &args, scalar, 4)
    }

    /// Before the sampler has its say. Without gradients, given or derived, it is zero.
    fn level(&mut self, operands: &Operands) -> Value {
        if let Some(level) = operands.get(TextureOperands::LEVEL) {
            return self.leaf(level);
        }
        let coordinate = Leaves::from_slice(&self.coordinate(operands, Scalar::F32)[..3]);
        let mut gradients: Vec<_> =
            operands.all(TextureOperands::GRADIENTS).map(|gradient| self.leaves(gradient)).collect();
        if gradients.is_empty() && self.shader.quads.is_some() {
            gradients.extend([Derivative::CoarseX, Derivative::CoarseY].map(|op| self.change(op, &coordinate)));
        }
        let bias = self.operand(operands, TextureOperands::BIAS, Scalar::F32);
        if gradients.is_empty() {
            return bias;
        }
        let mut args: Args = [operands.handle[0]].into_iter().chain(coordinate).collect();
        args.extend(gradients.iter().flat_map(|gradient| self.padded(gradient, 3, Scalar::F32)));
        let routine = Routine::wide(format!("gradient_level<{}>", operands.shape), Purity::Pure, 1);
        let level = self.out.call(routine, &args, TypeId::F32);
        self.out.binary(Binary::Add, level, bias)
    }

    fn sample(&mut self, operands: &Operands, scalar: Scalar) -> Leaves {
        let level = self.level(operands);
        let lowest = self.operand(operands, TextureOperands::CLAMP, Scalar::F32);
        self.filter("sample", operands, scalar, operands.get(TextureOperands::OFFSET), &[level, lowest])
    }

    fn gather(&mut self, operands: &Operands, scalar: Scalar, channel: u32) -> Leaves {
        let name = format!("GatherTexels<{channel}>::of");
        let mut gather = |offset| self.filter(&name, operands, scalar, offset, &[]);
        if operands.get(TextureOperands::OFFSETS).is_none() {
            return gather(operands.get(TextureOperands::OFFSET));
        }
        // Each offset gives the corner with the lowest coordinates, which a gather lists last.
        operands.all(TextureOperands::OFFSETS).map(|offset| gather(Some(offset))[3]).collect()
    }

    fn store_texel(&mut self, operands: &Operands, scalar: Scalar) -> Flat {
        let mut args = self.texel_position(operands);
        let channels: Leaves = operands.texel.iter().map(|&leaf| self.convert(leaf, scalar, channel(scalar))).collect();
        args.extend(self.padded(&channels, 4, channel(scalar)));
        self.out.call(Routine::wide("store_texel", Purity::Writes, 1), &args, TypeId::VOID);
        Flat::nothing()
    }

    fn texel_pointer(&mut self, operands: &Operands, scalar: Scalar) -> Place {
        let mut args = self.texel_position(operands);
        let bytes = self.host_rules().footprint(self.out.defs, operands.ty.texel).size.max(scalar.bits() / 8);
        let (size, nothing) = (self.out.word(bytes), self.out.word(0));
        args.push(size);
        let address = self.out.call(Routine::plain("texel_address", Purity::Pure), &args, TypeId::scalar(Scalar::U64));
        let is_there = self.out.compare_with(Compare::NotEqual, address, 0);
        let size = self.out.select(is_there, size, nothing);
        self.object(Memory::Device, address, size, Some(self.host_rules()))
    }

    fn texture_size(&mut self, action: TextureAction, operands: &Operands) -> Leaves {
        let args = [operands.handle[0], self.operand(operands, TextureOperands::LEVEL, Scalar::U32)];
        let sizes = self.out.call_for(Routine::plain("texture_size", Purity::Pure), &args, Scalar::U32, 6);
        let (axes, faces) = if operands.ty.shape == TextureShape::Cube { (2, 6) } else { (operands.shape, 1) };
        match action {
            TextureAction::Levels => smallvec![sizes[4]],
            TextureAction::Samples => smallvec![sizes[5]],
            _ => {
                let layers = operands.ty.is_array.then(|| self.out.with(Binary::Divide, sizes[3], faces));
                sizes[..axes].iter().copied().chain(layers).collect()
            }
        }
    }

    fn typed_buffer(&mut self, action: TextureAction, operands: &Operands, ty: TypeId) -> Flat {
        let Some(&index) = operands.coordinate.first() else { return self.narrow(operands.handle[1]).into() };
        let place = self.host_element(&operands.handle, index, operands.ty.texel, Memory::Device);
        match action {
            TextureAction::Load => self.load(place, ty),
            TextureAction::TexelPointer => place.into(),
            TextureAction::Store => {
                self.write(place, operands.ty.texel, &operands.texel);
                Flat::nothing()
            }
            _ => self.unsupported("sampling a buffer", ty),
        }
    }
}

/// What the runtime converts a texel's channels to and from.
fn channel(scalar: Scalar) -> Scalar {
    if scalar.is_float() { Scalar::F32 } else { Scalar::integer(scalar.bits().max(32), false) }
}
