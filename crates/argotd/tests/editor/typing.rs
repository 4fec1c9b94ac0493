//! Types each sample shader in, deletes parts of it, and asks every kind of question on the way. No answer may panic
//! or point outside its text, and what is remembered between edits must change none.

use std::path::{Path, PathBuf};

use argotc::ide::{Settings, Workspace, with_deep_stack};

const KINDS_OF_QUESTION: usize = 12;
/// With `ARGOT_SEEDS`, a question follows every keystroke.
const KEYSTROKES_FOR_A_QUESTION: usize = 40;
const DELETIONS: usize = 12;

struct Typist {
    workspace: Workspace,
    path: PathBuf,
    state: u64,
    asked: usize,
}

impl Typist {
    fn new(path: &Path, text: &str, seed: u64) -> Self {
        let mut workspace = Workspace::default();
        workspace.configure(Settings::default());
        workspace.open(path, text);
        Typist { workspace, path: path.into(), state: seed, asked: 0 }
    }

    fn below(&mut self, limit: usize) -> usize {
        self.state = self.state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.state >> 33) as usize % limit
    }

    fn ask(&mut self, at: usize) {
        let (workspace, path, never) = (&mut self.workspace, &self.path, &|| false);
        let mut places = Vec::new();
        self.asked += 1;
        match self.asked % KINDS_OF_QUESTION {
            0 => places.extend(workspace.problems(path).into_iter().map(|problem| problem.place)),
            1 => _ = workspace.complete(path, at),
            2 => _ = workspace.hover(path, at),
            3 => _ = workspace.signatures(path, at),
            4 => places = workspace.definitions(path, at),
            5 => places = workspace.references(path, at, true, never),
            6 => places = workspace.implementations(path, at, never),
            7 => places = workspace.rename(path, at, "renamed", never).unwrap_or_default(),
            8 => _ = workspace.highlights(path),
            9 => _ = workspace.hints(path, at.saturating_sub(200)..at),
            10 => _ = workspace.find_symbols("a", never),
            _ => places = workspace.uses_in_file(path, at),
        }
        for place in places {
            assert!(workspace.text(&place.path).unwrap().as_str().get(place.range.clone()).is_some(), "{place:?}");
        }
    }

    fn compare_with_a_fresh_workspace(&mut self) {
        let (path, text) = (&self.path, self.workspace.text(&self.path).unwrap());
        let mut fresh = Typist::new(path, text.as_str(), 0).workspace;
        assert_eq!(self.workspace.problems(path), fresh.problems(path), "in\n{}", text.as_str());
        assert_eq!(self.workspace.highlights(path), fresh.highlights(path), "in\n{}", text.as_str());
    }
}

fn type_in(path: &Path, seed: u64, keystrokes: usize) {
    let (source, mut typist) = (std::fs::read_to_string(path).unwrap(), Typist::new(path, "", seed));
    for (at, character) in source.char_indices() {
        typist.workspace.edit(path, at..at, &character.to_string());
        if typist.below(keystrokes) == 0 {
            typist.ask(at + character.len_utf8());
        }
    }
    assert_eq!(typist.workspace.problems(path), []);
    for _ in 0..DELETIONS {
        let start = typist.below(source.len());
        let range = start..start + 1 + typist.below(30);
        let Some(deleted) = source.get(range.clone()) else { continue };
        typist.workspace.edit(path, range, "");
        (0..KINDS_OF_QUESTION / 3).for_each(|_| typist.ask(start));
        typist.compare_with_a_fresh_workspace();
        typist.workspace.edit(path, start..start, deleted);
        assert_eq!(typist.workspace.problems(path), []);
    }
}

#[test]
fn samples() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap().join("shaders");
    let entries = [folder.join("materials"), folder].into_iter().flat_map(|folder| folder.read_dir().unwrap());
    let mut samples = Vec::from_iter(entries.map(|entry| entry.unwrap().path()));
    samples.retain(|path| path.extension().is_some_and(|extension| extension == "slang"));
    assert!(samples.len() > 5);
    let given = std::env::var("ARGOT_SEEDS").ok().map(|seeds| {
        let (first, end) = seeds.split_once("..").expect("a range, such as 0..10");
        (first.parse().unwrap()..end.parse().unwrap(), 1)
    });
    let (seeds, keystrokes) = given.unwrap_or((1..2, KEYSTROKES_FOR_A_QUESTION));
    for seed in seeds {
        with_deep_stack(|| samples.iter().for_each(|path| type_in(path, seed, keystrokes)));
    }
}
