//! The C preprocessor. It pulls tokens from a stack of open files; macro expansions go on a stack in front of them.

mod conditions;
mod directives;
mod macros;
mod pragmas;

use rustc_hash::{FxHashMap, FxHashSet};

pub use directives::language_version;
pub use pragmas::{WarningLevel, WarningRegions};

use super::Syntax;
use super::files::Opened;
use super::kind::Kind;
use super::lexer::Lexer;
use super::token::{Marks, Token};
use crate::base::limits;
use crate::source::{Diagnostic, FileId, Severity, Span};
use conditions::Conditional;
use macros::Macro;
use pragmas::Warnings;

pub struct Preprocessed<'a> {
    pub tokens: Vec<Token<'a>>,
    pub language_version: Option<u32>,
    pub is_glsl: bool,
    /// An error has left out text, or macros that would have changed it.
    pub has_lost_text: bool,
    pub notes: Notes<'a>,
}

/// All that preprocessing found beside tokens and diagnostics. A session repeats it when it uses a tree again.
#[derive(Default)]
pub struct Notes<'a> {
    /// Where each macro was used in a file's own text, and where it is defined.
    pub macro_uses: Vec<(Span, Span)>,
    pub warning_levels: WarningRegions,
    /// Each `#line`, with its number and path.
    pub renumberings: Vec<(Span, Option<u32>, Option<&'a str>)>,
    pub searches: Vec<Search>,
}

/// A file that `#include` or `__has_include` asked for.
pub struct Search {
    pub from: Span,
    pub name: String,
    /// The position of the file, unless it was missing. One that could not be read has no file's position.
    pub found: Option<u32>,
}

/// The path of the made-up file that defines the macros of `-D`.
pub const COMMAND_LINE: &str = "<command line>";

/// The macros that such a file leaves. Large programs have hundreds of modules and of `-D`s, so it is read only once.
#[derive(Clone)]
pub struct Predefined<'a> {
    macros: FxHashMap<&'a str, Macro<'a>>,
    initials: u64,
}

struct OpenFile<'a> {
    id: FileId,
    /// Where its text lies among the sources.
    start: u32,
    lexer: Lexer<'a>,
    conditionals: Vec<Conditional>,
}

impl<'a> OpenFile<'a> {
    #[inline(always)]
    fn read_inline(&mut self, across_lines: bool) -> Token<'a> {
        Token::new(self.lexer.read(across_lines), self.start)
    }

    /// For directives and skipped text, which share one copy of the lexer.
    #[inline(never)]
    fn read(&mut self, across_lines: bool) -> Token<'a> {
        self.read_inline(across_lines)
    }
}

struct Preprocessor<'p, 'a> {
    syntax: &'p mut Syntax<'a>,
    /// The file being read, and those that wait for it. No file is read after a fatal error.
    file: OpenFile<'a>,
    includers: Vec<OpenFile<'a>>,
    /// The file of `-D`s, until its macros are kept or it gives a diagnostic that every module must repeat.
    unkept: Option<FileId>,
    has_stopped: bool,
    has_lost_text: bool,
    /// A header is missing, so any further fault may come from a macro that it would have defined.
    lacks_header: bool,
    /// Where reading goes on after each branch that has been skipped, by the position of its start. A header that is
    /// included again then costs nothing inside its guard.
    branch_ends: FxHashMap<u32, Lexer<'a>>,
    /// Tokens to read before the file's, last first.
    pending: Vec<Token<'a>>,
    macros: FxHashMap<&'a str, Macro<'a>>,
    /// A bit for each letter that a macro has started with, which spares most names the look-up.
    macro_initials: u64,
    /// Files that have said `#pragma once`.
    read_once: FxHashSet<FileId>,
    matrix_order: Marks,
    warnings: Warnings,
    language_version: Option<u32>,
    used: Usage,
    notes: Notes<'a>,
}

/// What counts against the limits.
#[derive(Default)]
struct Usage {
    bytes: usize,
    includes: usize,
    macro_work: usize,
    argument_depth: usize,
}

