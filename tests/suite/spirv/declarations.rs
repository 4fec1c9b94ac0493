//! Reads the signatures of the public functions out of the standard library's text, so that tests can call them all.

use std::path::Path;

#[derive(Clone)]
pub struct Generic {
    pub name: String,
    /// An interface, `int` or `uint` for a value, or nothing.
    pub constraint: String,
}

pub struct Parameter {
    /// `out`, `inout`, `__ref` or nothing.
    pub mode: String,
    pub ty: String,
    pub name: String,
}

pub struct Declaration {
    /// `__subscript` for a subscript.
    pub name: String,
    /// The type that it extends.
    pub receiver: Option<String>,
    /// The extension's, then its own.
    pub generics: Vec<Generic>,
    pub parameters: Vec<Parameter>,
    pub result: String,
    /// The first that `[__stages]` names.
    pub stage: Option<String>,
    pub text: String,
}

pub fn read(file: &Path) -> Vec<Declaration> {
    let text = std::fs::read_to_string(file).unwrap();
    let code: Vec<_> = text.lines().filter(|line| !line.trim_start().starts_with("//")).map(str::trim).collect();
    let mut found = Vec::new();
    for item in items(&code.join(" ")) {
        let Some(rest) = item.strip_prefix("extension") else {
            found.extend(function(item, None, &[]));
            continue;
        };
        let (generics, rest) = if rest.starts_with('<') { bracketed(rest) } else { ("", rest) };
        let (receiver, members) = rest.split_once('{').unwrap();
        let (receiver, generics) = (receiver.split(':').next().unwrap().trim(), self::generics(generics));
        let members = items(members.strip_suffix('}').unwrap());
        found.extend(members.into_iter().filter_map(|member| function(member, Some(receiver), &generics)));
    }
    found
}

/// Each ends in a `;` or a `}` outside all braces.
fn items(code: &str) -> Vec<&str> {
    let mut depth = 0;
    let mut ends_item = |c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0 && matches!(c, ';' | '}')
    };
    let mut start = 0;
    let ends = code.char_indices().filter(|&(_, c)| ends_item(c));
    ends.map(|(end, _)| code[std::mem::replace(&mut start, end + 1)..=end].trim()).collect()
}

/// What lies inside the bracket that `text` opens with, and what follows it.
fn bracketed(text: &str) -> (&str, &str) {
    let mut depth = 0;
    let end = text.find(|c| {
        depth += i32::from("<([".contains(c)) - i32::from(">)]".contains(c));
        depth == 0
    });
    (&text[1..end.unwrap()], text[end.unwrap() + 1..].trim_start())
}

/// Splits at the commas outside angle brackets.
fn list(text: &str) -> Vec<&str> {
    let mut depth = 0;
    let parts = text.split(|c| {
        depth += i32::from(c == '<') - i32::from(c == '>');
        c == ',' && depth == 0
    });
    parts.map(str::trim).filter(|part| !part.is_empty()).collect()
}

fn generics(text: &str) -> Vec<Generic> {
    let generic = |text: &str| {
        let (name, constraint) = text.split_once(':').unwrap_or((text, ""));
        Generic { name: name.trim_start_matches("let ").trim().into(), constraint: constraint.trim().into() }
    };
    list(text).into_iter().map(generic).collect()
}

fn parameter(text: &str) -> Parameter {
    let (ty, name) = text.split(" = ").next().unwrap().rsplit_once(' ').unwrap();
    let ty = ty.rsplit("] ").next().unwrap();
    let (mode, ty) =
        ty.split_once(' ').filter(|(mode, _)| ["out", "inout", "__ref"].contains(mode)).unwrap_or(("", ty));
    Parameter { mode: mode.into(), ty: ty.into(), name: name.into() }
}

fn function(item: &str, receiver: Option<&str>, outer: &[Generic]) -> Option<Declaration> {
    let mut head = item;
    while ["[", "__intrinsic_", "__target_intrinsic", "__specialized_for"].iter().any(|start| head.starts_with(start)) {
        head = bracketed(&head[head.find(['[', '('])?..]).1;
    }
    let is_other = ["struct ", "enum ", "interface ", "typealias ", "static ", "property "];
    if is_other.iter().any(|start| head.starts_with(start)) {
        return None;
    }
    let (before, rest) = head.split_at(head.find('(')?);
    let (parameters, after) = bracketed(rest);
    let own_start = before.rfind('<').filter(|_| before.ends_with('>'));
    let (before, own) = own_start.map_or((before, ""), |start| (&before[..start], bracketed(&before[start..]).0));
    let (result, name) = match after.strip_prefix("-> ") {
        Some(after) => (after.split(" {").next()?, before),
        None => before.trim().rsplit_once(' ')?,
    };
    let stage = item.split_once("[__stages(").and_then(|(_, stages)| stages.split([',', ')']).next());
    (name == "__subscript" || !name.starts_with("__")).then(|| Declaration {
        name: name.into(),
        receiver: receiver.map(Into::into),
        generics: [outer, &generics(own)].concat(),
        parameters: list(parameters).into_iter().map(parameter).collect(),
        result: result.into(),
        stage: stage.map(Into::into),
        text: item.into(),
    })
}
