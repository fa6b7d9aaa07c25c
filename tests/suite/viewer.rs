//! `replay` on a terminal.

use std::io::Write;

use tempfile::NamedTempFile;

use crate::pty::{DOWN, LEFT, Pty, RIGHT, UP};

const NOTED: &str = r#"[Event "Club night"] [White "Müller"] [Black "Black"] [WhiteElo "2210"] [Result "1-0"]
{A short game.} 1. e4 {[%eval 0.3] [%clk 0:05:00]} e5 {[%clk 0:04:58]} 2. Bc4 d6?! {[%eval 0.6] [%clk 0:04:41] The
knight belongs on f6.} (2... Nf6 3. d3 (3. Nc3 Nxe4 {Sharp.}) 3... c6 $14) (2... Bc5) 3. Bxf7+ Kxf7 1-0"#;

const DICE: &str = r#"[Variant "Dice Chess"] [DiceRule "pass"]
1. e4 {[%roll 1]} -- {[%roll 4]} 2. Qh5 {[%roll 5]} Nf6 {[%roll 2]} 3. Qxf7 {[%roll 5]} *"#;

fn file(bytes: impl AsRef<[u8]>) -> NamedTempFile {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(bytes.as_ref()).unwrap();
    file
}

fn name(file: &NamedTempFile) -> &str {
    file.path().to_str().unwrap()
}

#[test]
fn steps_through_moves_and_variations() {
    let file = file(NOTED);
    let mut pty = Pty::start(&["replay", name(&file)]);
    pty.sees("Start").send(RIGHT).sees("1. e4 · +0.30").send("lll").sees("2... d6?! · +0.60 · ↓ 2... Nf6");
    insta::assert_snapshot!(pty.text());
    pty.send(DOWN).sees("  2... Nf6 ·").send("j").sees("  2... Bc5 ·").send(UP).sees("  2... d6?!");
    pty.send("jlj").sees("  3. Nc3 ·").send("G").sees("  3... Nxe4 ·").send("k").sees("  3. d3 ·");
    pty.send("gG").sees("3... Kxf7 · White wins").send(LEFT).sees("3. Bxf7+ · check");
    pty.click_text("Bc4").sees("  2. Bc4 ·").send("f").sees("h    g    f");
    pty.send("+++ ").sees("3... Kxf7 · White wins").send("?").sees("flip the board");
    assert_eq!(pty.send("xq").ends(), 0);
}

#[test]
fn marks_the_last_move_and_check_with_and_without_colour() {
    let file = file(NOTED);
    let mut pty = Pty::start(&["replay", name(&file), "--ply", "5"]);
    let screen = pty.sees("check").screen();
    let [e8, f7, g8] = [(3, 24), (5, 29), (3, 34)].map(|(row, column)| screen.cell(row, column).unwrap().bgcolor());
    assert_eq!([e8, f7, g8], [160, 178, 109].map(vt100::Color::Idx));

    let mut pty = Pty::without_color(&["replay", name(&file), "--ply", "5", "--ascii"]);
    insta::assert_snapshot!(pty.sees("check").text());
    let raw = String::from_utf8_lossy(&pty.raw);
    assert!(raw.is_ascii() && !raw.contains("38;5") && !raw.contains("48;5"));
}

#[test]
fn shows_rolls_passes_and_the_best_move_for_each_face() {
    let file = file(DICE);
    let mut pty = Pty::start(&["replay", name(&file), "--ply", "2"]);
    insta::assert_snapshot!(pty.sees("1... pass").text());
    pty.send("Ge").sees("[6] king   Kxf7").sees("Black to roll");
}

#[test]
fn the_engine_finds_a_mate() {
    let mut pty = Pty::start(&["replay", "samples/opera-game.pgn", "--ply", "30"]);
    pty.sees("Nxd7").send("e").sees("16. Qb8+ Nxb8 17. Rd8#").sees("#2").send("G").sees("The game is over");
}

#[test]
fn the_board_follows_the_window() {
    let mut pty = Pty::start(&["replay", "samples/opera-game.pgn"]);
    pty.sees("a    b    c").resize(110, 42).sees("a        b        c");
    insta::assert_snapshot!(pty.text());
    pty.resize(44, 16).sees("a  b  c").resize(20, 6).sees("needs a window");
    pty.resize(1, 1).resize(80, 24).sees("a    b    c");
    assert_eq!(pty.send("\x03").ends(), 0);
}

#[test]
fn many_games_open_on_a_list_that_can_be_searched() {
    let mut pty = Pty::start(&["replay", "samples/classics.pgn"]);
    insta::assert_snapshot!(pty.sees("5 games").text());
    pty.send("/draw").sees("1 of 5 games").sees("Hamppe").send("\x15anderssen 1-0").sees("2 of 5 games");
    pty.send("\r\r").sees("game 1").send("n").sees("game 2").sees("Dufresne").send("\x7f").sees("2 of 5 games");
    assert_eq!(pty.signal("TERM").ends(), 0);
}

#[test]
fn finds_games_again_in_an_archive_from_a_pipe() {
    let games: String = (1..=3000).map(|round| format!("[White \"Player {round}\"]\n\n1. e4 c5 *\n\n")).collect();
    let file = file(zstd::encode_all(games.as_bytes(), 1).unwrap());
    let mut pty = Pty::in_shell("cat \"$1\" | \"$0\" replay -", &[name(&file)]);
    pty.sees("3000 games\n").send("G\r").sees("game 3000").sees("Player 3000").send("G").sees("1... c5");
    assert_eq!(pty.send("q").ends(), 0);
}

#[test]
fn a_faulty_game_shows_its_moves_and_its_fault() {
    let file = file("1. e4 e5 2. Ke3 Nc6 *");
    let mut pty = Pty::start(&["replay", name(&file)]);
    pty.sees("stops at \"Ke3\" on line 1").send("G").sees("1... e5");
    assert_eq!(pty.send("q").ends(), 1);
    assert!(pty.text().contains("cannot go to e3"));
}

#[test]
fn escape_codes_are_shown_and_not_obeyed() {
    let game = "[White \"a\x1b[2Jb\"]\n\n1. e4 {\x1b]0;title\x07} *\n\n";
    let file = file(game.repeat(2));
    let mut pty = Pty::start(&["replay", name(&file)]);
    pty.sees("a\\u001b[2Jb").send("\r").sees("\\u001b]0;title\\u0007");
    let raw = String::from_utf8_lossy(&pty.raw);
    assert!(!raw.contains("\x1b]") && !raw.contains("a\x1b[2J") && !raw.contains('\x07'));
}

#[test]
fn refusals_and_plain_text_leave_the_screen_alone() {
    for (flags, status, text) in
        [("--game=9", 2, "no game 9"), ("--ply=99", 2, "no ply 99"), ("--plain", 0, "checkmate")]
    {
        let mut pty = Pty::start(&["replay", "samples/opera-game.pgn", flags]);
        assert_eq!(pty.ends(), status);
        assert!(pty.text().contains(text) && !String::from_utf8_lossy(&pty.raw).contains("\x1b[?1049h"));
    }
}
