//! Operations. Each comment gives the arguments in order. An operation has one result, or none where that is void;
//! only those with regions may have several.

use std::fmt;

use smallvec::SmallVec;
use thin_vec::ThinVec;

use super::debug::PartId;
use super::{AtomicOp, Barrier, BufferOp, Builtin, Derivative, Math, RayOp, StageOp, TextureAction, TextureOp, WaveOp};
use super::{FunctionId, Id, Named, RegionId, named_enum};

named_enum!(Unary {
    Negate = "neg",
    /// Logical on bools, bitwise on integers.
    Not = "not",
});

named_enum!(
    /// Integers wrap. Division rounds toward zero, and a remainder has the sign of its left operand, on floats too.
    /// A shift counts modulo the width, and `ShiftRight` keeps the sign of a signed type. `And`, `Or` and `Xor` are
    /// the only ones that take bools.
    Binary {
        Add = "add", Subtract = "sub", Multiply = "mul", Divide = "div", Remainder = "rem",
        And = "and", Or = "or", Xor = "xor", ShiftLeft = "shl", ShiftRight = "shr",
    }
);

named_enum!(
    /// With a NaN only `NotEqual` is true. Bools take `Equal` and `NotEqual` only.
    Compare { Equal = "eq", NotEqual = "ne", Less = "lt", LessEqual = "le", Greater = "gt", GreaterEqual = "ge" }
);

/// Up to four components of a vector.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Swizzle {
    components: [u8; 4],
    count: u8,
}

impl Swizzle {
    pub fn components(&self) -> &[u8] {
        &self.components[..self.count as usize]
    }
}

impl FromIterator<u8> for Swizzle {
    fn from_iter<I: IntoIterator<Item = u8>>(components: I) -> Self {
        let mut swizzle = Swizzle::default();
        for (slot, component) in swizzle.components.iter_mut().zip(components) {
            *slot = component;
            swizzle.count += 1;
        }
        swizzle
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    /// Bits, as in [`Number`](super::Number). The default case may have values too.
    pub values: Vec<u64>,
    pub is_default: bool,
    pub region: RegionId,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// Componentwise on a scalar, vector or matrix.
    Unary(Unary),
    /// Componentwise on two values of one type, shifts included: a scalar beside a vector goes through `Splat`.
    Binary(Binary),
    /// Componentwise on two values of one type, giving bools in their shape.
    Compare(Compare),
    /// `condition, then, otherwise`: a bool and values of any type, or componentwise with bools in their shape.
    Select,
    /// Componentwise to another scalar type.
    Convert,
    /// Between scalars, vectors and device pointers of one total size.
    Bitcast,
    Math(Math),

    /// One argument for each part; a vector also takes shorter vectors.
    Construct,
    /// A scalar into each component of a vector or matrix.
    Splat,
    /// `composite`: its field, element, row or component.
    Extract(u32),
    /// `array, matrix or vector; index`, of any integer type.
    ExtractDynamic,
    /// `composite, part`
    Insert(u32),
    /// `vector`, giving two or more components.
    Swizzle(Swizzle),

    /// A pointer to a new, undefined variable in `Space::Function`, which lives to the end of its region.
    Variable,
    /// `pointer`
    Load,
    /// `pointer, value`
    Store,
    /// `pointer to vector, vector`: writes two or more distinct components and leaves the others untouched.
    StoreSwizzle(Swizzle),
    /// `pointer to struct`
    FieldPointer(u32),
    /// `pointer to array, matrix or vector; index`, of any integer type.
    ElementPointer,
    /// `device pointer, count`: that many pointees further on.
    OffsetPointer,
    /// `index or resource`, given back and marked as differing between invocations.
    NonUniform,

    Buffer(BufferOp),
    Texture(TextureOp),
    Atomic(AtomicOp),
    Barrier(Barrier),
    Wave(WaveOp),
    Derivative(Derivative),
    Stage(StageOp),
    Ray(RayOp),
    /// A built-in input that the source reads through a function, such as the lane's index.
    SystemValue(Builtin),
    /// `format string, values...`
    Printf,
    /// `value`: tells a debugger what that part of a variable holds from here on. Without an argument it is unknown.
    Describe(PartId),

    /// Pointer arguments into `Space::Function` that the callee writes through never overlap another argument.
    Call(FunctionId),

    /// `condition`. Neither region has parameters.
    If {
        then: RegionId,
        otherwise: RegionId,
    },
    /// Its arguments are the first values of `body`'s parameters. `continuing` sees those, its own parameters and
    /// what is outside the loop, but no other value of `body`; nothing exits from it but its final `Repeat`.
    Loop {
        body: RegionId,
        continuing: RegionId,
    },
    /// `selector, carried...`: each case has one parameter for each carried value. Exactly one case is the default.
    Switch(ThinVec<Case>),
    /// Runs its region once, so that exits inside can skip the rest.
    Block(RegionId),
}

impl Op {
    pub fn has_regions(&self) -> bool {
        matches!(self, Op::If { .. } | Op::Loop { .. } | Op::Switch(_) | Op::Block(_))
    }

