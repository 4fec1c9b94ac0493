//! GLSL as input. Its statements and expressions read as Slang's do, so only its declarations are rewritten, from
//! tokens to tokens, and no other program pays for it in the grammar. What is made up stands at the declaration that
//! it is made for.

mod blocks;
mod qualifiers;

use rustc_hash::FxHashSet;

use super::Syntax;
use super::kind::Kind;
use super::token::{Token, tokenize};
use crate::source::Span;
use qualifiers::{MODES, Part, Qualifiers, ray_storage};

/// The macro that says that a file is GLSL.
pub const MACRO: &str = "__ARGOT_GLSL__";

/// A function without a body, whose attributes are what `layout(...) in;` says of the entry point.
pub const MODES_FUNCTION: &str = "__glsl_modes";

/// A member of a block without a name is a variable whose semantic is this and the name of the block's variable.
pub const MEMBER_OF: &str = "__member_of_";

/// The stage of a file that is named as glslang wants it: `blur.comp` or `blur.comp.glsl`.
fn stage_of(path: &str) -> Option<&'static str> {
    Some(match path.trim_end_matches(".glsl").rsplit_once('.')?.1 {
        "vert" => "vertex",
        "tesc" => "hull",
        "tese" => "domain",
        "geom" => "geometry",
        "frag" => "fragment",
        "comp" => "compute",
        "task" => "amplification",
        "mesh" => "mesh",
        "rgen" => "raygeneration",
        "rint" => "intersection",
        "rahit" => "anyhit",
        "rchit" => "closesthit",
        "rmiss" => "miss",
        "rcall" => "callable",
        _ => return None,
    })
}

pub(super) fn is_named_as_glsl(path: &str) -> bool {
    path.ends_with(".glsl") || stage_of(path).is_some()
}

/// The scalar, as Slang names it, and the rest of a name such as `uvec3` or `dmat4x3`.
pub fn split_type_name(name: &str) -> Option<(&'static str, &str)> {
    let (prefix, shape) = name.split_at(name.find("vec").or(name.find("mat"))?);
    let scalar = match prefix {
        "" | "f32" => "float",
        "i" | "i32" => "int",
        "u" | "u32" => "uint",
        "b" => "bool",
        "d" | "f64" => "double",
        "f16" => "half",
        "i8" => "int8_t",
        "u8" => "uint8_t",
        "i16" => "int16_t",
        "u16" => "uint16_t",
        "i64" => "int64_t",
        "u64" => "uint64_t",
        _ => return None,
    };
    let is_shape = matches!(shape.as_bytes(), [_, _, _, b'2'..=b'4'] | [b'm', _, _, b'2'..=b'4', b'x', b'2'..=b'4']);
    is_shape.then_some((scalar, shape))
}

/// The index of the bracket that closes the one at `open`, or of the last token.
fn closing(tokens: &[Token], open: usize) -> usize {
    let mut depth = 0;
    let is_last = |token: &Token| {
        depth += nesting(token);
        depth <= 0
    };
    tokens[open..].iter().position(is_last).map_or((tokens.len() - 1).max(open + 1), |length| open + length)
}

fn nesting(token: &Token) -> i32 {
    match token.kind {
        Kind::LParen | Kind::LBracket | Kind::LBrace => 1,
        Kind::RParen | Kind::RBracket | Kind::RBrace => -1,
        _ => 0,
    }
}

/// What lies between the separators that are in no brackets.
fn pieces<'t, 'a>(tokens: &'t [Token<'a>], separator: Kind) -> impl Iterator<Item = &'t [Token<'a>]> {
    let mut depth = 0;
    tokens.split(move |token| {
        depth += nesting(token);
        depth == 0 && token.kind == separator
    })
}

/// Up to and with the `;` or `}` that ends the declaration at the front.
fn declaration_length(tokens: &[Token]) -> usize {
    let (mut depth, mut has_value) = (0, false);
    let is_last = |token: &Token| {
        depth += nesting(token);
        has_value |= depth == 0 && token.kind == Kind::Assign;
        depth <= 0 && (token.kind == Kind::Semicolon || token.kind == Kind::RBrace && !has_value)
    };
    tokens.iter().position(is_last).map_or(tokens.len(), |last| last + 1)
}

