//! The protocol's URIs and the compiler's paths.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use argotc::ide::{BUILT_IN_FOLDER, built_in_text, normalize};
use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use tempfile::TempDir;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');
/// Slang's VS Code extension shows `slang-synth://NAME/...` by running the server with `--print-builtin-module NAME`.
const SCHEME: &str = "slang-synth";

#[derive(Default)]
pub struct Addresses {
    /// Each open file's URI, as the editor spells it.
    pub open: HashMap<PathBuf, Uri>,
    /// Where a text that was never saved is taken to lie.
    pub home: PathBuf,
    /// Whether the editor is Slang's VS Code extension. Any other is given copies of the built-in files.
    pub shows_built_ins: bool,
    copies: Option<TempDir>,
}

/// `argot.group` is `argot/group.slang`.
pub fn module_text(name: &str) -> Option<&'static str> {
    built_in_text(&format!("{BUILT_IN_FOLDER}/{}.slang", name.replace('.', "/")))
}

pub fn file_path(uri: &Uri) -> Option<PathBuf> {
    let (host, path) = uri.as_str().strip_prefix("file://")?.split_once('/')?;
    let path = percent_decode_str(path).decode_utf8().ok()?;
    Some(normalize(Path::new(&match host {
        "" | "localhost" if cfg!(windows) => path.into_owned(),
        "" | "localhost" => format!("/{path}"),
        _ => format!("//{host}/{path}"),
    })))
}

fn file_uri(path: &Path) -> Option<Uri> {
    let path = path.to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
    let start = if path.starts_with("//") {
        "file:"
    } else if path.starts_with('/') {
        "file://"
    } else {
        "file:///"
    };
    format!("{start}{}", utf8_percent_encode(&path, ESCAPED)).parse().ok()
}

impl Addresses {
    /// `None` for a built-in file, about which nothing can be asked.
    pub fn path(&self, uri: &Uri) -> Option<PathBuf> {
        let unsaved = || {
            let name = uri.as_str().replace(|next: char| !next.is_ascii_alphanumeric(), "_");
            (!uri.as_str().starts_with(SCHEME)).then(|| self.home.join(name + ".slang"))
        };
        let is_copy = |path: &PathBuf| self.copies.as_ref().is_some_and(|copies| path.starts_with(copies.path()));
        file_path(uri).or_else(unsaved).filter(|path| !is_copy(path))
    }

    pub fn uri(&mut self, path: &Path) -> Option<Uri> {
        let Ok(built_in) = path.strip_prefix(BUILT_IN_FOLDER) else {
            return self.open.get(path).cloned().or_else(|| file_uri(path));
        };
        let name = built_in.with_extension("").to_str()?.replace(['/', '\\'], ".");
        if self.shows_built_ins {
            return format!("{SCHEME}://{name}/{name}.slang").parse().ok();
        }
        self.copies = self.copies.take().or_else(|| TempDir::with_prefix("argotd-").ok());
        let copy = self.copies.as_ref()?.path().join(format!("{name}.slang"));
        if !copy.exists() {
            std::fs::write(&copy, module_text(&name)?).ok()?;
        }
        file_uri(&copy)
    }
}
