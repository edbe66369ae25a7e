//! Paths as people and their GUIs write them.

use std::path::{Path, PathBuf};

use crate::notation::decode;
use crate::platform::folder;

/// How UCI writes the empty string.
pub const EMPTY: &str = "<empty>";

/// The file or folder that an option's value names, if it names one.
pub fn path(text: &str) -> Option<PathBuf> {
    let bare = unquoted(text.trim());
    if bare.is_empty() || bare == EMPTY {
        return None;
    }
    let [bare, whole] = [bare, text].map(|text| as_stored(text.as_ref()));
    Some(if whole.exists() && !bare.exists() { whole } else { bare })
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

/// A name on disk may be any bytes, and a client may send just those. They have become text since,
/// so a part of the path that doesn't exist stands for a name that reads the same.
fn as_stored(path: &Path) -> PathBuf {
    let mut stored = PathBuf::new();
    for part in path {
        stored.push(part);
        if !part.is_ascii() && !stored.exists() {
            let entries = folder(&stored).read_dir().into_iter().flatten().flatten();
            let mut names = entries.map(|entry| entry.file_name());
            if let Some(name) = names.find(|name| *part == *decode(name.as_encoded_bytes())) {
                stored.set_file_name(name);
            }
        }
    }
    stored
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
    fn a_name_stored_in_any_encoding_is_found() {
        use std::{ffi::OsStr, os::unix::ffi::OsStrExt};
        let folder = tempfile::tempdir().unwrap();
        for name in [&b"d\xe9but"[..], b"\xf8\xe0\xf5\xec\xe0\xf2\xfb", b"\x81\x8d"] {
            let inner = folder.path().join(OsStr::from_bytes(name));
            std::fs::create_dir(&inner).unwrap();
            let file = inner.join("new.log");
            assert_eq!(path(&decode(file.as_os_str().as_bytes())), Some(file));
        }
    }
}