fn is_same(a: &[Token], b: &[Token]) -> bool {
    a.iter().map(|token| token.text).eq(b.iter().map(|token| token.text))
}

struct Rewriter<'s, 't, 'a> {
    syntax: &'s mut Syntax<'a>,
    out: Vec<Token<'a>>,
    /// Where made-up tokens stand.
    span: Span,
    /// Of `main`, by the file's name.
    stage: Option<&'static str>,
    /// The structs that hold only numbers.
    plain_structs: FxHashSet<&'a str>,
    /// What every `layout(...) in;` has said.
    modes: Qualifiers<'t, 'a>,
    /// Each `constant_id`, with its constant.
    constants: Vec<(&'t [Token<'a>], Token<'a>)>,
    /// Each payload or callable data, with whether it is the latter and its `location`.
    ray_data: Vec<(bool, &'t [Token<'a>], Token<'a>)>,
    counters: Vec<blocks::Counters<'t, 'a>>,
}

pub(super) fn rewrite<'a>(syntax: &mut Syntax<'a>, path: &str, tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let Some(first) = tokens.first() else { return Vec::new() };
    let tokens = respell(tokens);
    let (out, plain_structs, modes, constants, ray_data, counters) = Default::default();
    let mut rewriter = Rewriter {
        syntax,
        out,
        span: first.span,
        stage: stage_of(path),
        plain_structs,
        modes,
        constants,
        ray_data,
        counters,
    };
    let mut rest = &tokens[..];
    while !rest.is_empty() {
        rewriter.declaration(&mut rest);
    }
    rewriter.declare_distances(&tokens);
    rewriter.declare_modes();
    rewriter.out
}

/// The changes to single words, wherever they stand.
fn respell<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let is_precision = |token: &Token| matches!(token.text, "highp" | "mediump" | "lowp");
    let (mut out, mut rest) = (Vec::with_capacity(tokens.len()), tokens);
    while let [first, after @ ..] = rest {
        rest = after;
        let stands_alone = after.first().is_some_and(|next| next.kind == Kind::Semicolon);
        match first.text {
            "precision" if after.first().is_some_and(is_precision) => rest = &after[declaration_length(after)..],
            _ if is_precision(first) => {}
            "debugPrintfEXT" => out.push(Token { text: "printf", ..*first }),
            "demote" if stands_alone => out.push(Token { text: "discard", kind: Kind::KwDiscard, ..*first }),
            "ignoreIntersectionEXT" | "terminateRayEXT" if stands_alone => {
                out.extend([
                    *first,
                    Token { text: "(", kind: Kind::LParen, ..*first },
                    Token { text: ")", kind: Kind::RParen, ..*first },
                ]);
            }
            _ => out.push(*first),
        }
    }
    out
}

