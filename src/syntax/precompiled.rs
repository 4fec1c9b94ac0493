//! `.slang-module` files. Parsing is quick, so one holds a module's text, with all that decides how it reads: its
//! headers, where each `#include` led, and the flags. `docs/modules.md` gives the format.

use std::io;
use std::path::{Path, PathBuf};

use indexmap::IndexSet;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::Syntax;
use super::ast::{Decl, DeclKind};
use super::files::Opened;
use crate::source::{FileId, Span};

pub(super) const MODULE_EXTENSION: &str = "slang-module";

const MAGIC: &[u8] = b"ARGOTMOD";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Stored {
    flags: ModuleFlags,
    /// How many of the first files were named together on the command line.
    roots: usize,
    files: Vec<StoredFile>,
}

/// The flags that a module keeps, whatever its importer is given.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ModuleFlags {
    pub macros: Vec<(String, Option<String>)>,
    pub is_hlsl: bool,
    pub language_version: Option<u32>,
    pub unscoped_enums: bool,
}

#[derive(Serialize, Deserialize)]
struct StoredFile {
    path: String,
    text: String,
    /// Each name that it includes, with the index of that file; none where `__has_include` found nothing.
    includes: Vec<(String, Option<usize>)>,
}

/// The module files that a compilation has read.
#[derive(Default)]
pub(super) struct Unpacked {
    /// With the folder that each lies in, where its imports are looked for.
    modules: Vec<(PathBuf, ModuleFlags)>,
    homes: FxHashMap<FileId, usize>,
    includes: FxHashMap<(FileId, String), Opened>,
    /// By the empty source that stands for the module file itself, the files that begin the module.
    roots: FxHashMap<FileId, Vec<FileId>>,
    given: Vec<(String, FileId)>,
}

impl Unpacked {
    pub fn home(&self, file: FileId) -> Option<(&Path, &ModuleFlags)> {
        self.homes.get(&file).map(|&home| &self.modules[home]).map(|(folder, flags)| (folder.as_path(), flags))
    }

    pub fn included(&self, asker: FileId, name: &str) -> Option<Opened> {
        self.includes.get(&(asker, name.to_string())).copied()
    }

    /// What to parse when `file` is opened.
    pub fn first_file(&self, file: FileId) -> FileId {
        self.roots.get(&file).map_or(file, |roots| roots[0])
    }

    /// The module that the command line has given in a file of this name, wherever that lies.
    pub fn given(&self, file_name: &str) -> Option<FileId> {
        self.given.iter().find(|(name, _)| name == file_name).map(|&(_, file)| file)
    }

    pub fn note_given(&mut self, path: &Path, first: FileId) {
        let name = path.file_name().filter(|_| self.homes.contains_key(&first));
        self.given.extend(name.map(|name| (name.to_string_lossy().into_owned(), first)));
    }

    /// The other files that were compiled as one module with `first`.
    pub fn companions(&self, first: FileId) -> Vec<FileId> {
        let roots = self.homes.get(&first).and_then(|_| self.roots.values().find(|roots| roots[0] == first));
        roots.map_or(Vec::new(), |roots| roots[1..].to_vec())
    }
}

pub(super) fn is_module_file(path: &Path, bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC) || path.extension().is_some_and(|extension| extension == MODULE_EXTENSION)
}

fn decode(bytes: &[u8]) -> Result<Stored, String> {
    const DAMAGED: &str = "it is damaged";
    if bytes.starts_with(b"RIFF") {
        return Err("slangc made it, and Argot's modules have another format".into());
    }
    let rest = bytes.strip_prefix(MAGIC).ok_or(DAMAGED)?;
    let (version, rest) = rest.split_first_chunk().ok_or(DAMAGED)?;
    let (checksum, body) = rest.split_first_chunk().ok_or(DAMAGED)?;
    let version = u32::from_le_bytes(*version);
    if version != VERSION {
        return Err(format!("its format has version {version}, and this compiler reads version {VERSION}"));
    }
    let is_sound = |stored: &Stored| {
        let mut included = stored.files.iter().flat_map(|file| &file.includes).filter_map(|&(_, index)| index);
        (1..=stored.files.len()).contains(&stored.roots) && included.all(|index| index < stored.files.len())
    };
    let intact = Some(body).filter(|body| crc32fast::hash(body) == u32::from_le_bytes(*checksum));
    intact.and_then(|body| serde_json::from_slice(body).ok()).filter(is_sound).ok_or(DAMAGED.into())
}

