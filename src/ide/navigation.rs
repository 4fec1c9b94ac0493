//! Where a name is declared, used and implemented. A search reads every file of the workspace, and checks only the
//! bodies that spell the name.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::analysis::Analysis;
use super::names::Meaning;
use super::text::find_word;
use super::{BUILT_IN_FOLDER, Place, Text, Workspace};
use crate::model::Kind;
use crate::syntax::ast::DeclKind;
use crate::syntax::scan;

/// Says whether the answer is no longer wanted.
pub type Cancelled<'c> = &'c dyn Fn() -> bool;

/// A use or a declaration that a search has met.
pub(super) struct Hit {
    pub place: Place,
    pub is_declaration: bool,
    /// Where what it means is declared.
    pub declarations: Vec<Place>,
    /// Where the requirements that it meets are declared.
    pub requirements: Vec<Place>,
}

impl<'a> Analysis<'_, 'a> {
    pub(super) fn declaration_places(&mut self, meaning: Meaning<'a>) -> Vec<Place> {
        self.declarations(meaning).into_iter().filter_map(|span| self.place(span)).collect()
    }

    fn linked_file(&mut self, offset: usize) -> Option<Place> {
        let (file, links) = (self.file, scan::directives(self.text()).links);
        let link = links.iter().find(|link| (link.range.start..=link.range.end).contains(&offset))?;
        let target = self.syntax.follow(file, link)?;
        Some(Place { range: 0..0, ..self.place(self.syntax.sources.span(target))? })
    }

    /// The names of the file's declarations that implement what is declared at `wanted`, and their places. An interface
    /// that only inherits it has none.
    fn implementers(&mut self, wanted: &[Place]) -> Vec<(String, Option<Place>)> {
        let mut found = Vec::new();
        for (_, id) in self.declared() {
            let (decl, implemented) = (self.decls[id], self.implemented(id));
            if implemented.into_iter().any(|it| self.place(self.declaration(it)).is_some_and(|it| wanted.contains(&it)))
            {
                let span = if let DeclKind::Extension { target, .. } = decl.ast.kind {
                    target.span
                } else {
                    self.declaration(id)
                };
                found.push((decl.name.to_string(), self.place(span).filter(|_| decl.kind != Kind::Interface)));
            }
        }
        found
    }

    fn hits(&mut self, names: &[&str]) -> Vec<Hit> {
        let trace = self.trace(0..self.text().len());
        let (mut hits, mut of_macros) = (Vec::new(), Vec::<(&str, Vec<Place>)>::new());
        for found in self.occurrences(&trace).into_iter().filter(|found| names.contains(&found.name.text)) {
            let is_macro = matches!(found.meaning, Meaning::Macro(_));
            let known = of_macros.iter().find(|(name, _)| is_macro && *name == found.name.text).map(|it| it.1.clone());
            let declarations = known.unwrap_or_else(|| {
                let places = self.declaration_places(found.meaning);
                of_macros.extend(is_macro.then(|| (found.name.text, places.clone())));
                places
            });
            let met =
                if let Meaning::Decl(declared) = found.meaning { self.implemented(declared.decl) } else { Vec::new() };
            let met = met.into_iter().filter(|&other| self.is_requirement(other));
            let requirements = met.filter_map(|other| self.place(self.declaration(other))).collect();
            let is_declaration = found.is_declaration;
            hits.extend(self.place(found.name.span).map(|place| Hit {
                place,
                is_declaration,
                declarations,
                requirements,
            }));
        }
        hits
    }
}

impl Workspace {
    /// A function with a prototype is defined where its body is.
    pub fn definitions(&mut self, path: &Path, offset: usize) -> Vec<Place> {
        let found = self.analyze_at(path, offset, |analysis| {
            let Some(found) = analysis.occurrence_at(offset) else { return Some(vec![analysis.linked_file(offset)?]) };
            let spans = match analysis.as_expanded(found) {
                Meaning::Macro(expanded) => vec![expanded.span],
                Meaning::Decl(declared) if analysis.decls[declared.decl].kind == Kind::Function => {
                    let id = declared.decl;
                    let versions = if analysis.has_body(id) { [id][..].into() } else { analysis.versions(id) };
                    let defined = versions.into_iter().find(|&version| analysis.has_body(version));
                    vec![analysis.declaration(defined.unwrap_or(id))]
                }
                meaning => analysis.declarations(meaning),
            };
            Some(spans.into_iter().filter_map(|span| analysis.place(span)).collect())
        });
        found.unwrap_or_default()
    }

    /// The name at `offset`, where it is declared, and whether only its own file can use it.
    fn subject(&mut self, path: &Path, offset: usize) -> Option<(String, Vec<Place>, bool)> {
        self.analyze_at(path, offset, |analysis| {
            let found = analysis.occurrence_at(offset)?;
            let is_local = matches!(found.meaning, Meaning::Local(_));
            Some((found.name.text.to_string(), analysis.declaration_places(found.meaning), is_local))
        })
    }

