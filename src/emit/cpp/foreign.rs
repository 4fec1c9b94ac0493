//! The functions that hold a user's own C++ spellings. Each builds its arguments from leaves, and gives leaves back.

use std::fmt::Write;

use super::header::host_scalar;
use crate::emit::clike::FunctionModel;
use crate::ir::{Named, Scalar};
use crate::passes::lanes::{Foreign, ForeignValue};

/// As a spelling sees it, where a half is a float.
fn scalar_name(scalar: Scalar) -> &'static str {
    host_scalar(if scalar == Scalar::F16 { Scalar::F32 } else { scalar })
}

fn type_name(value: ForeignValue) -> String {
    let scalar = scalar_name(value.scalar);
    if value.count == 1 { scalar.to_owned() } else { format!("ArgotVector<{scalar}, {}>", value.count) }
}

fn components(name: &str, value: ForeignValue) -> impl Iterator<Item = String> {
    let members = if value.count == 1 { &[""][..] } else { &[".x", ".y", ".z", ".w"][..value.count as usize] };
    members.iter().map(move |member| format!("{name}{member}"))
}

/// Fills in `$0`, `$T0` and `$TR`, or gives `None` if a `$` names nothing.
fn expression(foreign: &Foreign) -> Option<String> {
    let pattern = foreign.pattern.trim().trim_end_matches(';');
    if !foreign.params.is_empty()
        && pattern.chars().all(|character| character.is_ascii_alphanumeric() || "_:".contains(character))
    {
        let args: Vec<_> = (0..foreign.params.len()).map(|index| format!("argument{index}")).collect();
        return Some(format!("{pattern}({})", args.join(", ")));
    }
    let mut pieces = pattern.split('$');
    let mut text = pieces.next()?.to_owned();
    for piece in pieces {
        if let Some(rest) = piece.strip_prefix("TR") {
            text += &(foreign.result.map_or("void".to_owned(), type_name) + rest);
            continue;
        }
        let numbered = piece.strip_prefix('T').unwrap_or(piece);
        let rest = numbered.trim_start_matches(|digit: char| digit.is_ascii_digit());
        let index: usize = numbered[..numbered.len() - rest.len()].parse().ok()?;
        let &(value, _) = foreign.params.get(index)?;
        text += &(if piece.starts_with('T') { type_name(value) } else { format!("argument{index}") } + rest);
    }
    Some(text)
}

pub fn function(number: usize, foreign: &Foreign) -> Option<FunctionModel> {
    let (mut parameters, mut body, mut write_backs) = (Vec::new(), String::new(), String::new());
    for (index, &(value, is_address)) in foreign.params.iter().enumerate() {
        let (name, own) = (format!("argument{index}"), scalar_name(value.scalar));
        let stored = format!("argot::{}", if value.scalar == Scalar::Bool { "u32" } else { value.carrier().name() });
        let mut leaves = Vec::new();
        for component in components(&name, value) {
            let leaf = format!("leaf{}", parameters.len());
            parameters.push(format!("{} {leaf}", if is_address { "argot::u64" } else { &stored }));
            leaves.push(if is_address {
                format!("{own}(argot::peek<{stored}>({leaf}))")
            } else {
                format!("{own}({leaf})")
            });
            if is_address {
                _ = writeln!(write_backs, "    argot::poke({leaf}, {stored}({component}));");
            }
        }
        _ = writeln!(body, "    {} {name}{{{}}};", type_name(value), leaves.join(", "));
    }
    let (name, expression) = (format!("foreign_{number}"), expression(foreign)?);
    let Some(value) = foreign.result else {
        _ = write!(body, "    {expression};\n{write_backs}");
        return Some(FunctionModel { name, result: "void".to_owned(), parameters, body });
    };
    let carrier = scalar_name(value.carrier());
    let leaves: Vec<_> = components("result", value).map(|component| format!("{carrier}({component})")).collect();
    _ = writeln!(
        body,
        "    const {} result = {expression};\n{write_backs}    return {{{{{}}}}};",
        type_name(value),
        leaves.join(", ")
    );
    Some(FunctionModel { name, result: format!("argot::Array<{carrier}, {}>", value.count), parameters, body })
}
