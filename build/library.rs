//! Indexes `stdlib/*.slang` by name. It finds only where each declaration starts and ends and what it is called; the
//! real parser reads a declaration at its first look-up. `src/syntax/library.rs` reads the tables.

use std::fmt::Write;
use std::ops::Range;
use std::path::Path;
use std::{fs, io};

use crate::buckets;
use crate::kind::{Class, Kind};
use crate::lexer::{Lexeme, Lexer};

#[derive(Clone)]
struct Item {
    /// For an extension, the first name of the type that it extends.
    name: String,
    is_extension: bool,
    has_bases: bool,
    has_parameters: bool,
    /// Up to a function's body or a type's members; otherwise all of it.
    head: Range<usize>,
    end: usize,
    members: Vec<Item>,
}

pub fn write_index(folder: &Path, out: &Path) -> io::Result<()> {
    let mut text = String::new();
    let (mut items, mut glsl_items) = (Vec::new(), Vec::new());
    let mut index = String::from("static FILES: &[(&str, &str)] = &[\n");
    let mut files = slang_files(folder)?;
    for part in ["cooperative", "glsl"] {
        files.extend(slang_files(&folder.join(part))?.into_iter().map(|(name, text)| (format!("{part}/{name}"), text)));
    }
    for (name, source) in files {
        let start = text.len();
        let lexemes: Vec<Lexeme> =
            Lexer::new(&source).map(|lexeme| Lexeme { offset: start + lexeme.offset, ..lexeme }).collect();
        for item in declarations(&lexemes) {
            let is_glsl = name.starts_with("glsl/") && !item.name.starts_with("__");
            if is_glsl { &mut glsl_items } else { &mut items }.push(item);
        }
        // One byte apart, as `Sources` lays files out.
        text = text + &source + "\n";
        writeln!(index, "(\"<stdlib>/{name}\", slice({start}..{})),", text.len() - 1).expect("a string takes any text");
    }
    index += "];\nconst MODULES: &[(&str, &str)] = &[\n";
    for (name, source) in slang_files(&folder.join("argot"))? {
        writeln!(index, "(\"argot/{name}\", {source:?}),").expect("a string takes any text");
    }
    index += "];\n";

    let (extensions, globals): (Vec<Item>, Vec<Item>) = items.into_iter().partition(|item| item.is_extension);
    let mut tables = Tables::default();
    let (globals, extensions) = (tables.add_scope(&globals), tables.add_scope(&extensions));
    index += &format!("const GLOBALS: Range<u32> = {globals:?};\nconst EXTENSIONS: Range<u32> = {extensions:?};\n");
    index += &format!("const GLSL: Range<u32> = {:?};\n", tables.add_scope(&glsl_items));
    tables.by_bucket.sort();
    let start = |bucket| tables.by_bucket.partition_point(|&(other, _)| other < bucket);
    let starts = Vec::from_iter((0..=buckets::COUNT).map(start));
    let by_bucket = Vec::from_iter(tables.by_bucket.iter().map(|&(_, id)| id));
    index += &format!("static BUCKET_STARTS: &[u16] = &{starts:?};\nstatic BY_BUCKET: &[u16] = &{by_bucket:?};\n");
    index += &format!("static NAMES: &str = {:?};\n", tables.names);
    index += &format!("static ENTRIES: &[Entry] = &[\n{}\n];\n", tables.entries.join(",\n"));
    fs::write(out.join("library.slang"), text)?;
    fs::write(out.join("library.rs"), index)
}

/// Names and texts, in the order of their names.
fn slang_files(folder: &Path) -> io::Result<Vec<(String, String)>> {
    let mut files = Vec::new();
    for entry in folder.exists().then(|| fs::read_dir(folder)).transpose()?.into_iter().flatten() {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.ends_with(".slang") {
            files.push((name, fs::read_to_string(entry.path())?.replace("\r\n", "\n")));
        }
    }
    files.sort();
    Ok(files)
}

/// Each scope is one range of `entries`, in source order.
#[derive(Default)]
struct Tables {
    entries: Vec<String>,
    /// Each entry's bucket and index.
    by_bucket: Vec<(usize, usize)>,
    names: String,
}

impl Tables {
    fn add_scope(&mut self, items: &[Item]) -> Range<usize> {
        let scope = self.entries.len()..self.entries.len() + items.len();
        self.entries.resize(scope.end, String::new());
        for (id, Item { name, has_bases, has_parameters, head, end, members, .. }) in scope.clone().zip(items) {
            self.by_bucket.push((buckets::of(name), id));
            self.names += name;
            let name = self.names.len() - name.len()..self.names.len();
            let members = self.add_scope(members);
            self.entries[id] = format!(
                "Entry {{ name: {name:?}, head: {head:?}, end: {end}, members: {members:?}, has_bases: {has_bases}, \
                 has_parameters: {has_parameters} }}"
            );
        }
        scope
    }
}

fn declarations(mut lexemes: &[Lexeme]) -> Vec<Item> {
    let mut items = Vec::new();
    while !lexemes.is_empty() {
        let (declaration, rest) = lexemes.split_at(declaration_length(lexemes));
        if declaration[0].kind != Kind::Semicolon {
            items.extend(describe(declaration));
        }
        lexemes = rest;
    }
    items
}

