//! Changes whole words and lines. libFuzzer's own changes to bytes seldom get past the parser.

use fastrand::Rng;

/// Words that can stand for one another. The empty word removes one.
const FAMILIES: &[&str] = &[
    "void bool int uint float half double int8_t uint8_t int16_t uint16_t int64_t uint64_t bool2 int2 uint3 int4 half2 \
     double3 float1 float2 float3 float4 float1x1 float1x3 float2x2 float3x1 float4x4 int2x3 bool2x2 var let This T \
     String int[] int[0] float[2] int* Optional<int> Tuple<int,float> Atomic<uint> Texture2D SamplerState \
     RWStructuredBuffer<int> ByteAddressBuffer IArithmetic i32 u32 f32 f16 f64 i8 u8 i64 u64 f32x2 i32x3",
    "0 1 2 3 4 5 31 32 33 64 255 4097 65536 -1 0u 1.0 0.0 1e39 1.5h 2147483647 2147483648 4294967295u 4294967296 \
     9223372036854775807 18446744073709551615 true false none nullptr this {} () \"text\"",
    "+ - * / % & | ^ << >> < > == && || = += , ! ~ ++",
    " in out inout const static uniform groupshared extern export private __ref __constref nointerpolation precise \
     row_major dyn each",
    "break continue return discard defer throw",
    "if while switch",
    "struct class interface extension enum namespace cbuffer",
    "StructuredBuffer RWStructuredBuffer AppendStructuredBuffer ConstantBuffer ParameterBlock Buffer RWBuffer Ptr \
     Optional Atomic Texture1D Texture2D Texture2DArray Texture2DMS Texture3D TextureCube RWTexture2D DescriptorHandle",
    "compute vertex fragment geometry hull domain mesh amplification raygeneration closesthit anyhit miss callable",
    "x y z w xy yx xx xyz rgba _m00 _11_22",
    "abs all any asint asuint asfloat clamp countbits cross ddx determinant dot frac length lerp max min mul normalize \
     pow reinterpret bit_cast select sign sizeof transpose WaveActiveSum InterlockedAdd printf",
];

/// For `fuzz_mutator!`: changes the first `size` bytes of `data`, and gives their new number.
pub fn mutate(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let random = &mut Rng::with_seed(seed.into());
    let changed = match (str::from_utf8(&data[..size]), random.u8(..8)) {
        (Ok(text), 0..4) => change_word(text, random),
        (Ok(text), 4..6) => move_line(text, random),
        _ => None,
    };
    match changed.filter(|text| text.len() <= max_size.min(data.len())) {
        Some(text) => {
            data[..text.len()].copy_from_slice(text.as_bytes());
            text.len()
        }
        None => libfuzzer_sys::fuzzer_mutate(data, size, max_size),
    }
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

/// Replaces a word by one of its family, or by another of the text's.
fn change_word(text: &str, random: &mut Rng) -> Option<String> {
    let pieces = text.as_bytes().chunk_by(|&first, &second| is_in_word(first) && is_in_word(second));
    let mut pieces: Vec<&str> = pieces.map(str::from_utf8).collect::<Result<_, _>>().ok()?;
    let family = |word: &str| FAMILIES.iter().find(|family| family.split(' ').any(|member| member == word));
    let is_word = |piece: &str| piece.bytes().all(is_in_word);
    let place = (0..16)
        .filter_map(|_| random.choice(0..pieces.len()))
        .find(|&place| is_word(pieces[place]) || family(pieces[place]).is_some())?;
    let choices: Vec<&str> = match family(pieces[place]).filter(|_| random.u8(..4) > 0) {
        Some(family) => family.split(' ').collect(),
        None => pieces.iter().copied().filter(|piece| is_word(piece)).collect(),
    };
    pieces[place] = random.choice(choices)?;
    Some(pieces.concat())
}

/// Removes a line, copies it to another place, or does both.
fn move_line(text: &str, random: &mut Rng) -> Option<String> {
    let mut lines: Vec<&str> = text.split_inclusive('\n').collect();
    let place = random.choice(0..lines.len())?;
    let (line, change) = (lines[place], random.u8(..3));
    if change < 2 {
        lines.remove(place);
    }
    if change > 0 {
        lines.insert(random.usize(..=lines.len()), line);
    }
    Some(lines.concat())
}
