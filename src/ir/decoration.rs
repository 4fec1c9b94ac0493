//! Facts that hang on globals, functions, parameters, fields and instructions.

use super::{FunctionId, GlobalId, Packing, Text, named_enum};
use crate::target::Language;

named_enum!(Interpolation {
    Flat = "flat", NoPerspective = "noperspective", Centroid = "centroid", Sample = "sample", PerVertex = "pervertex",
});

named_enum!(
    /// What an entry point's parameter is to its stage, where it is more than a plain varying.
    Role {
        Uniform = "uniform",
        Point = "point", Line = "line", Triangle = "triangle", LineAdjacency = "lineadj",
        TriangleAdjacency = "triangleadj",
        /// `InputPatch<T, N>`, whose IR type is `T[N]`.
        InputPatch = "input_patch",
        OutputPatch = "output_patch",
        /// `out vertices T v[N]` or `OutputVertices<T, N>`: a pointer into `Space::Output`, as are the next two.
        Vertices = "vertices",
        Indices = "indices",
        Primitives = "primitives",
        /// A mesh shader's `in payload T`.
        Payload = "payload",
    }
);

named_enum!(
    /// How the bytes of one type become a value of another.
    Recast {
        /// The two have one size, and matrices go by rows.
        Bits = "bits",
        /// Missing bytes are zero, extra ones are dropped, and matrices keep their order.
        Bytes = "bytes",
        /// The bytes become what a variant holds; a parameter before them is its tag.
        Held = "held",
    }
);

named_enum!(Hint {
    Unroll = "unroll", ForceUnroll = "force_unroll", Loop = "loop", Branch = "branch", Flatten = "flatten",
});

