// The sizes of textures, as any type of number.

extension<T : __Values, let S : int, let N : int, let Access : int, let A : int, let Ms : int, let C : int,
    let Shadow : int>
__Texture<T, S, N, Access, A, Ms, C, Shadow>
{
    __intrinsic_op("texture.size") Size __wholeSize<Size>();
    __intrinsic_op("texture.size.level") Size __levelSize<Size>(int level);
    __intrinsic_op("texture.levels") uint __mipLevels();
    __intrinsic_op("texture.samples") uint __samples();

    // A texture that can be written shows one level only.
    [ForceInline] Size __size<Size>(int level)
    {
        if (Access == 0)
            return __levelSize<Size>(level);
        else
            return __wholeSize<Size>();
    }

    [ForceInline] uint __levels()
    {
        if (Access == 0)
            return __mipLevels();
        else
            return 1u;
    }
}

extension<T : __Values, let Access : int, let C : int, let Shadow : int> __Texture<T, 1, 1, Access, 0, 0, C, Shadow>
{
    /// Gives the resource's size through its `out` parameters.
    [ForceInline] void GetDimensions<U : __Numbers>(out U width)
    {
        width = U(__size<uint>(0));
    }

    [ForceInline] void GetDimensions<U : __Numbers>(int level, out U width, out U levels)
    {
        width = U(__size<uint>(level));
        levels = U(__levels());
    }
}

extension<T : __Values, let Access : int, let C : int, let Shadow : int> __Texture<T, 1, 1, Access, 1, 0, C, Shadow>
{
    [ForceInline] void GetDimensions<U : __Numbers>(out U width, out U layers)
    {
        let size = __size<uint2>(0);
        width = U(size.x);
        layers = U(size.y);
    }

    [ForceInline] void GetDimensions<U : __Numbers>(int level, out U width, out U layers, out U levels)
    {
        let size = __size<uint2>(level);
        width = U(size.x);
        layers = U(size.y);
        levels = U(__levels());
    }
}

extension<T : __Values, let Access : int, let C : int, let Shadow : int> __Texture<T, 2, 2, Access, 0, 0, C, Shadow>
{
    [ForceInline] void GetDimensions<U : __Numbers>(out U width, out U height)
    {
        let size = __size<uint2>(0);
        width = U(size.x);
        height = U(size.y);
    }

    [ForceInline] void GetDimensions<U : __Numbers>(int level, out U width, out U height, out U levels)
    {
        let size = __size<uint2>(level);
        width = U(size.x);
        height = U(size.y);
        levels = U(__levels());
    }
}

extension<T : __Values, let Access : int, let C : int, let Shadow : int> __Texture<T, 2, 2, Access, 1, 0, C, Shadow>
{
    [ForceInline] void GetDimensions<U : __Numbers>(out U width, out U height, out U layers)
    {
        let size = __size<uint3>(0);
        width = U(size.x);
        height = U(size.y);
        layers = U(size.z);
    }

    [ForceInline] void GetDimensions<U : __Numbers>(int level, out U width, out U height, out U layers, out U levels)
    {
        let size = __size<uint3>(level);
        width = U(size.x);
        height = U(size.y);
        layers = U(size.z);
        levels = U(__levels());
    }
}

extension<T : __Values, let Access : int, let C : int, let Shadow : int> __Texture<T, 3, 3, Access, 0, 0, C, Shadow>
{
    [ForceInline] void GetDimensions<U : __Numbers>(out U width, out U height, out U depth)
    {
        let size = __size<uint3>(0);
        width = U(size.x);
        height = U(size.y);
        depth = U(size.z);
    }

    [ForceInline] void GetDimensions<U : __Numbers>(int level, out U width, out U height, out U depth, out U levels)
    {
        let size = __size<uint3>(level);
        width = U(size.x);
        height = U(size.y);
        depth = U(size.z);
        levels = U(__levels());
    }
}

extension<T : __Values, let Access : int, let C : int, let Shadow : int> __Texture<T, 4, 3, Access, 0, 0, C, Shadow>
{
    [ForceInline] void GetDimensions<U : __Numbers>(out U width, out U height)
    {
        let size = __size<uint2>(0);
        width = U(size.x);
        height = U(size.y);
    }

    [ForceInline] void GetDimensions<U : __Numbers>(int level, out U width, out U height, out U levels)
    {
        let size = __size<uint2>(level);
        width = U(size.x);
        height = U(size.y);
        levels = U(__levels());
    }
}

extension<T : __Values, let Access : int, let C : int, let Shadow : int> __Texture<T, 4, 3, Access, 1, 0, C, Shadow>
{
    [ForceInline] void GetDimensions<U : __Numbers>(out U width, out U height, out U layers)
    {
        let size = __size<uint3>(0);
        width = U(size.x);
        height = U(size.y);
        layers = U(size.z);
    }

    [ForceInline] void GetDimensions<U : __Numbers>(int level, out U width, out U height, out U layers, out U levels)
    {
        let size = __size<uint3>(level);
        width = U(size.x);
        height = U(size.y);
        layers = U(size.z);
        levels = U(__levels());
    }
}

extension<T : __Values, let Access : int, let C : int, let Shadow : int> __Texture<T, 2, 2, Access, 0, 1, C, Shadow>
{
    [ForceInline] void GetDimensions<U : __Numbers>(out U width, out U height, out U samples)
    {
        let size = __wholeSize<uint2>();
        width = U(size.x);
        height = U(size.y);
        samples = U(__samples());
    }
}

extension<T : __Values, let Access : int, let C : int, let Shadow : int> __Texture<T, 2, 2, Access, 1, 1, C, Shadow>
{
    [ForceInline] void GetDimensions<U : __Numbers>(out U width, out U height, out U layers, out U samples)
    {
        let size = __wholeSize<uint3>();
        width = U(size.x);
        height = U(size.y);
        layers = U(size.z);
        samples = U(__samples());
    }
}

extension<T : __Values, let Access : int> __Texture<T, 5, 1, Access, 0, 0, 0, 0>
{
    [ForceInline] void GetDimensions<U : __Numbers>(out U count) { count = U(__wholeSize<uint>()); }
}
