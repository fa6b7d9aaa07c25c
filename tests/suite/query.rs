//! `find`, `explore`, `stats`, tables, and the filters of the other commands.

use std::fs;

use serde_json::json;

use crate::program::{rookroll, rookroll_with};

const CLASSICS: &str = "samples/classics.pgn";
const OPERA: &str = "samples/opera-game.pgn";

fn count(args: &[&str]) -> String {
    rookroll(&[&["find", "--count"], args].concat()).success()
}

#[test]
fn find_writes_a_match_as_it_stood_in_utf8() {
    let run = rookroll_with(
        &["find", "-", "--player", "muller"],
        b"[White \"A\"] 1. d4 *\n[White  \"M\xfcller\"]\n1.e4  {\xbd} *",
    );
    assert_eq!(run.success(), "[White  \"Müller\"]\n1.e4  {½} *\n\n");
    let json = rookroll(&["export", OPERA, "--to", "json"]).success();
    assert_eq!(rookroll_with(&["find", "-"], json).success(), rookroll(&["export", OPERA, "--to", "pgn"]).success());
}

#[test]
fn find_counts_over_several_files() {
    assert_eq!(count(&[CLASSICS, OPERA, CLASSICS]), "11\n");
    assert_eq!(count(&[CLASSICS, OPERA, CLASSICS, "--unique"]), "6\n");
    assert_eq!(count(&[CLASSICS, OPERA, "--date", "1852..1872", "--result", "1-0"]), "2\n");
    assert_eq!(count(&[CLASSICS, "--player", "nobody"]), "0\n");
    assert!(rookroll(&["find", CLASSICS, "missing.pgn"]).refusal().contains("missing.pgn"));
    assert!(rookroll(&["find", CLASSICS, "--elo", "strong"]).refusal().contains("--elo 2000..2400"));
}

#[test]
fn a_faulty_game_is_reported_if_it_is_met() {
    let pgn = "[White \"a\"]\n\n1. e4 Ke7 *\n\n[White \"b\"]\n\n1. d4 *\n";
    let run = rookroll_with(&["find", "-"], pgn);
    assert_eq!((run.status, run.stdout.as_str()), (1, "[White \"b\"]\n\n1. d4 *\n\n"));
    assert!(run.stderr.contains("<stdin>:3:7: error"));
    for command in [&["stats"][..], &["explore"], &["replay"], &["export", "--to", "csv"], &["export", "--to", "svg"]] {
        assert_eq!(rookroll_with(&[command, &["-"]].concat(), pgn).status, 1);
        assert_eq!(rookroll_with(&[command, &["-", "--white", "b"]].concat(), pgn).stderr, "");
    }
}

#[test]
fn a_seed_fixes_a_sample() {
    let games: String = (100..400).map(|round| format!("[Round \"{round}\"] *\n")).collect();
    let draw = |seed| rookroll_with(&["find", "-", "--sample", "5", "--seed", seed], &games).success();
    let first = draw("1");
    let drawn: Vec<&str> = first.split_terminator("\n\n").collect();
    assert!(drawn.len() == 5 && drawn.is_sorted() && drawn.iter().all(|game| games.contains(game)));
    assert!(first == draw("1") && first != draw("2"));
}

#[test]
fn a_split_stays_in_its_folder_and_replaces_nothing() {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("events");
    let events = (0..600).map(|game| (game % 200).to_string()).chain(["../up".to_owned(), "?".to_owned()]);
    let games: String = events.map(|event| format!("[Event \"{event}\"] *\n")).collect();
    let split = || rookroll_with(&["find", "-", "--split-by", "event", "-o", folder.to_str().unwrap()], &games);
    split().success();
    assert!(split().refusal().contains("new folder"));
    assert_eq!([parent.path(), &folder].map(|path| fs::read_dir(path).unwrap().count()), [1, 202]);
    assert_eq!(fs::read_to_string(folder.join("7.pgn")).unwrap(), "[Event \"7\"] *\n\n".repeat(3));

    let parts = parent.path().join("parts");
    rookroll(&["find", CLASSICS, "--split-every", "2", "-o", parts.to_str().unwrap()]).success();
    assert_eq!(["000002.pgn", "000003.pgn"].map(|name| count(&[parts.join(name).to_str().unwrap()])), ["2\n", "1\n"]);
}

#[test]
fn other_commands_take_filters_and_keep_the_numbers() {
    let games = rookroll(&["replay", CLASSICS, OPERA, "--json", "--date", "1852..1860"]).json();
    let places: Vec<_> = games.iter().map(|game| json!([game["file"], game["game"]])).collect();
    assert_eq!(places, [json!([CLASSICS, 2]), json!([OPERA, 1])]);
    assert_eq!(rookroll(&["export", CLASSICS, OPERA, "--to", "fen", "--result", "0-1"]).success().lines().count(), 2);
    let reviews = rookroll(&["analyze", OPERA, CLASSICS, "--result", "draw", "--depth", "1", "--json"]).json();
    assert_eq!(json!([reviews.len(), reviews[0]["file"], reviews[0]["game"]]), json!([1, CLASSICS, 3]));
}

