//! GLSL and HLSL: how they read, that their compilers accept them, and the templates behind them.

mod accepted;
mod constructs;
mod direct3d;
mod profiles;
mod templates;
mod users_text;
