//! Bindings, byte offsets and varying locations.
