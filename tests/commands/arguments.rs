//! What all subcommands have in common.

use crate::Folder;

#[test]
fn a_command_that_this_build_lacks_says_how_to_get_it() {
    let (train, tune) = (cfg!(feature = "train"), cfg!(feature = "tune"));
    for (command, feature, is_built) in [
        ("train", "train", train),
        ("generate", "train", train),
        ("fit", "train", train),
        ("spsa", "tune", tune),
    ] {
        let run = Folder::new().run(&[command, "--help"], "");
        if is_built {
            run.expect(0, &["Usage"]);
        } else {
            run.expect(2, &[command, &format!("cargo build --release --features {feature}")]);
        }
    }
}

#[cfg(unix)]
#[test]
fn a_pipe_is_read_if_something_writes_to_it_and_is_never_waited_for_in_vain() {
    let folder = Folder::new();
    let suite = "4k3/8/8/8/8/8/8/4K3 w - - ;D1 5";
    folder.run(&["perft", "--suite", "/dev/stdin"], suite).expect(0, &["1 of 1 positions"]);

    let made = std::process::Command::new("mkfifo").arg(folder.0.path().join("pipe")).status();
    assert!(made.unwrap().success());
    let commands = ["perft --suite", "solve", "genfens 1 --book", "play --resume", "play --pgn"];
    let children = commands.map(|command| {
        let arguments: Vec<&str> = command.split(' ').chain(["pipe"]).collect();
        folder.command(&arguments).spawn().unwrap()
    });
    for child in children {
        let ended = child.wait_with_output().unwrap();
        let errors = String::from_utf8_lossy(&ended.stderr);
        assert!(ended.status.code() == Some(1) && errors.contains("pipe: it is"), "{ended:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn too_little_memory_is_an_error_at_every_step_of_the_start() {
    let start = |mebibytes: u32| {
        let script = format!("ulimit -v {}; echo isready | \"$0\"", mebibytes * 1024);
        let arguments = ["-c", &script, env!("CARGO_BIN_EXE_banyan")];
        std::process::Command::new("sh").args(arguments).output().unwrap()
    };
    // With less than the program's own size, the system can't even load it.
    let runs =
        (3..200).map(|step| start(5 * step)).skip_while(|run| !run.stderr.starts_with(b"error: "));
    let failures: Vec<_> = runs.take_while(|run| !run.status.success()).collect();
    assert!(failures.len() > 2, "{failures:?}");
    for run in failures {
        assert!(run.status.code() == Some(1) && run.stderr.starts_with(b"error: "), "{run:?}");
    }
}
