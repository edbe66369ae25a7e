//! The one place where bytes become text, however an editor or a GUI wrote them.

mod form;
mod input;
mod stream;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::FileError;
pub use form::Form;
pub use input::{Input, TOO_LONG};
pub use stream::TextStream;

/// The text of a line or a name. Collections of games mix encodings even within a line, so each
/// run of bytes outside ASCII is decoded on its own.
pub fn decode(bytes: &[u8]) -> String {
    bytes.chunk_by(|left, right| left.is_ascii() == right.is_ascii()).map(decode_run).collect()
}

fn decode_run(run: &[u8]) -> Cow<'_, str> {
    if run.is_ascii() {
        return str::from_utf8(run).expect("ASCII is UTF-8").into();
    }
    // A few bytes alone fit any script. The PGN standard prescribes Latin-1, so the detector is
    // shown them as the end of a French text.
    const CONTEXT: &str = "“l’été” … déjà ";
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(CONTEXT.as_bytes(), false);
    detector.feed(run, true);
    detector.guess(Some(b"fr"), Utf8Detection::Allow).decode_without_bom_handling(run).0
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
        Self(Form::of(&bytes).decode(&bytes).text)
    }

    /// The text, with `\n` for every line end and without byte-order marks and padding.
    pub fn text(&self) -> &str {
        &self.0
    }
}
