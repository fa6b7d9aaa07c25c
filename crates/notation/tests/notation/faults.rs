//! What must be refused, with its cause, and without harm to the next game.

use crate::{movetext, read, summary};

#[track_caller]
fn refuses(text: &str, expected: &str) {
    let games = summary(format!("[Event \"A\"]\n{text}\n\n[Event \"B\"]\n1. d4 *\n"));
    assert!(games[0].starts_with(expected), "{text}: {games:?}");
    assert_eq!(games[1..], ["1. d4 *"], "{text}");
}

#[test]
fn illegal_moves_are_explained() {
    for (text, expected) in [
        ("1. e4 d5 2. d5", "d5: White has no pawn that can go to d5"),
        ("1. e4 e5 2. e5", "e5: the pawn on e4 is blocked at e5"),
        ("1. e4 e5 2. exd5", "exd5: the pawn on e4 has nothing to capture on d5"),
        ("1. e4 e5 2. ed", "ed: no pawn can capture from the one file to the other"),
        ("1. d4 e6 2. Nc3 Bb4 3. Ne4", "Ne4: the knight on c3 is pinned"),
        ("1. d4 e6 2. a4 Bb4+ 3. a5", "a5: that leaves the king in check from the bishop on b4"),
        ("1. a4 a6 2. h4 b6 3. Ra3 c6 4. Rh3", "Rh3: the move is ambiguous: the rooks on h1 and a3 can both go to h3"),
        ("1. O-O", "O-O: castling kingside is blocked at f1"),
        ("1. g3 g6 2. Bg2 Bg7 3. Nf3 Nf6 4. Kg1", "Kg1: White's king on e1 cannot go to g1"),
        ("1. Nbf3", "Nbf3: a knight cannot move from b1 to f3"),
        ("1. Bg1f3", "Bg1f3: no such bishop can go to f3"),
        ("1. e3e4", "e3e4: there is no piece on e3"),
        ("1. e4=Q", "e4=Q: only a pawn that reaches the last rank can promote"),
        ("[FEN \"4k3/P7/8/8/8/8/8/4K3 w - -\"] a8", "a8: the pawn must become a queen"),
        ("[FEN \"4k3/P7/8/8/8/8/8/4K3 w - -\"] a8=K", "a8=K: a pawn cannot promote to a king"),
        ("1. d4 Nf6 2. c4 e6 3. Nc3 Bb4 4. Bd2 Bxc3 5. BXC3", "BXC3: the move is ambiguous: the pieces on b2 and d2"),
        ("1. e4 f6 2. Qh5+ g6 (2... --)", "--: a null move cannot answer a check"),
    ] {
        refuses(text, expected);
    }
}

#[test]
fn no_token_is_dropped() {
    for (text, expected) in [
        // A German queen and a Spanish knight, where pawns of those files could capture.
        ("1. d4 e5 2. Dxe5", "Dxe5: this is not a move"),
        ("1. c4 d5 2. Cxd5", "Cxd5: this is not a move"),
        ("1. N f3", "N: this is not a move"),
        ("1. e4e5", "e4e5: there is no piece on e4"),
        ("1. e4 e52. Nf3", "e52.: this is not a move"),
        ("1. e4 <e5> *", "<e5>: this is not a move"),
        ("1. e4 $256", "$256: this is not a move"),
        ("1. e4 2-0", "2-0: this is not a move"),
        ("1. e4 \0\0 e5", "\0\0: this is not a move"),
        ("1. e4 % e5", "%: this is not a move"),
        ("1. e4 e5\n\nNg3 Nc6", "Ng3: no knight can go to g3"),
        ("1. e4 e5\n\nZq9 Nc6 1-0", "Zq9: this is not a move"),
        ("1. e4 } e5", "}: this } closes no comment"),
        ("1. e4 ) e5", "): this ) closes no variation"),
        ("1. e4 (1. d4 e5 *", "(: this variation is never closed"),
        ("(1. d4) 1. e4", "(: a variation must follow the move that it replaces"),
        ("1. e4 {a {b", "{: this comment is never closed"),
        ("1. e4 e5 1-0 2. Nf3 Nc6", "Nf3: the moves go on after the result"),
        ("[Site \"open\n[White \"W\"]\n1. e4 *", "[Site \"open: this tag cannot be read"),
        ("[FEN \"8/8/8/8/8/8/8/8 w - -\"]", "[FEN \"8/8/8/8/8/8/8/8 w - -\"]: the FEN is wrong: White has no king"),
        ("[Variant \"Atomic\"] 1. e4", "[Variant \"Atomic\"]: the variant \"Atomic\" is not supported"),
    ] {
        refuses(text, expected);
    }
    assert!(summary("just some words")[0].starts_with("just: this is not a move"));
    assert!(summary("1. e4 *\n\nGame two\n1. d4 *")[1].starts_with("Game: this is not a move"));
}

#[cfg(feature = "dice")]
#[test]
fn rolls_are_checked() {
    for (text, expected) in [
        ("e4 {[%roll 7]}", "{[%roll 7]}: a roll is a number from 1 to 6"),
        ("e4 {[%roll]}", "{[%roll]}: a roll is a number from 1 to 6"),
        ("e4 {[%roll 2}", "{[%roll 2}: a roll is a number from 1 to 6"),
        ("{[%roll 1]} e4", "{[%roll 1]}: a roll belongs in the comment after its move"),
        ("e4 {[%roll 1]} {[%roll 2]}", "{[%roll 2]}: a roll belongs in the comment after its move"),
        ("e4 {[%roll 3,1]}", "e4: the die is never rolled again under the pass rule"),
        ("e4 (d4) {[%roll 2]}", "e4: a knight was rolled, so a pawn cannot move"),
        ("e4 (-- {[%roll 2]})", "--: a knight was rolled and allows a move"),
        // Nothing is pinned, so both knights count.
        ("d4 e6 Nc3 Bb4 e3 a6 Ne2", "Ne2: the move is ambiguous"),
    ] {
        refuses(&format!("[Variant \"Dice Chess\"] [DiceRule \"pass\"] {text}"), expected);
    }
    refuses("[DiceRule \"skip\"]", "[DiceRule \"skip\"]: \"skip\" is no dice rule");
    refuses(
        "[Variant \"Dice Chess\"] e4 {[%roll 3]} e5 {[%roll 3,1]}",
        "e5: the die is never rolled again under the pawn",
    );
}

#[test]
fn a_faulty_game_keeps_its_tags_and_its_moves_up_to_the_fault() {
    let game = read("[White \"Réti\"]\r\n\r\n1. e4 {é} e5 (1... c5 2. Ke3) 2. Nf3 *").remove(0);
    assert_eq!(movetext(&game.tree), "1. e4 {é} 1... e5 (1... c5) *");
    let fault = game.report.error.unwrap();
    assert_eq!((fault.line, fault.column, &fault.excerpt[fault.highlight.clone()]), (3, 26, "Ke3"));
    assert_eq!(fault.players.as_deref(), Some("Réti - ?"));
}
