//! The names under which entry points are exported.

use super::dialect;
use crate::emit::clike::is_listed;

/// What the C library's headers declare at file scope, as far as the output includes them. A `*` after a function
/// stands for any of [`FLOAT_SUFFIXES`], or none.
const C_LIBRARY: &str = include_str!("c_library.txt");
const FLOAT_SUFFIXES: [&str; 7] = ["f", "l", "f32", "f64", "f128", "f32x", "f64x"];

pub fn is_in_c_library(name: &str) -> bool {
    let is_maths =
        |suffix: &&str| name.strip_suffix(suffix).is_some_and(|stem| is_listed(C_LIBRARY, &format!("{stem}*")));
    is_listed(C_LIBRARY, name)
        || is_listed(C_LIBRARY, &format!("{name}*"))
        || FLOAT_SUFFIXES.iter().any(is_maths)
        || name.starts_with("pthread_")
}

/// `main`, and whatever else C++ or its library has taken, gets the suffix that slangc gives `main`.
pub fn exported_name(name: &str) -> String {
    let name: String =
        name.chars().map(|character| if character.is_ascii_alphanumeric() { character } else { '_' }).collect();
    if dialect::is_keyword(&name) || is_in_c_library(&name) { name + "_0" } else { name }
}