named_enum!(
    /// A value that Vulkan supplies or takes, by SPIR-V's name.
    Builtin {
        Position = "Position", PointSize = "PointSize", ClipDistance = "ClipDistance", CullDistance = "CullDistance",
        VertexIndex = "VertexIndex", InstanceIndex = "InstanceIndex", BaseVertex = "BaseVertex",
        BaseInstance = "BaseInstance", DrawIndex = "DrawIndex", DeviceIndex = "DeviceIndex", ViewIndex = "ViewIndex",
        PrimitiveId = "PrimitiveId", InvocationId = "InvocationId", Layer = "Layer", ViewportIndex = "ViewportIndex",
        TessLevelOuter = "TessLevelOuter", TessLevelInner = "TessLevelInner", TessCoord = "TessCoord",
        PatchVertices = "PatchVertices", FragCoord = "FragCoord", PointCoord = "PointCoord",
        FrontFacing = "FrontFacing", SampleId = "SampleId", SamplePosition = "SamplePosition",
        SampleMask = "SampleMask", FragDepth = "FragDepth", FragStencilRef = "FragStencilRefEXT",
        HelperInvocation = "HelperInvocation", FullyCovered = "FullyCoveredEXT", BaryCoord = "BaryCoordKHR",
        BaryCoordNoPersp = "BaryCoordNoPerspKHR", ShadingRate = "ShadingRateKHR",
        PrimitiveShadingRate = "PrimitiveShadingRateKHR", FragSize = "FragSizeEXT",
        FragInvocationCount = "FragInvocationCountEXT", NumWorkgroups = "NumWorkgroups",
        WorkgroupSize = "WorkgroupSize", WorkgroupId = "WorkgroupId", LocalInvocationId = "LocalInvocationId",
        GlobalInvocationId = "GlobalInvocationId", LocalInvocationIndex = "LocalInvocationIndex",
        SubgroupSize = "SubgroupSize", SubgroupLocalInvocationId = "SubgroupLocalInvocationId",
        NumSubgroups = "NumSubgroups", SubgroupId = "SubgroupId", PrimitivePointIndices = "PrimitivePointIndicesEXT",
        PrimitiveLineIndices = "PrimitiveLineIndicesEXT", PrimitiveTriangleIndices = "PrimitiveTriangleIndicesEXT",
        CullPrimitive = "CullPrimitiveEXT", LaunchId = "LaunchIdKHR", LaunchSize = "LaunchSizeKHR",
        WorldRayOrigin = "WorldRayOriginKHR", WorldRayDirection = "WorldRayDirectionKHR",
        ObjectRayOrigin = "ObjectRayOriginKHR", ObjectRayDirection = "ObjectRayDirectionKHR", RayTmin = "RayTminKHR",
        RayTmax = "RayTmaxKHR", InstanceCustomIndex = "InstanceCustomIndexKHR", InstanceId = "InstanceId",
        RayGeometryIndex = "RayGeometryIndexKHR", ObjectToWorld = "ObjectToWorldKHR",
        WorldToObject = "WorldToObjectKHR", HitKind = "HitKindKHR", IncomingRayFlags = "IncomingRayFlagsKHR",
        HitTriangleVertexPositions = "HitTriangleVertexPositionsKHR",
    }
);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    Fixed(u32),
    Specialized(GlobalId),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Decoration {
    // What the source says of parameters, globals and fields.
    /// As written, with its index: `TEXCOORD1`, `SV_Target`. On a function, of its result.
    Semantic(Text),
    /// `register(t3, space1)`; `register(space1)` has no slot.
    DeclaredRegister {
        slot: Option<(char, u32)>,
        space: Option<u32>,
    },
    DeclaredBinding {
        binding: u32,
        set: u32,
    },
    DeclaredLocation(u32),
    /// `packoffset`, in bytes.
    PackOffset(u32),
    /// `[vk::offset]`
    DeclaredOffset(u32),
    /// `[vk::builtin("PointSize")]`
    DeclaredBuiltin(Text),
    /// On an array that stands for the descriptor heap, with its binding in Vulkan's bindless set. It has a second
    /// dimension where a texture and its sampler each have an index.
    Heap(u32),
    CounterBinding(u32),
    /// `[vk::index]`, for dual-source blending.
    BlendIndex(u32),
    PushConstant,
    ShaderRecord,
    /// On a specialisation constant; layout numbers those that have `None`.
    ConstantId(Option<u32>),
    /// On a length or group size that is computed from specialisation constants: its value at their defaults.
    DefaultCount(u32),
    InputAttachment(u32),
    /// In GLSL's spelling: `rgba8`, `r32f`.
    ImageFormat(Text),
    /// The texel type was declared `unorm` or `snorm`.
    Normalized {
        signed: bool,
    },
    Interpolation(Interpolation),
    Role(Role),
    /// On a pointer parameter that is `out` and not `inout`: the callee does not read what the caller had there.
    Out,
    /// What the source names bare: the fields of a `cbuffer` or `tbuffer` block, or the global `out` variable that an
    /// entry point's parameter stands for.
    BareFields,
    /// The field that holds a struct's base.
    Base,
    /// On a function, the next two say that one of its local pointers is declared so.
    /// On a struct that stands for an interface value, with the bytes that `[anyValueSize]` gives it. Its first field
    /// is a `u32` tag, and each other is a case. Code reaches its fields only by `Extract` and `Insert`.
    Variant(Option<u32>),
    /// On the struct that a pointer with a layout of its own points at: what lies there in truth.
    StandsFor(super::TypeId, Packing),
    /// On a case of a variant: the tag that says it is the one held. A case without it is only ever tested for.
    Case(u32),
    Coherent,
    Volatile,
    /// GLSL's `readonly`, `writeonly` and `restrict`, on a writable resource.
    ReadOnly,
    WriteOnly,
    Restrict,
    Precise,
    /// On a field of a ray payload: the stages that read it, or write it, as in `caller, miss`.
    PayloadAccess {
        writes: bool,
        stages: Text,
    },
    /// An attribute that the user defined, with its constant arguments, for reflection.
    UserAttribute {
        name: Text,
        args: Vec<super::ConstantId>,
    },

    /// On a parameter: the entry point of this number uses it.
    UsedBy(u32),

    // What layout decides.
    Binding {
        set: u32,
        binding: u32,
    },
    Register {
        class: char,
        index: u32,
        space: u32,
    },
    Location(u32),
    Builtin(Builtin),
    /// Of a field: how many bytes it takes with the padding after it.
    Size(u32),
    PerPatch,
    PerPrimitive,
    /// A varying whose outermost array has an element for each vertex or primitive.
    Arrayed,

    // Functions.
    /// The result depends only on the arguments' bits: promised by `[__readNone]`, or inferred.
    ReadNone,
    /// Of a function without a body: it may read memory, but writes none.
    NoSideEffect,
    ForceInline,
    NoInline,
    /// An instruction of SPIR-V calls it. A call in the IR only names it for that instruction.
    Callback,
    /// On a function whose body waits until variants have their sizes: it reads its last parameter as its result type.
    Recasts(Recast),
    /// Likewise: it gives the size or the alignment of its parameter's type, in natural layout if there is no packing.
    Measures {
        packing: Option<Packing>,
        is_alignment: bool,
    },
    /// From the standard library: errors inside it belong at the user's call.
    Library,
    /// How a target writes a call to this function, which has no body: `mix($0, $1, $2)`.
    Spelling(Language, Text),
    /// An extension or capability that the spelling needs.
    Requires(Language, Text),

    // Entry points.
    GroupSize([Extent; 3]),
    WaveSize(u32),
    EarlyDepthStencil,
    RootSignature(Text),
    MaxVertexCount(u32),
    MaxPrimitiveCount(u32),
    Instances(u32),
    /// The next three are in lower case: `tri`, `fractional_odd`, `triangle_cw`.
    Domain(Text),
    Partitioning(Text),
    OutputTopology(Text),
    OutputControlPoints(u32),
    MaxTessFactor(f32),
    PatchFunction(FunctionId),
    /// An attribute that sets one mode and takes no argument, in lower case: `maximallyreconverges`, `quadderivatives`,
    /// `requirefullquads`, `derivativegroupquad`, `derivativegrouplinear`, `postdepthcoverage`. The varyings pass adds
    /// `depthreplacing`, `depthgreater` and `depthless`.
    Mode(Text),

    // Instructions.
    Hint(Hint),
    /// The most iterations that `[ForceUnroll(n)]` or `[unroll(n)]` allows.
    MaxIterations(u32),
    /// `[MaxIters(n)]`, which only sizes what a backward derivative stores.
    ExpectedIterations(u32),
    /// Arithmetic on derivatives, where a constant zero is exact: adding it changes nothing, and its multiples are
    /// zero.
    Linear,
}

impl Decoration {
    /// Whether it says that other invocations write the memory with no barrier between.
    pub fn is_sharing(&self) -> bool {
        matches!(self, Decoration::Coherent | Decoration::Volatile)
    }

    /// Whether it speaks of a resource's memory, and so of each resource in a struct too.
    pub fn is_memory_qualifier(&self) -> bool {
        self.is_sharing() || matches!(self, Decoration::ReadOnly | Decoration::WriteOnly | Decoration::Restrict)
    }
}

/// Nearly always empty, which costs no allocation.
pub type Decorations = Vec<Decoration>;

/// The first decoration that matches: `find_decoration!(field.decorations, Decoration::Location(n) => *n)`.
macro_rules! find_decoration {
    ($decorations:expr, $pattern:pat => $found:expr) => {
        $decorations.iter().find_map(|decoration| if let $pattern = decoration { Some($found) } else { None })
    };
}
pub(crate) use find_decoration;
