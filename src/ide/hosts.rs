//! A header or a part of a module means nothing alone, so it is checked within a file that includes it: its host.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::text::find_word;
use super::{Workspace, folders};
use crate::syntax::scan::{self, Kind};

#[derive(Default)]
pub struct Hosts {
    chosen: FxHashMap<PathBuf, PathBuf>,
    /// What each shader in the workspace included when it was last saved.
    includes: Option<IndexMap<PathBuf, Vec<Include>>>,
}

#[derive(PartialEq)]
struct Include {
    /// `__include`, and not `#include`.
    is_of_part: bool,
    /// The end of the included file's path, by [`plain`].
    tail: PathBuf,
}

impl Hosts {
    /// The file may have become a part, or have stopped being one.
    pub fn forget(&mut self, path: &Path) {
        self.chosen.remove(path);
    }
}

/// `__include a_b` may name `a-b.slang`.
fn plain(path: &str) -> PathBuf {
    path.trim_end_matches(".slang").replace('-', "_").replace('\\', "/").into()
}

fn includes(text: &str) -> Vec<Include> {
    let links = if text.contains("include") { scan::directives(text).links } else { Vec::new() };
    let links = links.into_iter().filter(|link| matches!(link.kind, Kind::Hash | Kind::KwInclude));
    let tail = |link: &scan::Link| plain(link.path.trim_start_matches(['.', '/', '\\']));
    links.map(|link| Include { is_of_part: link.kind == Kind::KwInclude, tail: tail(&link) }).collect()
}

impl Workspace {
    /// The file to compile for a question about `path`: the outermost one that includes it, or else itself.
    pub(super) fn host(&mut self, path: &Path) -> PathBuf {
        if let Some(known) = self.hosts.chosen.get(path) {
            return known.clone();
        }
        let mut chain = vec![path.to_path_buf()];
        while let Some(includer) = self.includer(&chain[chain.len() - 1]).filter(|next| !chain.contains(next)) {
            chain.push(includer);
        }
        let host = chain.swap_remove(chain.len() - 1);
        self.hosts.chosen.insert(path.into(), host.clone());
        host
    }

    /// Prefers an open file, and then a near one.
    fn includer(&mut self, path: &Path) -> Option<PathBuf> {
        let text = self.text(path)?;
        let has_word = |word| find_word(text.as_str(), word).next().is_some();
        let is_part = has_word("implementing")
            && scan::directives(text.as_str()).links.iter().any(|link| link.kind == Kind::KwImplementing);
        let has_entry_point = has_word("numthreads") || text.as_str().contains("[shader(");
        if folders::is_module(path) && has_entry_point && !is_part {
            return None;
        }
        if self.hosts.includes.is_none() {
            let mut files = Vec::from_iter(self.open.keys().cloned());
            files.extend(self.listing().shaders.iter().cloned());
            let read = files.into_iter().filter_map(|file| Some((includes(self.text(&file)?.as_str()), file)));
            self.hosts.includes = Some(read.map(|(includes, file)| (file, includes)).collect());
        }
        let own = plain(path.to_str()?);
        let leads_here = |include: &Include| include.is_of_part == is_part && own.ends_with(&include.tail);
        let includers = self.hosts.includes.iter().flatten().filter(|(_, includes)| includes.iter().any(leads_here));
        let nearness = |other: &Path| other.iter().zip(path).take_while(|(one, other)| one == other).count();
        includers
            .map(|(other, _)| other)
            .min_by_key(|&it| (!self.open.contains_key(it), Reverse(nearness(it))))
            .cloned()
    }

    /// The file has been written, and may now include others.
    pub fn note_saved(&mut self, path: &Path) {
        let now = self.text(path).map(|text| includes(text.as_str())).unwrap_or_default();
        if let Some(known) = self.hosts.includes.as_mut().and_then(|all| all.get_mut(path)).filter(|it| **it != now) {
            *known = now;
            self.hosts.chosen.clear();
            self.forget_bodies();
        }
    }
}
