//! The one table of modifiers, the words before a declaration, and of where each may stand.

use super::sites::Sites;

macro_rules! modifiers {
    ($(
        $(#[$doc:meta])* $kind:ident = $($word:literal)|+ on $($site:ident)|+ $(, heeded $($heeded:ident)|+)?;
    )*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum ModifierKind { $($(#[$doc])* $kind,)* }

        impl ModifierKind {
            #[cfg(feature = "_testing")]
            pub const WORDS: &[&str] = &[$($($word,)+)*];

            pub fn from_word(word: &str) -> Option<ModifierKind> {
                match word {
                    $($($word)|+ => Some(ModifierKind::$kind),)*
                    _ => None,
                }
            }

            /// Anywhere else it is an error.
            pub fn sites(self) -> Sites {
                match self { $(ModifierKind::$kind => $(Sites::$site)|+,)* }
            }

            /// Those of the sites where it has an effect. At the others it gets a warning.
            pub fn heeded(self) -> Sites {
                match self { $(ModifierKind::$kind => Sites::all() $(& ($(Sites::$heeded)|+))?,)* }
            }
        }
    };
}

modifiers! {
    // Visibility and linking.
    Public = "public" on DECLARATION;
    Internal = "internal" on DECLARATION;
    Private = "private" on DECLARATION;
    Extern = "extern" on DECLARATION;
    Export = "export" on DECLARATION;
    Exported = "__exported" on DECLARATION, heeded OTHER_DECLARATION;

    // Storage.
    Static = "static" on VARIABLE | CODE | PROPERTY;
    Const = "const" on DECLARATION;
    Constexpr = "constexpr" on DECLARATION;
    Uniform = "uniform" on VARYING;
    GroupShared = "groupshared" on GLOBAL | PARAMETER | LOCAL;
    Layout = "layout" on DECLARATION;

    // How an argument is passed.
    In = "in" on GLOBAL | PARAMETER;
    Out = "out" on GLOBAL | PARAMETER;
    InOut = "inout" on GLOBAL | PARAMETER, heeded PARAMETER;
    Ref = "__ref" on GLOBAL | PARAMETER, heeded PARAMETER;
    ConstRef = "__constref" on GLOBAL | PARAMETER, heeded PARAMETER;

    // Memory and arithmetic.
    Coherent = "globallycoherent" | "coherent" on VARIABLE;
    Volatile = "volatile" on VARIABLE;
    ReadOnly = "readonly" on DECLARATION, heeded VARIABLE | ALIAS;
    WriteOnly = "writeonly" on DECLARATION, heeded VARIABLE | ALIAS;
    Restrict = "restrict" on DECLARATION, heeded VARIABLE | ALIAS;
    Precise = "precise" on DECLARATION, heeded VARIABLE | CODE | ALIAS;
    Unorm = "unorm" on DECLARATION;
    Snorm = "snorm" on DECLARATION;
    RowMajor = "row_major" on DECLARATION;
    ColumnMajor = "column_major" on DECLARATION;
    /// What `#pragma pack_matrix` puts on a declaration that states no order.
    PackRowMajor = "__pack_row_major" on DECLARATION;
    PackColumnMajor = "__pack_column_major" on DECLARATION;

    // What passes between stages.
    Flat = "nointerpolation" | "flat" on VARYING;
    Linear = "linear" on VARYING;
    NoPerspective = "noperspective" on VARYING;
    Centroid = "centroid" on VARYING;
    Sample = "sample" on VARYING;
    PerVertex = "pervertex" on DECLARATION, heeded VARYING;
    /// The primitive that a geometry shader takes.
    Primitive = "point" | "line" | "triangle" | "lineadj" | "triangleadj" on DECLARATION, heeded GLOBAL | PARAMETER;
    MeshOutput = "vertices" | "indices" | "primitives" on DECLARATION, heeded GLOBAL | PARAMETER;
    Payload = "payload" on DECLARATION, heeded GLOBAL | PARAMETER;

    // Functions.
    Inline = "inline" on CODE | PROPERTY;
    Override = "override" on FUNCTION | PROPERTY;
    Prefix = "__prefix" on CODE | PROPERTY;
    Postfix = "__postfix" on CODE | PROPERTY;
    ImplicitConversion = "__implicit_conversion" on DECLARATION, heeded FUNCTION;
    IntrinsicOp = "__intrinsic_op" on DECLARATION, heeded CODE;
    TargetIntrinsic = "__target_intrinsic" on DECLARATION, heeded CODE;
    SpecializedForTarget = "__specialized_for_target" on DECLARATION, heeded CODE;
    GlslExtension = "__glsl_extension" on DECLARATION, heeded CODE;

    // Promises, which cannot change what a correct program computes.
    Dyn = "dyn" on VARIABLE | INTERFACE;
    Some = "some" on DECLARATION;
    NoDiff = "no_diff" on DECLARATION;
    DynamicUniform = "dynamic_uniform" on DECLARATION;
    HighPrecision = "highp" on DECLARATION;

    /// Only the standard library can declare a built-in type.
    IntrinsicType = "__intrinsic_type" on DECLARATION, heeded NOWHERE;
    /// From HLSL's effect files. It is not GLSL's word for `groupshared`.
    Shared = "shared" on VARIABLE, heeded NOWHERE;
    LowPrecision = "mediump" | "lowp" on DECLARATION, heeded NOWHERE;
    /// Words for the inner workings of slangc.
    Foreign = "param" | "require" | "__global" | "__builtin" | "__extern_cpp" | "__transparent" | "__glsl_version"
        | "__spirv_version" | "__wgsl_extension" | "__cuda_sm_version" | "__builtin_type" | "__magic_type"
        | "__attributeTarget" on DECLARATION, heeded NOWHERE;
}
