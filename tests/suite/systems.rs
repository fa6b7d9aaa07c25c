//! What Linux, macOS and Windows each do in their own way, and the program must do alike.

use crate::outputs::Folder;
use crate::program::{PROGRAM, rookroll};

#[test]
fn the_null_device_takes_any_output() {
    let folder = Folder::new();
    let device = if cfg!(windows) { "NUL" } else { "/dev/null" };
    assert_eq!(folder.run(&format!("export a.pgn --to fen -o {device}")).success(), "");
    assert_eq!(folder.names(), ["a.pgn"]);
}

#[test]
fn a_pattern_names_its_files() {
    let folder = Folder::new();
    folder.write("b.pgn", "1. c4 *");
    folder.write("c.txt", "1. f4 *");
    assert_eq!(folder.run("find *.pgn --count").success(), "3\n");
}

#[test]
fn a_folder_is_called_one() {
    assert!(rookroll(&["check", "samples"]).stderr.to_lowercase().contains("is a directory"));
}

#[test]
fn an_engines_path_may_have_the_systems_separators() {
    let path = std::path::absolute(PROGRAM).unwrap();
    let engine = format!("uci:\"{}\" uci", path.display().to_string().trim_end_matches(".exe"));
    let engine = if PROGRAM.contains(' ') { engine } else { engine.replace('"', "") };
    let played = rookroll(&["match", "ai:depth 1", &format!("{engine}:depth 1"), "--dice", "--games", "2", "--json"]);
    let result = played.json().remove(0);
    assert_eq!([&result["games"], &result["forfeits"]], [2, 0]);
}

#[cfg(unix)]
#[test]
fn the_viewer_opens_more_files_than_macos_allows_at_first() {
    let files = ["samples/opera-game.pgn"; 300];
    let mut viewer = crate::pty::Pty::in_shell("ulimit -S -n 256; exec \"$0\" replay \"$@\"", &files);
    assert_eq!(viewer.sees("300 games").send("q").ends(), 0);
}
