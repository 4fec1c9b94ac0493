// Reading and writing single texels. `A` is 1 for an array, whose layer follows the coordinates.

// Whether a `status` says that every texel read was resident.
/// Whether the read that gave this status touched only resident texels.
__intrinsic_op("stage.is_resident") bool CheckAccessFullyMapped(uint status);

extension<T : __Values, let N : int, let A : int, let C : int, let Shadow : int> __Texture<T, N, N, 0, A, 0, C, Shadow>
{
    __intrinsic_op("texture.load.level") T __load(vector<int, N + A> at, int level);
    __intrinsic_op("texture.load.level.offset") T __load(vector<int, N + A> at, int level, vector<int, N> offset);
    __intrinsic_op("texture.load.level.offset.status")
    T __load(vector<int, N + A> at, int level, vector<int, N> offset, out uint status);

    __subscript(vector<int, N + A> at) -> T { [ForceInline] get { return __load(at, 0); } }
    /// The texels of any level, as `mips[level][place]`.
    property mips : __Mips<T, N, A, C, Shadow> { [ForceInline] get { return { this }; } }
}

// The steps of `texture.mips[level][at]`.
struct __Mips<T : __Values, let N : int, let A : int, let C : int, let Shadow : int>
{
    __Texture<T, N, N, 0, A, 0, C, Shadow> texture;
    __subscript(int level) -> __Mip<T, N, A, C, Shadow> { [ForceInline] get { return { texture, level }; } }
}

struct __Mip<T : __Values, let N : int, let A : int, let C : int, let Shadow : int>
{
    __Texture<T, N, N, 0, A, 0, C, Shadow> texture;
    int level;
    __subscript(vector<int, N + A> at) -> T { [ForceInline] get { return texture.__load(at, level); } }
}

// The last component of `at` is the mip level.
extension<T : __Values, let C : int, let Shadow : int> __Texture<T, 1, 1, 0, 0, 0, C, Shadow>
{
    [ForceInline] T Load(int2 at) { return __load(at.x, at.y); }
    [ForceInline] T Load(int2 at, int offset) { return __load(at.x, at.y, offset); }
    [ForceInline] T Load(int2 at, int offset, out uint status) { return __load(at.x, at.y, offset, status); }
}

extension<T : __Values, let C : int, let Shadow : int> __Texture<T, 1, 1, 0, 1, 0, C, Shadow>
{
    [ForceInline] T Load(int3 at) { return __load(at.xy, at.z); }
    [ForceInline] T Load(int3 at, int offset) { return __load(at.xy, at.z, offset); }
    [ForceInline] T Load(int3 at, int offset, out uint status) { return __load(at.xy, at.z, offset, status); }
}

extension<T : __Values, let C : int, let Shadow : int> __Texture<T, 2, 2, 0, 0, 0, C, Shadow>
{
    [ForceInline] T Load(int3 at) { return __load(at.xy, at.z); }
    [ForceInline] T Load(int3 at, int2 offset) { return __load(at.xy, at.z, offset); }
    [ForceInline] T Load(int3 at, int2 offset, out uint status) { return __load(at.xy, at.z, offset, status); }
}

extension<T : __Values, let C : int, let Shadow : int> __Texture<T, 2, 2, 0, 1, 0, C, Shadow>
{
    [ForceInline] T Load(int4 at) { return __load(at.xyz, at.w); }
    [ForceInline] T Load(int4 at, int2 offset) { return __load(at.xyz, at.w, offset); }
    [ForceInline] T Load(int4 at, int2 offset, out uint status) { return __load(at.xyz, at.w, offset, status); }
}

extension<T : __Values, let C : int, let Shadow : int> __Texture<T, 3, 3, 0, 0, 0, C, Shadow>
{
    [ForceInline] T Load(int4 at) { return __load(at.xyz, at.w); }
    [ForceInline] T Load(int4 at, int3 offset) { return __load(at.xyz, at.w, offset); }
    [ForceInline] T Load(int4 at, int3 offset, out uint status) { return __load(at.xyz, at.w, offset, status); }
}

extension<T : __Values, let A : int, let C : int, let Shadow : int> __Texture<T, 2, 2, 0, A, 1, C, Shadow>
{
    __intrinsic_op("texture.load.sample") T Load(vector<int, 2 + A> at, int index);
    __intrinsic_op("texture.load.sample.offset") T Load(vector<int, 2 + A> at, int index, int2 offset);
    __intrinsic_op("texture.load.sample.offset.status")
    T Load(vector<int, 2 + A> at, int index, int2 offset, out uint status);

    __subscript(vector<int, 2 + A> at) -> T { [ForceInline] get { return Load(at, 0); } }
    __subscript(vector<int, 2 + A> at, int index) -> T { __intrinsic_op("texture.load.sample") get; }
    /// The texels of any sample, as `sample[index][place]`.
    property sample : __Samples<T, A, C, Shadow> { [ForceInline] get { return { this }; } }
}

// The last component of `at` is the sample.
extension<T : __Values, let C : int, let Shadow : int> __Texture<T, 2, 2, 0, 0, 1, C, Shadow>
{
    [ForceInline] T Load(int3 at) { return Load(at.xy, at.z); }
}

