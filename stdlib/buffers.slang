// Structured buffers, and indexing arrays of resources.

// Marks an index, or a resource, as differing between invocations.
__intrinsic_op("non_uniform") T NonUniformResourceIndex<T>(T index);
__intrinsic_op("non_uniform") T nonuniformEXT<T>(T index);

// Say that a value is the same for all invocations, which no target here needs to be told.
[ForceInline] T asDynamicUniform<T>(T value) { return value; }

__intrinsic_op("buffer.length") uint __bufferLength<B>(B buffer);
__intrinsic_op("buffer.stride") uint __bufferStride<B>(B buffer);

[ForceInline] void __bufferDimensions<B>(B buffer, out uint count, out uint stride)
{
    count = __bufferLength(buffer);
    stride = __bufferStride(buffer);
}

extension<T, L : IBufferDataLayout> StructuredBuffer<T, L> : IArray<T>
{
    __subscript(uint index) -> T { __intrinsic_op("buffer.element") ref; }
    [ForceInline] T Load(uint index) { return this[index]; }
    [ForceInline] int getCount() { return int(__bufferLength(this)); }
    [ForceInline] void GetDimensions(out uint count, out uint stride) { __bufferDimensions(this, count, stride); }
}

extension<T, L : IBufferDataLayout> RWStructuredBuffer<T, L> : IRWArray<T>
{
    __subscript(uint index) -> T { __intrinsic_op("buffer.element") ref; }
    [ForceInline] T Load(uint index) { return this[index]; }
    [ForceInline] int getCount() { return int(__bufferLength(this)); }
    [ForceInline] void GetDimensions(out uint count, out uint stride) { __bufferDimensions(this, count, stride); }
    __intrinsic_op("buffer.increment_counter") uint IncrementCounter();
    __intrinsic_op("buffer.decrement_counter") uint DecrementCounter();
}

extension<T, L : IBufferDataLayout> RasterizerOrderedStructuredBuffer<T, L>
{
    __subscript(uint index) -> T { __intrinsic_op("buffer.element") ref; }
    [ForceInline] T Load(uint index) { return this[index]; }
    [ForceInline] int getCount() { return int(__bufferLength(this)); }
    [ForceInline] void GetDimensions(out uint count, out uint stride) { __bufferDimensions(this, count, stride); }
    __intrinsic_op("buffer.increment_counter") uint IncrementCounter();
    __intrinsic_op("buffer.decrement_counter") uint DecrementCounter();
}

extension<T, L : IBufferDataLayout> AppendStructuredBuffer<T, L>
{
    __intrinsic_op("buffer.append") void Append(T value);
    [ForceInline] void GetDimensions(out uint count, out uint stride) { __bufferDimensions(this, count, stride); }
}

extension<T, L : IBufferDataLayout> ConsumeStructuredBuffer<T, L>
{
    __intrinsic_op("buffer.consume") T Consume();
    [ForceInline] void GetDimensions(out uint count, out uint stride) { __bufferDimensions(this, count, stride); }
}
