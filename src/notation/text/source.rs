//! The bytes that a name on the command line stands for: a file's or standard input's, unpacked.

use std::io::{self, BufRead, BufReader, Cursor, PipeReader, Read, Seek, Write};
use std::path::Path;
use std::thread::{self, JoinHandle};

use bzip2::read::MultiBzDecoder;
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;
use ruzstd::decoding::StreamingDecoder;
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use zip::ZipArchive;

use crate::notation::FileError;
use crate::platform::open_to_read;

type Bytes = Box<dyn Read + Send>;
type Unpack = fn(Bytes, &mut dyn Write) -> io::Result<()>;

/// An input, as a stream. Compression is known by the first bytes, since a pipe has no name.
pub struct Source(Bytes);

impl Source {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let bytes = if Self::is_standard_input(path) {
            Ok(Box::new(io::stdin()) as Bytes)
        } else {
            open_to_read(path).map(|file| Box::new(file) as Bytes)
        };
        let unreadable = |source| FileError::Unreadable { path: Self::name(path).into(), source };
        bytes.and_then(Self::of).map_err(unreadable)
    }

    pub fn is_standard_input(path: &Path) -> bool {
        path.as_os_str() == "-"
    }

    /// What messages call the input.
    pub fn name(path: &Path) -> &Path {
        if Self::is_standard_input(path) { "standard input".as_ref() } else { path }
    }

    pub fn of(mut bytes: Bytes) -> io::Result<Self> {
        let mut start = Vec::new();
        bytes.by_ref().take(4).read_to_end(&mut start)?;
        let unpack = unpacker(&start);
        let bytes = Box::new(Cursor::new(start).chain(bytes));
        let Some(unpack) = unpack else { return Ok(Self(bytes)) };
        let (pipe, mut output) = io::pipe()?;
        let thread = Some(thread::Builder::new().spawn(move || unpack(bytes, &mut output))?);
        Ok(Self(Box::new(Unpacking { pipe, thread })))
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

/// What another thread unpacks meanwhile. That thread ends when the pipe is dropped.
struct Unpacking {
    pipe: PipeReader,
    thread: Option<JoinHandle<io::Result<()>>>,
}

impl Read for Unpacking {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.pipe.read(buffer)?;
        if let Some(thread) = self.thread.take_if(|_| count == 0 && !buffer.is_empty()) {
            let ending = thread.join().unwrap_or_else(|_| Err(io::ErrorKind::InvalidData.into()));
            ending.map_err(|cause| io::Error::other(format!("unpacking it fails: {cause}")))?;
        }
        Ok(count)
    }
}

/// Whether a file that starts with these bytes is one that a [`Source`] unpacks.
pub fn is_compressed(start: &[u8]) -> bool {
    unpacker(start).is_some()
}

fn unpacker(start: &[u8]) -> Option<Unpack> {
    match *start {
        [0x1f, 0x8b, ..] => Some(|bytes, output| copy(MultiGzDecoder::new(bytes), output)),
        [b'B', b'Z', b'h', b'1'..=b'9', ..] => {
            Some(|bytes, output| copy(MultiBzDecoder::new(bytes), output))
        }
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Some(unpack_zstd),
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(unpack_zip),
        _ => None,
    }
}

fn copy(mut input: impl Read, output: &mut dyn Write) -> io::Result<()> {
    io::copy(&mut input, output).map(drop)
}

/// Lichess's files have many frames, and before each a skippable one that tells its size.
fn unpack_zstd(bytes: Bytes, output: &mut dyn Write) -> io::Result<()> {
    let mut bytes = BufReader::new(bytes);
    while !bytes.fill_buf()?.is_empty() {
        match StreamingDecoder::new(&mut bytes) {
            Ok(mut frame) => {
                copy(&mut frame, output)?;
                let stated = frame.decoder.get_checksum_from_data();
                if stated.is_some() && stated != frame.decoder.get_calculated_checksum() {
                    return Err(io::Error::other("its checksum is wrong"));
                }
            }
            Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                length,
                ..
            })) => copy(bytes.by_ref().take(length.into()), &mut io::sink())?,
            Err(error) => return Err(io::Error::other(error)),
        }
    }
    Ok(())
}

/// The members that are named as PGN or EPD, or else all, one after the other.
fn unpack_zip(bytes: Bytes, output: &mut dyn Write) -> io::Result<()> {
    // The list of members is at the end, and the input may be a pipe.
    let mut spool = tempfile::spooled_tempfile(16 << 20);
    copy(bytes, &mut spool)?;
    spool.rewind()?;
    let mut archive = ZipArchive::new(BufReader::new(spool))?;
    let (mut chess, mut others) = (Vec::new(), Vec::new());
    for (index, name) in archive.file_names().enumerate() {
        let name = name.to_lowercase();
        // macOS puts a twin beside each file, for its attributes.
        if !name.ends_with('/') && !name.starts_with("__macosx/") {
            let is_chess = name.ends_with(".pgn") || name.ends_with(".epd");
            if is_chess { &mut chess } else { &mut others }.push(index);
        }
    }
    let mut gap = "";
    for index in if chess.is_empty() { others } else { chess } {
        output.write_all(std::mem::replace(&mut gap, "\n\n").as_bytes())?;
        // UTF-16 can't be joined to other text.
        let mut decoder = DecodeReaderBytesBuilder::new();
        copy(decoder.utf8_passthru(true).strip_bom(true).build(archive.by_index(index)?), output)?;
    }
    Ok(())
}
