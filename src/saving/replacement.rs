//! New contents for a whole file, written over a long time.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::time::SystemTime;

use super::error::SaveError;
use super::rescue::rescue;
use super::target::Target;
use crate::platform::Draft;

/// The file isn't touched before [`Self::finish`], and not then if someone else has written to it.
pub struct Replacement {
    target: Target,
    stamp: Stamp,
    draft: Draft,
    /// Once the target's disk takes no more: why, and the temporary file that the work goes on in.
    overflow: Option<(io::Error, File)>,
}

/// The length and the time of a file, if there is one.
type Stamp = Option<(u64, Option<SystemTime>)>;

fn stamp(target: &Target) -> Stamp {
    target.path().metadata().ok().map(|metadata| (metadata.len(), metadata.modified().ok()))
}

impl Replacement {
    pub fn of(target: Target) -> Result<Self, SaveError> {
        let draft = Draft::beside(target.path()).map_err(|error| target.error(error))?;
        Ok(Self { stamp: stamp(&target), target, draft, overflow: None })
    }

    pub fn target(&self) -> &Target {
        &self.target
    }

    /// Only whole work replaces a file that holds something.
    pub fn finish(mut self, is_whole: bool) -> Result<(), SaveError> {
        let (cause, overflow) = match self.overflow.take() {
            Some((cause, file)) => (cause, Some(file)),
            None => match self.replace(is_whole) {
                Ok(()) => return Ok(()),
                Err(cause) => (cause, None),
            },
        };
        let work = || match overflow.as_ref() {
            Some(mut file) => file.rewind().map(|()| file),
            None => self.draft.contents(),
        };
        Err(self.target.error(cause).with_work_in(rescue(self.target.path(), work)))
    }

    fn replace(&mut self, is_whole: bool) -> io::Result<()> {
        self.target.open()?;
        match stamp(&self.target) {
            now @ Some(_) if now != self.stamp => Err(io::Error::other("it was changed meanwhile")),
            Some((1.., _)) if !is_whole => {
                Err(io::Error::other("unfinished work doesn't replace what it holds"))
            }
            _ => self.draft.finish(),
        }
    }

    fn copy_elsewhere(&self) -> io::Result<File> {
        let mut file = tempfile::tempfile()?;
        io::copy(&mut self.draft.contents()?, &mut file).map(|_| file)
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some((_, file)) = &mut self.overflow {
            return file.write(bytes);
        }
        self.draft.write(bytes).or_else(|cause| {
            let Ok(file) = self.copy_elsewhere() else { return Err(cause) };
            self.overflow.insert((cause, file)).1.write(bytes)
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
