//! Text to lexemes. It reports nothing: what it cannot read is `Invalid`, an error only if it reaches the parser.
//! The build script shares this file, so it uses nothing else of the crate. Lines end in `\n`, and no line
//! continuation splits a word or an operator: `source::decode_source` sees to both.

use super::kind::Kind;

#[derive(Clone, Copy, Debug)]
pub struct Lexeme<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub offset: usize,
    pub starts_line: bool,
    pub follows_space: bool,
}

#[derive(Clone)]
pub struct Lexer<'a> {
    text: &'a str,
    offset: usize,
    at_line_start: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Lexer { text, offset: 0, at_line_start: true }
    }

    pub fn offset(&self) -> usize {
        self.offset
    }

    /// The next lexeme, or `End` at the end of the text. Only where `across_lines` does it pass a line break.
    #[inline(always)]
    pub fn read(&mut self, across_lines: bool) -> Lexeme<'a> {
        let previous_end = self.offset;
        self.offset += usize::from(self.peek(0) == b' ');
        if COMMON_STARTS[usize::from(self.peek(0))] == Kind::End {
            self.skip_blanks(across_lines);
        }
        let offset = self.offset;
        let kind = match COMMON_STARTS[usize::from(self.peek(0))] {
            Kind::Identifier => self.word(offset),
            Kind::Invalid | Kind::End => self.scan(),
            single => {
                self.offset += 1;
                single
            }
        };
        let starts_line = std::mem::take(&mut self.at_line_start);
        Lexeme {
            kind,
            text: &self.text[offset..self.offset],
            offset,
            starts_line,
            follows_space: offset > previous_end,
        }
    }

    fn peek(&self, ahead: usize) -> u8 {
        self.text.as_bytes().get(self.offset + ahead).copied().unwrap_or(0)
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    fn pass_while(&mut self, accepts: impl Fn(u8) -> bool) {
        self.offset += self.text.as_bytes()[self.offset..].iter().take_while(|&&byte| accepts(byte)).count();
    }

    /// For runs that are often long. It compiles to vector code if `accepts` has no branch.
    #[inline(always)]
    fn pass_many(&mut self, accepts: impl Fn(u8) -> bool) {
        while let Some(bytes) = self.text.as_bytes()[self.offset..].first_chunk::<16>() {
            let stops = u128::from_le_bytes(bytes.map(|byte| if accepts(byte) { 0 } else { u8::MAX }));
            self.offset += stops.trailing_zeros() as usize / 8;
            if stops != 0 {
                return;
            }
        }
        self.pass_while(accepts);
    }

    /// Takes one character beyond ASCII, if it is acceptable.
    fn take_wide(&mut self, accepts: impl Fn(char) -> bool) -> bool {
        let wide = self.rest().chars().next().filter(|&next| accepts(next));
        self.offset += wide.map_or(0, char::len_utf8);
        wide.is_some()
    }

    fn skip_blanks(&mut self, across_lines: bool) {
        loop {
            match self.peek(0) {
                b'\n' if !across_lines => return,
                blank @ (b' ' | b'\t'..=b'\r') => {
                    self.at_line_start |= blank == b'\n';
                    self.offset += 1;
                    self.pass_many(|byte| (byte == b' ') | (byte == b'\t'));
                }
                b'\\' if self.peek(1) == b'\n' => self.offset += 2,
                b'/' if self.peek(1) == b'/' => self.skip_line_comment(),
                b'/' if self.peek(1) == b'*' && self.skip_block_comment() => {}
                0x80.. if self.take_wide(|next| next.is_whitespace() || next == '\u{feff}') => {}
                _ => return,
            }
        }
    }

    fn skip_line_comment(&mut self) {
        loop {
            self.pass_many(|byte| byte != b'\n');
            if self.peek(0) != b'\n' || self.text.as_bytes()[self.offset - 1] != b'\\' {
                return;
            }
            self.offset += 1;
        }
    }

    /// Stays where it is if the comment has no end.
    fn skip_block_comment(&mut self) -> bool {
        let mut end = Lexer { offset: self.offset + 2, ..*self };
        while end.offset < self.text.len() {
            end.offset += 1;
            end.pass_many(|byte| byte != b'/');
            if end.peek(0) == b'/' && self.text.as_bytes()[end.offset - 1] == b'*' {
                self.offset = end.offset + 1;
                return true;
            }
        }
        false
    }

    /// A lexeme that [`COMMON_STARTS`] does not tell.
    fn scan(&mut self) -> Kind {
        let start = self.offset;
        match self.peek(0) {
            b'R' if self.peek(1) == b'"' => self.raw_string(),
            b'R' => self.word(start),
            b'0'..=b'9' => self.number(),
            b'.' if self.peek(1).is_ascii_digit() => self.number(),
            b'"' => self.quoted(b'"', Kind::String),
            b'\'' => self.quoted(b'\'', Kind::Character),
            b'\n' => Kind::End,
            0 if self.offset == self.text.len() => Kind::End,
            0x80.. if self.take_wide(char::is_alphanumeric) => self.word(start),
            0x80.. => {
                self.take_wide(|_| true);
                Kind::Invalid
            }
            b'/' if self.peek(1) == b'*' => {
                self.offset = self.text.len();
                Kind::Invalid
            }
            first => {
                let (kind, length) = punctuation(first, self.peek(1), self.peek(2));
                self.offset += length;
                kind
            }
        }
    }

    #[inline(always)]
    fn word(&mut self, start: usize) -> Kind {
        loop {
            self.pass_while(is_word_byte);
            if self.peek(0).is_ascii() || !self.take_wide(char::is_alphanumeric) {
                return Kind::of_word(&self.text.as_bytes()[start..self.offset]);
            }
        }
    }

    fn number(&mut self) -> Kind {
        let is_hex = self.peek(0) == b'0' && matches!(self.peek(1), b'x' | b'X');
        let is_digit = |byte: u8| byte.is_ascii_digit() || byte == b'_' || (is_hex && byte.is_ascii_hexdigit());
        self.offset += if is_hex { 2 } else { 0 };
        self.pass_while(is_digit);
        // `1.xxx` and `1.rrr` are swizzles of an integer.
        if self.peek(0) == b'.' && !matches!(self.peek(1), b'x' | b'r') {
            self.offset += 1;
            self.pass_while(is_digit);
        }
        self.offset += usize::from(self.peek(0) == b'#' && self.rest().starts_with("#INF"));
        let exponent = if is_hex { b'p' } else { b'e' };
        if self.peek(0).to_ascii_lowercase() == exponent && matches!(self.peek(1), b'+' | b'-') {
            self.offset += 2;
        }
        self.pass_while(is_word_byte);
        Kind::Number
    }

    fn quoted(&mut self, quote: u8, kind: Kind) -> Kind {
        self.offset += 1;
        while self.offset < self.text.len() {
            match self.peek(0) {
                b'\n' => break,
                b'\\' if self.peek(1) != 0 => self.offset += 2,
                byte => {
                    self.offset += 1;
                    if byte == quote {
                        return kind;
                    }
                }
            }
        }
        Kind::Invalid
    }

    /// `R"tag(...)tag"`
    fn raw_string(&mut self) -> Kind {
        let rest = &self.rest()[2..];
        let length =
            rest.split_once('(').and_then(|(tag, body)| Some(2 * tag.len() + body.find(&format!("){tag}\""))?));
        self.offset = length.map_or(self.text.len(), |length| self.offset + length + 5);
        if length.is_some() { Kind::String } else { Kind::Invalid }
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Lexeme<'a>;

    fn next(&mut self) -> Option<Lexeme<'a>> {
        Some(self.read(true)).filter(|lexeme| lexeme.kind != Kind::End)
    }
}

