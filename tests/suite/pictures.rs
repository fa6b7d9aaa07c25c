//! `export` to SVG, PNG, GIF and HTML. The pictures themselves are tested in `rookroll-render`.

use std::fs;

use crate::program::{command, rookroll, rookroll_with};

#[test]
fn an_svg_shows_one_position_of_one_game() {
    let run = rookroll(&["export", "samples/classics.pgn", "--to", "svg", "--ply", "1", "--flip", "--size", "200"]);
    assert!(run.status == 0 && run.stderr.contains("choose another with --game"), "{run:?}");
    assert_eq!(run.stdout.matches("<svg").count(), 1);
    assert!(run.stdout.contains(r#"width="200" height="200""#) && run.stdout.contains("4  . . . P . . . .\n5 "));
}

#[test]
fn the_note_names_the_game_that_is_shown_and_its_file() {
    let run = rookroll(&["export", "samples/classics.pgn", "samples/opera-game.pgn", "--game", "1", "--to", "svg"]);
    assert!(run.status == 0 && run.stderr.contains("this is game 1 of samples/classics.pgn"), "{run:?}");
}

#[test]
fn a_gif_has_the_width_that_is_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.gif");
    let args = ["export", "samples/dice-pass.pgn", "--game", "1", "--to", "gif", "--ply", "4", "--size", "120", "-o"];
    rookroll(&[&args[..], &[file.to_str().unwrap()]].concat()).success();
    let bytes = fs::read(file).unwrap();
    assert!(bytes.starts_with(b"GIF89a\x78\x00") && bytes.ends_with(b";"));
}

#[test]
fn a_page_holds_every_sound_game() {
    let games = "[White \"A\"]\n1. e4 *\n\n[White \"B\"]\n1. e5 *\n\n[White \"C\"]\n1. d4 *\n";
    let run = rookroll_with(&["export", "-", "--to", "html", "--ply", "1"], games);
    assert_eq!((run.status, run.stdout.matches("<template ").count()), (1, 2));
    assert!(run.stdout.contains(r#"data-ply="1""#) && run.stdout.ends_with("</html>\n"));
}

#[test]
fn a_faulty_game_makes_no_picture() {
    for format in ["svg", "png", "gif", "html"] {
        let run = rookroll_with(&["export", "-", "--to", format], "1. e5 *");
        assert_eq!((run.status, run.stdout.as_str()), (1, ""));
    }
}

#[test]
fn a_fen_is_drawn_with_whose_move_it_is_and_needs_no_kings() {
    let svg = |fen| rookroll(&["export", "--fen", fen, "--to", "svg"]);
    let knight = svg("8/8/8/3N4/8/8/8/8 b - - 0 1").success();
    assert!(knight.contains("5  . . . N . . . .") && knight.contains(">Black to move<"));
    assert!(!svg("8/8/8/3N4/8/8/8/8").success().contains("to move"));
    assert_eq!(svg("https://lichess.org/editor/8/8/8/3N4/8/8/8/8_b_KQkq_-_0_1?color=white").success(), knight);
    assert!(svg("8/8/8/3N4/8/8/8 w").refusal().contains("7 ranks"));
    assert!(rookroll(&["export", "--fen", "8/8/8/8/8/8/8/8", "--to", "gif"]).refusal().contains("--to svg"));
    assert!(rookroll_with(&["export", "-", "--to", "svg", "--turn"], "1. e4 *").success().contains(">Black to move<"));
}

fn bytes(arguments: &str) -> Vec<u8> {
    let output = command(&arguments.split(' ').collect::<Vec<_>>()).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    output.stdout
}

#[test]
fn a_png_is_square_at_the_width_that_is_asked_for() {
    let png = bytes("export samples/opera-game.pgn --to png --size 123");
    assert!(png.starts_with(b"\x89PNG"));
    assert_eq!(png[16..24], [0, 0, 0, 123, 0, 0, 0, 123]);
}

#[test]
fn a_gif_shows_a_range_of_plies() {
    let gif = bytes("export samples/opera-game.pgn --to gif --size 100 --from-ply 18 --ply 21");
    // Each frame starts with a graphic control extension.
    assert_eq!(gif.windows(3).filter(|bytes| bytes == b"\x21\xf9\x04").count(), 4);
    let refusal =
        |more: &[&str]| rookroll(&[&["export", "samples/opera-game.pgn", "--to", "gif"], more].concat()).refusal();
    assert!(refusal(&["--from-ply", "5", "--ply", "4"]).contains("comes after"));
    assert!(refusal(&["--from-ply", "34"]).contains("ends at ply 33"));
}
