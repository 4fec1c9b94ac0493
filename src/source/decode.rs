//! Bytes, as editors save them, to text.

use std::borrow::Cow;

/// UTF-8, or UTF-16 by its byte-order mark. Lines end in `\n`.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text }
}

/// [`decode`] for the lexer, which needs that no line continuation splits a token.
pub fn decode_source(bytes: &[u8]) -> Cow<'_, str> {
    let text = decode(bytes);
    let follows_non_blank = |(at, _)| text[..at].ends_with(|last: char| !last.is_whitespace());
    // `contains` is several times as fast, and most files have none.
    let splits_a_token = text.contains("\\\n") && text.match_indices("\\\n").any(follows_non_blank);
    if splits_a_token { defer_continuations(&text).into() } else { text }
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
