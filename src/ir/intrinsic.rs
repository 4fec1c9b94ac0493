//! The families of built-in operations that passes must understand. The standard library declares the functions that
//! reach them; what no pass needs to know is a body or a target's spelling there.

use std::fmt;

use super::{Named, named_enum};

named_enum!(
    /// As in HLSL. Up to `Dot`, componentwise on scalars, vectors or matrices, all arguments of one type.
    Math {
        Abs = "abs",
        /// In the argument's own type.
        Sign = "sign",
        Min = "min", Max = "max", Clamp = "clamp", Saturate = "saturate",
        Floor = "floor", Ceil = "ceil", Trunc = "trunc",
        /// Ties go to even.
        Round = "round",
        Frac = "frac", Sqrt = "sqrt", Rsqrt = "rsqrt", Exp = "exp", Exp2 = "exp2", Log = "log", Log2 = "log2",
        Pow = "pow", Sin = "sin", Cos = "cos", Tan = "tan", Asin = "asin", Acos = "acos", Atan = "atan",
        Atan2 = "atan2", Sinh = "sinh", Cosh = "cosh", Tanh = "tanh", Asinh = "asinh", Acosh = "acosh", Atanh = "atanh",
        Degrees = "degrees", Radians = "radians", Lerp = "lerp", Step = "step", Smoothstep = "smoothstep", Fma = "fma",
        /// These two give bools.
        IsNan = "isnan", IsInf = "isinf",
        /// These four take 32-bit integers and give `u32`; the library builds the other widths from them.
        CountBits = "countbits", ReverseBits = "reversebits", FirstBitHigh = "firstbithigh",
        FirstBitLow = "firstbitlow",
        /// `u32` to `f32` and back, through the low 16 bits.
        HalfToFloat = "f16tof32", FloatToHalf = "f32tof16",

        /// Two vectors of floats or integers, or two scalars.
        Dot = "dot",
        /// From here to `FaceForward`, on float vectors or scalars.
        Cross = "cross", Length = "length", Distance = "distance", Normalize = "normalize", Reflect = "reflect",
        Refract = "refract", FaceForward = "faceforward",
        /// Of a bool vector or matrix, or one bool.
        Any = "any", All = "all",
        /// `mul` with a matrix on at least one side; a vector is a row on the left and a column on the right.
        MatrixProduct = "mul",
        Transpose = "transpose", Determinant = "determinant",
    }
);

impl Math {
    /// Whether its derivative is zero wherever it has one.
    pub fn is_piecewise_constant(self) -> bool {
        matches!(self, Math::Sign | Math::Floor | Math::Ceil | Math::Trunc | Math::Round | Math::Step)
    }

    pub fn is_componentwise(self) -> bool {
        self < Math::Dot
    }
}

named_enum!(
    /// The first argument is the buffer.
    BufferOp {
        /// A pointer to what a constant buffer, texture buffer or parameter block holds, in `Space::Uniform`.
        Contents = "contents",
        /// `buffer, u32 index`: a pointer into `Space::Storage`, or `Space::ReadOnlyStorage` if the buffer is
        /// read-only.
        Element = "element",
        /// As `u32`: elements in a structured buffer, bytes in a byte-address buffer.
        Length = "length",
        /// As `u32`: bytes from one element to the next.
        Stride = "stride",
        /// `buffer, u32 byte offset`: a value of any plain type, in natural layout.
        LoadBytes = "load_bytes",
        /// `buffer, u32 byte offset, value`
        StoreBytes = "store_bytes",
        /// `buffer, u32 byte offset`: a pointer to a scalar in `Space::Storage`, for atomics only.
        BytePointer = "byte_pointer",
        /// Gives the count before, as `u32`.
        IncrementCounter = "increment_counter",
        /// Gives the count after, as `u32`.
        DecrementCounter = "decrement_counter",
        /// `buffer, value`
        Append = "append",
        Consume = "consume",
    }
);