pub fn run<'a>(syntax: &mut Syntax<'a>, file: FileId) -> Preprocessed<'a> {
    let predefinitions = predefinitions(syntax, file);
    let mut preprocessor = Preprocessor {
        file: open(syntax, predefinitions),
        includers: vec![open(syntax, file)],
        syntax,
        unkept: Some(predefinitions),
        has_stopped: false,
        has_lost_text: false,
        lacks_header: false,
        branch_ends: FxHashMap::default(),
        pending: Vec::new(),
        macros: macros::built_in(),
        macro_initials: macros::initial("_"),
        read_once: FxHashSet::default(),
        matrix_order: Marks::empty(),
        warnings: Warnings::default(),
        language_version: None,
        used: Usage::default(),
        notes: Notes::default(),
    };
    if let Some(Predefined { macros, initials }) = preprocessor.syntax.predefined.get(&predefinitions).cloned() {
        (preprocessor.macros, preprocessor.macro_initials, preprocessor.unkept) = (macros, initials, None);
        preprocessor.leave_file();
    }
    let tokens = preprocessor.all_tokens();
    let is_glsl = preprocessor.macros.contains_key(super::glsl::MACRO);
    let Preprocessor { language_version, has_lost_text, notes, .. } = preprocessor;
    Preprocessed { tokens, language_version, is_glsl, has_lost_text, notes }
}

/// The compiler's own macros and those of `-D` and `-U`, as a file of directives.
pub fn predefinitions(syntax: &mut Syntax, file: FileId) -> FileId {
    let is_hlsl = syntax.is_hlsl(syntax.sources.span(file));
    let stored = syntax.module_flags(syntax.sources.span(file)).map(|flags| &flags.macros);
    if let Some(known) = syntax.files.predefinitions[usize::from(is_hlsl)].filter(|_| stored.is_none()) {
        return known;
    }
    let mut text = String::from("#define __SLANG_COMPILER__ 1\n#define __ARGOT__ 1\n#define __HLSL_VERSION 2018\n");
    text +=
        if is_hlsl { "#define __SLANG__ 0\n#define __HLSL__ 1\n" } else { "#define __SLANG__ 1\n#define __HLSL__ 0\n" };
    for (name, value) in stored.unwrap_or(&syntax.settings.macros) {
        let directive = match value {
            Some(value) => format!("#define {name} {value} "),
            None => format!("#undef {name} "),
        };
        text += &directive.replace(['\n', '\r'], " ");
        text.push('\n');
    }
    let is_usual = stored.is_none();
    let known = syntax.files.all_predefinitions.iter().copied().find(|&known| syntax.sources.text(known) == text);
    let file = known.unwrap_or_else(|| syntax.add_source(COMMAND_LINE, &text));
    syntax.files.all_predefinitions.extend(known.is_none().then_some(file));
    if is_usual {
        syntax.files.predefinitions[usize::from(is_hlsl)] = Some(file);
    }
    file
}

fn open<'a>(syntax: &Syntax<'a>, id: FileId) -> OpenFile<'a> {
    let lexer = Lexer::new(syntax.sources.text(id));
    OpenFile { id, start: syntax.sources.span(id).start, lexer, conditionals: Vec::new() }
}

