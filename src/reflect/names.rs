//! The plain enums of the public interface, each with a twin inside the compiler that is free to change.

use crate::{ir, target};

macro_rules! twins {
    ($($(#[$doc:meta])* $name:ident = $twin:ty { $($(#[$variant_doc:meta])* $variant:ident,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name { $($(#[$variant_doc])* $variant,)* }

        impl $name {
            pub(crate) fn of(twin: $twin) -> Self {
                match twin { $(<$twin>::$variant => $name::$variant,)* }
            }
        }

        #[doc(hidden)]
        impl From<$name> for $twin {
            fn from(own: $name) -> Self {
                match own { $($name::$variant => <$twin>::$variant,)* }
            }
        }
    )*};
}

twins! {
    /// A stage of a pipeline.
    Stage = ir::Stage {
        /// Runs for each vertex.
        Vertex,
        /// Tessellation control.
        Hull,
        /// Tessellation evaluation.
        Domain,
        /// Runs for each primitive, and emits others.
        Geometry,
        /// Direct3D's pixel stage.
        Fragment,
        /// Runs in groups, outside a graphics pipeline.
        Compute,
        /// Vulkan's task stage.
        Amplification,
        /// Makes vertices and primitives in groups.
        Mesh,
        /// Starts rays.
        RayGeneration,
        /// Tests a ray against procedural geometry.
        Intersection,
        /// Accepts or ignores a hit.
        AnyHit,
        /// Shades the nearest hit.
        ClosestHit,
        /// Shades a ray that hit nothing.
        Miss,
        /// Runs when another ray-tracing stage calls it.
        Callable,
    }

    /// A number or a truth value.
    ScalarType = ir::Scalar {
        /// `bool`
        Bool,
        /// `int8_t`
        I8,
        /// `uint8_t`
        U8,
        /// `int16_t`
        I16,
        /// `uint16_t`
        U16,
        /// `int`
        I32,
        /// `uint`
        U32,
        /// `int64_t`
        I64,
        /// `uint64_t`
        U64,
        /// `half`
        F16,
        /// `float`
        F32,
        /// `double`
        F64,
    }

    /// What a shader may do with a resource.
    Access = ir::Access {
        /// As with `Texture2D`.
        Read,
        /// As with `RWTexture2D`.
        ReadWrite,
        /// As with `RasterizerOrderedTexture2D`.
        RasterOrdered,
        /// As with `WTexture2D`.
        Write,
    }

    /// What a texture's coordinates mean.
    TextureShape = ir::TextureShape {
        /// `Texture1D`
        D1,
        /// `Texture2D`
        D2,
        /// `Texture3D`
        D3,
        /// `TextureCube`
        Cube,
        /// `Buffer`
        Buffer,
        /// `SubpassInput`
        Subpass,
    }

    /// Which vectors a matrix is kept as.
    MatrixOrder = target::MatrixOrder {
        /// Its rows.
        RowMajor,
        /// Its columns.
        ColumnMajor,
    }
}