#[test]
fn a_review_of_many_games_leads_with_the_player() {
    let review = rookroll(&[
        "analyze", CLASSICS, "--player", "*n*", "--date", "1900..", "--color", "black", "--depth", "1", CLASSICS,
    ]);
    let review = review.success();
    assert!(review.lines().skip_while(|line| !line.starts_with("player")).nth(1).unwrap().starts_with("Rubinstein"));
}

#[test]
fn explore_lists_the_most_played_first() {
    let object = &rookroll(&["explore", CLASSICS, OPERA, "--moves", "1. e4 e5", "--json"]).json()[0];
    assert_eq!(object["games"], 4);
    let expected = json!({"san": "Nf3", "uci": "g1f3", "games": 2, "white": 2, "draws": 0, "black": 0, "rating": null});
    assert_eq!(object["moves"][0], expected);
    let by_fen = rookroll(&["explore", CLASSICS, OPERA, "--fen", object["fen"].as_str().unwrap(), "--json"]).json();
    assert_eq!(&by_fen[0], object);
    assert!(rookroll(&["explore", CLASSICS, "--moves", "e4 e4"]).refusal().contains("1... e4"));
    assert!(rookroll(&["explore", CLASSICS, "--moves", "e4 f6 Qh5 a6"]).refusal().contains("check"));
}

#[test]
fn reports_for_people() {
    let dice = ["samples/dice-game.pgn", "samples/dice-pass.pgn", "samples/dice-pawn.pgn", "samples/dice-reroll.pgn"];
    let reports = [
        rookroll(&["explore", CLASSICS, OPERA]),
        rookroll(&[&["explore", "--ascii"], &dice[..]].concat()),
        rookroll(&["explore", CLASSICS, "--player", "anderssen", "--color", "white"]),
        rookroll(&["stats", CLASSICS, OPERA]),
        rookroll(&["stats", CLASSICS, "--player", "fischer", "--by", "opening", "--ascii"]),
    ];
    insta::assert_snapshot!(reports.map(|run| run.success()).join("\n----\n"));
}

#[test]
fn stats_are_as_the_player_sees_them() {
    let groups = rookroll(&["stats", CLASSICS, "--player", "rubinstein", "--by", "month", "--json"]).json();
    assert_eq!(
        ["name", "games", "wins", "losses"].map(|field| groups[0][field].to_string()),
        ["\"1907-12\"", "1", "1", "0"]
    );
    let all = &rookroll(&["stats", CLASSICS, "--json"]).json()[0];
    assert_eq!(["games", "wins", "draws", "losses"].map(|field| all[field].as_u64().unwrap()), [5, 2, 1, 2]);
}

#[test]
fn a_folder_gets_a_table_for_each_input() {
    let folder = tempfile::tempdir().unwrap();
    let into = format!("{}/tables/", folder.path().display());
    let export = |format, second| {
        rookroll(&["export", CLASSICS, second, "--to", format, "--columns", "game,plies", "-o", &into])
    };
    export("csv", OPERA).success();
    export("parquet", OPERA).success();
    assert_eq!(fs::read_to_string(format!("{into}opera-game.csv")).unwrap(), "game,plies\n1,33\n");
    assert!(fs::read(format!("{into}classics.parquet")).unwrap().ends_with(b"PAR1"));
    assert!(export("csv", CLASSICS).refusal().contains("classics.csv"));
}

#[cfg(unix)]
mod screens {
    use super::{CLASSICS, OPERA};
    use crate::pty::{DOWN, LEFT, Pty, RIGHT};

    #[test]
    fn the_tree_is_walked_and_its_games_are_opened() {
        let mut pty = Pty::start(&["explore", CLASSICS, OPERA]);
        pty.sees("6 games").send(RIGHT).send(RIGHT).sees("1. e4 e5").send(RIGHT).sees("2. Nf3").send(DOWN);
        pty.send("\r").sees("Philidor").send("g").sees("Morphy").send("\r").sees("  2... d6").send("q");
        pty.sees("Philidor").send(LEFT).sees("2 games");
        assert_eq!(pty.send("q").ends(), 0);
    }

    #[test]
    fn the_list_takes_filters_and_finds_openings() {
        let mut pty = Pty::start(&["replay", CLASSICS, OPERA, "--date", "..1900"]);
        pty.sees("4 games").send("/philidor").sees("1 of 4 games").sees("Morphy");
        pty.send("\x15white:anderssen --plies 46..").sees("1 of 4 games\n").sees("Dufresne");
        pty.send("\x15elo:x").sees("2000..2400");
    }

    #[test]
    fn a_game_without_players_is_listed_by_its_chapter() {
        let script = "printf '[ChapterName \"Lucena\"] *\n\n[Event \"Vancura\"] *' | \"$0\" replay -";
        Pty::in_shell(script, &[]).sees(" 1  Lucena").sees(" 2  Vancura");
    }
}
