//! `export` to SVG, GIF and HTML. The pictures themselves are tested in `rookroll-render`.

use std::fs;

use crate::program::{rookroll, rookroll_with};

#[test]
fn an_svg_shows_one_position_of_one_game() {
    let run = rookroll(&["export", "samples/classics.pgn", "--to", "svg", "--ply", "1", "--flip", "--size", "200"]);
    assert!(run.status == 0 && run.stderr.contains("choose another with --game"), "{run:?}");
    assert_eq!(run.stdout.matches("<svg").count(), 1);
    assert!(run.stdout.contains(r#"width="200" height="200""#) && run.stdout.contains("4  . . . P . . . .\n5 "));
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
    for format in ["svg", "gif", "html"] {
        let run = rookroll_with(&["export", "-", "--to", format], "1. e5 *");
        assert_eq!((run.status, run.stdout.as_str()), (1, ""));
    }
}
