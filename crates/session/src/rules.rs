//! The rules of Dice Chess for a player, in lines of at most 70 columns.

use rookroll_dice::Rule;

/// With one die: which face moves what, and how the game is won.
#[must_use]
pub fn faces() -> String {
    "Roll the die, then move a piece of the kind that it shows:

  1 pawn   2 knight   3 bishop   4 rook   5 queen   6 king

Take the other king to win. There is no check: nobody warns you, and
a king may stand where it is attacked.
Castle on a 4 or a 6. A pawn promotes on a 1 to any piece, and on
2 to 5 to the piece that was rolled. En passant needs a 1."
        .to_owned()
}

/// In a sentence or two, what sets this rule apart.
#[must_use]
pub fn rule(rule: Rule) -> String {
    let effect = match rule {
        Rule::Pass => "your turn ends.",
        Rule::Reroll => "roll again until one has.",
        Rule::Pawn => "move a pawn instead\n(but not en passant). If no pawn can move, your turn ends.",
        Rule::Two => return "Move a piece of either face, or any piece on doubles. Check counts.".to_owned(),
        Rule::Three => return "Make a move for each die, in any order. Take the king to win.".to_owned(),
    };
    format!("The {rule} rule: if your roll has no move, {effect}")
}

/// How a turn is played under this rule, and how the game is won.
#[must_use]
pub fn how_to_play(played: Rule) -> String {
    match played {
        Rule::Two => TWO_DICE.to_owned(),
        Rule::Three => THREE_DICE.to_owned(),
        _ => format!("{}\n\n{}", faces(), rule(played)),
    }
}

const TWO_DICE: &str = "\
Roll two dice, then make one move of chess with a piece of either:

  1 pawn   2 knight   3 bishop   4 rook   5 queen   6 king

On doubles any piece may move. Castle on a 4, a 6 or doubles.
Check counts, and checkmate wins. If your roll has no move, your turn
ends even in check, and then your king may be taken.";

const THREE_DICE: &str = "\
Roll three dice, then make a move for each, in any order:

  1 pawn   2 knight   3 bishop   4 rook   5 queen   6 king

You must spend as many dice as you can. One piece may move more than
once, and castling spends both a 4 and a 6.
Take the other king to win. There is no check.";

/// With one die: what a player must do, and how a game is drawn.
#[must_use]
pub fn endings() -> String {
    "If your roll has a move you must make one, even a bad one.
You may claim a draw after 50 moves each without a capture or a pawn
move, or when only the kings are left and they do not touch."
        .to_owned()
}

/// The same under any rule.
#[must_use]
pub fn endings_under(rule: Rule) -> String {
    let clock = "If your roll has a move you must make one, even a bad one.
You may claim a draw after 50 moves each without a capture or a pawn
move.";
    match rule {
        Rule::Two => format!("{clock} Stalemate is a draw, and so are bare kings."),
        Rule::Three => format!("{clock} Every move of a turn counts towards those."),
        _ => endings(),
    }
}