impl<'t, 'a> Rewriter<'_, 't, 'a> {
    fn write(&mut self, text: &str) {
        let (text, span) = (self.syntax.arena.alloc_str(text), self.span);
        self.out.extend(tokenize(text, 0).into_iter().map(|token| Token { span, ..token }));
    }

    fn error(&mut self, span: Span, message: impl Into<String>) {
        self.syntax.diagnostics.error(span, message);
    }

    fn qualifiers(&mut self, tokens: &mut &'t [Token<'a>]) -> Qualifiers<'t, 'a> {
        self.span = tokens.first().map_or(self.span, |first| first.span);
        let mut qualifiers = Qualifiers::take(tokens);
        self.syntax.diagnostics.extend(std::mem::take(&mut qualifiers.faults));
        qualifiers
    }

    /// All but the storage.
    fn write_qualifiers(&mut self, qualifiers: &Qualifiers<'t, 'a>) {
        self.out.extend(&qualifiers.kept);
        self.write(qualifiers.matrix_order().unwrap_or_default());
        for &Part { name, value } in qualifiers.layout.iter().filter(|part| part.is_kept()) {
            self.write("layout(");
            self.out.push(name);
            self.write(if value.is_empty() { "" } else { "=" });
            self.out.extend(value);
            self.write(")");
        }
    }

    fn declaration(&mut self, rest: &mut &'t [Token<'a>]) {
        let qualifiers = self.qualifiers(rest);
        let storage = qualifiers.storage.map(|token| token.text);
        if let (Some(_), [name, Token { kind: Kind::LBrace, .. }, ..]) = (storage, *rest)
            && name.kind != Kind::KwStruct
        {
            let end = declaration_length(rest);
            let declarator = if storage == Some("cbuffer") { 0 } else { declaration_length(&rest[end..]) };
            let (block, after) = rest.split_at(end + declarator);
            *rest = after;
            return self.block(&qualifiers, block, end);
        }
        let tokens;
        (tokens, *rest) = rest.split_at(declaration_length(rest));
        match *tokens {
            [Token { kind: Kind::Semicolon, .. }] if storage == Some("in") => {
                return self.modes.layout.extend(qualifiers.layout);
            }
            [Token { kind: Kind::Semicolon, span, .. }] if storage.is_some() => {
                return self.error(span, "a default for later declarations is not supported; state it on each");
            }
            [_, _] if qualifiers.part("buffer_reference").is_some() => return,
            [Token { text: "gl_Position", .. }, _] => {
                return self.write("precise out float4 gl_Position : SV_Position;");
            }
            [_, Token { text: "main", .. }, ..] if !qualifiers.has("shader") => {
                self.write(&self.stage.map(|stage| format!("[shader(\"{stage}\")]")).unwrap_or_default());
            }
            [_, name, ..] if name.text.starts_with("gl_") && storage.is_some() => return,
            [Token { text: "atomic_uint", .. }, ..] if storage.is_some() => return self.counter(&qualifiers, tokens),
            [Token { kind: Kind::KwStruct, .. }, name, Token { kind: Kind::LBrace, .. }, ref members @ .., _] => {
                let is_plain = |mut member: &[Token<'a>]| {
                    Qualifiers::take(&mut member);
                    member.first().is_none_or(|ty| self.is_plain(ty))
                };
                if pieces(members, Kind::Semicolon).all(is_plain) {
                    self.plain_structs.insert(name.text);
                    let ends_name = |next: &Token| {
                        matches!(next.kind, Kind::Semicolon | Kind::Comma | Kind::Assign | Kind::LBracket)
                    };
                    let has_variable =
                        rest.first().is_some_and(|name| name.is_word()) && rest.get(1).is_some_and(ends_name);
                    self.write(if has_variable && storage.is_none() && qualifiers.kept.is_empty() {
                        "static"
                    } else {
                        ""
                    });
                }
            }
            _ => {}
        }
        self.note_constant(&qualifiers, tokens);
        match (qualifiers.storage, storage.and_then(ray_storage)) {
            (Some(word), Some(slang)) => {
                if let (Some(location), [_, name, ..]) = (qualifiers.part("location"), tokens) {
                    self.ray_data.push((word.text.starts_with("callable"), location.value, *name));
                }
                self.write(slang);
            }
            (word, _) => {
                self.write_qualifiers(&qualifiers);
                match word {
                    Some(Token { text: "shared", .. }) => self.write("groupshared"),
                    Some(word) => self.out.push(word),
                    None if self.is_private_variable(&qualifiers, tokens) => self.write("static"),
                    None => {}
                }
            }
        }
        self.write_code(tokens);
    }

    fn is_plain(&self, ty: &Token) -> bool {
        let is_scalar = |scalar| {
            let rest = ty.text.strip_prefix(scalar);
            rest.is_some_and(|rest| rest.chars().all(|c| c.is_ascii_digit() || "x_t".contains(c)))
        };
        ["float", "double", "half", "int", "uint", "bool"].into_iter().any(is_scalar)
            || matches!(ty.text, "vector" | "matrix" | "rayQueryEXT")
            || split_type_name(ty.text).is_some()
            || self.plain_structs.contains(ty.text)
    }

    /// In GLSL only `uniform` makes a shader parameter of a number. A resource is one anyway.
    fn is_private_variable(&self, qualifiers: &Qualifiers, tokens: &[Token]) -> bool {
        let has_value = tokens.last().is_some_and(|last| last.kind == Kind::Semicolon)
            && tokens.iter().any(|token| token.kind == Kind::Assign);
        if qualifiers.has("const") && has_value && !qualifiers.has("static") {
            return qualifiers.layout.is_empty() && !qualifiers.has("[");
        }
        let says_storage =
            ["static", "const", "groupshared", "extern", "export", "["].iter().any(|it| qualifiers.has(it));
        let is_variable = |end: &Token| end.kind != Kind::LParen;
        let ends = tokens.iter().find(|it| matches!(it.kind, Kind::LParen | Kind::Assign | Kind::Semicolon));
        !says_storage
            && qualifiers.layout.is_empty()
            && tokens.first().is_some_and(|ty| self.is_plain(ty))
            && ends.is_some_and(is_variable)
    }

    fn note_constant(&mut self, qualifiers: &Qualifiers<'t, 'a>, tokens: &'t [Token<'a>]) {
        let [_, name, ..] = *tokens else { return };
        self.constants.extend(qualifiers.part("constant_id").map(|part| (part.value, name)));
        self.constants.extend(qualifiers.attribute_argument("constant_id").map(|id| (id, name)));
    }

    /// Copies code. `traceRayEXT` and `executeCallableEXT` get the variable in place of its location.
    fn write_code(&mut self, mut tokens: &[Token<'a>]) {
        while let [first, ref after @ ..] = *tokens {
            self.out.push(first);
            tokens = after;
            let is_callable = first.text.starts_with("executeCallable");
            let takes_location = is_callable || matches!(first.text, "traceRayEXT" | "traceRayMotionNV" | "traceNV");
            if !takes_location || after.first().is_none_or(|next| next.kind != Kind::LParen) {
                continue;
            }
            let end = closing(after, 0).min(after.len());
            let location = pieces(&after[1..end], Kind::Comma).last().unwrap_or_default();
            match self.ray_data.iter().find(|data| data.0 == is_callable && is_same(data.1, location)) {
                Some(&(.., variable)) => {
                    self.out.extend(&after[..end - location.len()]);
                    self.out.push(Token { span: location[0].span, ..variable });
                    tokens = &after[end..];
                }
                None => self.error(first.span, "the last argument must be written as some variable's `location` is"),
            }
        }
    }

    /// These arrays are as long as the code needs.
    fn declare_distances(&mut self, tokens: &[Token<'a>]) {
        for (name, semantic) in [("gl_ClipDistance", "SV_ClipDistance"), ("gl_CullDistance", "SV_CullDistance")] {
            let uses = || tokens.windows(4).filter(|around| around[1].text == name);
            let is_used = uses().any(|around| around[0].text != "float");
            let length = |around: &[Token]| {
                Some(around[3].text.parse::<u32>().ok()?.saturating_add((around[0].text != "float").into()))
            };
            if let Some(length) = uses().filter_map(length).max().filter(|_| is_used) {
                self.write(&format!("out float {name}[{length}] : {semantic};"));
            }
        }
    }

    fn declare_modes(&mut self) {
        let modes = std::mem::take(&mut self.modes);
        self.span = modes.layout.first().map_or(self.span, |part| part.name.span);
        let sizes = ["x", "y", "z"].map(|axis| self.group_size(&modes, axis));
        if modes.layout.iter().any(|part| part.name.text.starts_with("local_size")) {
            self.write("[numthreads(");
            for (size, end) in sizes.iter().zip([",", ",", ")]"]) {
                self.out.extend(size);
                self.write(if size.is_empty() { "1" } else { "" });
                self.write(end);
            }
        }
        MODES.iter().filter(|mode| modes.part(mode.0).is_some()).for_each(|mode| self.write(mode.1));
        if !modes.layout.is_empty() {
            self.write(&format!("void {MODES_FUNCTION}();"));
        }
        self.write("import glsl;");
    }

    /// Declares the specialisation constant that an axis names, if the program has not.
    fn group_size(&mut self, modes: &Qualifiers<'t, 'a>, axis: &str) -> Vec<Token<'a>> {
        let size = modes.part(&format!("local_size_{axis}")).map_or(&[][..], |part| part.value);
        let Some(id) = modes.part(&format!("local_size_{axis}_id")) else { return size.to_vec() };
        if let Some(&(_, name)) = self.constants.iter().find(|constant| is_same(constant.0, id.value)) {
            return vec![name];
        }
        self.write("layout(constant_id =");
        self.out.extend(id.value);
        self.write(&format!(") const int local_size_{axis}"));
        let name = self.out[self.out.len() - 1];
        self.constants.push((id.value, name));
        self.write(if size.is_empty() { "= 1" } else { "=" });
        self.out.extend(size);
        self.write(";");
        vec![name]
    }
}
