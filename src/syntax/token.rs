//! Tokens.

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
}
