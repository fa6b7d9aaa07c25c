//! Files as people save or type them.

use rookroll_notation::{Fault, Reader, Warning};

use crate::{read, summary};

const CLEAN: &str = "[Event \"Café “A”\"]\n[White \"Weiß\"]\n\n1. e4 e5 ; schön\n2. Nf3 {two\nlines} 2... Nc6 1-0\n";

#[test]
fn encodings_and_line_ends_do_not_matter() {
    let expected = read(CLEAN).remove(0).tree;
    let windows_1252 = |c| match c {
        '“' => 0x93,
        '”' => 0x94,
        _ => c as u8,
    };
    for text in ["\n", "\r\n", "\r"].map(|end| CLEAN.replace('\n', end)) {
        let marked = format!("\u{feff}{text}");
        let mut files = vec![text.chars().map(windows_1252).collect::<Vec<u8>>()];
        for text in [&text, &marked] {
            files.push(text.clone().into_bytes());
            files.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
            files.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
            files.push(text.chars().flat_map(|c| u32::from(c).to_le_bytes()).collect());
        }
        for file in files {
            let trees: Vec<_> = read(file.repeat(2)).into_iter().map(|record| record.into_tree().unwrap()).collect();
            assert_eq!(trees, [expected.clone(), expected.clone()], "{file:?}");
        }
    }
}

#[test]
fn spellings_read_as_the_standard_ones() {
    for (typed, standard) in [
        ("1 e4 e5 2.Nf3 2.. Nc6 3 . Bb5 3…a6", "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 *"),
        ("1) e4 e5 2) Nf3", "1. e4 e5 2. Nf3 *"),
        ("1.e4,e5, 2.Nf3.", "1. e4 e5 2. Nf3 *"),
        ("1. E4 E5 2. NF3 NC6 3. BC4 B6 4. B2B4", "1. e4 e5 2. Nf3 Nc6 3. Bc4 b6 4. b4 *"),
        ("1. Pe4 ♟\u{fe0e}d5 2. e4×d5 Q:d5 3. b1c3 Qa2: 4. R–a2", "1. e4 d5 2. exd5 Qxd5 3. Nc3 Qxa2 4. Rxa2 *"),
        ("1. e4 d5 2. ed e5 3. de e.p. 1:0", "1. e4 d5 2. exd5 e5 3. dxe6 1-0"),
        ("1. e4 a6 2. e5 f5 3. exf6(ep) 0 - 1", "1. e4 a6 2. e5 f5 3. exf6 0-1"),
        ("1. e4 a6 2. e5 f5 3. exf6\r\ne.p. e6 0.5-0.5", "1. e4 a6 2. e5 f5 3. exf6 e6 1/2-1/2"),
        ("1. b3 b6 2. bb2 bb7 3. bxg7 bxg2 4. bf1g2 1/2", "1. b3 b6 2. Bb2 Bb7 3. Bxg7 Bxg2 4. Bxg2 1/2-1/2"),
        ("1. e4 f6 2. Qh5 + g6 (=) ½–½", "1. e4 f6 2. Qh5+ g6 {(=)} 1/2-1/2"),
        (
            "1. e4 f6 2. Qh5++- g6+- 3. Qe2= e5!?⩱ 4. a3 N",
            "1. e4 f6 2. Qh5+ $18 g6 $18 3. Qe2 $10 e5 $5 $15 4. a3 $146 *",
        ),
        ("1. f3 e5 2. g4 Qh4#0:1", "1. f3 e5 2. g4 Qh4# 0-1"),
        ("1. f3 e5 2. g4 Qh4‡ 0—1 0-1", "1. f3 e5 2. g4 Qh4# 0-1"),
        ("1. g3 g6 2. Bg2 Bg7 3. Nf3 Nf6 4. OO Ke8-g8", "1. g3 g6 2. Bg2 Bg7 3. Nf3 Nf6 4. O-O O-O *"),
        ("1. g3 g6 2. Bg2 Bg7 3. Nf3 Nf6 4.0‑0 e8h8", "1. g3 g6 2. Bg2 Bg7 3. Nf3 Nf6 4. O-O O-O *"),
        ("1. e4\u{200b} e5\u{3000}2.\u{202f}Nf3 ; a\u{2028}Nc6", "1. e4 e5 2. Nf3 {a} 2... Nc6 *"),
        ("1. e4 (1. d4 0000 2. c4 1-0) () ({aside}) e5", "1. e4 (1. d4 -- 2. c4 {1-0}) {aside} 1... e5 *"),
        ("1. e4 ($142 {or} 1. d4) e5 1-0 {on time}", "1. e4 ({or} 1. d4 $142) 1... e5 {on time} 1-0"),
        ("[Result \"0-0\"] 1. e4 e5 2. Nf3 Nf6 3. Be2 Be7 0-0", "1. e4 e5 2. Nf3 Nf6 3. Be2 Be7 *"),
        ("[fen \"4k3/1P6/8/8/8/8/6p1/4K3 w – –\"] b8/Q Ke7 Qb1 g2g1n", "1. b8=Q+ Ke7 2. Qb1 g1=N *"),
        ("[FEN \"4k3/8/8/8/8/8/8/1K5R w H -\"] 1. b1g1", "1. O-O *"),
    ] {
        assert_eq!(summary(typed), [standard], "{typed}");
        let strict = Reader::new(format!("[Event \"?\"]\n{typed}").as_bytes()).unwrap().strict(true).next();
        assert!(matches!(strict.unwrap().unwrap().report.error.unwrap().kind, Fault::Strict(_)), "{typed}");
    }
}

