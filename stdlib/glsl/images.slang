// GLSL's images and subpass inputs. `A` is 1 for an array, whose layer follows the coordinates.

typealias __Image<T : __Values, let S : int, let N : int, let A : int> = __Texture<T, S, N, 1, A, 0, 0, 0>;
typealias __ImageMS<T : __Values, let A : int> = __Texture<T, 2, 2, 1, A, 1, 0, 0>;
typealias __ImageCube<T : __Values, let A : int> = __Texture<T, 4, 3, 1, A, 0, 0, 0>;

// A cube's face, counted through all its layers, is its third coordinate, and no part of its size.
/// The size in texels.
[ForceInline] vector<int, N + A - int(S == 4)> imageSize<T : __Values, let S : int, let N : int, let A : int,
    let Ms : int>(__Texture<T, S, N, 1, A, Ms, 0, 0> image)
{
    return vector<int, N + A - int(S == 4)>(image.__wholeSize<vector<uint, N + A - int(S == 4)>>());
}

/// How many samples each texel has.
[ForceInline] int imageSamples<T : __Values, let A : int>(__ImageMS<T, A> image) { return int(image.__samples()); }

/// Reads one texel, with no filtering.
__intrinsic_op("texture.load") T imageLoad<T : __Values, let S : int, let N : int, let A : int>(__Image<T, S, N,
    A> image, vector<int, N + A - int(S == 4) * A> at);
__intrinsic_op("texture.load.sample")
T imageLoad<T : __Values, let A : int>(__ImageMS<T, A> image, vector<int, 2 + A> at, int index);
/// Writes one texel.
__intrinsic_op("texture.store") void imageStore<T : __Values, let S : int, let N : int, let A : int>(__Image<T, S, N,
    A> image, vector<int, N + A - int(S == 4) * A> at, T texel);
__intrinsic_op("texture.store.sample")
void __storeSample<T : __Values, let A : int>(__ImageMS<T, A> image, vector<int, 2 + A> at, T texel, int index);
[ForceInline]
void imageStore<T : __Values, let A : int>(__ImageMS<T, A> image, vector<int, 2 + A> at, int index, T texel)
{
    __storeSample(image, at, texel, index);
}

__intrinsic_op("texture.texel_pointer") __ref __ScalarOf<T> __texel<T : __Values, let S : int, let N : int,
    let A : int>(__Image<T, S, N, A> image, vector<int, N + A - int(S == 4) * A> at);
__intrinsic_op("texture.texel_pointer.sample")
__ref __ScalarOf<T> __texel<T : __Values, let A : int>(__ImageMS<T, A> image, vector<int, 2 + A> at, int index);
__intrinsic_op("atomic.add") T __texelAdd<T>(__ref T place, T value);
__intrinsic_op("atomic.min") T __texelMin<T>(__ref T place, T value);
__intrinsic_op("atomic.max") T __texelMax<T>(__ref T place, T value);
__intrinsic_op("atomic.and") T __texelAnd<T>(__ref T place, T value);
__intrinsic_op("atomic.or") T __texelOr<T>(__ref T place, T value);
__intrinsic_op("atomic.xor") T __texelXor<T>(__ref T place, T value);
__intrinsic_op("atomic.exchange") T __texelExchange<T>(__ref T place, T value);

/// Adds to a texel atomically, and returns the old value.
[ForceInline] __ScalarOf<T> imageAtomicAdd<T : __Values, let S : int, let N : int, let A : int>(__Image<T, S, N,
    A> image, vector<int, N + A - int(S == 4) * A> at, __ScalarOf<T> x)
{
    return __texelAdd(__texel(image, at), x);
}

[ForceInline] __ScalarOf<T> imageAtomicAdd<T : __Values, let A : int>(__ImageMS<T, A> image, vector<int, 2 + A> at,
    int index, __ScalarOf<T> x)
{
    return __texelAdd(__texel(image, at, index), x);
}

/// Lowers a texel atomically, and returns the old value.
[ForceInline] __ScalarOf<T> imageAtomicMin<T : __Values, let S : int, let N : int, let A : int>(__Image<T, S, N,
    A> image, vector<int, N + A - int(S == 4) * A> at, __ScalarOf<T> x)
{
    return __texelMin(__texel(image, at), x);
}