fn is_word_byte(byte: u8) -> bool {
    const TABLE: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0);
        while byte < 128 {
            table[byte as usize] = byte == b'_' || u8::is_ascii_alphanumeric(&byte);
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}

/// What most lexemes are, by their first byte: a word, or a mark that always stands alone. `End` is for a byte that may
/// start a blank or a comment, and `Invalid` for the rest.
static COMMON_STARTS: [Kind; 256] = {
    let (mut table, mut byte) = ([Kind::End; 256], b'!');
    while byte <= b'~' {
        table[byte as usize] = match byte {
            b'/' | b'\\' => Kind::End,
            b'R' | b'0'..=b'9' => Kind::Invalid,
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => Kind::Identifier,
            b'(' => Kind::LParen,
            b')' => Kind::RParen,
            b'[' => Kind::LBracket,
            b']' => Kind::RBracket,
            b'{' => Kind::LBrace,
            b'}' => Kind::RBrace,
            b';' => Kind::Semicolon,
            b',' => Kind::Comma,
            b'?' => Kind::Question,
            b'~' => Kind::Tilde,
            b'$' => Kind::Dollar,
            _ => Kind::Invalid,
        };
        byte += 1;
    }
    table
};

fn punctuation(first: u8, second: u8, third: u8) -> (Kind, usize) {
    let or_assign = |plain, assign| if second == b'=' { (assign, 2) } else { (plain, 1) };
    match (first, second, third) {
        (b'.', b'.', b'.') => (Kind::Ellipsis, 3),
        (b'.', ..) => (Kind::Dot, 1),
        (b':', b':', _) => (Kind::Scope, 2),
        (b':', ..) => (Kind::Colon, 1),
        (b'#', b'#', _) => (Kind::HashHash, 2),
        (b'#', ..) => (Kind::Hash, 1),
        (b'<', b'<', b'=') => (Kind::ShiftLeftAssign, 3),
        (b'<', b'<', _) => (Kind::ShiftLeft, 2),
        (b'<', ..) => or_assign(Kind::Less, Kind::LessEqual),
        (b'>', b'>', b'=') => (Kind::ShiftRightAssign, 3),
        (b'>', b'>', _) => (Kind::HalfShift, 1),
        (b'>', ..) => or_assign(Kind::Greater, Kind::GreaterEqual),
        (b'=', b'>', _) => (Kind::FatArrow, 2),
        (b'=', ..) => or_assign(Kind::Assign, Kind::Equal),
        (b'!', ..) => or_assign(Kind::Bang, Kind::NotEqual),
        (b'+', b'+', _) => (Kind::Increment, 2),
        (b'+', ..) => or_assign(Kind::Plus, Kind::PlusAssign),
        (b'-', b'-', _) => (Kind::Decrement, 2),
        (b'-', b'>', _) => (Kind::Arrow, 2),
        (b'-', ..) => or_assign(Kind::Minus, Kind::MinusAssign),
        (b'&', b'&', _) => (Kind::AndAnd, 2),
        (b'&', ..) => or_assign(Kind::Ampersand, Kind::AmpersandAssign),
        (b'|', b'|', _) => (Kind::OrOr, 2),
        (b'|', ..) => or_assign(Kind::Pipe, Kind::PipeAssign),
        (b'*', ..) => or_assign(Kind::Star, Kind::StarAssign),
        (b'/', ..) => or_assign(Kind::Slash, Kind::SlashAssign),
        (b'%', ..) => or_assign(Kind::Percent, Kind::PercentAssign),
        (b'^', ..) => or_assign(Kind::Caret, Kind::CaretAssign),
        _ => (Kind::Invalid, 1),
    }
}