named_enum!(
    /// The first argument is the texture; `sampler` is left out where the texture is combined. A coordinate's last
    /// component is the layer of an array. Texel results have the texture's texel type.
    TextureAction {
        /// `sampler, f32 coordinate`; with `COMPARE` it gives one `f32`.
        Sample = "sample",
        /// `sampler, f32 coordinate`: a four-vector of one channel from four texels.
        GatherRed = "gather_red", GatherGreen = "gather_green", GatherBlue = "gather_blue",
        GatherAlpha = "gather_alpha",
        /// `i32 coordinate`, which a subpass input leaves out. A read-only texture with mip levels always has `LEVEL`.
        Load = "load",
        /// `i32 coordinate, texel`
        Store = "store",
        /// `i32 coordinate`: a pointer into `Space::Image`.
        TexelPointer = "texel_pointer",
        /// `u32` width, height and depth as the shape has them, then layers; `LEVEL` as for `Load`.
        Size = "size",
        /// These two give `u32`.
        Levels = "levels", Samples = "samples",
        /// `sampler, f32 coordinate` without a layer: the `f32` mip level that sampling would use.
        Lod = "lod", LodUnclamped = "lod_unclamped",
    }
);

bitflags::bitflags! {
    /// Further arguments, which follow the action's own in this order.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct TextureOperands: u16 {
        /// `f32` depth reference.
        const COMPARE = 1;
        /// `f32`
        const BIAS = 1 << 1;
        /// `f32` for `Sample`, else `i32`.
        const LEVEL = 1 << 2;
        /// Two `f32` vectors.
        const GRADIENTS = 1 << 3;
        /// `i32` sample index.
        const SAMPLE = 1 << 4;
        /// An `i32` vector.
        const OFFSET = 1 << 5;
        /// Four `i32` vectors, for a gather.
        const OFFSETS = 1 << 6;
        /// `f32` lowest mip level.
        const CLAMP = 1 << 7;
        /// A pointer to a `u32` that receives the residency code.
        const STATUS = 1 << 8;
    }
}

/// Named like `sample.level.offset`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TextureOp {
    pub action: TextureAction,
    pub operands: TextureOperands,
}

impl TextureOp {
    pub fn from_name(name: &str) -> Option<TextureOp> {
        let mut words = name.split('.');
        let action = TextureAction::from_name(words.next()?)?;
        let operands =
            words.map(|word| TextureOperands::from_name(&word.to_ascii_uppercase())).collect::<Option<_>>()?;
        Some(TextureOp { action, operands })
    }
}

impl fmt::Display for TextureOp {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.action.name())?;
        self.operands.iter_names().try_for_each(|(name, _)| write!(out, ".{}", name.to_ascii_lowercase()))
    }
}

named_enum!(
    /// `pointer to a scalar, value`, giving what was there before. Ordering is relaxed.
    AtomicOp {
        /// `pointer`
        Load = "load",
        /// No result.
        Store = "store",
        Add = "add", Subtract = "sub", Min = "min", Max = "max", And = "and", Or = "or", Xor = "xor",
        Exchange = "exchange",
        /// `pointer, expected, value`; floats compare by their bits.
        CompareExchange = "compare_exchange",
    }
);

named_enum!(
    /// Which memory is ordered; the `Sync` ones also wait for the whole group, or wave.
    Barrier {
        Group = "group", Device = "device", All = "all", Wave = "wave",
        GroupSync = "group_sync", DeviceSync = "device_sync", AllSync = "all_sync", WaveSync = "wave_sync",
    }
);

named_enum!(
    /// Over the active lanes. Values are scalars or vectors; a mask is four `u32`s, and a lane a `u32`.
    WaveOp {
        IsFirstLane = "is_first_lane", Any = "any", All = "all",
        /// Gives one bool for the whole value.
        AllEqual = "all_equal",
        Ballot = "ballot",
        /// `bool`: how many lanes, or lower lanes, pass true.
        CountBits = "count_bits", PrefixCountBits = "prefix_count_bits",
        ReadFirst = "read_first",
        /// `value, lane`; the lane may differ between callers.
        ReadLane = "read_lane",
        Sum = "sum", Product = "product", Min = "min", Max = "max", And = "and", Or = "or", Xor = "xor",
        /// Exclusive: over the lower lanes.
        PrefixSum = "prefix_sum", PrefixProduct = "prefix_product", PrefixMin = "prefix_min", PrefixMax = "prefix_max",
        PrefixAnd = "prefix_and", PrefixOr = "prefix_or", PrefixXor = "prefix_xor",
        /// `value, lane of the quad`
        QuadReadLane = "quad_read_lane",
        QuadAcrossX = "quad_across_x", QuadAcrossY = "quad_across_y", QuadAcrossDiagonal = "quad_across_diagonal",
    }
);