    /// Whether it loads, stores or finds a part through its first argument, and lets that address go nowhere else.
    pub fn is_access(&self) -> bool {
        matches!(self, Op::Load | Op::Store | Op::StoreSwizzle(_) | Op::FieldPointer(_) | Op::ElementPointer)
    }

    /// Whether its first argument stands for an input of the fragment shader, and not just for a value.
    pub fn names_input(&self) -> bool {
        use StageOp::{AttributeAtVertex, InterpolateAtCentroid, InterpolateAtOffset, InterpolateAtSample};
        matches!(self, Op::Stage(InterpolateAtCentroid | InterpolateAtSample | InterpolateAtOffset | AttributeAtVertex))
    }

    pub fn regions_mut(&mut self) -> SmallVec<[&mut RegionId; 2]> {
        match self {
            Op::If { then: first, otherwise: second } | Op::Loop { body: first, continuing: second } => {
                [first, second].into()
            }
            Op::Switch(cases) => cases.iter_mut().map(|case| &mut case.region).collect(),
            Op::Block(region) => smallvec::smallvec![region],
            _ => SmallVec::new(),
        }
    }

    /// In the order that they are written in.
    #[inline]
    pub fn regions(&self) -> impl Iterator<Item = RegionId> + use<> {
        let (mut first, mut second, cases) = match *self {
            Op::If { then: first, otherwise: second } | Op::Loop { body: first, continuing: second } => {
                (Some(first), Some(second), Vec::new())
            }
            Op::Block(region) => (Some(region), None, Vec::new()),
            Op::Switch(ref cases) => (None, None, cases.iter().map(|case| case.region).collect()),
            _ => (None, None, Vec::new()),
        };
        let mut cases = cases.into_iter();
        std::iter::from_fn(move || first.take().or_else(|| second.take()).or_else(|| cases.next()))
    }

    /// Whether it goes from a pointer or a resource to a pointer into it.
    pub fn leads_to_pointer(&self) -> bool {
        match self {
            Op::FieldPointer(_) | Op::ElementPointer => true,
            Op::Buffer(op) => matches!(op, BufferOp::Contents | BufferOp::Element | BufferOp::BytePointer),
            Op::Texture(op) => op.action == TextureAction::TexelPointer,
            _ => false,
        }
    }

