//! The open files and the settings, and what must be asked again when either changes.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::bodies::{Body, Document};
use super::folders::Listing;
use super::hosts::Hosts;
use super::{Completion, Symbol, Text, built_in_text};
use crate::Options;
use crate::driver::disk::Loader;
use crate::session::Store;
use crate::syntax::{self, FileLoader};

#[derive(Clone, Default)]
pub struct Settings {
    pub options: Options,
    /// The folders that the editor has open. A relative search path starts from each.
    pub roots: Vec<PathBuf>,
    /// Whether a file that is not on the options' search path is looked for in every folder under the roots.
    pub searches_everywhere: bool,
}

/// Changes whenever what other files can see of a file does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stamp {
    Open(u64),
    Saved(Option<(SystemTime, u64)>),
}

pub(super) struct OpenFile {
    pub document: Document,
    outline: u64,
    /// The files that what is known of its bodies rests on.
    pub basis: Vec<(PathBuf, Stamp)>,
    /// Its problems have been given, and nothing has changed since that is not in `basis`.
    pub is_diagnosed: bool,
}

/// Paths are absolute, and have no `.` or `..` in them.
#[derive(Default)]
pub struct Workspace {
    pub(super) settings: Settings,
    pub(super) open: IndexMap<PathBuf, OpenFile>,
    pub(super) store: Store,
    edits: u64,
    listing: Option<Listing>,
    search_paths: Option<Arc<[PathBuf]>>,
    pub(super) hosts: Hosts,
    pub(super) symbols: FxHashMap<PathBuf, (Stamp, Vec<Symbol>)>,
    pub(super) built_ins: Option<Arc<[Completion]>>,
}

impl Workspace {
    pub fn configure(&mut self, settings: Settings) {
        self.settings = settings;
        self.start_afresh();
    }

    /// Keeps only the settings and the open files' texts. After a panic the rest may be half changed.
    pub fn start_afresh(&mut self) {
        (self.store, self.symbols) = Default::default();
        self.note_files_changed();
    }

    /// Files have come or gone on disk.
    pub fn note_files_changed(&mut self) {
        (self.listing, self.search_paths, self.hosts) = Default::default();
        self.forget_bodies();
    }

    pub(super) fn forget_bodies(&mut self) {
        for file in self.open.values_mut() {
            file.document.forget();
            file.is_diagnosed = false;
        }
    }

    /// Gives `path` this text until it is closed, whatever the disk holds.
    pub fn open(&mut self, path: &Path, text: &str) {
        self.edits += 1;
        let document = Document::new(Arc::new(Text::new(text)));
        self.open
            .insert(path.into(), OpenFile { document, outline: self.edits, basis: Vec::new(), is_diagnosed: false });
        if self.listing.as_ref().is_some_and(|listing| !listing.shaders.contains(path)) {
            self.note_files_changed();
        }
    }

    pub fn close(&mut self, path: &Path) {
        self.open.shift_remove(path);
    }

    /// Replaces a part of an open file.
    pub fn edit(&mut self, path: &Path, range: Range<usize>, new: &str) {
        let Some(file) = self.open.get_mut(path) else { return };
        let (new, text) = (new.replace("\r\n", "\n").replace('\r', "\n"), &file.document.text);
        let (start, end) = (text.boundary(range.start), text.boundary(range.end.max(range.start)));
        // Some editors send the whole text for each keystroke.
        let old = &text.as_str()[start..end];
        let before = shared_length(old.chars(), new.chars());
        let after = shared_length(old[before..].chars().rev(), new[before..].chars().rev());
        self.edits += 1;
        file.is_diagnosed = false;
        if !file.document.edit(start + before..end - after, &new[before..new.len() - after]) {
            file.outline = self.edits;
            self.hosts.forget(path);
        }
    }

    /// Of an open file, of one on disk, or of a built-in one.
    pub fn text(&self, path: &Path) -> Option<Arc<Text>> {
        if let Some(file) = self.open.get(path) {
            return Some(file.document.text.clone());
        }
        let built_in = path.to_str().and_then(built_in_text).map(Text::new);
        built_in.or_else(|| Loader::default().read(path).ok().map(Text::new)).map(Arc::new)
    }