#[test]
fn tags_are_read_however_they_are_quoted() {
    for (typed, value) in [
        ("[Event “Club night”]", "Club night"),
        ("[ Event\u{a0}'Bob's night' ]", "Bob's night"),
        ("[Event Club night]", "Club night"),
        ("[Event \"Club night]", "Club night"),
        ("[Event \"Club night\"", "Club night"),
        ("[Event \"Club\r\nnight\"]", "Club night"),
        ("[Event \"The \"Rook\" [B] cup\"]", "The \"Rook\" [B] cup"),
        ("[Event \"D:\\pgn\\\"] [Site \"x\"]", "D:\\pgn\\"),
        ("[Event \"a \\\"] b\"] {first}\n; second", "a \"] b"),
    ] {
        let games = read(format!("{typed}\n[White \"W\"]\n\n1. e4 *"));
        let [game] = &games[..] else { panic!("{typed}: {games:?}") };
        let tags = &game.tree.tags;
        assert_eq!((tags.get("Event"), tags.get("White"), game.report.plies), (Some(value), Some("W"), 1), "{typed}");
    }
}

#[test]
fn games_are_told_apart() {
    for text in [
        "1. e4 e5 * 1. d4 *",
        "1. e4 e5\n\n1. d4",
        "e4 e5 *\nd4 *",
        "[Event \"A\"]1. e4 e5[Event \"B\"]1. d4",
        "1. e4 e5 *\n\n[Event \"B\"]\n\n1. d4 *\n\nThanks for reading.\n\0\0",
        "```pgn\n[Event \"A\"]\n1. e4 e5 *\n```\n\n2. Runde (Spassky 1-0 Fischer; [C54]\n-----\n[Event \"B\"]\n1. d4 *\n```",
        "; exported\n[Event \"A\"]\n1. e4 e5 *\n\n{Round two}\nGame 2: [Event \"B\"] 1. d4 *",
        "[Event \"A\"]\n1. e4 e5\n\nRound two\n\n[Event \"B\"]\n1. d4 *",
    ] {
        assert_eq!(summary(text), ["1. e4 e5 *", "1. d4 *"], "{text}");
    }
    assert_eq!(summary("\u{feff} \r\n% nothing\n\x1a"), [""; 0]);
}

