//! The one place where bytes become text, however an editor or a GUI wrote them.

mod decoded;
mod form;
mod input;
mod passage;
mod source;
mod stream;
#[cfg(test)]
mod tests;

use std::path::Path;

use encoding_rs::WINDOWS_1252;

use super::FileError;
use decoded::Decoded;
pub use form::Form;
pub use input::{Input, TOO_LONG};
pub use source::{Source, is_compressed};
pub use stream::TextStream;

/// The text of a command or a file's name. Nothing is guessed, since a name has to read the same
/// within a command and alone: a byte that is not UTF-8 stands for its letter in Windows-1252.
pub fn decode(bytes: &[u8]) -> String {
    let western = |bytes| WINDOWS_1252.decode_without_bom_handling(bytes).0;
    bytes.utf8_chunks().flat_map(|chunk| [chunk.valid().into(), western(chunk.invalid())]).collect()
}

/// The whole text of a file.
pub struct TextFile(String);

impl TextFile {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let mut stream = TextStream::open(path)?;
        while stream.read_more()? {}
        Ok(Self(stream.ahead().into()))
    }

    pub fn decode(bytes: Vec<u8>) -> Self {
        let mut decoded = Decoded::new(Form::of(&bytes));
        decoded.extend(&bytes, true);
        Self(decoded.text)
    }

    /// The text, with `\n` for every line end and without byte-order marks and padding.
    pub fn text(&self) -> &str {
        &self.0
    }
}

/// Word processors turn a hyphen into a dash or a minus sign.
pub fn with_hyphens(text: &str) -> String {
    text.replace(['–', '—', '−', '‑'], "-")
}
