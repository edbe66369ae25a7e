//! Making programs that save to one file take turns.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

const PATIENCE: Duration = Duration::from_secs(60);

/// Waits until no other Banyan is saving to this file. The lock lasts as long as the handle. Some
/// network shares have no locks, which is no reason not to save there.
pub fn lock_beside(target: &Path) -> io::Result<Option<File>> {
    match lockable(target).and_then(|handle| lock_within(handle, PATIENCE)) {
        Err(error) if error.kind() == ErrorKind::TimedOut => Err(error),
        result => Ok(result.ok()),
    }
}

/// A lock on the file itself would stay with the old one when it is replaced.
#[cfg(unix)]
fn lockable(target: &Path) -> io::Result<File> {
    File::open(super::folder(target))
}

/// Windows can't lock a folder, so all of a user's saves share one file.
#[cfg(not(unix))]
fn lockable(_: &Path) -> io::Result<File> {
    let path = std::env::temp_dir().join("banyan.lock");
    File::options().write(true).create(true).truncate(false).open(path)
}

/// A thread waits in the system's queue, where a busy writer can't starve it as it would a poll.
fn lock_within(handle: File, patience: Duration) -> io::Result<File> {
    let (sender, receiver) = mpsc::channel();
    std::thread::Builder::new().spawn(move || _ = sender.send(handle.lock().map(|()| handle)))?;
    receiver.recv_timeout(patience).unwrap_or_else(|_| {
        let message = format!("another program has held its lock for {} s", patience.as_secs());
        Err(io::Error::new(ErrorKind::TimedOut, message))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lock_that_stays_held_is_an_error_and_one_that_is_freed_is_taken() {
        let folder = tempfile::tempdir().unwrap();
        let target = folder.path().join("a.pgn");
        let held = lock_beside(&target).unwrap();
        let refusal = lock_within(lockable(&target).unwrap(), Duration::from_millis(20));
        assert_eq!(refusal.unwrap_err().kind(), ErrorKind::TimedOut);
        drop(held);
        assert!(lock_beside(&target).unwrap().is_some());
    }
}
