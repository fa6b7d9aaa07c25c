//! `import`, `library`, and `library:` where a file goes.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::program::{Run, command, path, rookroll_with};

const CLUB: &str = "[White \"Ann\"]\n[Black \"Bo\"]\n[Date \"2024.03.09\"]\n\n1. e4 e5 *\n\n\
                    [White \"Cy\"]\n[Black \"Ann\"]\n\n1. d4 {Solid} d5 0-1\n";

/// A data folder that does not exist yet.
pub(crate) struct Data(TempDir);

impl Data {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn folder(&self) -> String {
        self.0.path().join("data").to_str().unwrap().to_owned()
    }

    pub(crate) fn run(&self, line: &str, input: &str) -> Run {
        let folder = self.folder();
        rookroll_with(&line.split(' ').chain(["--data", &folder]).collect::<Vec<_>>(), input)
    }

    /// The moves of each game.
    pub(crate) fn moves(&self, source: &str) -> Vec<String> {
        let pgn = self.run(&format!("export {source} --to pgn"), "").success();
        pgn.lines().filter(|line| !line.is_empty() && !line.starts_with('[')).map(str::to_owned).collect()
    }

    fn import(&self, options: &str, pgn: &str) -> Value {
        self.run(&format!("import - --json{options}"), pgn).json().remove(0)
    }
}

#[test]
fn a_second_import_adds_nothing_and_a_finished_copy_updates() {
    let data = Data::new();
    assert_eq!(data.import(" --white cy --into Best", CLUB), json!({"added": 1, "updated": 0, "skipped": 0}));
    assert_eq!(data.import("", CLUB), json!({"added": 1, "updated": 0, "skipped": 1}));
    assert_eq!(data.import("", CLUB), json!({"added": 0, "updated": 0, "skipped": 2}));
    assert_eq!(data.import("", &CLUB.replace("e5 *", "e5 2. f4 1-0")), json!({"added": 0, "updated": 1, "skipped": 1}));
    assert_eq!(data.moves("library:"), ["1. d4 {Solid} 1... d5 0-1", "1. e4 e5 2. f4 1-0"]);
    assert_eq!(data.moves("library:imported --dice pass --letters fr --encoding utf-16"), ["1. e4 e5 2. f4 1-0"]);
    assert_eq!(data.run("find library: --player ann --result win --count", "").success(), "2\n");
    assert!(data.run("check library:Lost", "").stderr.contains("no collection named \"Lost\"; it has Best, Imported"));
}

#[test]
fn a_faulty_game_is_reported_and_kept_only_on_request() {
    let data = Data::new();
    let file = format!("[White \"Faulty\"]\n\n1. e4 Ke3 *\n\n{CLUB}");
    let run = data.run("import -", &file);
    assert_eq!(
        run.stdout,
        "2 games added to library:Imported, 0 updated, 0 already kept, 1 faulty (--salvage keeps those)\n"
    );
    assert!(run.status == 1 && run.stderr.contains("Ke3"));
    assert_eq!(data.import(" --salvage", &file)["added"], 1);
    assert_eq!(data.moves("library:")[2], "1. e4 {Not read: Ke3 *} *");
}

#[test]
fn a_warning_is_shown_at_the_import_and_not_ever_after() {
    let data = Data::new();
    assert!(data.run("import -", "1. f3 e5 2. g4 Qh4# 1-0").stderr.contains("warning"));
    assert_eq!(data.run("export library: --to pgn", "").stderr, "");
    assert!(data.run("check library: --all-warnings", "").stderr.contains("warning"));
}

#[test]
fn only_keeping_something_makes_the_folder() {
    let data = Data::new();
    for line in ["check samples/opera-game.pgn", "perft 1", "find library:", "library"] {
        data.run(line, "").success();
    }
    for line in ["import missing.pgn", "library delete A", "find library:A", "export - --to pgn -o library:"] {
        data.run(line, CLUB).refusal();
    }
    assert!(!Path::new(&data.folder()).exists());

    let import = command(&["import", "samples/opera-game.pgn"]).env("ROOKROLL_DATA", data.folder()).output().unwrap();
    assert!(import.status.success());
    assert_eq!(data.run("library --json", "").json(), [json!({"name": "Imported", "games": 1})]);
}

