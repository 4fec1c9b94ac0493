// GLSL's `buffer` block. Like a constant buffer it stands for its contents, but they can be written, and may end in an
// array without a length.
/// One value in a writable buffer, as GLSL's `buffer` block is.
__intrinsic_type("buffer.block.read_write")
struct GLSLShaderStorageBuffer<T, L : IBufferDataLayout = DefaultDataLayout> {}
