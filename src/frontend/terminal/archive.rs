//! Loading and saving one game among the others in a PGN file.

use std::collections::HashMap;
use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use thiserror::Error;

use crate::notation::pgn::{self, Section};
use crate::notation::{FileError, Pgn, PgnError, TextFile};
use crate::platform::{Draft, folder};

#[derive(Debug, Error)]
pub enum ArchiveError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{}, {source}", path.display())]
    Game { path: PathBuf, source: PgnError },
    #[error("{} holds no game in PGN", .0.display())]
    NoGames(PathBuf),
    #[error("the last game in {} is number {count}", path.display())]
    NoSuchGame { path: PathBuf, count: usize },
    #[error("can't save to {}: {source}", path.display())]
    Unwritable { path: PathBuf, source: io::Error },
}

/// Knows the current game as it stands in each file, so that a save replaces that text and no
/// other. If someone else has changed it since, it counts as another game and is kept.
#[derive(Default)]
pub struct Archive {
    copies: HashMap<PathBuf, String>,
}

impl Archive {
    /// Reads the game with this number, from 1, or else the last one.
    pub fn load(&mut self, path: &Path, number: Option<usize>) -> Result<Pgn, ArchiveError> {
        let file = TextFile::read(path)?;
        // A broken game is still chosen, so that its fault is told and no other is taken for it.
        let games = pgn::sections(file.text()).filter(|part| part.is_game || part.is_unclosed);
        let chosen = games.take(number.unwrap_or(usize::MAX)).zip(1..).last();
        let (section, count) = chosen.ok_or_else(|| ArchiveError::NoGames(path.into()))?;
        if number.is_some_and(|number| number > count) {
            return Err(ArchiveError::NoSuchGame { path: path.into(), count });
        }
        let game =
            section.read().map_err(|source| ArchiveError::Game { path: path.into(), source })?;
        if let Ok(target) = resolve(path) {
            self.copies.insert(target, section.text().into());
        }
        Ok(game)
    }

    /// Replaces the game's earlier copy in the file, or else adds it at the end.
    pub fn save(&mut self, path: &Path, game: &Pgn) -> Result<(), ArchiveError> {
        let text = game.to_string();
        let attempt = resolve(path).and_then(|target| {
            let _lock = lock(folder(&target));
            let file = read_games(&target)?;
            let bytes = match self.copies.get(&target).and_then(|copy| find(&file, copy)) {
                Some(span) => file.replacing(span, &text),
                None => append(&file, &text),
            };
            Draft::beside(&target)?.commit(&bytes).map(|()| target)
        });
        self.copies.insert(attempt.map_err(unwritable(path))?, text);
        Ok(())
    }

    /// From now on the game is a new one, and the copies saved so far stay as they are.
    pub fn start_another(&mut self) {
        self.copies.clear();
    }
}

/// Finds out before a game whether it could be saved here, and changes nothing.
pub fn check_writable(path: &Path) -> Result<(), ArchiveError> {
    let check = |target: PathBuf| read_games(&target).and(Draft::beside(&target)).map(drop);
    resolve(path).and_then(check).map_err(unwritable(path))
}

fn unwritable(path: &Path) -> impl FnOnce(io::Error) -> ArchiveError {
    |source| ArchiveError::Unwritable { path: path.into(), source }
}

/// The one name of a file that need not exist yet. A link is followed, or saving would replace it.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    match (path.canonicalize(), path.file_name()) {
        (Err(error), Some(name)) if error.kind() == ErrorKind::NotFound => match path.read_link() {
            Ok(link) => resolve(&folder(path).join(link)),
            Err(_) => Ok(folder(path).canonicalize()?.join(name)),
        },
        (resolved, _) => resolved,
    }
}

/// Makes two programs that save at the same moment take turns, where folders can be locked.
fn lock(folder: &Path) -> Option<File> {
    let handle = File::open(folder).ok()?;
    for _ in 0..200 {
        match handle.try_lock() {
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(10)),
            _ => break,
        }
    }
    Some(handle)
}

/// The file, if a game may be added to it. One that doesn't exist yet is empty.
fn read_games(path: &Path) -> io::Result<TextFile> {
    let refusal = match path.metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(TextFile::default()),
        Err(error) => return Err(error),
        Ok(metadata) if !metadata.is_file() => "it is not an ordinary file".into(),
        Ok(metadata) if metadata.permissions().readonly() => "it is read-only".into(),
        Ok(_) => {
            let file = TextFile::read(path).map_err(io::Error::other)?;
            let Some(refusal) = objection(file.text()) else { return Ok(file) };
            refusal
        }
    };
    Err(io::Error::other(refusal))
}

/// Why a text is not a collection of games to which another can be added.
fn objection(text: &str) -> Option<String> {
    let is_faulty = |section: &Section| !section.is_game || section.is_unclosed;
    match pgn::sections(text).find(is_faulty) {
        Some(section) if section.is_game => {
            Some(format!("a comment in the game from line {} is never closed", section.line()))
        }
        Some(section) => Some(format!("what it holds from line {} is not PGN", section.line())),
        // JSON would pass for one long comment.
        None => (pgn::sections(text).next().is_none() && !text.trim().is_empty())
            .then(|| "what it holds is not PGN".into()),
    }
}

fn find(file: &TextFile, copy: &str) -> Option<Range<usize>> {
    Some(pgn::sections(file.text()).filter(|section| section.text() == copy).last()?.span)
}

fn append(file: &TextFile, game: &str) -> Vec<u8> {
    let text = file.text();
    let line_ends = text.chars().rev().take(2).take_while(|&letter| letter == '\n').count();
    let gap = "\n".repeat(if text.is_empty() { 0 } else { 2 - line_ends });
    file.replacing(text.len()..text.len(), &format!("{gap}{game}\n\n"))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::chess::Board;

    fn play(game: &mut Pgn, san: &str) {
        game.play(game.game().board().parse_san(san).unwrap()).unwrap();
    }

    fn movetexts(path: &Path) -> Vec<String> {
        let text = fs::read_to_string(path).unwrap();
        text.lines().filter(|line| line.starts_with('1')).map(Into::into).collect()
    }

    #[test]
    fn what_others_write_between_two_saves_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.pgn");
        let (mut archive, mut game) = (Archive::default(), Pgn::new(Board::default()));
        play(&mut game, "e4");
        archive.save(&path, &game).unwrap();

        fs::write(&path, fs::read_to_string(&path).unwrap() + "1. d4 *").unwrap();
        play(&mut game, "e5");
        archive.save(&path, &game).unwrap();
        assert_eq!(movetexts(&path), ["1. e4 e5 *", "1. d4 *"]);

        fs::write(&path, fs::read_to_string(&path).unwrap().replace("e5", "e5 {mine}")).unwrap();
        archive.save(&path, &game).unwrap();
        assert_eq!(movetexts(&path), ["1. e4 e5 {mine} *", "1. d4 *", "1. e4 e5 *"]);
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link_and_a_private_file_private() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let (link, real) = (folder.path().join("link.pgn"), folder.path().join("real.pgn"));
        symlink("real.pgn", &link).unwrap();
        let (mut archive, mut game) = (Archive::default(), Pgn::new(Board::default()));
        archive.save(&link, &game).unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o600)).unwrap();
        play(&mut game, "e4");
        archive.save(&link, &game).unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&real).unwrap(), format!("{game}\n\n"));
        assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}
