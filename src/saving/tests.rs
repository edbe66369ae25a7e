use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::notation::Pgn;
use crate::notation::pgn::Entries;

fn read(text: &str) -> Pgn {
    text.parse().unwrap()
}

fn scratch(contents: impl AsRef<[u8]>) -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.pgn");
    fs::write(&path, contents).unwrap();
    (folder, path)
}

fn revision(path: &Path) -> Revision {
    Revision::of(Target::of(path).unwrap())
}

/// The contents of the file that an error names.
fn work(error: &SaveError) -> String {
    fs::read_to_string(error.to_string().split_once("is kept in ").unwrap().1).unwrap()
}

#[test]
fn a_revision_replaces_games_and_keeps_all_other_bytes() {
    let (_folder, path) = scratch(b"{\xe9} 1.a3 *\n1.b3 *1.c3 *\n1.d3 *\n1.e3 *");
    let entries: Vec<_> = Entries::open(&path).unwrap().map(Result::unwrap).collect();
    let mut revision = revision(&path);
    let [e4, d4, b4] =
        [(4, "1. e4 1-0"), (3, "1. d4 1-0"), (1, "1. b4 1-0")].map(|(index, text)| {
            revision.put(entries[index].place(), &read(text)).unwrap();
            read(text).to_string()
        });
    // Meanwhile someone changes the fourth game, which is therefore kept.
    fs::write(&path, b"{\xe9} 1.a3 *\n1.b3 *1.c3 *\n1.d3! *\n1.e3 *").unwrap();
    assert_eq!(work(&revision.commit().unwrap().unwrap()), d4 + "\n\n");
    let rest = format!("}} 1.a3 *\n{b4}\n\n1.c3 *\n1.d3! *\n{e4}");
    assert_eq!(fs::read(&path).unwrap(), [b"{\xe9", rest.as_bytes()].concat());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn however_games_are_inserted_removed_and_moved_none_is_doubled_or_dropped(
        before in prop::collection::vec(0..4, 1..6),
        after in prop::collection::vec(0..5, 0..7),
    ) {
        let file = |games: &[i32]| games.iter().map(|round| format!("[Round \"{round}\"]\n\n1. e4 *\n\n")).collect::<String>();
        let (_folder, path) = scratch(file(&before));
        let mut revision = revision(&path);
        for entry in Entries::open(&path).unwrap().map(Result::unwrap) {
            let mut game = entry.read().unwrap();
            game.set_tag("Revised", "yes");
            revision.put(entry.place(), &game).unwrap();
        }
        fs::write(&path, file(&after)).unwrap();
        let lost = revision.commit().unwrap().map_or(0, |error| work(&error).matches("Revised").count());

        let games: Vec<_> = Entries::open(&path).unwrap().map(|entry| entry.unwrap().read().unwrap()).collect();
        let rounds: Vec<i32> = games.iter().map(|game| game.tag("Round").unwrap().parse().unwrap()).collect();
        let count = |games: &[i32], round| games.iter().filter(|&&one| one == round).count();
        let shared: usize = (0..4).map(|round| count(&before, round).min(count(&after, round))).sum();
        let revised = games.iter().filter(|game| game.tag("Revised").is_some()).count();
        prop_assert_eq!((rounds, revised, lost), (after, shared, before.len() - shared));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_program_that_keeps_the_file_open_goes_on_appending_to_it() {
    let (folder, path) = scratch("");
    let mut runner = fs::File::options().append(true).open(&path).unwrap();
    let mut place = None;
    for text in ["1. e4 *", "1. e4 e5 2. Nf3 *", "1. e4 e5 *"] {
        place = Some(revision(&path).save_one(place, &read(text)).unwrap());
        runner.write_all(b"1. d4 *\n\n").unwrap();
    }
    let expected = format!("{}\n\n{}", read("1. e4 e5 *"), "1. d4 *\n\n".repeat(3));
    assert_eq!(fs::read_to_string(&path).unwrap(), expected);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn the_work_outlives_a_file_that_can_no_longer_be_replaced() {
    let spoilers: [fn(&Path); 2] = [
        |path| fs::remove_file(path).and_then(|()| fs::create_dir(path)).unwrap(),
        |path| {
            let mut permissions = path.metadata().unwrap().permissions();
            permissions.set_readonly(true);
            fs::set_permissions(path, permissions).unwrap();
        },
    ];
    for spoil in spoilers {
        let (_folder, path) = scratch("1. e4 *");
        let (mut revision, game) = (revision(&path), read("1. e4 e5 *"));
        let entry = Entries::open(&path).unwrap().next().unwrap().unwrap();
        revision.put(entry.place(), &game).unwrap();
        let mut replacement = Replacement::of(Target::of(&path).unwrap()).unwrap();
        replacement.write_all(b"new").unwrap();
        spoil(&path);
        assert_eq!(work(&revision.commit().unwrap_err()), format!("{game}\n\n"));
        assert_eq!(work(&replacement.finish(true).unwrap_err()), "new");
    }
}

#[cfg(unix)]
#[test]
fn the_work_outlives_its_folder() {
    let (folder, path) = scratch("");
    let mut replacement = Replacement::of(Target::of(&path).unwrap()).unwrap();
    replacement.write_all(b"new").unwrap();
    folder.close().unwrap();
    let error = replacement.finish(true).unwrap_err();
    assert_eq!(work(&error), "new");
    fs::remove_file(error.to_string().split_once("is kept in ").unwrap().1).unwrap();
}

#[test]
fn neither_unfinished_work_nor_a_late_save_replaces_what_a_file_holds() {
    for (before, meanwhile, is_whole, expected) in [
        ("old", None, true, "new"),
        ("", None, false, "new"),
        ("old", None, false, "old"),
        ("old", Some("edited"), true, "edited"),
    ] {
        let (_folder, path) = scratch(before);
        let mut replacement = Replacement::of(Target::of(&path).unwrap()).unwrap();
        replacement.write_all(b"new").unwrap();
        meanwhile.inspect(|text| fs::write(&path, text).unwrap());
        let kept = replacement.finish(is_whole).err().map(|error| work(&error));
        assert_eq!(fs::read_to_string(&path).unwrap(), expected);
        assert_eq!(kept.as_deref(), (expected != "new").then_some("new"));
    }
}
