//! The files in `cases`, each with its expected result.

use std::fs;

use serde_json::{Value, json};

use crate::program::{Run, path, rookroll, rookroll_with};

/// Whether `actual` has all that `expected` has.
fn includes(actual: &Value, expected: &Value) -> bool {
    match expected.as_object() {
        Some(fields) => fields.iter().all(|(name, value)| includes(&actual[name], value)),
        None => actual == expected,
    }
}

struct Case {
    file: String,
    expected: Value,
}

impl Case {
    fn list(&self, field: &str) -> impl Iterator<Item = &str> {
        self.expected[field].as_array().into_iter().flatten().map(|text| text.as_str().unwrap())
    }

    /// Runs a command on the file, with the case's own flags.
    fn run(&self, command: &str, flags: &[&str]) -> Run {
        rookroll(
            &[command, &self.file]
                .into_iter()
                .chain(flags.iter().copied())
                .chain(self.list("args"))
                .collect::<Vec<_>>(),
        )
    }
}

fn cases() -> impl Iterator<Item = Case> {
    ["cases/pgn", "cases/dice", "cases/several-dice"].into_iter().flat_map(|folder| {
        let index = fs::read(path(folder).join("expected.json")).unwrap();
        let index: serde_json::Map<String, Value> = serde_json::from_slice(&index).unwrap();
        assert!(!index.is_empty());
        index.into_iter().map(move |(name, expected)| Case { file: format!("{folder}/{name}"), expected })
    })
}

#[test]
fn replay_and_check_give_the_expected_games() {
    for case in cases() {
        let file = &case.file;
        let expected = case.expected["games"].as_array().unwrap();
        let run = case.run("replay", &["--json"]);
        let games = run.json();
        assert_eq!(games.len(), expected.len(), "{file}");
        for (game, expected) in games.iter().zip(expected) {
            assert!(includes(game, expected), "{file}: {game} is not {expected}");
        }
        let errors = expected.iter().filter(|game| game["error"].is_object()).count();
        let plies: u64 = expected.iter().filter_map(|game| game["plies"].as_u64()).sum();
        let check = case.run("check", &["--json"]);
        let totals = json!({"games": expected.len(), "plies": plies, "errors": errors});
        assert!(includes(check.json().last().unwrap(), &totals), "{file}: {}", check.stdout);
        assert_eq!([run.status, check.status], [i32::from(errors > 0); 2], "{file}");
        assert_eq!(run.stderr, check.stderr, "{file}");
        assert!(case.expected["says"].as_str().is_none_or(|word| run.stderr.contains(word)), "{file}: {}", run.stderr);
    }
}

#[test]
fn exports_read_back_as_the_same_games() {
    for case in cases() {
        let file = &case.file;
        let pgn = case.run("export", &["--to", "pgn"]).stdout;
        let json = case.run("export", &["--to", "json"]).stdout;
        let words = pgn.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(case.list("pgn_has").all(|text| words.contains(text)), "{file}: {pgn}");
        assert!(!case.list("pgn_lacks").any(|text| words.contains(text)), "{file}: {pgn}");
        assert_eq!(rookroll_with(&["export", "-", "--to", "pgn"], &pgn).success(), pgn, "{file}");
        assert_eq!(rookroll_with(&["export", "-", "--to", "pgn"], &json).success(), pgn, "{file}");
        assert_eq!(rookroll_with(&["export", "-", "--to", "json"], &json).success(), json, "{file}");
    }
}

#[test]
fn messages_name_the_place_and_the_cause() {
    let files: Vec<String> = cases().map(|case| case.file).collect();
    let args: Vec<&str> = ["check"].into_iter().chain(files.iter().map(String::as_str)).collect();
    let run = rookroll(&args);
    insta::assert_snapshot!(run.stderr + &run.stdout);
}

fn rows(file: &str) -> Vec<Vec<String>> {
    let table = fs::read_to_string(path(file)).unwrap();
    table.lines().skip(1).map(|line| line.split('\t').map(str::to_owned).collect()).collect()
}

#[test]
fn each_roll_gives_its_choices() {
    for row in rows("cases/dice/moves.tsv") {
        let listed = rookroll(&["moves", "--uci", "--dice", &row[1], "--roll", &row[2], "--fen", &row[3]]).success();
        assert_eq!(listed.lines().collect::<Vec<_>>().join(" "), row[4], "{}", row[0]);
    }
}

#[test]
fn several_dice_give_their_first_moves_and_whole_turns() {
    // `cargo xtask perft` checks every row. These are the ones that say what they are about.
    for row in rows("cases/several-dice/turns.tsv").into_iter().filter(|row| !row[5].is_empty()) {
        let args = ["moves", "--uci", "--dice", &row[0], "--fen", &row[1], "--roll", &row[2]];
        assert_eq!(rookroll(&args).success().lines().collect::<Vec<_>>().join(" "), row[4], "{}", row[5]);
        let turns = rookroll(&[&args[..], &["--turns"]].concat()).success();
        assert_eq!(turns.lines().count().to_string(), row[3], "{}", row[5]);
    }
}

#[test]
fn unspent_dice_stand_in_for_a_roll() {
    let fen = "7k/P7/8/8/8/8/8/K7 w - - 0 1 PN";
    assert_eq!(rookroll(&["moves", "--dice", "three", "--fen", fen, "--turns"]).success(), "a8=N,Nb6\na8=N,Nc7\n");
    assert!(rookroll(&["moves", "--dice", "three", "--fen", fen, "--roll", "1,2,3"]).refusal().contains("unspent"));
    assert!(rookroll(&["moves", "--dice", "three"]).refusal().contains("--roll 1,2,3"));
    assert!(rookroll(&["moves", "--dice", "two", "--roll", "1"]).refusal().contains("two dice"));
    assert!(rookroll(&["moves", "--fen", fen]).refusal().contains("unspent dice"));
}

#[test]
fn three_dice_perft_is_the_same_with_threads_and_a_table() {
    let args = ["perft", "2", "--dice", "three", "--fen", "k7/8/8/1p6/P1P5/8/8/7K b - a3c3 0 1"];
    for flags in [&[][..], &["--divide", "--threads", "2", "--hash", "1"]] {
        assert_eq!(rookroll(&[&args[..], flags].concat()).success().lines().last(), Some("285197"));
    }
}

#[test]
fn dice_perft_gives_the_known_counts() {
    for row in rows("cases/dice/perft.tsv") {
        assert_eq!(rookroll(&["perft", "3", "--dice", &row[0], "--fen", &row[1]]).success().trim(), row[4], "{row:?}");
    }
}

#[test]
fn a_missing_file_is_refused() {
    assert!(rookroll(&["check", "cases/none.pgn"]).refusal().starts_with("error: cannot read cases/none.pgn: "));
}