impl<'a> Syntax<'a> {
    /// The flags of the module file that the text at `span` came from.
    pub fn module_flags(&self, span: Span) -> Option<&ModuleFlags> {
        let unpacked = Some(&self.files.unpacked).filter(|unpacked| !unpacked.modules.is_empty())?;
        unpacked.home(self.sources.file_of(span)?).map(|(_, flags)| flags)
    }

    /// Adds the files in a module file to the sources, and gives an empty source that stands for the module file.
    pub(super) fn unpack(&mut self, path: &Path, bytes: &[u8]) -> io::Result<FileId> {
        let advice =
            |fault| io::Error::other(format!("{fault}; rebuild it with `argotc SOURCE -o {}`", path.display()));
        let Stored { flags, roots, files } = decode(bytes).map_err(advice)?;
        let mut paths = IndexSet::new();
        if !files.iter().all(|file| paths.insert(&file.path)) {
            return Err(advice("it is damaged".into()));
        }
        let whole = self.add_source(&path.to_string_lossy(), "");
        let add = |file: &StoredFile| self.add_source(&format!("{}/{}", path.display(), file.path), &file.text);
        let ids: Vec<FileId> = files.iter().map(add).collect();
        let unpacked = &mut self.files.unpacked;
        for (file, &id) in files.into_iter().zip(&ids) {
            unpacked.homes.insert(id, unpacked.modules.len());
            for (name, index) in file.includes {
                unpacked.includes.insert((id, name), index.map_or(Opened::Missing, |index| Opened::File(ids[index])));
            }
        }
        unpacked.modules.push((path.parent().unwrap_or(Path::new("")).into(), flags));
        unpacked.roots.insert(whole, ids[..roots].to_vec());
        Ok(whole)
    }

    /// The bytes of a module file for the module that `first` begins. Its own flags win if it came from such a file.
    pub fn pack(&mut self, first: FileId, mut flags: ModuleFlags) -> Vec<u8> {
        flags.is_hlsl = self.is_hlsl(self.sources.span(first));
        let flags = self.module_flags(self.sources.span(first)).cloned().unwrap_or(flags);
        let joined = self.joined.iter().filter(|&&(module, _)| module == first).map(|&(_, part)| part);
        let mut parsed: IndexSet<FileId> = [first].into_iter().chain(joined).collect();
        let (roots, mut files, mut includes) = (parsed.len(), parsed.clone(), FxHashMap::<_, IndexSet<_>>::default());
        let mut next = 0;
        while let Some(&file) = parsed.get_index(next) {
            next += 1;
            let searches = self.preprocess_again(file).notes.searches;
            let mut found: Vec<_> =
                searches.into_iter().map(|it| (it.from, self.find(it.from, &it.name), it.name)).collect();
            let first_part = found.len();
            let decls = self.unit(file).decls;
            self.find_parts(decls, &mut found);
            for (index, (from, opened, name)) in found.into_iter().enumerate() {
                let target = if let Opened::File(target) = opened { Some(target) } else { None };
                parsed.extend(target.filter(|_| index >= first_part));
                let target = target.map(|target| files.insert_full(target).0);
                includes.entry(self.sources.file_of(from)).or_default().insert((name.replace('\\', "/"), target));
            }
        }
        let stored = |file: FileId| StoredFile {
            path: self.sources.path(file).to_string(),
            text: self.sources.text(file).to_string(),
            includes: includes.remove(&Some(file)).into_iter().flatten().collect(),
        };
        let stored = Stored { flags, roots, files: files.into_iter().map(stored).collect() };
        let body = serde_json::to_vec(&stored).expect("strings, numbers and lists are JSON");
        [MAGIC, &VERSION.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }

    /// What each `__include` leads to, under the name that is looked for first.
    fn find_parts(&mut self, decls: &[Decl<'a>], found: &mut Vec<(Span, Opened, String)>) {
        for decl in decls {
            match decl.kind {
                DeclKind::Include(path) => found.push((path.span, self.find_module(path, false), path.file_name())),
                DeclKind::Namespace(inner) => self.find_parts(inner, found),
                _ => {}
            }
        }
    }
}
