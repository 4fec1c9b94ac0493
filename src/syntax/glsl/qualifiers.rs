//! The words before a GLSL declaration.

use super::{closing, pieces};
use crate::source::{Diagnostic, Span};
use crate::syntax::kind::Kind;
use crate::syntax::token::Token;

/// The parts of `layout(...)` that the checker reads, besides image formats.
const KEPT: [&str; 10] = [
    "binding",
    "set",
    "location",
    "index",
    "offset",
    "input_attachment_index",
    "constant_id",
    "push_constant",
    "shaderRecordEXT",
    "shaderRecordNV",
];

/// Each with the attribute that says the same of an entry point.
pub const MODES: [(&str, &str); 4] = [
    ("early_fragment_tests", "[earlydepthstencil]"),
    ("post_depth_coverage", "[vk::post_depth_coverage]"),
    ("derivative_group_quadsNV", "[DerivativeGroupQuad]"),
    ("derivative_group_linearNV", "[DerivativeGroupLinear]"),
];

/// They say what holds anyway, or promise something that no target needs to know.
const WITHOUT_EFFECT: [&str; 5] = ["origin_upper_left", "depth_any", "depth_greater", "depth_less", "depth_unchanged"];

const PACKINGS: [(&str, &str); 3] =
    [("std140", "Std140DataLayout"), ("std430", "Std430DataLayout"), ("scalar", "ScalarDataLayout")];

/// `name` or `name = value`, in `layout(...)`.
#[derive(Clone, Copy)]
pub struct Part<'t, 'a> {
    pub name: Token<'a>,
    pub value: &'t [Token<'a>],
}

#[derive(Default)]
pub struct Qualifiers<'t, 'a> {
    /// Attributes and modifiers, in Slang's words.
    pub kept: Vec<Token<'a>>,
    /// `uniform`, `buffer`, `in` and the like.
    pub storage: Option<Token<'a>>,
    pub attributes: Vec<&'t [Token<'a>]>,
    pub layout: Vec<Part<'t, 'a>>,
    pub faults: Vec<Diagnostic>,
}

fn is_storage(word: &str) -> bool {
    matches!(word, "uniform" | "buffer" | "in" | "out" | "shared") || ray_storage(word).is_some()
}

/// What Slang writes for the variables that ray-tracing shaders hand to each other.
pub fn ray_storage(word: &str) -> Option<&'static str> {
    Some(match word.strip_suffix("EXT").or(word.strip_suffix("NV"))? {
        "rayPayload" | "callableData" => "static",
        "rayPayloadIn" => "[__vulkanRayPayload] in",
        "callableDataIn" => "[__vulkanCallablePayload] in",
        "hitAttribute" => "[__vulkanHitAttributes] static",
        _ => return None,
    })
}

/// The checker knows which formats there are.
fn is_image_format(word: &str) -> bool {
    word.trim_start_matches(['r', 'g', 'b', 'a']).starts_with(|c: char| c.is_ascii_digit()) && word.starts_with('r')
}

impl Part<'_, '_> {
    pub fn is_kept(&self) -> bool {
        KEPT.contains(&self.name.text) || is_image_format(self.name.text)
    }

    fn is_known(&self) -> bool {
        let name = self.name.text;
        let axis = name.strip_prefix("local_size_").map(|axis| axis.trim_end_matches("_id"));
        self.is_kept()
            || matches!(axis, Some("x" | "y" | "z"))
            || matches!(name, "row_major" | "column_major" | "buffer_reference" | "buffer_reference_align")
            || WITHOUT_EFFECT.contains(&name)
            || MODES.iter().chain(&PACKINGS).any(|known| known.0 == name)
    }
}

impl<'t, 'a> Qualifiers<'t, 'a> {
    /// Takes them off the front of `tokens`.
    pub fn take(tokens: &mut &'t [Token<'a>]) -> Self {
        let mut all = Qualifiers::default();
        while let [first, second, ..] = **tokens {
            let mut length = 1;
            match (first.kind, first.text) {
                (Kind::LBracket, _) => {
                    length = closing(tokens, 0) + 1;
                    all.kept.extend(tokens.iter().take(length));
                    all.attributes.extend(tokens.get(..length));
                }
                (_, "layout") if second.kind == Kind::LParen => {
                    length = closing(tokens, 1) + 1;
                    all.read_layout(tokens.get(2..length - 1).unwrap_or_default(), first.span);
                }
                _ if !second.is_word() && !matches!(second.kind, Kind::Semicolon | Kind::LBracket) => break,
                (_, word) if is_storage(word) && all.storage.is_none() => all.storage = Some(first),
                (_, "cbuffer") if all.packing().is_some() => all.storage = Some(first),
                (_, "smooth") => {}
                (_, "invariant") => all.kept.push(Token { text: "precise", kind: Kind::PlainModifier, ..first }),
                (_, "pervertexEXT") => all.kept.push(Token { text: "pervertex", kind: Kind::PlainModifier, ..first }),
                (Kind::PlainModifier | Kind::TypeModifier, _) if second.is_word() => all.kept.push(first),
                _ => break,
            }
            *tokens = tokens.get(length..).unwrap_or_default();
        }
        all
    }

    fn read_layout(&mut self, inside: &'t [Token<'a>], span: Span) {
        for piece in pieces(inside, Kind::Comma) {
            let part = match *piece {
                [name] if name.is_word() => Part { name, value: &[] },
                [name, Token { kind: Kind::Assign, .. }, ref value @ ..] if !value.is_empty() => Part { name, value },
                _ => {
                    let span = piece.first().map_or(span, |first| first.span);
                    self.faults.push(Diagnostic::error(span, "expected `name` or `name = value` in `layout(...)`"));
                    continue;
                }
            };
            if !part.is_known() {
                self.faults
                    .push(Diagnostic::error(part.name.span, format!("`layout({})` is not supported", part.name.text)));
            }
            self.layout.push(part);
        }
    }

    /// Of several with one name, the last counts.
    pub fn part(&self, name: &str) -> Option<Part<'t, 'a>> {
        self.layout.iter().copied().rfind(|part| part.name.text == name)
    }

    /// The one token in the parentheses of an attribute.
    pub fn attribute_argument(&self, name: &str) -> Option<&'t [Token<'a>]> {
        let call = self.attributes.iter().flat_map(|tokens| tokens.windows(3)).find(|call| call[0].text == name)?;
        Some(&call[2..])
    }

    pub fn has(&self, word: &str) -> bool {
        self.kept.iter().any(|token| token.text == word)
    }

    pub fn packing(&self) -> Option<&'static str> {
        PACKINGS.iter().find(|packing| self.part(packing.0).is_some()).map(|packing| packing.1)
    }

    /// GLSL's columns are Slang's rows.
    pub fn matrix_order(&self) -> Option<&'static str> {
        self.part("row_major").map(|_| "column_major").or(self.part("column_major").map(|_| "row_major"))
    }
}
