//! What is kept between compilations: each file's tree, what validating each module reported, and checkpoints.
//!
//! Every compilation gets a checker of its own, which is new or a copy of a checkpoint, and which knows exactly the
//! modules that the program imports. So nothing of an earlier program can leak in. Declaring is cheap, and the checker
//! works on demand, so a module that needs no validation costs at most what the entry points reach of it.

mod checkpoints;
mod verdicts;

use bumpalo::Bump;
use self_cell::self_cell;

use checkpoints::{Checkpoints, Task};
pub use verdicts::{Verdicts, validate_all};

use crate::check::{Checker, Options};
use crate::source::FileId;
use crate::syntax::{Kept, Settings, Syntax, used_bytes};

/// Dead trees may take as much memory as the live ones, and this much more.
const SLACK_BYTES: usize = 4 << 20;
/// Every text that is kept needs positions of its own, which have 32 bits.
const MOST_BYTES: usize = 2 << 30;

self_cell!(
    struct Trees {
        owner: Bump,
        #[covariant]
        dependent: Remembered,
    }
);

#[derive(Default)]
struct Remembered<'a> {
    trees: Kept<'a>,
    checkpoints: Checkpoints<'a>,
}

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
        let trees = Trees::new(Bump::new(), |_| Remembered::default());
        Store { trees, scratch: Bump::new(), verdicts: Verdicts::default(), work: Work::default() }
    }
}

impl Store {
    /// One compilation. `read` parses, and names the modules that `compile` is to get loaded and validated. That much
    /// may be kept, and `is_kept_whole` if the same program is likely to come next. What `compile` makes is not.
    pub fn run<T, R>(
        &mut self,
        (settings, options): (Settings, &Options),
        is_kept_whole: bool,
        read: impl FnOnce(&mut Syntax) -> (T, Vec<FileId>),
        compile: impl FnOnce(&mut Checker, T, &mut Verdicts) -> R,
    ) -> R {
        let Store { trees, scratch, verdicts, work } = self;
        let (result, live_bytes) = trees.with_dependent_mut(|arena, Remembered { trees: kept, checkpoints }| {
            let parses = kept.parses();
            let mut syntax = Syntax::new(arena, settings);
            syntax.keep_in(std::mem::take(kept));
            let (found, files) = read(&mut syntax);
            let task = Task { files: &files, options, is_kept_whole };
            let (checked, syntax) = checkpoints.check(syntax, &task, verdicts).pause();
            let mut checker = checked.resume(syntax.stop_keeping(kept, scratch));
            let result = compile(&mut checker, found, verdicts);
            let checked_bytes = checkpoints.finish(&checker);
            work.files_parsed = (kept.parses() - parses) as usize;
            (result, kept.age() + checked_bytes)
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
        self.trees = Trees::new(arena, |_| Remembered::default());
        self.verdicts = Verdicts::default();
    }

    /// The next compilation then checks everything, as one without a session does.
    pub fn forget_checking(&mut self) {
        self.trees.with_dependent_mut(|_, remembered| remembered.checkpoints = Checkpoints::shunned_once());
        self.verdicts = Verdicts::default();
    }

    pub fn allocated_bytes(&self) -> usize {
        self.trees.borrow_owner().allocated_bytes() + self.scratch.allocated_bytes()
    }
}
