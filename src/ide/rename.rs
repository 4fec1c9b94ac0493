//! Renaming. The edits are tried on a copy of the workspace, and refused unless every use of the old name and of the
//! new one still means what it did.

use std::ops::Range;
use std::path::{Path, PathBuf};

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::analysis::Analysis;
use super::names::{Meaning, Occurrence};
use super::navigation::{Cancelled, Hit, connected, distinct};
use super::{BUILT_IN_FOLDER, Place, Workspace};
use crate::model::Kind;
use crate::syntax::scan::{Class, Lexer};

const NOTHING: &str = "there is no name here that can be renamed";

fn is_name(text: &str) -> bool {
    Lexer::new(text).next().is_some_and(|first| first.text == text && Class::NAME.has(first.kind))
}

impl<'a> Analysis<'_, 'a> {
    fn renamable(&mut self, offset: usize) -> Result<(Occurrence<'a>, Vec<Place>), String> {
        let found = self.occurrence_at(offset).filter(|found| is_name(found.name.text)).ok_or(NOTHING)?;
        let declared = self.declaration_places(found.meaning);
        let is_fixed = matches!(found.name.text, "__init" | "__subscript" | "This");
        if is_fixed || declared.is_empty() || declared.iter().any(|place| place.path.starts_with(BUILT_IN_FOLDER)) {
            return Err(format!("`{}` is built in", found.name.text));
        }
        Ok((found, declared))
    }

    /// Whether `new` is taken where the declaration stands. A function could become an overload, but never by intent.
    fn is_taken(&mut self, meaning: Meaning<'a>, new: &str) -> bool {
        let new = &*self.arena.alloc_str(new);
        let beside = match meaning {
            Meaning::Decl(declared) => self.decls[declared.decl].parent.map(|parent| (declared.decl, parent)),
            _ => None,
        };
        let has_namesake = beside.is_some_and(|(id, parent)| {
            let mut namesakes = self.own_members(parent, new);
            if self.decls[parent].kind == Kind::Extension {
                let ty = self.self_type(parent);
                namesakes
                    .extend(self.in_scope(id, |checker| checker.implemented_members(ty, new)).iter().map(|it| it.decl));
            }
            !namesakes.is_empty()
        });
        has_namesake || self.builtin_type(new).is_some() || self.macros().iter().any(|it| it.define.name.text == new)
    }
}

impl Workspace {
    /// The name at `offset`, or why it cannot be renamed.
    pub fn renamable(&mut self, path: &Path, offset: usize) -> Result<Range<usize>, String> {
        let found =
            self.analyze_at(path, offset, |it| Some(it.renamable(offset).map(|(found, _)| it.range(found.name.span))));
        found.transpose()?.flatten().ok_or(NOTHING.into())
    }

    /// Every place to write `new` in, or why not.
    pub fn rename(
        &mut self,
        path: &Path,
        offset: usize,
        new: &str,
        cancelled: Cancelled,
    ) -> Result<Vec<Place>, String> {
        if !is_name(new) {
            return Err(format!("`{new}` is not a name"));
        }
        let subject = self.analyze_at(path, offset, |analysis| {
            Some(analysis.renamable(offset).map(|(found, declared)| {
                let is_local = matches!(found.meaning, Meaning::Local(_));
                (found.name.text.to_string(), declared, is_local, analysis.is_taken(found.meaning, new))
            }))
        });
        let (old, declared, is_local, is_taken) = subject.ok_or(NOTHING)??;
        if is_taken && old != new {
            return Err(format!("`{new}` is already declared there"));
        }
        let (files, names) = (self.files_to_search(path, &declared, is_local), [&old[..], new]);
        let hits = self.search(&files, &names, cancelled);
        let before = Vec::from_iter(hits.iter().map(link));
        let renamed = connected(hits, declared, true);
        if renamed.iter().flat_map(|hit| &hit.requirements).any(|place| place.path.starts_with(BUILT_IN_FOLDER)) {
            return Err(format!("a built-in interface requires the name `{old}`"));
        }
        let places = distinct(renamed.into_iter());
        let mut trial = self.with_edits(&places, &old, new)?;
        let after = FxHashSet::from_iter(trial.search(&files, &names, cancelled).iter().map(link));
        let moved = |(path, start): (PathBuf, usize)| {
            let first = places.partition_point(|place| place.path < path);
            let count = places.partition_point(|place| (&place.path, place.range.start) < (&path, start)) - first;
            (path, start + count * new.len() - count * old.len())
        };
        let mut expected = before.into_iter().map(|(at, declared)| (moved(at), declared.map(moved)));
        if let Some(((path, start), _)) = expected.find(|link| !after.contains(link)) {
            let line = trial.text(&path).map_or(0, |text| text.position(start, Default::default()).line) + 1;
            return Err(format!("with `{new}`, the name at {}:{line} would mean something else", path.display()));
        }
        for path in IndexSet::<&Path>::from_iter(places.iter().map(|place| &*place.path)) {
            let (before, mut after) = (self.complaints(path), trial.complaints(path));
            if after.len() > before.len() {
                after.sort_by_key(|error| before.contains(error));
                return Err(format!("`{new}` would not do in {}: {}", path.display(), after[0]));
            }
        }
        Ok(places)
    }

    fn with_edits(&mut self, places: &[Place], old: &str, new: &str) -> Result<Workspace, String> {
        let mut trial = Workspace::default();
        trial.configure(self.settings.clone());
        self.open.iter().for_each(|(path, file)| trial.open(path, file.document.text.as_str()));
        for places in places.chunk_by(|a, b| a.path == b.path) {
            let path = &places[0].path;
            let text = self.text(path).ok_or_else(|| format!("cannot read {}", path.display()))?;
            let (text, mut edited, mut done) = (text.as_str(), String::new(), 0);
            for Place { range, .. } in places {
                if text.get(range.clone()) != Some(old) {
                    return Err(format!("a macro in {} puts `{old}` together from parts", path.display()));
                }
                edited.extend([&text[done..range.start], new]);
                done = range.end;
            }
            trial.open(path, &(edited + &text[done..]));
        }
        Ok(trial)
    }

    /// The messages of a file's own errors and warnings.
    fn complaints(&mut self, path: &Path) -> Vec<String> {
        let found = self.text(path).and_then(|text| {
            self.analyze(path, text.as_str(), |analysis| {
                analysis.validate();
                let all = std::mem::take(&mut analysis.syntax.diagnostics).into_vec().into_iter();
                Some(all.filter(|it| analysis.range(it.span).is_some()).map(|it| it.message).collect())
            })
        });
        found.unwrap_or_default()
    }
}

type Start = (PathBuf, usize);

/// Where a name stands, and where what it means is first declared.
fn link(hit: &Hit) -> (Start, Option<Start>) {
    let start = |place: &Place| (place.path.clone(), place.range.start);
    (start(&hit.place), hit.declarations.iter().map(start).min())
}
