//! Runs a compiled shader.
