//! Paths as people and their GUIs write them.

use std::path::PathBuf;

/// How UCI writes the empty string.
pub const EMPTY: &str = "<empty>";

/// The file or folder that an option's value names, if it names one.
pub fn path(text: &str) -> Option<PathBuf> {
    let bare = unquoted(text.trim());
    if bare.is_empty() || bare == EMPTY {
        return None;
    }
    let mut spellings = [Some(bare.into()), in_latin1(bare), Some(text.into())].into_iter();
    spellings.find_map(|path| path.filter(|path| path.exists())).or_else(|| Some(bare.into()))
}

/// The folders of a list written like the platform's `PATH`.
pub fn folders(text: &str) -> Vec<PathBuf> {
    text.split(if cfg!(windows) { ';' } else { ':' }).filter_map(path).collect()
}

/// Double quotes need no partner, since they may have stood around a whole list.
fn unquoted(text: &str) -> &str {
    let within_single_quotes = text.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''));
    within_single_quotes.unwrap_or(text).trim_matches('"')
}

/// Input that isn't UTF-8 is read as Latin-1. The file's name may consist of those very bytes.
#[cfg(unix)]
fn in_latin1(text: &str) -> Option<PathBuf> {
    use std::{ffi::OsString, os::unix::ffi::OsStringExt};
    let bytes: Option<Vec<u8>> = text.chars().map(|letter| letter.try_into().ok()).collect();
    Some(OsString::from_vec(bytes?).into())
}

#[cfg(not(unix))]
fn in_latin1(_: &str) -> Option<PathBuf> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_and_blanks_are_dropped() {
        for (text, expected) in [
            ("", None),
            ("<empty>", None),
            ("\"\"", None),
            (r#" "C:\My Books\début.bin" "#, Some(r"C:\My Books\début.bin")),
            ("'two  blanks.bin'", Some("two  blanks.bin")),
            ("Philidor's", Some("Philidor's")),
        ] {
            assert_eq!(path(text), expected.map(PathBuf::from), "{text}");
        }
    }

    #[test]
    fn a_list_is_split_like_the_search_path() {
        for text in ["a b|c", "\"a b\"|\"c\"", "\"a b|c\"", "|a b| c|"] {
            let text = text.replace('|', if cfg!(windows) { ";" } else { ":" });
            assert_eq!(folders(&text), ["a b", "c"].map(PathBuf::from), "{text}");
        }
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_name_stored_in_latin1_is_found() {
        use std::{ffi::OsStr, os::unix::ffi::OsStrExt};
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join(OsStr::from_bytes(b"d\xe9but"));
        std::fs::write(&file, "").unwrap();
        assert_eq!(path(&format!("{}/début", folder.path().display())), Some(file));
    }
}
