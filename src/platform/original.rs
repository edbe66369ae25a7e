//! Replacing a file that other programs may be writing to, with no lock that they would respect.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use same_file::Handle;

use super::draft::{Draft, sync};

/// A file as it was at one moment, from which its next version is made.
pub struct Original {
    path: PathBuf,
    file: Handle,
    length: u64,
    checksum: u32,
}

impl Original {
    /// Creates the file if there is none, so that no other program can do so unnoticed.
    pub fn open(path: &Path) -> io::Result<Self> {
        if !path.exists() {
            append_to(path)?;
        }
        let file = Handle::from_path(path)?;
        let length = file.as_file().metadata()?.len();
        let mut original = Self { path: path.into(), file, length, checksum: 0 };
        original.checksum = checksum(original.contents()?)?.finalize();
        Ok(original)
    }

    pub fn contents(&self) -> io::Result<io::Take<&File>> {
        let mut file = self.file.as_file();
        file.rewind().map(|()| file.take(self.length))
    }

    /// Puts the draft in the file's place, followed by whatever has been appended since. If the
    /// file has changed in another way, it does nothing and gives false.
    pub fn give_way_to(self, mut draft: Draft) -> io::Result<bool> {
        sync(draft.file())?;
        let mut file = self.file.as_file();
        let is_shared = keeps_a_writer(file);
        if checksum(self.contents()?)?.finalize() != self.checksum
            || Handle::from_path(&self.path).ok().as_ref() != Some(&self.file)
        {
            return Ok(false);
        }
        file.seek(SeekFrom::Start(self.length))?;
        if is_shared {
            self.overwrite(&mut draft)?;
        } else {
            draft.write_all(&self.appended()?)?;
            draft.rename()?;
            // Whoever opened the file just before that is writing to the old one.
            keeps_a_writer(file);
            if let late @ [_, ..] = &self.appended()?[..] {
                append_to(&self.path)?.write_all(late)?;
            }
        }
        Ok(true)
    }

    /// What has reached the file since the last look.
    fn appended(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.file.as_file().read_to_end(&mut bytes).map(|_| bytes)
    }

    /// A program that keeps the file open, as a match runner does, would never write to a new one.
    /// So the file stays, and gets its new length at once, behind which that program goes on.
    fn overwrite(&self, draft: &mut Draft) -> io::Result<()> {
        let mut file = File::options().write(true).open(&self.path)?;
        let mut contents = draft.contents()?;
        let length = contents.metadata()?.len();
        let appended = self.appended()?;
        file.set_len(length + appended.len() as u64)?;
        let copied = io::copy(&mut (&mut contents).chain(&appended[..]), &mut file);
        copied.and_then(|_| sync(&file)).map_err(|error| {
            let whole = draft.keep().display();
            io::Error::other(format!("{error}; it is half written, and whole in {whole}"))
        })
    }
}

fn append_to(path: &Path) -> io::Result<File> {
    File::options().create(true).append(true).open(path)
}

/// The CRC-32 of all that is left to read.
pub fn checksum(source: impl Read) -> io::Result<crc32fast::Hasher> {
    let (mut source, mut hasher) =
        (BufReader::with_capacity(1 << 16, source), crc32fast::Hasher::new());
    while let bytes @ [_, ..] = source.fill_buf()? {
        hasher.update(bytes);
        let length = bytes.len();
        source.consume(length);
    }
    Ok(hasher)
}

/// Gives programs that have the file open for writing a moment to close it. True if one doesn't.
fn keeps_a_writer(file: &File) -> bool {
    (0..50)
        .all(|_| has_writer(file).then(|| std::thread::sleep(Duration::from_millis(2))).is_some())
}

/// Linux grants a lease for reading only on a file that nobody has open for writing.
#[cfg(target_os = "linux")]
fn has_writer(file: &File) -> bool {
    use std::os::fd::AsRawFd;
    // SAFETY: the descriptor is open, and the call takes no pointer.
    let lease =
        |kind: libc::c_int| unsafe { libc::fcntl(file.as_raw_fd(), libc::F_SETLEASE, kind) };
    if lease(libc::F_RDLCK) == 0 {
        lease(libc::F_UNLCK);
        return false;
    }
    io::Error::last_os_error().kind() == io::ErrorKind::WouldBlock
}

#[cfg(not(target_os = "linux"))]
fn has_writer(_: &File) -> bool {
    false
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// Whether "old" gave way to "newer" after this change, and what the file then holds.
    fn replaced_after(change: impl FnOnce(&Path)) -> (bool, String) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a");
        fs::write(&path, "old").unwrap();
        let (original, mut draft) = (Original::open(&path).unwrap(), Draft::beside(&path).unwrap());
        draft.write_all(b"newer").unwrap();
        change(&path);
        let gave_way = original.give_way_to(draft).unwrap();
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
        (gave_way, fs::read_to_string(path).unwrap())
    }

    #[test]
    fn what_is_appended_is_carried_over_and_any_other_change_stays() {
        let append = |path: &Path| append_to(path).unwrap().write_all(b" more").unwrap();
        assert_eq!(replaced_after(append), (true, "newer more".into()));
        for text in ["", "odd", "first old"] {
            assert_eq!(replaced_after(|path| fs::write(path, text).unwrap()), (false, text.into()));
        }
        let rename = |path: &Path| {
            fs::write(path.with_extension("new"), "old too").unwrap();
            fs::rename(path.with_extension("new"), path).unwrap();
        };
        assert_eq!(replaced_after(rename), (false, "old too".into()));
    }
}