    /// The text of `path` with only the bodies that `keeps` picks.
    pub(super) fn text_keeping(&self, path: &Path, keeps: impl Fn(&Body) -> bool) -> Option<String> {
        match self.open.get(path) {
            Some(file) => Some(file.document.keeping(keeps)),
            None => Some(Document::new(self.text(path)?).keeping(keeps)),
        }
    }

    pub(super) fn stamp(&self, path: &Path) -> Stamp {
        let saved = || path.metadata().and_then(|found| Ok((found.modified()?, found.len()))).ok();
        self.open.get(path).map_or_else(|| Stamp::Saved(saved()), |file| Stamp::Open(file.outline))
    }

    /// Forgets what is known of the bodies of `path` if a file that it rests on has changed.
    pub(super) fn revise(&mut self, path: &Path) -> Option<&mut OpenFile> {
        let is_current = self.open.get(path)?.basis.iter().all(|(other, stamp)| self.stamp(other) == *stamp);
        let file = self.open.get_mut(path)?;
        if !is_current {
            file.document.forget();
            (file.basis, file.is_diagnosed) = (Vec::new(), false);
        }
        Some(file)
    }

    /// Notes that what is now known of `path` rests on these files.
    pub(super) fn rest_on(&mut self, path: &Path, others: Vec<PathBuf>) -> Option<&mut OpenFile> {
        let basis = others.into_iter().map(|other| (self.stamp(&other), other)).map(|(stamp, path)| (path, stamp));
        let basis = basis.collect();
        let file = self.open.get_mut(path)?;
        file.basis = basis;
        Some(file)
    }

    /// The open files whose problems may have changed since they were last given.
    pub fn undiagnosed(&mut self) -> Vec<PathBuf> {
        let mut paths = Vec::from_iter(self.open.keys().cloned());
        paths.retain(|path| self.revise(path).is_some_and(|file| !file.is_diagnosed));
        paths
    }

    pub(super) fn listing(&mut self) -> &Listing {
        self.listing.get_or_insert_with(|| Listing::of(&self.settings.roots))
    }

    /// The open files and then every other shader in the workspace, as the disk has them now.
    pub(super) fn all_files(&mut self) -> Vec<PathBuf> {
        let now = Listing::of(&self.settings.roots);
        if self.listing.as_ref().is_some_and(|before| before.shaders != now.shaders) {
            self.note_files_changed();
        }
        let closed = self.listing.insert(now).shaders.iter().filter(|&path| !self.open.contains_key(path));
        self.open.keys().chain(closed).cloned().collect()
    }

    pub(super) fn search_paths(&mut self) -> Arc<[PathBuf]> {
        if let Some(known) = &self.search_paths {
            return known.clone();
        }
        let Settings { options, roots, .. } = &self.settings;
        let under_roots = |folder: &PathBuf| match folder.is_absolute() {
            true => vec![folder.clone()],
            false => roots.iter().map(|root| syntax::normalize(&root.join(folder))).collect(),
        };
        let mut all = Vec::from_iter(options.search_paths.iter().flat_map(under_roots));
        if self.settings.searches_everywhere {
            all.extend(self.listing().folders.iter().cloned());
        }
        self.search_paths.insert(all.into()).clone()
    }

    /// For a compilation in which `path` has this text, and the other open files have no bodies.
    pub(super) fn syntax_settings(&mut self, path: &Path, text: &str) -> syntax::Settings {
        let others = self.open.iter().filter(|(other, _)| *other != path);
        let others = others.map(|(other, file)| (other.clone(), file.document.without_bodies()));
        let in_memory = others.chain([(path.into(), text.into())]).collect();
        let loader = Arc::new(Loader { in_memory, ..Loader::default() });
        syntax::Settings { search_paths: self.search_paths(), ..self.settings.options.syntax_settings(loader) }
    }
}

/// In bytes.
fn shared_length(one: impl Iterator<Item = char>, other: impl Iterator<Item = char>) -> usize {
    one.zip(other).take_while(|(one, other)| one == other).map(|(shared, _)| shared.len_utf8()).sum()
}
