//! The rules of Dice Chess for a player, in lines of at most 70 columns.

use rookroll_dice::Rule;

/// Which face moves what, and how the game is won.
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

/// What happens under this rule when the roll has no move.
#[must_use]
pub fn rule(rule: Rule) -> String {
    let effect = match rule {
        Rule::Pass => "your turn ends.",
        Rule::Reroll => "roll again until one has.",
        Rule::Pawn => "move a pawn instead\n(but not en passant). If no pawn can move, your turn ends.",
        Rule::Two | Rule::Three => "your turn ends.",
    };
    format!("The {rule} rule: if your roll has no move, {effect}")
}

/// What a player must do, and how a game is drawn.
#[must_use]
pub fn endings() -> String {
    "If your roll has a move you must make one, even a bad one.
You may claim a draw after 50 moves each without a capture or a pawn
move, or when only the kings are left and they do not touch."
        .to_owned()
}
