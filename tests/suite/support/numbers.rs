//! The scalars that a test's buffers hold, as text and as bytes.

use half::f16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    /// With its size in bytes, as for the others.
    Signed(usize),
    Unsigned(usize),
    Float(usize),
}

impl Scalar {
    /// From Slang's name for it.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "int" => Scalar::Signed(4),
            "uint" => Scalar::Unsigned(4),
            "half" => Scalar::Float(2),
            "float" => Scalar::Float(4),
            "double" => Scalar::Float(8),
            _ => match name.strip_suffix("_t")?.split_once("int")? {
                ("", bits) => Scalar::Signed(bits.parse::<usize>().ok()? / 8),
                ("u", bits) => Scalar::Unsigned(bits.parse::<usize>().ok()? / 8),
                _ => return None,
            },
        })
    }

    pub fn size(self) -> usize {
        let (Scalar::Signed(size) | Scalar::Unsigned(size) | Scalar::Float(size)) = self;
        size
    }

    /// An integer may be written in hexadecimal, and with either sign whatever its type.
    pub fn encode(self, word: &str) -> Vec<u8> {
        let float = || word.parse::<f64>().unwrap_or_else(|_| panic!("`{word}` is not a number"));
        match self {
            Scalar::Float(2) => f16::from_f64(float()).to_le_bytes().to_vec(),
            Scalar::Float(4) => (float() as f32).to_le_bytes().to_vec(),
            Scalar::Float(_) => float().to_le_bytes().to_vec(),
            Scalar::Signed(size) | Scalar::Unsigned(size) => {
                let integer = word.strip_prefix("0x").map_or_else(|| word.parse(), |hex| i128::from_str_radix(hex, 16));
                integer.unwrap_or_else(|_| panic!("`{word}` is not an integer")).to_le_bytes()[..size].to_vec()
            }
        }
    }

    pub fn show(self, bytes: &[u8]) -> String {
        match self {
            Scalar::Float(8) => float(bytes).to_string(),
            Scalar::Float(_) => (float(bytes) as f32).to_string(),
            Scalar::Unsigned(_) => unsigned(bytes).to_string(),
            Scalar::Signed(size) => ((unsigned(bytes) << (64 - 8 * size)) as i64 >> (64 - 8 * size)).to_string(),
        }
    }

    /// What floats of this type may be off by, unless a test says otherwise.
    pub fn usual_tolerance(self) -> f64 {
        if self == Scalar::Float(2) { 4e-3 } else { 1e-4 }
    }

    /// Integers must be equal. For floats `tolerance` is relative, or absolute where the expected value is below 1.
    pub fn agree(self, actual: &[u8], expected: &[u8], tolerance: f64) -> bool {
        let Scalar::Float(_) = self else { return actual == expected };
        let (actual, expected) = (float(actual), float(expected));
        if expected.is_finite() {
            (actual - expected).abs() <= tolerance * expected.abs().max(1.0)
        } else {
            actual == expected || (actual.is_nan() && expected.is_nan())
        }
    }
}

fn unsigned(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte))
}

fn float(bytes: &[u8]) -> f64 {
    match bytes.len() {
        2 => f16::from_bits(unsigned(bytes) as u16).into(),
        4 => f32::from_bits(unsigned(bytes) as u32).into(),
        _ => f64::from_bits(unsigned(bytes)),
    }
}
