//! Hands out every printed identifier. A hint survives unless it is reserved or taken.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::Text;

/// The keywords of C++, and names that its standard headers take.
pub const CPP_WORDS: &str = "
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char char16_t char32_t char8_t class
    co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue decltype default
    delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline int long
    mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public register
    reinterpret_cast requires return short signed sizeof static static_assert static_cast struct switch template this
    thread_local throw true try typedef typeid typename typeof union unsigned using virtual void volatile wchar_t
    while xor xor_eq std assert errno offsetof stdin stdout stderr linux unix i386 sched_priority math_errhandling
    size_t int8_t uint8_t int16_t uint16_t int32_t uint32_t int64_t uint64_t L_tmpnam L_ctermid L_cuserid P_tmpdir";

/// Short enough for every target's compiler.
const LONGEST: usize = 200;

pub struct Namer {
    is_reserved: fn(&str) -> bool,
    /// What each hint has become. Hints recur, and there are many reserved words to search.
    stems: FxHashMap<Text, Text>,
    /// File-scope names and the locals now in scope.
    visible: FxHashSet<Text>,
    /// Every local of this function so far, which a file-scope name made on demand must avoid too.
    past_locals: FxHashSet<Text>,
    /// Each with its stem.
    locals: Vec<(Text, Text)>,
    /// The globals that are hidden, each with the place of its local, which has no name of its own, in `locals`.
    shadows: Vec<(usize, Text)>,
    /// For each stem, a suffix below which all are taken, so that many equal hints take linear time.
    next_suffix: FxHashMap<Text, u32>,
}

/// How many locals were in scope when a block opened.
#[derive(Clone, Copy)]
pub struct Scope(usize);

impl Namer {
    pub fn new(is_reserved: fn(&str) -> bool) -> Namer {
        let (stems, visible, past_locals, locals, shadows, next_suffix) = Default::default();
        Namer { is_reserved, stems, visible, past_locals, locals, shadows, next_suffix }
    }

    /// Keeps everything else from being called `name`.
    pub fn reserve(&mut self, name: &str) {
        self.visible.insert(name.into());
    }

    pub fn global(&mut self, hint: &str) -> Text {
        loop {
            let (_, name) = self.claim(hint);
            if !self.past_locals.contains(&name) {
                return name;
            }
        }
    }

    /// Free again once its scope is closed.
    pub fn local(&mut self, hint: &str) -> Text {
        let (stem, name) = self.claim(hint);
        self.past_locals.insert(name.clone());
        self.locals.push((stem, name.clone()));
        name
    }

    /// A local that takes the name of a global which this function has no use for, unless another has it now.
    pub fn shadow(&mut self, name: &str) -> Option<Text> {
        self.shadows.iter().all(|(_, shadowed)| **shadowed != *name).then(|| {
            self.shadows.push((self.locals.len(), name.into()));
            self.locals.push(Default::default());
            name.into()
        })
    }

    pub fn open_scope(&self) -> Scope {
        Scope(self.locals.len())
    }

    pub fn close_scope(&mut self, scope: Scope) {
        self.shadows.retain(|&(place, _)| place < scope.0);
        for (stem, name) in self.locals.drain(scope.0..) {
            self.visible.remove(&name);
            if let Some(next) = self.next_suffix.get_mut(&stem) {
                *next = next.saturating_sub(1).max(1);
            }
        }
        if self.locals.is_empty() {
            self.past_locals.clear();
        }
    }

    /// Names for the members of one struct or block, which clash only with each other.
    pub fn members<'h>(&self, hints: impl Iterator<Item = &'h str>) -> Vec<Text> {
        self.members_beside(hints, std::iter::empty())
    }

    pub(super) fn members_beside<'h>(
        &self,
        hints: impl Iterator<Item = &'h str>,
        taken: impl Iterator<Item = &'h str>,
    ) -> Vec<Text> {
        let mut inner = Namer::new(self.is_reserved);
        taken.for_each(|name| inner.reserve(name));
        hints.map(|hint| inner.claim(hint).1).collect()
    }

    fn stem(&mut self, hint: &str) -> Text {
        if let Some(known) = self.stems.get(hint) {
            return known.clone();
        }
        let mut stem = identifier(hint);
        if (self.is_reserved)(&stem) {
            // A suffix does not rescue a name with a reserved prefix, such as `gl_`.
            stem = if (self.is_reserved)(&format!("{stem}_x")) { format!("_{stem}") } else { stem + "_" };
        }
        self.stems.entry(hint.into()).or_insert(stem.into()).clone()
    }

    fn claim(&mut self, hint: &str) -> (Text, Text) {
        let stem = self.stem(hint);
        let mut name = stem.clone();
        while !self.visible.insert(name.clone()) {
            let next = self.next_suffix.entry(stem.clone()).or_insert(1);
            name = format!("{}_{next}", stem.trim_end_matches('_')).into();
            *next += 1;
        }
        (stem, name)
    }
}

/// `Pair<int, 2>.first` as `Pair_int_2_first`. Two underscores in a row are reserved everywhere.
fn identifier(hint: &str) -> String {
    let mut name = String::with_capacity(hint.len());
    for character in hint.chars().take(LONGEST) {
        if character.is_ascii_alphanumeric() {
            name.push(character);
        } else if !name.ends_with('_') {
            name.push('_');
        }
    }
    if !hint.ends_with('_') && name.ends_with('_') {
        name.pop();
    }
    if name.trim_matches('_').is_empty() || name.starts_with(|first: char| first.is_ascii_digit()) {
        name.insert(0, 'v');
    }
    name
}

/// Whether `word` is one of the words of `list`, which spaces or line ends separate.
pub fn is_listed(list: &str, word: &str) -> bool {
    // Only `contains` compares many bytes at a time, so the blanks are searched for with the word.
    let stands_between = |[before, after]: [&str; 2]| {
        let marked = [before, word, after].concat();
        list.contains(&marked) || list.starts_with(&marked[1..]) || list.ends_with(&marked[..marked.len() - 1])
    };
    list == word
        || list.contains(word) && [[" ", " "], [" ", "\n"], ["\n", " "], ["\n", "\n"]].into_iter().any(stands_between)
}