extension<T : __Values, let C : int, let Shadow : int> __Texture<T, 2, 2, 0, 1, 1, C, Shadow>
{
    [ForceInline] T Load(int4 at) { return Load(at.xyz, at.w); }
}

// The steps of `texture.sample[index][at]`.
struct __Samples<T : __Values, let A : int, let C : int, let Shadow : int>
{
    __Texture<T, 2, 2, 0, A, 1, C, Shadow> texture;
    __subscript(int index) -> __Sample<T, A, C, Shadow> { [ForceInline] get { return { texture, index }; } }
}

struct __Sample<T : __Values, let A : int, let C : int, let Shadow : int>
{
    __Texture<T, 2, 2, 0, A, 1, C, Shadow> texture;
    int index;
    __subscript(vector<int, 2 + A> at) -> T { [ForceInline] get { return texture.Load(at, index); } }
}

extension<T : __Values> __Texture<T, 5, 1, 0, 0, 0, 0, 0>
{
    __intrinsic_op("texture.load") T Load(int index);
    __subscript(int index) -> T { __intrinsic_op("texture.load") get; }
}

extension<T : __Values> __Texture<T, 6, 2, 0, 0, 0, 0, 0>
{
    /// Reads the attachment at this fragment's own pixel.
    [__stages(fragment)] __intrinsic_op("texture.load") T SubpassLoad();
}

extension<T : __Values> __Texture<T, 6, 2, 0, 0, 1, 0, 0>
{
    [__stages(fragment)] __intrinsic_op("texture.load.sample") T SubpassLoad(int index);
}

// Read and write.
extension<T : __Values, let S : int, let N : int, let A : int> __Texture<T, S, N, 1, A, 0, 0, 0>
{
    __intrinsic_op("texture.load") T Load(vector<int, N + A> at);
    __intrinsic_op("texture.load.status") T Load(vector<int, N + A> at, out uint status);
    /// Writes a value at an integer place.
    __intrinsic_op("texture.store") void Store(vector<int, N + A> at, T texel);

    __subscript(vector<int, N + A> at) -> T
    {
        __intrinsic_op("texture.load") get;
        [nonmutating] __intrinsic_op("texture.store") set;
        __intrinsic_op("texture.texel_pointer") ref;
    }
}

// Raster-ordered.
extension<T : __Values, let S : int, let N : int, let A : int> __Texture<T, S, N, 2, A, 0, 0, 0>
{
    __intrinsic_op("texture.load") T Load(vector<int, N + A> at);
    __intrinsic_op("texture.load.status") T Load(vector<int, N + A> at, out uint status);
    __intrinsic_op("texture.store") void Store(vector<int, N + A> at, T texel);

    __subscript(vector<int, N + A> at) -> T
    {
        __intrinsic_op("texture.load") get;
        [nonmutating] __intrinsic_op("texture.store") set;
        __intrinsic_op("texture.texel_pointer") ref;
    }
}

// Write only.
extension<T : __Values, let N : int, let A : int> __Texture<T, N, N, 3, A, 0, 0, 0>
{
    __intrinsic_op("texture.store") void Store(vector<int, N + A> at, T texel);
    __subscript(vector<int, N + A> at) -> T { [nonmutating] __intrinsic_op("texture.store") set; }
}

extension<T : __Values, let A : int> __Texture<T, 2, 2, 1, A, 1, 0, 0>
{
    __intrinsic_op("texture.load.sample") T Load(vector<int, 2 + A> at, int index);
    __intrinsic_op("texture.load.sample.status") T Load(vector<int, 2 + A> at, int index, out uint status);
    __intrinsic_op("texture.store.sample") void __store(vector<int, 2 + A> at, T texel, int index);

    __subscript(vector<int, 2 + A> at, int index) -> T
    {
        __intrinsic_op("texture.load.sample") get;
        [nonmutating] [ForceInline] set { __store(at, newValue, index); }
        __intrinsic_op("texture.texel_pointer.sample") ref;
    }
    __subscript(vector<int, 2 + A> at) -> T
    {
        [ForceInline] get { return this[at, 0]; }
        [nonmutating] [ForceInline] set { __store(at, newValue, 0); }
    }
    property sample : __RWSamples<T, A> { [ForceInline] get { return { this }; } }
}

struct __RWSamples<T : __Values, let A : int>
{
    __Texture<T, 2, 2, 1, A, 1, 0, 0> texture;
    __subscript(int index) -> __RWSample<T, A> { [ForceInline] get { return { texture, index }; } }
}

struct __RWSample<T : __Values, let A : int>
{
    __Texture<T, 2, 2, 1, A, 1, 0, 0> texture;
    int index;
    __subscript(vector<int, 2 + A> at) -> T
    {
        [ForceInline] get { return texture[at, index]; }
        [nonmutating] [ForceInline] set { texture.__store(at, newValue, index); }
    }
}

extension<let S : int, let N : int, let A : int> __Texture<float, S, N, 1, A, 0, 0, 0>
{
    /// Adds to the value at a byte offset atomically, and can give the old value.
    [ForceInline] float InterlockedAddF32(vector<int, N + A> at, float value) { return __atomicAdd(this[at], value); }
    [ForceInline] void InterlockedAddF32(vector<int, N + A> at, float value, out float original)
    {
        original = __atomicAdd(this[at], value);
    }
}
