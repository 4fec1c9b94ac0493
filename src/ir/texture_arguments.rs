//! The arguments of a texture operation, by name.

use super::{Resource, TextureAction, TextureOp, TextureOperands, TextureShape, TextureType, Type, Value};

#[derive(Clone, Copy)]
pub struct TextureArguments<'i> {
    pub ty: TextureType,
    pub texture: Value,
    pub sampler: Option<Value>,
    pub coordinate: Option<Value>,
    pub texel: Option<Value>,
    pub compare: Option<Value>,
    pub bias: Option<Value>,
    pub level: Option<Value>,
    pub gradients: &'i [Value],
    pub sample: Option<Value>,
    /// None, one, or a gather's four.
    pub offsets: &'i [Value],
    pub clamp: Option<Value>,
    pub status: Option<Value>,
}

impl<'i> TextureArguments<'i> {
    /// `ty` is the type of the first of `args`.
    pub fn new(ty: Type, op: TextureOp, args: &'i [Value]) -> Self {
        use TextureAction::{Levels, Load, Samples, Size, Store, TexelPointer};
        let Type::Resource(Resource::Texture(ty)) = ty else { unreachable!("a texture operation takes a texture") };
        let is_query = matches!(op.action, Size | Levels | Samples);
        let is_filtered = !is_query && !matches!(op.action, Load | Store | TexelPointer);
        let has = |operand| usize::from(op.operands.contains(operand));
        let mut rest = &args[1..];
        let mut take = |count| rest.split_off(..count).unwrap_or_default();
        TextureArguments {
            ty,
            texture: args[0],
            sampler: take(usize::from(is_filtered && !ty.is_combined)).first().copied(),
            coordinate: take(usize::from(!is_query && ty.shape != TextureShape::Subpass)).first().copied(),
            texel: take(usize::from(op.action == Store)).first().copied(),
            compare: take(has(TextureOperands::COMPARE)).first().copied(),
            bias: take(has(TextureOperands::BIAS)).first().copied(),
            level: take(has(TextureOperands::LEVEL)).first().copied(),
            gradients: take(2 * has(TextureOperands::GRADIENTS)),
            sample: take(has(TextureOperands::SAMPLE)).first().copied(),
            offsets: take(has(TextureOperands::OFFSET) + 4 * has(TextureOperands::OFFSETS)),
            clamp: take(has(TextureOperands::CLAMP)).first().copied(),
            status: take(has(TextureOperands::STATUS)).first().copied(),
        }
    }
}