#[test]
fn what_may_hide_a_slip_is_warned_of() {
    for (text, token, warning) in [
        ("1. e4 e5 3. Nf3 Nc6 4. Bb5", "3.", "the move number is out of step: this is White's move 2"),
        ("1... e4", "1...", "the move number is out of step: this is White's move 1"),
        ("1. e4 {good e5 Nf3 {fine} Nc6", "{", "this comment holds another {, so its } may be missing"),
        (
            "1. e4 e5; 2. Nf3 Nc6; 3. Bb5",
            ";",
            "this ; makes a comment of the rest of its line, so the moves there are not played",
        ),
        ("1. e4 d5 2. exd5 e.p.", "exd5 e.p.", "the capture mark is wrong or missing: the move is exd5"),
        ("1. f3 e5 2. g4 Qh4+ 0-1", "Qh4+", "the check mark is wrong or missing: the move is Qh4#"),
        ("1. f3 e5 2. g4 Qh4# 1-0", "1-0", "the record's result is 1-0, but on the board: Black wins by checkmate"),
        ("[Result \"won\"] 1. e4 1-0", "[Result \"won\"]", "the Result tag is none of 1-0, 0-1, 1/2-1/2 and *"),
        ("1. e5 e4 *\nmore\n[Event \"A\"] 1. e4 *", "1. e5 e4 *", "skipped 2 lines of text above the tags as a title"),
        ("1. e4 *\n\n{The end}", "{The end}", "skipped 1 line of text after the last game"),
    ] {
        let report = read(text).remove(0).report;
        let warnings: Vec<_> = report.warnings.iter().map(|found| (&found.token[..], found.kind.to_string())).collect();
        assert_eq!((report.error, warnings), (None, vec![(token, warning.to_owned())]), "{text}");
    }
}

#[test]
fn a_remark_after_a_semicolon_may_name_a_move() {
    for text in ["1. e4 ; e5 is the old reply\nc5 *", "1. e4 ; 1. d4\nc5 *", "1. e4 ; e5 {old}\nc5 *"] {
        let report = read(text).remove(0).report;
        assert_eq!((report.plies, report.warnings.len()), (2, 0), "{text}");
    }
}

#[test]
fn rights_that_cannot_be_are_dropped() {
    let game = read("[FEN \"r3k3/8/8/8/8/8/8/R4RK1 w KQkq e6 0 1\"] *").remove(0);
    assert_eq!(game.tree.start().to_string(), "r3k3/8/8/8/8/8/8/R4RK1 w q - 0 1");
    assert_eq!(game.report.warnings[0].kind, Warning::FenRights);
}

#[test]
fn play_may_go_on_past_the_seventy_fifth_move() {
    let game = read("[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 149 90\"] Ra2 Kd8 Ra3 1-0").remove(0).report;
    let warnings: Vec<_> = game.warnings.iter().map(|warning| &warning.token[..]).collect();
    assert_eq!((game.plies, warnings), (3, vec!["Kd8"]));
}

#[cfg(feature = "dice")]
#[test]
fn a_dice_rule_comes_from_the_tag_then_the_caller_then_the_moves() {
    use rookroll_dice::Rule::{Pass, Pawn, Reroll};

    let dice = "[Variant \"Dice Chess\"]";
    for (text, given, expected) in [
        ("[DiceRule \"Pawn\"] e4".to_owned(), Some(Pass), Some(Pawn)),
        (format!("{dice} e4"), Some(Reroll), Some(Reroll)),
        ("-- e5".to_owned(), Some(Pass), Some(Pass)),
        ("[Variant \"Standard\"] e4".to_owned(), Some(Pass), None),
        (format!("{dice} e4 —"), None, Some(Pass)),
        (format!("{dice} e4 {{[%roll 1]}} e5 {{fine [%roll 3, 1]}}"), None, Some(Reroll)),
        (format!("{dice} e4 (d4 {{[%roll 6]}})"), None, Some(Pawn)),
    ] {
        let game = Reader::new(text.as_bytes()).unwrap().dice(given).next().unwrap().unwrap().into_tree().unwrap();
        assert_eq!(game.start().dice().map(|start| start.rule()), expected, "{text}");
    }
}