[ForceInline] __ScalarOf<T> imageAtomicMin<T : __Values, let A : int>(__ImageMS<T, A> image, vector<int, 2 + A> at,
    int index, __ScalarOf<T> x)
{
    return __texelMin(__texel(image, at, index), x);
}

/// Raises a texel atomically, and returns the old value.
[ForceInline] __ScalarOf<T> imageAtomicMax<T : __Values, let S : int, let N : int, let A : int>(__Image<T, S, N,
    A> image, vector<int, N + A - int(S == 4) * A> at, __ScalarOf<T> x)
{
    return __texelMax(__texel(image, at), x);
}

[ForceInline] __ScalarOf<T> imageAtomicMax<T : __Values, let A : int>(__ImageMS<T, A> image, vector<int, 2 + A> at,
    int index, __ScalarOf<T> x)
{
    return __texelMax(__texel(image, at, index), x);
}

/// Applies `&` to a texel atomically, and returns the old value.
[ForceInline] __ScalarOf<T> imageAtomicAnd<T : __Values, let S : int, let N : int, let A : int>(__Image<T, S, N,
    A> image, vector<int, N + A - int(S == 4) * A> at, __ScalarOf<T> x)
{
    return __texelAnd(__texel(image, at), x);
}

[ForceInline] __ScalarOf<T> imageAtomicAnd<T : __Values, let A : int>(__ImageMS<T, A> image, vector<int, 2 + A> at,
    int index, __ScalarOf<T> x)
{
    return __texelAnd(__texel(image, at, index), x);
}

/// Applies `|` to a texel atomically, and returns the old value.
[ForceInline] __ScalarOf<T> imageAtomicOr<T : __Values, let S : int, let N : int, let A : int>(__Image<T, S, N,
    A> image, vector<int, N + A - int(S == 4) * A> at, __ScalarOf<T> x)
{
    return __texelOr(__texel(image, at), x);
}

[ForceInline] __ScalarOf<T> imageAtomicOr<T : __Values, let A : int>(__ImageMS<T, A> image, vector<int, 2 + A> at,
    int index, __ScalarOf<T> x)
{
    return __texelOr(__texel(image, at, index), x);
}

/// Applies `^` to a texel atomically, and returns the old value.
[ForceInline] __ScalarOf<T> imageAtomicXor<T : __Values, let S : int, let N : int, let A : int>(__Image<T, S, N,
    A> image, vector<int, N + A - int(S == 4) * A> at, __ScalarOf<T> x)
{
    return __texelXor(__texel(image, at), x);
}

[ForceInline] __ScalarOf<T> imageAtomicXor<T : __Values, let A : int>(__ImageMS<T, A> image, vector<int, 2 + A> at,
    int index, __ScalarOf<T> x)
{
    return __texelXor(__texel(image, at, index), x);
}

/// Replaces a texel atomically, and returns the old value.
[ForceInline] __ScalarOf<T> imageAtomicExchange<T : __Values, let S : int, let N : int, let A : int>(__Image<T, S, N,
    A> image, vector<int, N + A - int(S == 4) * A> at, __ScalarOf<T> x)
{
    return __texelExchange(__texel(image, at), x);
}

[ForceInline] __ScalarOf<T> imageAtomicExchange<T : __Values, let A : int>(__ImageMS<T, A> image, vector<int, 2 + A> at,
    int index, __ScalarOf<T> x)
{
    return __texelExchange(__texel(image, at, index), x);
}

/// Replaces a texel atomically if it is the expected one, and returns the old value.
[ForceInline] __ScalarOf<T> imageAtomicCompSwap<T : __Values, let S : int, let N : int, let A : int>(__Image<T, S, N,
    A> image, vector<int, N + A - int(S == 4) * A> at, __ScalarOf<T> expected, __ScalarOf<T> x)
{
    return __swapWord(__texel(image, at), expected, x);
}

[ForceInline] __ScalarOf<T> imageAtomicCompSwap<T : __Values, let A : int>(__ImageMS<T, A> image, vector<int, 2 + A> at,
    int index, __ScalarOf<T> expected, __ScalarOf<T> x)
{
    return __swapWord(__texel(image, at, index), expected, x);
}

/// Reads the attachment at this fragment's own pixel.
[ForceInline] T subpassLoad<T : __Values>(SubpassInput<T> input) { return input.SubpassLoad(); }
[ForceInline] T subpassLoad<T : __Values>(SubpassInputMS<T> input, int index) { return input.SubpassLoad(index); }
