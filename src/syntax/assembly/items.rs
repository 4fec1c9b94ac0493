//! Inline SPIR-V, as the parser hands it on and as the SPIR-V emitter reads it. Names are numbers by now, and each
//! piece of Slang is an argument. In the IR, a block is the spelling of a function without a body, or of a struct.

use rspirv::spirv::{Capability, Op, Word};
use serde::{Deserialize, Serialize};

/// What an operand makes of a piece of Slang.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Use {
    /// `$x`
    Value,
    /// `&x`
    Address,
    /// `$$T`
    Type,
    /// `!n`: a constant integer, as a literal.
    Literal,
    /// `builtin(Name : T)`: the input variable of the built-in with this number.
    Builtin(Word),
    /// `__sampledType(T)`: four of T's scalars, as an image instruction gives them.
    SampledType,
    /// `__imageType(texture)`
    ImageType,
    /// `__sampledImageType(texture)`
    SampledImageType,
    /// `__convertTexel(x)`: `x` with four components, as an image instruction takes it.
    Texel,
    /// `__constant(x)`: as `$x`, where SPIR-V takes only a constant.
    Constant,
    /// `__elements(buffer)`: a pointer to the array that a buffer holds, or that a pointer leads into.
    Elements,
    /// `__parts(x)`: an operand for each element or field of `x`.
    Parts,
    /// `__function(f(x))`: the function that is called there, in place of the call.
    Function,
    /// `__plainFunction(f(x))`: the same, where the last argument of the call must hold no data.
    PlainFunction,
    /// `__captures(f)`: as `$f`, or nothing if `f` holds no data. It is the last piece of its block.
    Captures,
}

impl Use {
    pub fn takes_type(self) -> bool {
        matches!(self, Use::Type | Use::Builtin(_) | Use::SampledType)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Opcode {
    Core(Word),
    /// `__truncate To id From value`: the first components of a vector.
    Truncate,
    /// `__regroup To id From value`: the parts of one composite as another. One of the two is an array.
    Regroup,
    /// `__element T id &memory $index`: a pointer into a buffer or an array, or past a pointer. Only in a byte-address
    /// buffer are the elements of type `T`.
    Element,
}

/// A block is a list of these, in which each opcode is followed by its operands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Item {
    Opcode(Opcode),
    Word(Word),
    /// The literal of an `OpConstant`, whose type says how it is written.
    Integer(u64),
    Float(f64),
    /// The id of a `uint` constant.
    Constant(Word),
    /// The id of a `bool` constant.
    Flag(bool),
    /// `%name`, numbered from 0 in its block.
    Id(u32),
    Result,
    ResultType,
    Void,
    GlslSet,
    PrintfSet,
    EntryPoint,
    Argument(Use, u32),
}

impl Item {
    pub const fn op(op: Op) -> Item {
        Item::Opcode(Opcode::Core(op as Word))
    }

    pub const fn capability(capability: Capability) -> [Item; 2] {
        [Item::op(Op::Capability), Item::Word(capability as Word)]
    }
}

pub fn to_spelling(block: &[Item]) -> String {
    serde_json::to_string(block).expect("items are plain data")
}

/// `None` for a spelling that is no block.
pub fn from_spelling(text: &str) -> Option<Vec<Item>> {
    text.starts_with('[').then(|| serde_json::from_str(text).ok()).flatten()
}

/// A literal string: UTF-8 up to any zero byte, then zeros to the end of a word.
pub fn string_words<W: FromIterator<Word>>(text: &str) -> W {
    let bytes = text.split('\0').next().unwrap_or_default().as_bytes();
    let word = |index: usize| Word::from_le_bytes([0, 1, 2, 3].map(|byte| *bytes.get(index * 4 + byte).unwrap_or(&0)));
    (0..=bytes.len() / 4).map(word).collect()
}
