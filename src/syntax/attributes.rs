//! The one table of attributes: their names, where each may stand, and what it takes.

use super::sites::Sites;

/// What one argument must be.
#[derive(Clone, Copy, Debug)]
pub enum Takes {
    /// A constant integer, which may depend on generic arguments or specialisation constants.
    Integer,
    /// Any constant scalar.
    Number,
    /// A string, or a bare name.
    Text,
    /// One of these strings, in any case.
    Choice(&'static [&'static str]),
    /// The name of a function, as a string.
    Function,
    /// Any expression. It is not checked.
    Anything,
}

pub struct Rule {
    /// In source, `_` may also be written `::`. Capitals do not matter, as in HLSL.
    pub names: &'static [&'static str],
    /// Anywhere else it is an error.
    pub sites: Sites,
    /// Those of the sites where it has an effect. At the others it gets a warning.
    pub heeded: Sites,
    pub takes: &'static [Takes],
    /// How many arguments may not be left out.
    pub required: usize,
    /// Whether the last argument, and the attribute itself, may be given any number of times.
    pub repeats: bool,
}

macro_rules! attributes {
    ($(
        $(#[$doc:meta])*
        $kind:ident = $($name:literal)|+ on $($site:ident)|+ $(, heeded $($heeded:ident)|+)?
            $(, takes $required:literal of [$($takes:expr),+])? $(, repeats = $repeats:literal)?;
    )*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum AttributeKind { $($(#[$doc])* $kind,)* }

        const ALL: &[(AttributeKind, Rule)] = {
            use Takes::{Anything, Choice, Function, Integer, Number, Text};
            &[$((AttributeKind::$kind, Rule {
                names: &[$($name),+],
                sites: Sites::NOWHERE$(.union(Sites::$site))+,
                heeded: Sites::all()$(.intersection(Sites::NOWHERE$(.union(Sites::$heeded))+))?,
                takes: &[$($($takes),+)?],
                required: 0 $(+ $required)?,
                repeats: false $(|| $repeats)?,
            }),)*]
        };
    };
}

attributes! {
    // Entry points.
    Shader = "shader" on FUNCTION, takes 1 of [Text];
    NumThreads = "numthreads" on FUNCTION, takes 1 of [Integer, Integer, Integer];
    WaveSize = "WaveSize" on FUNCTION, takes 1 of [Integer];
    MaxVertexCount = "maxvertexcount" on FUNCTION, takes 1 of [Integer];
    Instance = "instance" on FUNCTION, takes 1 of [Integer];
    Domain = "domain" on FUNCTION, takes 1 of [Choice(&["tri", "quad", "isoline"])];
    Partitioning = "partitioning" on FUNCTION,
        takes 1 of [Choice(&["integer", "fractional_even", "fractional_odd", "pow2"])];
    OutputTopology = "outputtopology" on FUNCTION,
        takes 1 of [Choice(&["point", "line", "triangle", "triangle_cw", "triangle_ccw"])];
    OutputControlPoints = "outputcontrolpoints" on FUNCTION, takes 1 of [Integer];
    PatchConstantFunction = "patchconstantfunc" on FUNCTION, takes 1 of [Function];
    MaxTessFactor = "maxtessfactor" on FUNCTION, takes 1 of [Number];
    EarlyDepthStencil = "earlydepthstencil" on FUNCTION;
    MaximallyReconverges = "MaximallyReconverges" on FUNCTION;
    QuadDerivatives = "QuadDerivatives" on FUNCTION;
    RequireFullQuads = "RequireFullQuads" on FUNCTION;
    DerivativeGroupQuad = "DerivativeGroupQuad" on FUNCTION;
    DerivativeGroupLinear = "DerivativeGroupLinear" on FUNCTION;
    PostDepthCoverage = "PostDepthCoverage" | "vk_post_depth_coverage" on FUNCTION;
    /// It holds for each entry point that reaches the function.
    WideIndexing = "Shader64BitIndexing" on CODE;
    RootSignature = "RootSignature" on DECLARATION, heeded FUNCTION, takes 1 of [Text];

    // Variables, fields and parameters. On a function, these describe its result.
    Binding = "vk_binding" | "gl_binding" on DECLARATION, heeded VARYING, takes 1 of [Integer, Integer];
    Location = "vk_location" | "gl_location" on VARIABLE | FUNCTION, heeded VARYING | FUNCTION, takes 1 of [Integer];
    BlendIndex = "vk_index" on VARIABLE | FUNCTION, heeded VARYING | FUNCTION, takes 1 of [Integer];
    Builtin = "vk_builtin" on VARIABLE | FUNCTION, heeded VARYING | FUNCTION, takes 1 of [Text];
    Offset = "vk_offset" on FIELD, takes 1 of [Integer];
    CounterBinding = "vk_counter_binding" on VARIABLE, heeded VARYING, takes 1 of [Integer];
    InputAttachment = "vk_input_attachment_index" on VARIABLE, heeded VARYING, takes 1 of [Integer];
    ImageFormat = "format" | "vk_image_format" on VARIABLE, heeded VARYING, takes 1 of [Text];
    ConstantId = "vk_constant_id" on VARIABLE, heeded GLOBAL | PARAMETER, takes 1 of [Integer];
    SpecializationConstant = "SpecializationConstant" | "vk_specialization_constant" on VARIABLE, heeded GLOBAL;
    PushConstant = "vk_push_constant" | "push_constant" on VARIABLE, heeded GLOBAL | PARAMETER;
    ShaderRecord = "vk_shader_record" | "shader_record" | "vk_shader_record_ext" | "vk_shader_record_nv" on VARIABLE,
        heeded GLOBAL | PARAMETER;
    /// It asks for what every pointer gets.
    AliasedPointer = "vk_aliased_pointer" on VARIABLE;
    RestrictPointer = "vk_restrict_pointer" on VARIABLE, heeded NOWHERE;
    RayPayloadVariable = "__vulkanRayPayload" on VARIABLE, heeded GLOBAL | LOCAL, takes 0 of [Integer];
    CallablePayloadVariable = "__vulkanCallablePayload" on VARIABLE, heeded GLOBAL | LOCAL, takes 0 of [Integer];
    HitAttributesVariable = "__vulkanHitAttributes" on VARIABLE, heeded GLOBAL | LOCAL, takes 0 of [Integer];
    HitObjectAttributes = "__vulkanHitObjectAttributes" on VARIABLE, heeded GLOBAL | LOCAL, takes 0 of [Integer];
    /// The overload applies only in an HLSL file, and only to a signed argument for this parameter.
    SignedInHlsl = "__signedInHlsl" on PARAMETER, heeded NOWHERE;

    // Functions.
    Mutating = "mutating" on CODE;
    NonMutating = "nonmutating" on ACCESSOR;
    ConstRef = "constref" on CODE;
    Ref = "__ref" on CODE;
    ForceInline = "ForceInline" | "__unsafeForceInlineEarly" on CODE;
    NoInline = "noinline" on CODE;
    AlwaysFold = "__AlwaysFoldIntoUseSite" | "__AlwaysFoldIntoUseSiteAttribute" on CODE, heeded NOWHERE;
    NoDiscard = "NoDiscard" on CODE;
    ReadNone = "__readNone" on CODE;
    NoSideEffect = "__NoSideEffect" on CODE;
    OverloadRank = "OverloadRank" on CODE, takes 0 of [Integer];
    SpirvInstruction = "vk_spirv_instruction" | "vk_ext_instruction" on FUNCTION, takes 1 of [Integer, Text];
    /// A target, and an extension or capability that the function needs there.
    Requires = "__requires" on CODE, takes 2 of [Text, Text], repeats = true;
    /// A target, and text to put before the code there.
    RequirePrelude = "RequirePrelude" on CODE, takes 2 of [Anything, Text], repeats = true;
    Stages = "__stages" on CODE, takes 1 of [Text], repeats = true;

    // Types.
    RayPayload = "raypayload" on STRUCT;
    Usage = "__AttributeUsage" | "AttributeUsage" on STRUCT, takes 1 of [Integer], repeats = true;
    Flags = "Flags" on ENUM;
    UnscopedEnum = "UnscopedEnum" on ENUM;
    AnyValueSize = "anyValueSize" on INTERFACE, takes 1 of [Integer];
    Com = "COM" on INTERFACE, takes 1 of [Text];
    Specialize = "Specialize" on INTERFACE;
    Sealed = "sealed" on TYPE;
    /// It asks for what every type without `[sealed]` gets.
    Open = "open" on TYPE;

    // Any declaration.
    Deprecated = "deprecated" on DECLARATION, takes 1 of [Text];
    RemovedSince = "RemovedSince" on DECLARATION, takes 2 of [Number, Text];
    /// These guide slangc's own checks and passes, and cannot change what a correct program computes.
    ForSlangc = "__requiresNVAPI" | "ExperimentalModule" | "__NonCopyableType" | "disable_array_flattening"
        | "noRefInline" | "NonUniformReturn" | "spv_target_env_1_3" on DECLARATION;
    /// The output has only what entry points and kernels reach.
    Linkage = "DllImport" | "DllExport" | "CudaDeviceExport" | "CudaHost" on DECLARATION, heeded NOWHERE,
        takes 0 of [Anything, Anything];
    Require = "require" on DECLARATION, takes 0 of [Anything], repeats = true;
    Allow = "allow" on DECLARATION, takes 1 of [Text], repeats = true;

    // Differentiation. `check/derivatives` reads the functions that these name.
    Differentiable = "Differentiable" | "BackwardDifferentiable" on CODE, takes 0 of [Anything];
    ForwardDifferentiable = "ForwardDifferentiable" on CODE, takes 0 of [Anything];
    PreferRecompute = "PreferRecompute" on CODE, takes 0 of [Anything];
    PreferCheckpoint = "PreferCheckpoint" on CODE, takes 0 of [Anything];
    ForwardDerivative = "ForwardDerivative" on CODE, takes 1 of [Anything];
    BackwardDerivative = "BackwardDerivative" on CODE, takes 1 of [Anything];
    ForwardDerivativeOf = "ForwardDerivativeOf" on CODE, takes 1 of [Anything];
    BackwardDerivativeOf = "BackwardDerivativeOf" on CODE, takes 1 of [Anything];
    PrimalSubstitute = "PrimalSubstitute" on CODE, takes 1 of [Anything];
    PrimalSubstituteOf = "PrimalSubstituteOf" on CODE, takes 1 of [Anything];
    MaybeDifferentiable = "MaybeDifferentiable" on CODE;
    TreatAsDifferentiable = "TreatAsDifferentiable" on DECLARATION, takes 0 of [Anything];
    DerivativeMember = "DerivativeMember" on FIELD | OTHER_DECLARATION, takes 1 of [Anything];
    NoDiffThis = "NoDiffThis" on DECLARATION, takes 0 of [Anything];
    MaxIters = "MaxIters" on LOOP, takes 1 of [Integer];

    // CUDA and PyTorch.
    CudaKernel = "CudaKernel" on FUNCTION;
    AutoPyBindCuda = "AutoPyBindCUDA" on FUNCTION;
    TorchEntryPoint = "TorchEntryPoint" on FUNCTION;
    PyExport = "PyExport" on STRUCT, takes 1 of [Text];

    // Statements.
    Unroll = "unroll" on LOOP, takes 0 of [Integer, Anything];
    ForceUnroll = "ForceUnroll" on LOOP, takes 0 of [Integer, Anything];
    Loop = "loop" on LOOP;
    Branch = "branch" on IF | SWITCH;
    Flatten = "flatten" on IF | SWITCH;
    /// Only the compiler of shader model 5 acts on these two.
    OldLoopHint = "fastopt" | "allow_uav_condition" on LOOP, heeded NOWHERE;
    OldSwitchHint = "call" | "forcecase" on SWITCH, heeded NOWHERE;
}

impl AttributeKind {
    pub fn from_name(name: &str) -> Option<AttributeKind> {
        let is_named = |rule: &Rule| rule.names.iter().any(|known| known.eq_ignore_ascii_case(name));
        ALL.iter().find(|(_, rule)| is_named(rule)).map(|(kind, _)| *kind)
    }

    pub fn rule(self) -> &'static Rule {
        &ALL[self as usize].1
    }

    /// Every name of every attribute.
    pub fn names() -> impl Iterator<Item = &'static str> {
        ALL.iter().flat_map(|(_, rule)| rule.names).copied()
    }
}
