//! Compares output with a file kept in the repository.

use std::path::Path;

use super::repository;

/// `path` is absolute or starts at the repository's root. With `ARGOT_REFRESH` set, the file is rewritten instead.
#[track_caller]
pub fn assert_golden(path: impl AsRef<Path>, actual: &str) {
    let path = repository(path);
    let expected = std::fs::read_to_string(&path).ok();
    if expected.as_deref() == Some(actual) {
        return;
    }
    if std::env::var_os("ARGOT_REFRESH").is_some() {
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        return std::fs::write(&path, actual).unwrap();
    }
    let expected = expected.unwrap_or_default();
    let same = expected.lines().zip(actual.lines()).take_while(|(old, new)| old == new).count();
    let excerpt = |text: &str| text.lines().skip(same).take(8).collect::<Vec<_>>().join("\n");
    panic!(
        "{}:{} differs; set ARGOT_REFRESH=1 to accept the new output\n--- expected\n{}\n--- actual\n{}",
        path.display(),
        same + 1,
        excerpt(&expected),
        excerpt(actual),
    );
}