    /// The operation that the text form and `__intrinsic_op` call `name`, if it has no index, callee or regions.
    pub fn from_name(name: &str) -> Option<Op> {
        let Some((family, member)) = name.split_once('.') else {
            return match name {
                "select" => Some(Op::Select),
                "convert" => Some(Op::Convert),
                "bitcast" => Some(Op::Bitcast),
                "construct" => Some(Op::Construct),
                "splat" => Some(Op::Splat),
                "extract_dynamic" => Some(Op::ExtractDynamic),
                "variable" => Some(Op::Variable),
                "load" => Some(Op::Load),
                "store" => Some(Op::Store),
                "element_pointer" => Some(Op::ElementPointer),
                "offset_pointer" => Some(Op::OffsetPointer),
                "non_uniform" => Some(Op::NonUniform),
                "printf" => Some(Op::Printf),
                _ => (Unary::from_name(name).map(Op::Unary))
                    .or_else(|| Binary::from_name(name).map(Op::Binary))
                    .or_else(|| Compare::from_name(name).map(Op::Compare)),
            };
        };
        match family {
            "math" => Math::from_name(member).map(Op::Math),
            "buffer" => BufferOp::from_name(member).map(Op::Buffer),
            "texture" => TextureOp::from_name(member).map(Op::Texture),
            "atomic" => AtomicOp::from_name(member).map(Op::Atomic),
            "barrier" => Barrier::from_name(member).map(Op::Barrier),
            "wave" => WaveOp::from_name(member).map(Op::Wave),
            "derivative" => Derivative::from_name(member).map(Op::Derivative),
            "stage" => StageOp::from_name(member).map(Op::Stage),
            "ray" => RayOp::from_name(member).map(Op::Ray),
            "system" => Builtin::from_name(member).map(Op::SystemValue),
            _ => None,
        }
    }
}

/// The name that [`Op::from_name`] reads, or one like `extract.2` or `swizzle.xy`. It leaves out a callee.
impl fmt::Display for Op {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let letters = |swizzle: &Swizzle| -> String {
            swizzle.components().iter().map(|&index| b"xyzw".get(index as usize).map_or('?', |&x| x as char)).collect()
        };
        match self {
            Op::Unary(op) => out.write_str(op.name()),
            Op::Binary(op) => out.write_str(op.name()),
            Op::Compare(op) => out.write_str(op.name()),
            Op::Select => out.write_str("select"),
            Op::Convert => out.write_str("convert"),
            Op::Bitcast => out.write_str("bitcast"),
            Op::Math(op) => write!(out, "math.{}", op.name()),
            Op::Construct => out.write_str("construct"),
            Op::Splat => out.write_str("splat"),
            Op::Extract(index) => write!(out, "extract.{index}"),
            Op::ExtractDynamic => out.write_str("extract_dynamic"),
            Op::Insert(index) => write!(out, "insert.{index}"),
            Op::Swizzle(swizzle) => write!(out, "swizzle.{}", letters(swizzle)),
            Op::Variable => out.write_str("variable"),
            Op::Load => out.write_str("load"),
            Op::Store => out.write_str("store"),
            Op::StoreSwizzle(swizzle) => write!(out, "store_swizzle.{}", letters(swizzle)),
            Op::FieldPointer(index) => write!(out, "field_pointer.{index}"),
            Op::ElementPointer => out.write_str("element_pointer"),
            Op::OffsetPointer => out.write_str("offset_pointer"),
            Op::NonUniform => out.write_str("non_uniform"),
            Op::Buffer(op) => write!(out, "buffer.{}", op.name()),
            Op::Texture(op) => write!(out, "texture.{op}"),
            Op::Atomic(op) => write!(out, "atomic.{}", op.name()),
            Op::Barrier(op) => write!(out, "barrier.{}", op.name()),
            Op::Wave(op) => write!(out, "wave.{}", op.name()),
            Op::Derivative(op) => write!(out, "derivative.{}", op.name()),
            Op::Stage(op) => write!(out, "stage.{}", op.name()),
            Op::Ray(op) => write!(out, "ray.{}", op.name()),
            Op::SystemValue(builtin) => write!(out, "system.{}", builtin.name()),
            Op::Printf => out.write_str("printf"),
            Op::Describe(part) => write!(out, "describe.{}", part.index()),
            Op::Call(_) => out.write_str("call"),
            Op::If { .. } => out.write_str("if"),
            Op::Loop { .. } => out.write_str("loop"),
            Op::Switch(_) => out.write_str("switch"),
            Op::Block(_) => out.write_str("block"),
        }
    }
}
