//! Loading and saving one game among the others in a PGN file.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use thiserror::Error;

use crate::notation::pgn::{Entries, Place};
use crate::notation::{FileError, Pgn, PgnError};
use crate::saving::{Revision, SaveError, Target, rescue};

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
}

/// Knows the current game as it stands in each file, so that a save replaces that text and no
/// other. If someone else has changed it since, it counts as another game and is kept.
#[derive(Default)]
pub struct Archive {
    copies: HashMap<PathBuf, Place>,
    /// The file that takes the games whose automatic save has failed.
    spare: Option<PathBuf>,
}

impl Archive {
    /// Reads the game with this number, from 1, or else the last one.
    pub fn load(&mut self, path: &Path, number: Option<usize>) -> Result<Pgn, ArchiveError> {
        // A broken game is still chosen, so that its fault is told and no other is taken for it.
        let chosen = Entries::open(path)?.take(number.unwrap_or(usize::MAX)).last();
        let entry = chosen.ok_or_else(|| ArchiveError::NoGames(path.into()))??;
        if number.is_some_and(|number| number > entry.number()) {
            return Err(ArchiveError::NoSuchGame { path: path.into(), count: entry.number() });
        }
        let game =
            entry.read().map_err(|source| ArchiveError::Game { path: path.into(), source })?;
        // A pipe can be neither read again nor saved to.
        if let Ok(target) = path.canonicalize()
            && target.is_file()
        {
            self.copies.insert(target, entry.place().confirmed(path)?);
        }
        Ok(game)
    }

    /// Replaces the game's earlier copy in the file, or else adds it at the end.
    pub fn save(&mut self, path: &Path, game: &Pgn) -> Result<(), SaveError> {
        let target = Target::of(path)?;
        let path = target.path().to_owned();
        let place = Revision::of(target).save_one(self.copies.get(&path).copied(), game)?;
        self.copies.insert(path, place);
        Ok(())
    }

    /// A save that nobody may be watching: if it fails, the game goes to a file that the error names.
    pub fn autosave(&mut self, path: &Path, game: &Pgn) -> Result<(), SaveError> {
        let Err(error) = self.save(path, game) else { return Ok(()) };
        self.spare = self.spare.take().or_else(|| rescue(path, || Ok(io::empty())));
        Err(error.with_work_in(self.spare.clone().filter(|spare| self.save(spare, game).is_ok())))
    }

    /// From now on the game is a new one, and the copies saved so far stay as they are.
    pub fn start_another(&mut self) {
        self.copies.clear();
    }
}

/// Finds out before a game whether it could be saved here, and changes nothing.
pub fn check_writable(path: &Path) -> Result<(), SaveError> {
    Revision::of(Target::of(path)?).check_contents()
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
