//! Opening a user's file, which may be a named pipe: that blocks until its other end is opened.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::Path;
#[cfg(unix)]
use std::{
    os::unix::fs::{FileTypeExt, OpenOptionsExt},
    sync::mpsc,
    thread,
    time::Duration,
};

/// Like [`File::open`], but it gives up on a pipe that nobody comes to write to.
pub fn open_to_read(path: &Path) -> io::Result<File> {
    #[cfg(unix)]
    if is_pipe(path) {
        const PATIENCE: Duration = Duration::from_secs(2);
        let ((sender, opened), path) = (mpsc::channel(), path.to_owned());
        thread::Builder::new().spawn(move || sender.send(File::open(path)))?;
        let unused = |_| io::Error::other("it is a pipe that nothing writes to");
        return opened.recv_timeout(PATIENCE).map_err(unused)?;
    }
    File::open(path)
}

/// Opens or creates a file for appending. Where this or a later write would block, it fails.
pub fn open_to_append(path: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    options.custom_flags(libc::O_NONBLOCK);
    match options.create(true).append(true).open(path) {
        #[cfg(unix)]
        Err(error) if error.raw_os_error() == Some(libc::ENXIO) && is_pipe(path) => {
            Err(io::Error::other("it is a pipe that nothing reads from"))
        }
        result => result,
    }
}

#[cfg(unix)]
fn is_pipe(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| metadata.file_type().is_fifo())
}
