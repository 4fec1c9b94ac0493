//! What is kept between compilations: each file's tree, and what validating each module reported.
//!
//! Every compilation still gets a checker of its own, which is told of exactly the modules that the program imports.
//! So nothing of an earlier program can leak in. Declaring is cheap, and the checker works on demand, so a module that
//! needs no validation costs only what the entry points reach of it.

mod verdicts;

use bumpalo::Bump;
use self_cell::self_cell;

pub use verdicts::{Verdicts, validate_all};

use crate::syntax::{Kept, Settings, Syntax, used_bytes};

/// Dead trees may take as much memory as the live ones, and this much more.
const SLACK_BYTES: usize = 4 << 20;
/// Every text that is kept needs positions of its own, which have 32 bits.
const MOST_BYTES: usize = 2 << 30;

self_cell!(
    struct Trees {
        owner: Bump,
        #[covariant]
        dependent: Kept,
    }
);

pub struct Store {
    /// It only grows, and is started afresh when most of it is dead.
    trees: Trees,
    /// For all that lasts one compilation.
    scratch: Bump,
    verdicts: Verdicts,
    pub work: Work,
}

/// What a session's latest compilation could not take from earlier ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Work {
    /// Each counts with all that it takes in by `#include`.
    pub files_parsed: usize,
    /// Those that were checked in full. Of the others, only what the entry points reach is looked at.
    pub modules_checked: usize,
}

impl Default for Store {
    fn default() -> Self {
        let trees = Trees::new(Bump::new(), |_| Kept::default());
        Store { trees, scratch: Bump::new(), verdicts: Verdicts::default(), work: Work::default() }
    }
}

impl Store {
    /// One compilation. What `read` parses is kept, and what `compile` makes is not.
    pub fn run<T, R>(
        &mut self,
        settings: Settings,
        read: impl FnOnce(&mut Syntax) -> T,
        compile: impl FnOnce(Syntax, T, &mut Verdicts) -> R,
    ) -> R {
        let Store { trees, scratch, verdicts, work } = self;
        let (result, live_bytes) = trees.with_dependent_mut(|arena, kept| {
            let parses = kept.parses();
            let mut syntax = Syntax::new(arena, settings);
            syntax.keep_in(std::mem::take(kept));
            let found = read(&mut syntax);
            let result = compile(syntax.stop_keeping(kept, scratch), found, verdicts);
            work.files_parsed = (kept.parses() - parses) as usize;
            (result, kept.age())
        });
        work.modules_checked = verdicts.age();
        scratch.reset();
        if used_bytes(trees.borrow_owner()) > MOST_BYTES.min(2 * live_bytes + SLACK_BYTES) {
            self.start_afresh();
        }
        result
    }

    /// Keeps only the memory, which is quicker to use again than to ask for.
    fn start_afresh(&mut self) {
        let mut arena = std::mem::replace(&mut self.trees, Store::default().trees).into_owner();
        arena.reset();
        self.trees = Trees::new(arena, |_| Kept::default());
        self.verdicts = Verdicts::default();
    }

    pub fn forget_verdicts(&mut self) {
        self.verdicts = Verdicts::default();
    }

    pub fn allocated_bytes(&self) -> usize {
        self.trees.borrow_owner().allocated_bytes() + self.scratch.allocated_bytes()
    }
}