    pub fn references(
        &mut self,
        path: &Path,
        offset: usize,
        with_declarations: bool,
        cancelled: Cancelled,
    ) -> Vec<Place> {
        let Some((name, declared, is_local)) = self.subject(path, offset) else { return Vec::new() };
        let files = self.files_to_search(path, &declared, is_local);
        let hits = connected(self.search(&files, &[&name], cancelled), declared, false);
        distinct(hits.into_iter().filter(|hit| with_declarations || !hit.is_declaration))
    }

    /// The references in one file.
    pub fn uses_in_file(&mut self, path: &Path, offset: usize) -> Vec<Place> {
        let Some((name, declared, _)) = self.subject(path, offset) else { return Vec::new() };
        let hits = connected(self.search(&[path.into()], &[&name], &|| false), declared, false);
        distinct(hits.into_iter().filter(|hit| hit.place.path == path))
    }

    pub(super) fn files_to_search(&mut self, path: &Path, declared: &[Place], is_local: bool) -> Vec<PathBuf> {
        let mut files = IndexSet::from([path.to_path_buf()]);
        files.extend(declared.iter().map(|place| place.path.clone()).filter(|path| !path.starts_with(BUILT_IN_FOLDER)));
        if !is_local {
            files.extend(self.all_files());
            // What the file reads may lie outside the workspace.
            files.extend(self.analyze_at(path, 0, |analysis| Some(analysis.files_read())).unwrap_or_default());
        }
        files.into_iter().collect()
    }

    /// All that goes by one of `names` in these files, whatever it means.
    pub(super) fn search(&mut self, files: &[PathBuf], names: &[&str], cancelled: Cancelled) -> Vec<Hit> {
        let texts = Vec::from_iter(files.iter().filter_map(|path| Some((path, self.text(path)?))));
        let words = with_macros_that_spell(names, &texts);
        let spells = |text: &str| words.iter().any(|word| find_word(text, word).next().is_some());
        let mut hits = Vec::new();
        for (path, text) in texts.iter().filter(|(_, text)| spells(text.as_str())).take_while(|_| !cancelled()) {
            let kept = self.text_keeping(path, |body| text.as_str().get(body.range.clone()).is_none_or(spells));
            hits.extend(kept.and_then(|kept| self.analyze(path, &kept, |it| Some(it.hits(names)))).unwrap_or_default());
        }
        hits
    }

    /// The types that conform to the interface at `offset`, or the members that meet the requirement there.
    pub fn implementations(&mut self, path: &Path, offset: usize, cancelled: Cancelled) -> Vec<Place> {
        let Some((name, declared, false)) = self.subject(path, offset) else { return Vec::new() };
        let files = self.files_to_search(path, &declared, false);
        let texts = Vec::from_iter(files.iter().filter_map(|path| Some((path, self.text(path)?))));
        // A type may conform through another, and never name the interface.
        let (mut names, mut searched, mut places) = (vec![name], FxHashSet::default(), Vec::new());
        while let Some(name) = names.pop() {
            let naming = texts.iter().filter(|(_, text)| find_word(text.as_str(), &name).next().is_some());
            for (path, _) in naming.filter(|(path, _)| searched.insert(*path)).take_while(|_| !cancelled()) {
                let found = self.analyze_at(path, 0, |analysis| Some(analysis.implementers(&declared)));
                for (name, place) in found.unwrap_or_default() {
                    names.extend(Some(name).filter(|name| !name.is_empty()));
                    places.extend(place);
                }
            }
        }
        places
    }
}

/// `names`, and each macro whose expansion may hold one of them.
fn with_macros_that_spell(names: &[&str], texts: &[(&PathBuf, Arc<Text>)]) -> IndexSet<String> {
    let (mut words, mut next) = (IndexSet::<String>::from_iter(names.iter().map(|name| name.to_string())), 0);
    while let Some(word) = words.get_index(next).cloned() {
        let spells = |text: &str| find_word(text, &word).next().is_some();
        for text in texts.iter().map(|(_, text)| text.as_str()).filter(|text| text.contains("define") && spells(text)) {
            let defines = scan::directives(text).defines.into_iter().filter(|define| spells(define.text));
            words.extend(defines.map(|define| define.name.text.to_string()));
        }
        next += 1;
    }
    words
}

/// The hits that mean what is declared at `declared`. One file may know of a prototype that another does not. With
/// `through_requirements`, a requirement and all that meets it count as one.
pub(super) fn connected(mut hits: Vec<Hit>, declared: Vec<Place>, through_requirements: bool) -> Vec<Hit> {
    let (mut wanted, mut found) = (FxHashSet::from_iter(declared), Vec::new());
    let keys = |hit: &Hit| [&hit.declarations[..], if through_requirements { &hit.requirements } else { &[] }].concat();
    loop {
        let new = Vec::from_iter(hits.extract_if(.., |hit| keys(hit).iter().any(|key| wanted.contains(key))));
        if new.is_empty() {
            return found;
        }
        wanted.extend(new.iter().flat_map(keys));
        found.extend(new);
    }
}

/// In the order of paths and offsets.
pub(super) fn distinct(hits: impl Iterator<Item = Hit>) -> Vec<Place> {
    let mut places = Vec::from_iter(hits.map(|hit| hit.place));
    places.sort_by(|a, b| (&a.path, a.range.start).cmp(&(&b.path, b.range.start)));
    places.dedup();
    places
}
