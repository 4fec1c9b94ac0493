// What belongs to one of the raster and compute stages.

__intrinsic_op("derivative.x") T __ddx<T : __Floats>(T x);
__intrinsic_op("derivative.y") T __ddy<T : __Floats>(T x);
__intrinsic_op("derivative.coarse_x") T __ddxCoarse<T : __Floats>(T x);
__intrinsic_op("derivative.coarse_y") T __ddyCoarse<T : __Floats>(T x);
__intrinsic_op("derivative.fine_x") T __ddxFine<T : __Floats>(T x);
__intrinsic_op("derivative.fine_y") T __ddyFine<T : __Floats>(T x);
__intrinsic_op("derivative.width") T __fwidth<T : __Floats>(T x);

// Devices take derivatives in 32 bits only.
/// How much a value changes to the next pixel across.
[__stages(fragment, compute, mesh, amplification)] [ForceInline]
T ddx<T : __Floats>(T x) { return T(__ddx(__Like<T, float>(x))); }
/// How much a value changes to the next pixel down.
[__stages(fragment, compute, mesh, amplification)] [ForceInline]
T ddy<T : __Floats>(T x) { return T(__ddy(__Like<T, float>(x))); }
/// How much a value changes to the next pixel across, worked out once for each quad.
[__stages(fragment, compute, mesh, amplification)] [ForceInline]
T ddx_coarse<T : __Floats>(T x) { return T(__ddxCoarse(__Like<T, float>(x))); }
/// How much a value changes to the next pixel down, worked out once for each quad.
[__stages(fragment, compute, mesh, amplification)] [ForceInline]
T ddy_coarse<T : __Floats>(T x) { return T(__ddyCoarse(__Like<T, float>(x))); }
/// How much a value changes to the next pixel across, worked out for each pixel.
[__stages(fragment, compute, mesh, amplification)] [ForceInline]
T ddx_fine<T : __Floats>(T x) { return T(__ddxFine(__Like<T, float>(x))); }
/// How much a value changes to the next pixel down, worked out for each pixel.
[__stages(fragment, compute, mesh, amplification)] [ForceInline]
T ddy_fine<T : __Floats>(T x) { return T(__ddyFine(__Like<T, float>(x))); }
/// The sum of how much a value changes to the next pixel across and to the next one down.
[__stages(fragment, compute, mesh, amplification)] [ForceInline]
T fwidth<T : __Floats>(T x) { return T(__fwidth(__Like<T, float>(x))); }
/// As `fwidth`, worked out once for each quad of pixels.
[ForceInline] T fwidth_coarse<T : __Floats>(T x) { return abs(ddx_coarse(x)) + abs(ddy_coarse(x)); }
/// As `fwidth`, worked out for each pixel.
[ForceInline] T fwidth_fine<T : __Floats>(T x) { return abs(ddx_fine(x)) + abs(ddy_fine(x)); }

/// Discards the fragment if any component is negative.
[__stages(fragment)] [ForceInline] __target_intrinsic(hlsl, "clip($0)")
void clip<T : __Floats>(T x)
{
    if (any(x < T(0)))
        discard;
}

/// Whether this fragment runs only to give its neighbours derivatives.
[__stages(fragment)] __intrinsic_op("stage.is_helper_lane") bool IsHelperLane();
/// Begins code that overlapping fragments run one at a time.
[__stages(fragment)] __intrinsic_op("stage.begin_interlock") void beginInvocationInterlock();
/// Ends code that overlapping fragments run one at a time.
[__stages(fragment)] __intrinsic_op("stage.end_interlock") void endInvocationInterlock();

// The first argument of these must be an input of the fragment shader, or a part of one.
/// An input, interpolated inside the covered part of the pixel.
[__stages(fragment)] __intrinsic_op("stage.interpolate_at_centroid")
T EvaluateAttributeAtCentroid<T : __Floats>(T input);
/// An input, interpolated inside the covered part of the pixel.
[__stages(fragment)] __intrinsic_op("stage.interpolate_at_centroid") T EvaluateAttributeCentroid<T : __Floats>(T input);
/// An input, interpolated at one of the pixel's samples.
[__stages(fragment)] __intrinsic_op("stage.interpolate_at_sample")
T EvaluateAttributeAtSample<T : __Floats>(T input, int index);
[__stages(fragment)] __intrinsic_op("stage.interpolate_at_offset")
T __interpolateAtOffset<T : __Floats>(T input, float2 offset);
/// An input as one corner of the primitive has it.
[__stages(fragment)] __intrinsic_op("stage.attribute_at_vertex")
T GetAttributeAtVertex<T : __Values>(T input, uint vertex);

// The offset is in sixteenths of a pixel, from -8 to 7.
/// An input, interpolated at an offset in sixteenths of a pixel.
[ForceInline] T EvaluateAttributeSnapped<T : __Floats>(T input, int2 offset)
{
    return __interpolateAtOffset(input, float2((offset << 28) >> 28) / 16.0);
}

extension<T> PointStream<T>
{
    /// Adds a vertex to the strip.
    [__stages(geometry)] __intrinsic_op("stage.emit_vertex") void Append(T vertex);
    /// Ends the strip, so that the next vertex begins another.
    [__stages(geometry)] __intrinsic_op("stage.end_primitive") void RestartStrip();
}

extension<T> LineStream<T>
{
    /// Adds a vertex to the strip.
    [__stages(geometry)] __intrinsic_op("stage.emit_vertex") void Append(T vertex);
    /// Ends the strip, so that the next vertex begins another.
    [__stages(geometry)] __intrinsic_op("stage.end_primitive") void RestartStrip();
}

extension<T> TriangleStream<T>
{
    /// Adds a vertex to the strip.
    [__stages(geometry)] __intrinsic_op("stage.emit_vertex") void Append(T vertex);
    /// Ends the strip, so that the next vertex begins another.
    [__stages(geometry)] __intrinsic_op("stage.end_primitive") void RestartStrip();
}

/// Says how many vertices and primitives the mesh shader writes.
[__stages(mesh)] __intrinsic_op("stage.set_mesh_output_counts")
void SetMeshOutputCounts(uint vertexCount, uint primitiveCount);
/// Launches groups of the mesh shader, with a payload.
[__stages(amplification)] __intrinsic_op("stage.dispatch_mesh")
void DispatchMesh<P>(uint x, uint y, uint z, __ref P data);

__intrinsic_op("system.WorkgroupSize") uint3 __workgroupSize();
/// How many threads a group has along each axis.
[__stages(compute, mesh, amplification)] [ForceInline] int3 WorkgroupSize() { return int3(__workgroupSize()); }
/// How many groups were launched along each axis.
[__stages(compute, mesh, amplification)] __intrinsic_op("system.NumWorkgroups") uint3 WorkgroupCount();