impl<'a> Preprocessor<'_, 'a> {
    /// The list is empty after a fatal error.
    fn all_tokens(&mut self) -> Vec<Token<'a>> {
        let mut tokens = Vec::new();
        loop {
            let token = self.next_expanded_inline();
            if token.kind == Kind::End {
                return if self.has_stopped { Vec::new() } else { tokens };
            }
            if tokens.len() == limits::TOKENS {
                self.stop(token.span, format!("this module is longer than {} tokens", limits::TOKENS));
            }
            if tokens.len() == tokens.capacity() {
                // Room for the rest of the file, so that a large one is not copied again and again.
                tokens.reserve((self.file.lexer.rest().len() / 3).min(limits::TOKENS));
            }
            tokens.push(Token { marks: token.marks | self.matrix_order, ..token });
        }
    }

    /// The next token that is no macro.
    fn next_expanded(&mut self) -> Token<'a> {
        self.next_expanded_inline()
    }

    /// The next token that is no part of a directive.
    fn next_unexpanded(&mut self) -> Token<'a> {
        self.next_unexpanded_inline()
    }

    /// The main loop has a copy of the lexer to itself.
    #[inline(always)]
    fn next_expanded_inline(&mut self) -> Token<'a> {
        loop {
            let token = self.next_unexpanded_inline();
            let may_be_macro = token.is_word() && self.macro_initials & macros::initial(token.text) != 0;
            if !(may_be_macro && self.macros.contains_key(token.text)) {
                return token;
            }
            // Only this copy has its address taken, which lets every other token stay in registers.
            let mut name = token;
            if !self.expand(&mut name) {
                return name;
            }
        }
    }

    #[inline(always)]
    fn next_unexpanded_inline(&mut self) -> Token<'a> {
        while !self.has_stopped {
            if let Some(token) = self.pending.pop() {
                if token.kind != Kind::EndOfMacro {
                    return token;
                }
                self.finish_expansion(token.text);
                continue;
            }
            let token = self.file.read_inline(true);
            match token.kind {
                Kind::Hash if token.marks.contains(Marks::STARTS_LINE) => self.directive(token),
                Kind::End if self.leave_file() => {}
                _ => return token,
            }
        }
        Token::end(Span::NONE)
    }

    fn find(&mut self, from: Span, name: &str) -> Opened {
        let opened = self.syntax.find(from, name);
        let found = match opened {
            Opened::File(file) => Some(self.syntax.sources.span(file).start),
            Opened::Unreadable => Some(Span::NONE.start),
            Opened::Missing => None,
        };
        self.notes.searches.push(Search { from, name: name.into(), found });
        opened
    }

    fn enter_file(&mut self, id: FileId, directive: Span) {
        self.used.includes += 1;
        self.used.bytes += self.syntax.sources.text(id).len();
        if self.includers.len() >= limits::INCLUDE_DEPTH {
            let depth = limits::INCLUDE_DEPTH;
            return self
                .stop(directive, format!("includes are nested more than {depth} deep; does a file include itself?"));
        }
        if self.used.includes > limits::INCLUDES || self.used.bytes > limits::MODULE_BYTES {
            let (count, size) = (limits::INCLUDES, limits::MODULE_BYTES >> 20);
            return self.stop(directive, format!("this module includes more than {count} files or {size} MiB of text"));
        }
        self.includers.push(std::mem::replace(&mut self.file, open(self.syntax, id)));
        self.note_warning_levels();
    }

    /// Whether another file goes on.
    fn leave_file(&mut self) -> bool {
        self.close_conditionals();
        if let Some(file) = self.unkept.take() {
            let predefined = Predefined { macros: self.macros.clone(), initials: self.macro_initials };
            self.syntax.predefined.insert(file, predefined);
        }
        let Some(includer) = self.includers.pop() else { return false };
        self.file = includer;
        self.note_warning_levels();
        true
    }

    /// An error is taken to have lost text.
    fn report(&mut self, diagnostic: Diagnostic) {
        self.has_lost_text |= diagnostic.severity == Severity::Error;
        self.report_harmless(diagnostic);
    }

    /// For a fault that changes no token.
    fn report_harmless(&mut self, diagnostic: Diagnostic) {
        self.unkept = None;
        if !self.has_stopped && !self.lacks_header {
            self.syntax.diagnostics.push(diagnostic);
            self.has_stopped = self.syntax.diagnostics.is_full();
            self.has_lost_text |= self.has_stopped;
        }
    }

    fn position(&self) -> u32 {
        self.file.start + self.file.lexer.offset() as u32
    }

    fn error(&mut self, span: Span, message: impl Into<String>) {
        self.report(Diagnostic::error(span, message));
    }

    /// Reports an error after which reading on makes no sense.
    fn stop(&mut self, span: Span, message: String) {
        self.error(span, message);
        self.has_stopped = true;
    }
}

/// Text that lexes to the same tokens, on the lines that they began.
pub fn print(tokens: &[Token]) -> String {
    let mut text = String::new();
    for (index, token) in tokens.iter().enumerate() {
        if let Some(previous) = index.checked_sub(1).map(|previous| &tokens[previous]) {
            if token.marks.contains(Marks::STARTS_LINE) {
                text.push('\n');
            } else if token.marks.contains(Marks::FOLLOWS_SPACE) || would_merge(previous, token) {
                text.push(' ');
            }
        }
        text += token.text;
    }
    text + "\n"
}

fn would_merge(first: &Token, second: &Token) -> bool {
    let joined = [first.text, second.text].concat();
    Lexer::new(&joined).next().is_none_or(|lexeme| lexeme.text.len() != first.text.len() || lexeme.offset > 0)
}
