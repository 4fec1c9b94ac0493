//! The names of the scalar types.

use crate::ir::Scalar;

/// The first spelling of each scalar is the one that messages use.
pub const SCALARS: &[(&str, Scalar)] = &[
    ("float", Scalar::F32),
    ("int", Scalar::I32),
    ("uint", Scalar::U32),
    ("bool", Scalar::Bool),
    ("half", Scalar::F16),
    ("double", Scalar::F64),
    ("int8_t", Scalar::I8),
    ("uint8_t", Scalar::U8),
    ("int16_t", Scalar::I16),
    ("uint16_t", Scalar::U16),
    ("int64_t", Scalar::I64),
    ("uint64_t", Scalar::U64),
    ("int32_t", Scalar::I32),
    ("uint32_t", Scalar::U32),
    ("float16_t", Scalar::F16),
    ("float32_t", Scalar::F32),
    ("float64_t", Scalar::F64),
    ("intptr_t", Scalar::I64),
    ("uintptr_t", Scalar::U64),
    ("size_t", Scalar::U64),
    ("usize_t", Scalar::U64),
    ("ssize_t", Scalar::I64),
    ("min16float", Scalar::F16),
    ("min10float", Scalar::F16),
    ("min16int", Scalar::I16),
    ("min12int", Scalar::I16),
    ("min16uint", Scalar::U16),
    ("dword", Scalar::U32),
    ("int8_t4_packed", Scalar::U32),
    ("uint8_t4_packed", Scalar::U32),
];

pub fn scalar_name(scalar: Scalar) -> &'static str {
    SCALARS.iter().find(|entry| entry.1 == scalar).map_or("", |entry| entry.0)
}

pub fn scalar_names() -> impl Iterator<Item = &'static str> {
    SCALARS.iter().map(|entry| entry.0).chain(["float2", "float3", "float4", "float3x3", "float4x4", "uint2", "uint3"])
}
