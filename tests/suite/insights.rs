//! `insights`.

use tempfile::TempDir;

use crate::program::{Run, rookroll_with};

/// Anna hangs her queen in March, with either colour, after one sound game in February.
fn games() -> String {
    let game = |white, black, date, moves| {
        format!("[White \"{white}\"]\n[Black \"{black}\"]\n[Date \"{date}\"]\n\n{moves}\n\n")
    };
    [
        game("Anna", "Ben", "2024.03.04", "1. e4 e5 2. Qh5 Nf6 3. Nc3 Nxh5 0-1"),
        game("Carl", "Anna", "2024.03.03", "1. e4 e5 2. Nf3 Qh4 3. Nxh4 1-0"),
        game("Anna", "Joanna", "2024.03.02", "1. d4 d5 2. Qd3 Nf6 3. Qe4 Nxe4 0-1"),
        game("Anna", "Ben", "2024.02.01", "1. e4 e5 2. Nf3 Nc6 3. Bc4 1/2-1/2"),
    ]
    .concat()
}

fn insights(folder: &TempDir, input: &str, more: &[&str]) -> Run {
    let data = folder.path().join("data").display().to_string();
    rookroll_with(&[&["insights", "-", "--data", &data], more].concat(), input)
}

#[test]
fn the_planted_weakness_leads_one_screen_and_is_set_for_practice() {
    let folder = TempDir::new().unwrap();
    let text = insights(&folder, &games(), &["--me", "anna", "--nodes", "1000"]).success();
    assert!(text.starts_with("In 4 games you won 0, drew 1 and lost 3.\n\n1. You leave pieces hanging\n"), "{text}");
    assert!(text.lines().count() <= 24 && text.lines().all(|line| line.len() <= 80), "{text}");

    let data = folder.path().join("data").display().to_string();
    assert_eq!(rookroll_with(&["practice", "--due", "--json", "--data", &data], "").json()[0]["total"], 3);
}

#[test]
fn the_object_names_games_by_their_numbers_and_takes_the_latest() {
    let folder = TempDir::new().unwrap();
    let repertoire = folder.path().join("white.pgn").display().to_string();
    std::fs::write(&repertoire, "1. e4 e5 (1... c5 2. Nf3) 2. Nf3 Nc6 3. Bb5 *").unwrap();
    let arguments = ["--last", "3", "--nodes", "1000", "--json", "--repertoire", &repertoire];
    let found = insights(&folder, &games(), &arguments).json().remove(0);
    assert_eq!([&found["games"], &found["losses"], &found["weaknesses"][0]["count"]], [3, 3, 3]);
    assert_eq!(found["weaknesses"][0]["kind"], "hangs");
    let examples = found["weaknesses"][0]["examples"].as_array().unwrap();
    assert!(examples.iter().any(|example| example["game"] == 2 && example["ply"] == 4), "{examples:?}");
    let left = found["departures"].as_array().unwrap().last().unwrap();
    assert_eq!([&left["game"], &left["ply"]], [1, 3]);
    assert_eq!([&left["by"], &left["played"], &left["expected"][0]], ["me", "Qh5", "Nf3"]);
}

#[test]
fn kept_reviews_serve_again_unless_more_nodes_are_asked_for() {
    let folder = TempDir::new().unwrap();
    let run = |folder, nodes| insights(folder, &games(), &["--json", "--nodes", nodes]).success();
    let glance = run(&folder, "1");
    let thorough = run(&folder, "3000");
    assert_ne!(glance, thorough);
    assert_eq!(run(&folder, "1"), thorough);
}

#[test]
fn the_player_is_never_guessed() {
    let folder = TempDir::new().unwrap();
    let one_game = "[White \"Anna\"]\n[Black \"Ben\"]\n\n1. e4 *";
    assert!(insights(&folder, one_game, &[]).refusal().contains("Anna and Ben are both in every game"));
    assert!(insights(&folder, &(games() + "1. d4 *"), &[]).refusal().contains("--me NAME"));
    assert!(insights(&folder, &games(), &["--me", "ann"]).refusal().contains("no game has a player of that name"));
    assert!(!folder.path().join("data").exists());
}

#[test]
fn the_page_holds_the_findings_and_their_games_as_text() {
    let folder = TempDir::new().unwrap();
    let games = games().replace("Carl", "<b>Carl");
    let page = insights(&folder, &games, &["--nodes", "1000", "--html", "-"]).success();
    assert!(page.contains("You leave pieces hanging") && page.contains("Nxh4") && !page.contains("<b>Carl"));
}