named_enum!(
    /// Of an `f32` scalar or vector.
    Derivative {
        X = "x", Y = "y", CoarseX = "coarse_x", CoarseY = "coarse_y", FineX = "fine_x", FineY = "fine_y",
        Width = "width",
    }
);

named_enum!(StageOp {
    /// The fragment writes nothing more. Control goes on, as a helper lane's does.
    Discard = "discard",
    IsHelperLane = "is_helper_lane",
    /// `u32 residency code`, giving a bool.
    IsResident = "is_resident",
    /// `fragment input`, as loaded from it; then an `i32` sample, an `f32` offset in pixels, or a `u32` vertex.
    InterpolateAtCentroid = "interpolate_at_centroid", InterpolateAtSample = "interpolate_at_sample",
    InterpolateAtOffset = "interpolate_at_offset", AttributeAtVertex = "attribute_at_vertex",
    BeginInterlock = "begin_interlock", EndInterlock = "end_interlock",
    /// `stream, vertex`. Once varyings are globals, this and `EndPrimitive` have no arguments.
    EmitVertex = "emit_vertex",
    /// `stream`
    EndPrimitive = "end_primitive",
    /// `u32 vertices, u32 primitives`
    SetMeshOutputCounts = "set_mesh_output_counts",
    /// `u32 x, y, z, pointer to the payload`; it ends the invocation.
    DispatchMesh = "dispatch_mesh",
});

named_enum!(RayOp {
    /// `structure, u32 flags, mask, hit-group offset, hit-group stride, miss index, origin, t min, direction, t max,
    /// pointer to the payload`
    Trace = "trace",
    /// `u32 index, pointer to the data`
    Call = "call",
    /// `f32 t, u32 kind, attributes`, giving whether the hit was accepted.
    ReportHit = "report_hit",
    /// These two end the invocation.
    IgnoreHit = "ignore_hit", AcceptHitAndEndSearch = "accept_hit",

    /// `pointer to the query, structure, u32 flags, mask, origin, t min, direction, t max`; the type's flags add to
    /// those given. The rest take that pointer first as well.
    QueryStart = "query_start",
    QueryProceed = "query_proceed", QueryAbort = "query_abort", QueryCommitTriangle = "query_commit_triangle",
    /// `f32 t`
    QueryCommitProcedural = "query_commit_procedural",
    QueryFlags = "query_flags", QueryTMin = "query_t_min", QueryWorldOrigin = "query_world_origin",
    QueryWorldDirection = "query_world_direction", QueryCandidateBoxIsOpaque = "query_candidate_box_is_opaque",
    /// From here on, the second argument is a constant bool: the committed hit, or else the candidate.
    QueryHitType = "query_hit_type",
    QueryT = "query_t", QueryInstanceCustomIndex = "query_instance_custom_index",
    QueryInstanceIndex = "query_instance_index", QueryHitGroupOffset = "query_hit_group_offset",
    QueryGeometryIndex = "query_geometry_index", QueryPrimitiveIndex = "query_primitive_index",
    QueryBarycentrics = "query_barycentrics", QueryFrontFace = "query_front_face",
    QueryObjectOrigin = "query_object_origin", QueryObjectDirection = "query_object_direction",
    /// These two give four rows of three, as do the system values of the same names.
    QueryObjectToWorld = "query_object_to_world", QueryWorldToObject = "query_world_to_object",
    QueryTrianglePositions = "query_triangle_positions",
});
