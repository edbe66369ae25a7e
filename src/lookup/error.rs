//! Why a book or a table can't be used.

use std::io;
use std::path::{Path, PathBuf};

use thiserror::Error;

/// A file or folder that can't be used, and the cause.
#[derive(Debug, Error)]
#[error("cannot use '{}': {cause}", printable(path))]
pub struct LookupError {
    path: PathBuf,
    cause: Cause,
}

#[derive(Debug, Error)]
pub(super) enum Cause {
    #[error("it does not exist")]
    Missing,
    #[error("{0}")]
    Unreadable(io::Error),
    #[error("it is not a file")]
    NotAFile,
    #[error("the file is empty")]
    Empty,
    #[error("the file is cut short")]
    Cut,
    #[error("it is not a {0}")]
    Foreign(&'static str),
    #[cfg(feature = "syzygy")]
    #[error("the table is damaged")]
    Damaged,
    #[cfg(not(feature = "syzygy"))]
    #[error("this build has no Syzygy support")]
    Unsupported,
}

impl Cause {
    pub(super) fn at(self, path: &Path) -> LookupError {
        LookupError { path: path.to_owned(), cause: self }
    }
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::Missing,
            io::ErrorKind::UnexpectedEof => Self::Cut,
            _ => Self::Unreadable(error),
        }
    }
}

/// The size of a file that has contents. Ask before opening it: opening a pipe would block.
pub(super) fn file_size(path: &Path) -> Result<u64, Cause> {
    let metadata = path.metadata()?;
    match metadata.len() {
        _ if !metadata.is_file() => Err(Cause::NotAFile),
        0 => Err(Cause::Empty),
        size => Ok(size),
    }
}

/// A path without control characters. A long one keeps its end, which names the file.
fn printable(path: &Path) -> String {
    const LONGEST: usize = 200;
    let text = path.to_string_lossy().replace(char::is_control, "?");
    match text.char_indices().nth_back(LONGEST) {
        Some((start, _)) => format!("...{}", &text[start..]),
        None => text,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_is_one_short_line_that_names_the_file() {
        let path = format!("{}/my\nbook.bin", "é".repeat(5000));
        let message = Cause::Missing.at(path.as_ref()).to_string();
        assert!(message.ends_with("é/my?book.bin': it does not exist"), "{message}");
        assert!(message.chars().count() < 250);
    }
}
