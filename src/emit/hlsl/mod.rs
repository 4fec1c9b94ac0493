//! HLSL.
