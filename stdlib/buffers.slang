// Structured buffers, and indexing arrays of resources.

// Marks an index, or a resource, as differing between invocations.
/// Marks an index into an array of resources as one that may differ between lanes.
__intrinsic_op("non_uniform") T NonUniformResourceIndex<T>(T index);
/// Marks an index into an array of resources as one that may differ between lanes.
__intrinsic_op("non_uniform") T nonuniformEXT<T>(T index);

// Say that a value is the same for all invocations, which no target here needs to be told.
/// Promises that a value is the same in every active lane.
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
    /// Reads what lies at an integer place, with no filtering.
    [ForceInline] T Load(uint index) { return this[index]; }
    /// How many elements there are.
    [ForceInline] int getCount() { return int(__bufferLength(this)); }
    /// Gives the resource's size through its `out` parameters.
    [ForceInline] void GetDimensions(out uint count, out uint stride) { __bufferDimensions(this, count, stride); }
}

extension<T, L : IBufferDataLayout> RWStructuredBuffer<T, L> : IRWArray<T>
{
    __subscript(uint index) -> T { __intrinsic_op("buffer.element") ref; }
    /// Reads what lies at an integer place, with no filtering.
    [ForceInline] T Load(uint index) { return this[index]; }
    /// How many elements there are.
    [ForceInline] int getCount() { return int(__bufferLength(this)); }
    /// Gives the resource's size through its `out` parameters.
    [ForceInline] void GetDimensions(out uint count, out uint stride) { __bufferDimensions(this, count, stride); }
    /// Adds 1 to the buffer's counter, and returns the old count.
    __intrinsic_op("buffer.increment_counter") uint IncrementCounter();
    /// Takes 1 from the buffer's counter, and returns the new count.
    __intrinsic_op("buffer.decrement_counter") uint DecrementCounter();
}

extension<T, L : IBufferDataLayout> RasterizerOrderedStructuredBuffer<T, L>
{
    __subscript(uint index) -> T { __intrinsic_op("buffer.element") ref; }
    /// Reads what lies at an integer place, with no filtering.
    [ForceInline] T Load(uint index) { return this[index]; }
    /// How many elements there are.
    [ForceInline] int getCount() { return int(__bufferLength(this)); }
    /// Gives the resource's size through its `out` parameters.
    [ForceInline] void GetDimensions(out uint count, out uint stride) { __bufferDimensions(this, count, stride); }
    /// Adds 1 to the buffer's counter, and returns the old count.
    __intrinsic_op("buffer.increment_counter") uint IncrementCounter();
    /// Takes 1 from the buffer's counter, and returns the new count.
    __intrinsic_op("buffer.decrement_counter") uint DecrementCounter();
}

extension<T, L : IBufferDataLayout> AppendStructuredBuffer<T, L>
{
    /// Adds an element at the end.
    __intrinsic_op("buffer.append") void Append(T value);
    /// Gives the resource's size through its `out` parameters.
    [ForceInline] void GetDimensions(out uint count, out uint stride) { __bufferDimensions(this, count, stride); }
}

extension<T, L : IBufferDataLayout> ConsumeStructuredBuffer<T, L>
{
    /// Takes the last element off, and returns it.
    __intrinsic_op("buffer.consume") T Consume();
    /// Gives the resource's size through its `out` parameters.
    [ForceInline] void GetDimensions(out uint count, out uint stride) { __bufferDimensions(this, count, stride); }
}