/// The indices of the lexemes that lie in no brackets, opening brackets included. Angle brackets count up to the first
/// `=`, after which they may be comparisons.
fn outermost(lexemes: &[Lexeme]) -> impl Iterator<Item = usize> {
    let (mut depth, mut angles, mut is_value) = (0usize, 0usize, false);
    (0..lexemes.len()).filter(move |&index| {
        let is_outermost = depth + angles == 0;
        let names_operator = index > 0 && lexemes[index - 1].kind == Kind::KwOperator;
        match lexemes[index].kind {
            Kind::LParen | Kind::LBracket | Kind::LBrace => depth += 1,
            Kind::RParen | Kind::RBracket | Kind::RBrace => depth = depth.saturating_sub(1),
            _ if depth > 0 || is_value || names_operator => {}
            Kind::Less => angles += 1,
            Kind::Greater | Kind::HalfShift => angles = angles.saturating_sub(1),
            Kind::Assign => is_value = angles == 0,
            _ => {}
        }
        is_outermost
    })
}

fn declaration_length(lexemes: &[Lexeme]) -> usize {
    let (mut is_value, mut had_body) = (false, false);
    for index in outermost(lexemes) {
        match lexemes[index].kind {
            _ if had_body => return index,
            Kind::Semicolon => return index + 1,
            Kind::Assign => is_value = index == 0 || lexemes[index - 1].kind != Kind::KwOperator,
            Kind::LBrace => had_body = !is_value,
            _ => {}
        }
    }
    lexemes.len()
}

/// One item for each name that the declaration declares.
fn describe(lexemes: &[Lexeme]) -> Vec<Item> {
    let outline = outline(lexemes);
    let kind = |position: usize| outline.get(position).map_or(Kind::End, |&index| lexemes[index].kind);
    let position_of = |wanted: &[Kind]| (0..outline.len()).find(|&position| wanted.contains(&kind(position)));
    let text = |position: usize| lexemes[outline[position]].text.to_string();
    let last = lexemes[lexemes.len() - 1];
    let end = last.offset + last.text.len();
    let head = lexemes[0].offset..end;
    let mut item = Item {
        name: String::new(),
        is_extension: false,
        has_bases: false,
        has_parameters: false,
        head,
        end,
        members: Vec::new(),
    };
    let body = (last.kind == Kind::RBrace).then(|| position_of(&[Kind::LBrace])).flatten().map(|brace| outline[brace]);
    let head_end = body.map_or(end, |brace| lexemes[brace].offset);
    let name_end =
        position_of(&[Kind::KwOperator, Kind::LParen, Kind::Assign, Kind::Colon, Kind::LBrace, Kind::Semicolon]);

    match (kind(0), name_end.map(kind)) {
        (Kind::KwStruct | Kind::KwInterface | Kind::KwExtension, _) => {
            item.is_extension = kind(0) == Kind::KwExtension;
            item.name = if item.is_extension { extended_name(lexemes, &outline) } else { text(1) };
            item.has_bases = position_of(&[Kind::Colon, Kind::KwWhere]).map(kind) == Some(Kind::Colon);
            item.head.end = head_end;
            item.members = body.map_or(Vec::new(), |brace| declarations(&lexemes[brace + 1..lexemes.len() - 1]));
        }
        (Kind::KwSubscript, _) => (item.name, item.has_parameters) = (text(0), true),
        (_, Some(Kind::KwOperator)) => {
            let symbol = outline[name_end.unwrap_or(0)] + 1;
            let length =
                if matches!(lexemes[symbol].kind, Kind::LParen | Kind::LBracket | Kind::HalfShift) { 2 } else { 1 };
            item.name = lexemes[symbol - 1..symbol + length].iter().map(|lexeme| lexeme.text).collect();
            (item.head.end, item.has_parameters) = (head_end, true);
        }
        (_, Some(follower)) => {
            let name = (0..name_end.unwrap_or(0)).rfind(|&position| Class::NAME.has(kind(position)));
            item.name = text(name.unwrap_or_else(|| panic!("no name in the declaration at `{}`", lexemes[0].text)));
            if follower == Kind::LParen {
                (item.head.end, item.has_parameters) = (head_end, true);
            } else if body.is_none() {
                let is_further = |&position: &usize| {
                    kind(position - 1) == Kind::Comma && matches!(kind(position + 1), Kind::Assign | Kind::LBracket)
                };
                let further =
                    (1..outline.len()).filter(is_further).map(|name| Item { name: text(name), ..item.clone() });
                return std::iter::once(item.clone()).chain(further).collect();
            }
        }
        (_, None) => panic!("the library's declaration at `{}` has no end", lexemes[0].text),
    }
    vec![item]
}

/// The outermost lexemes, less the attributes and modifiers that lead them.
fn outline(lexemes: &[Lexeme]) -> Vec<usize> {
    let is_decoration = |&index: &usize| {
        let kind = lexemes[index].kind;
        let opens = matches!(kind, Kind::LBracket | Kind::LParen | Kind::Less);
        opens || Class(Kind::KwGeneric, Kind::KwNoDiff).has(kind)
    };
    outermost(lexemes).skip_while(is_decoration).collect()
}

/// The first name of an extension's type, or `ANY_TYPE` where that is one of its own generic parameters.
fn extended_name(lexemes: &[Lexeme], outline: &[usize]) -> String {
    let target = outline[1..].iter().find(|&&index| Class::NAME.has(lexemes[index].kind)).expect("an extended type");
    let name = lexemes[*target].text;
    let declares_it = |pair: &[Lexeme]| matches!(pair[0].kind, Kind::Less | Kind::Comma) && pair[1].text == name;
    if lexemes[..*target].windows(2).any(declares_it) { buckets::ANY_TYPE.into() } else { name.to_string() }
}
