//! The Vulkan host code that the examples, tests and benchmarks share.