#[cfg(unix)]
#[test]
fn a_path_makes_it_a_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("library:"), CLUB).unwrap();
    let count = |name| command(&["find", name, "--count"]).current_dir(&folder).output().unwrap().stdout;
    assert_eq!([count("./library:"), count("library:")], [b"2\n", b"0\n"]);
}

#[test]
fn collections_are_renamed_and_deleted() {
    let data = Data::new();
    data.import(" --into Club", CLUB);
    data.import(" --into library:Best --game 2", CLUB);
    data.run("library rename library:club Old", "").success();
    assert_eq!(
        data.run("library", "").success().lines().take(2).collect::<Vec<_>>(),
        ["       1  Best", "       2  Old"]
    );
    data.import(" --into Copy", CLUB);
    let delete = |name: &str| data.run(&format!("library delete {name}"), "").stderr;
    assert_eq!(delete("Copy"), "note: deleted the collection Copy; other collections keep 2 games of it\n");
    assert_eq!(delete("Old"), "note: deleted the collection Old with 1 game; other collections keep 1 game of it\n");
    assert!(data.run("library delete Best --game 2", "").refusal().contains("there is no game 2"));
    data.run("library delete Best --game 1", "").success();
    assert!(data.moves("library:").is_empty());
}

#[test]
fn a_game_in_the_terminal_is_kept_and_resumed() {
    let data = Data::new();
    data.run("play --white human --black human --save library:Ours", "f3\ne5\n").success();
    assert_eq!(data.moves("library:Ours"), ["1. f3 e5 *"]);
    data.run("play --resume library:Ours --save library:", "g4\nQh4\n").success();
    assert_eq!(data.moves("library:"), ["1. f3 e5 2. g4 Qh4# 0-1"]);
    assert!(data.run("play --save lichess:ann", "").refusal().contains("nothing is sent to a site"));
}

#[test]
fn a_released_servers_game_goes_on_with_its_secret_dice() {
    let data = Data::new();
    fs::create_dir(data.folder()).unwrap();
    for entry in fs::read_dir(path("released/rookroll/web")).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), Path::new(&data.folder()).join(entry.file_name())).unwrap();
    }
    assert!(data.run("play --resume library:Played --game 4", "").refusal().contains("between two devices"));
    let file = data.0.path().join("resumed.pgn");
    data.run(&format!("play --resume library:Played --save {}", file.display()), "").success();
    assert!(fs::read_to_string(file).unwrap().contains("[Seed \"5513134745345083133\"]"));

    data.run("play --resume library:Played --save library:", "Nc4\n").success();
    let games = data.run("export library:Played --to pgn --games 5..", "").success();
    assert!(games.contains("2. Nc4") && !games.contains("Seed") && games.matches("[Event").count() == 1, "{games}");
}

#[cfg(unix)]
#[test]
fn notes_in_the_viewer_are_kept_as_they_are_made() {
    use crate::pty::Pty;

    let data = Data::new();
    data.import("", CLUB);
    let open = || Pty::start(&["replay", "library:", "--game", "2", "--ply", "2", "--data", &data.folder()]);
    let mut viewers = [open(), open()];
    for viewer in &mut viewers {
        viewer.sees("Solid");
    }
    for (viewer, text) in viewers.iter_mut().zip(["First", "Second"]) {
        viewer.send(&format!("c{text}\rs")).sees("Each change is saved");
        assert_eq!(viewer.send("q").ends(), 0);
    }
    assert_eq!(data.moves("library: --game 2"), ["1. d4 {Solid} 1... d5 {First Second} 0-1"]);
}
