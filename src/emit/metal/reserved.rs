//! The names that a shader's own may not take.

use crate::emit::clike::{CPP_WORDS, is_listed};

/// Keywords, macros, and the types and enumerations of `namespace metal`.
const KEYWORDS: &str = "
    access address array array_ref as_type atomic bias border_color coherent compare_func component constant coord
    device filter fragment gradient2d gradient3d gradientcube imageblock interpolant interpolation kernel level main
    matrix max_anisotropy mem_flags memory_order memory_order_relaxed memory_order_seq_cst mesh mesh_grid_properties
    metal min_lod_clamp mip_filter numeric_limits object_data os_log_default ptrdiff_t quad_vote ray_data raytracing
    sampler simd_vote thread threadgroup threadgroup_imageblock topology uniform vec vertex visible
    INFINITY NAN MAXFLOAT MAXHALF HUGE_VALF HUGE_VALH NULL CHAR_BIT FP_ILOGB0 FP_ILOGBNAN";

const FUNCTIONS: &str = "
    abs absdiff acos acosh addsat all any asin asinh atan atan2 atanh ceil clamp clz copysign cos cosh cospi cross ctz
    determinant dfdx dfdy discard_fragment distance distance_squared divide dot exp exp10 exp2 extract_bits fabs
    faceforward fdim floor fma fmax fmax3 fmedian3 fmin fmin3 fmod fract frexp fwidth hadd ilogb insert_bits
    is_function_constant_defined isfinite isinf isnan isnormal isordered isunordered ldexp length length_squared log
    log10 log2 mad24 madhi madsat max max3 median3 min min3 mix modf mul24 mulhi nextafter normalize popcount pow powr
    precise fast reflect refract reverse_bits rhadd rint rotate round rsqrt saturate select sign signbit sin sincos
    sinh sinpi smoothstep sqrt step subsat tan tanh tanpi threadgroup_barrier simdgroup_barrier transpose trunc";

const SCALARS: &str = "bool char uchar short ushort int uint long ulong half float double bfloat";

pub fn is_keyword(name: &str) -> bool {
    let stem = name.trim_start_matches("packed_").trim_end_matches(['2', '3', '4', 'x']);
    let is_texture = ["texture", "depth"].iter().filter_map(|kind| name.strip_prefix(kind)).any(|shape| {
        let shape = shape.trim_end_matches("_array").trim_end_matches("_ms");
        matches!(shape, "1d" | "2d" | "3d" | "cube" | "_buffer")
    });
    is_texture
        || !stem.is_empty() && is_listed(SCALARS, stem)
        || is_limit(name)
        || is_listed(KEYWORDS, name)
        || is_listed(CPP_WORDS, name)
}

/// A macro such as `FLT_MAX` or `M_PI_F`.
fn is_limit(name: &str) -> bool {
    let Some((owner, rest)) = name.split_once('_') else { return false };
    match owner {
        "FLT" | "HALF" | "DBL" => {
            ["MAX", "MIN", "EPSILON", "DIG", "MANT", "RADIX"].iter().any(|it| rest.starts_with(it))
        }
        "M" => rest.ends_with("_F") || rest.ends_with("_H"),
        _ => matches!(rest, "MAX" | "MIN") && is_listed("CHAR SCHAR UCHAR SHRT USHRT INT UINT LONG ULONG", owner),
    }
}

pub fn is_function(name: &str) -> bool {
    is_listed(FUNCTIONS, name) || ["simd_", "quad_", "atomic_"].iter().any(|prefix| name.starts_with(prefix))
}
