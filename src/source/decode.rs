//! Bytes, as editors save them, to text.

use std::borrow::Cow;

use memchr::{memchr, memchr_iter, memmem};

/// UTF-8, or UTF-16 by its byte-order mark. Lines end in `\n`.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if memchr(b'\r', text.as_bytes()).is_none() {
        return text;
    }
    let (mut plain, mut start) = (String::with_capacity(text.len()), 0);
    for end in memchr_iter(b'\r', text.as_bytes()) {
        plain += &text[start..end];
        start = end + 1;
        plain.extend((!text[start..].starts_with('\n')).then_some('\n'));
    }
    (plain + &text[start..]).into()
}

/// [`decode`] for the lexer, which needs that no line continuation splits a token.
pub fn decode_source(bytes: &[u8]) -> Cow<'_, str> {
    let text = decode(bytes);
    let follows_non_blank = |at: usize| text[..at].ends_with(|last: char| !last.is_whitespace());
    if memmem::find_iter(text.as_bytes(), b"\\\n").any(follows_non_blank) {
        defer_continuations(&text).into()
    } else {
        text
    }
}

/// Moves each continuation that follows a non-blank to the next blank, which keeps every line's number.
fn defer_continuations(text: &str) -> String {
    let mut joined = String::with_capacity(text.len());
    let mut deferred = 0;
    for (index, piece) in text.split("\\\n").enumerate() {
        deferred += usize::from(index > 0);
        let is_mid_token = joined.ends_with(|last: char| !last.is_whitespace());
        let blank = if is_mid_token { piece.find(char::is_whitespace) } else { Some(0) };
        let (glued, rest) = piece.split_at(blank.unwrap_or(piece.len()));
        joined += glued;
        if blank.is_some() {
            joined += &"\\\n".repeat(std::mem::take(&mut deferred));
        }
        joined += rest;
    }
    joined
}
