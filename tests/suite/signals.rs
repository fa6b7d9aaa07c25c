//! Ctrl-C, SIGTERM and SIGHUP lose no finished work and leave nothing behind.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::outputs::{Folder, GAMES};

const SIGNALS: [(&str, i32); 3] = [("INT", 2), ("TERM", 15), ("HUP", 1)];

fn start(folder: &Folder, script: &str) -> Child {
    folder.script(script).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

pub(crate) fn signal(child: &Child, name: &str) {
    assert!(Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap().success());
}

/// The signals to try. A program that inherits an ignored SIGHUP, as under `nohup`, rightly goes on ignoring it.
fn signals() -> impl Iterator<Item = (&'static str, i32)> {
    let ignores_hang_up = Command::new("sh").args(["-c", "kill -HUP $$"]).status().unwrap().success();
    SIGNALS.into_iter().filter(move |&(name, _)| name != "HUP" || cfg!(target_os = "linux") && !ignores_hang_up)
}

pub(crate) fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(60), "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// Starts an export whose input stays open, and waits for its temporary file.
fn start_export(folder: &Folder, prelude: &str) -> Child {
    folder.write("o.pgn", "old");
    let mut child = start(folder, &format!("{prelude} exec \"$0\" export - --to pgn -o o.pgn"));
    child.stdin.as_mut().unwrap().write_all(GAMES.repeat(400).as_bytes()).unwrap();
    wait_until("a temporary file", || folder.names().len() == 3);
    child
}

#[test]
fn an_unfinished_export_leaves_the_old_file_and_nothing_else() {
    for (name, number) in signals() {
        let folder = Folder::new();
        let mut child = start_export(&folder, "");
        signal(&child, name);
        // Waiting closes the input, as the end of a whole pipeline would.
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        assert_eq!(folder.names(), ["a.pgn", "o.pgn"]);
        assert_eq!(folder.read("o.pgn"), "old");
    }
}

#[test]
fn an_ignored_hang_up_stays_ignored() {
    let folder = Folder::new();
    let mut child = start_export(&folder, "trap '' HUP;");
    signal(&child, "HUP");
    assert!(child.wait().unwrap().success());
    assert_eq!(folder.read("o.pgn").matches("1. e4").count(), 400);
}

#[test]
fn finished_reviews_are_written() {
    for (name, number) in signals() {
        let folder = Folder::new();
        folder.write("a.pgn", &GAMES.repeat(2_000));
        let mut child = start(&folder, "exec \"$0\" analyze a.pgn --depth 2 --json --pgn o.pgn --html o.html");
        let mut reviews = BufReader::new(child.stdout.take().unwrap()).lines();
        reviews.next().unwrap().unwrap();
        signal(&child, name);
        let shown = 1 + reviews.count();
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        assert_eq!(folder.names(), ["a.pgn", "o.html", "o.pgn"]);
        let written = folder.run("check --strict --json o.pgn").json().remove(0);
        assert!(written["errors"] == 0 && written["games"].as_u64().unwrap() >= shown as u64, "{written}");
        assert!(folder.read("o.html").ends_with("</html>\n"));
    }
}

#[test]
fn finished_games_of_a_match_are_written_and_count() {
    for (name, _) in signals() {
        let folder = Folder::new();
        // Each forfeit is told as it happens.
        let mut child = start(&folder, "exec \"$0\" match ai uci:true --dice pass --games 1000000 --json --pgn o.pgn");
        let mut notes = BufReader::new(child.stderr.take().unwrap()).lines();
        notes.next().unwrap().unwrap();
        signal(&child, name);
        assert!(notes.any(|note| note.unwrap().contains("interrupted")));
        let result: serde_json::Value = serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
        assert_eq!(folder.names(), ["a.pgn", "o.pgn"]);
        assert_eq!(folder.run("check --json o.pgn").json()[0]["games"], result["games"]);
    }
}

#[test]
fn a_screen_whose_terminal_has_gone_closes() {
    let pair = portable_pty::native_pty_system().openpty(portable_pty::PtySize::default()).unwrap();
    let mut command = portable_pty::CommandBuilder::new("sh");
    command.args(["-c", "trap '' HUP; exec \"$0\" replay samples/opera-game.pgn", crate::program::PROGRAM]);
    command.cwd(crate::program::path(""));
    command.env("TERM", "xterm");
    let mut child = pair.slave.spawn_command(command).unwrap();
    BufReader::new(pair.master.try_clone_reader().unwrap()).skip_until(b'M').unwrap();
    drop(pair);
    wait_until("the end", || child.try_wait().unwrap().is_some());
}

#[test]
fn an_unsaved_game_is_printed_or_else_filed() {
    for (name, is_heard) in signals().flat_map(|(name, _)| [(name, true), (name, false)]) {
        let folder = Folder::new();
        let mut child = start(&folder, "exec \"$0\" play --black human");
        let mut input = child.stdin.take().unwrap();
        input.write_all(b"d4\n").unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        assert!(lines.any(|line| line == "Black to move:"));
        let lines = is_heard.then_some(lines);
        signal(&child, name);
        assert!(!child.wait().unwrap().success());
        let kept = lines.map_or_else(|| folder.read("rookroll-unsaved.pgn"), Iterator::collect);
        assert!(kept.contains("1. d4 *"), "{name}: {kept}");
    }
}
