//! A review as data: the one record that JSON, HTML, the page, Python and the library share.

use rookroll_ai::Evaluation;
use rookroll_ai::review::{Flaw, FlawKind, Mark, MoveReview, Review};
use rookroll_core::{Color, Move, Position, UciMove};
use rookroll_dice::{Dice, Face, Rolling};
use rookroll_notation::{AnyPosition, GameTree, San};
use serde::{Deserialize, Serialize};

use super::why;

/// A reviewed game. Its JSON is what `rookroll analyze --json` prints. Scores, luck and loss are in expected points.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GameReview {
    /// The record's result, such as `1-0`, or `*`.
    pub result: String,
    /// Whether the game is Dice Chess.
    pub has_dice: bool,
    /// The nodes for each position, if our engine made the review under that limit alone.
    pub nodes: Option<u64>,
    /// White's score before the first move.
    pub start: f32,
    /// One for each move of the main line.
    pub moves: Vec<ReviewedMove>,
    /// White's totals.
    pub white: ReviewedSide,
    /// Black's totals.
    pub black: ReviewedSide,
    /// White's result, less White's luck, plus Black's.
    pub adjusted: Option<f32>,
    /// The plies, from 1, of up to three turns that changed the score most.
    pub turning_points: Vec<usize>,
    /// What decided the game, in a sentence or two.
    pub summary: String,
}

/// A reviewed move. With three dice, the first move of a turn has the luck, loss, mark and flaw of all of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// Who moved.
    pub color: Color,
    /// The move in SAN.
    pub san: String,
    /// The move.
    pub uci: UciMove,
    /// With one die, the roll: as recorded, or the only one that allows the move.
    pub roll: Option<Face>,
    /// The same with several dice.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dice: Option<Dice>,
    /// Whether it is a later move of a turn.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub continues_turn: bool,
    /// The best move for the roll in SAN, or the best turn with its moves joined by commas. It is the move played if
    /// that lost nothing.
    pub best: String,
    /// The best move, or the first of the best turn.
    pub best_uci: UciMove,
    /// The best move and the play after it, in SAN.
    pub line: Vec<String>,
    /// The same moves.
    pub line_uci: Vec<UciMove>,
    /// In chess, the best play after a move that lost something, in SAN.
    pub refutation: Vec<String>,
    /// The same moves.
    pub refutation_uci: Vec<UciMove>,
    /// What the roll gave the mover over an average one. It is 0 in chess, and `None` where it cannot be told.
    pub luck: Option<f32>,
    /// What the move cost the mover.
    pub loss: f32,
    /// White's score after the move's turn.
    pub score: f32,
    /// The same as a chess GUI shows it.
    pub evaluation: Evaluation,
    /// Whether there was no other choice.
    pub forced: bool,
    /// How bad the move was, if it was bad enough to mark.
    pub mark: Option<Mark>,
    /// The kind of its fault.
    pub flaw: Option<FlawKind>,
    /// The same with its details, such as the piece that hangs.
    pub detail: Option<Flaw>,
    /// Why it was bad, as a clause with the refutation. It does not give the better move away.
    pub why: Option<String>,
}

/// One player's totals.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ReviewedSide {
    /// The player's name, if the record gives one.
    pub name: Option<String>,
    /// The sum of the luck that is known.
    pub luck: f32,
    /// The sum of what the moves lost.
    pub loss: f32,
    /// From 0 to 1. A player who never had a choice has none.
    pub accuracy: Option<f32>,
    /// How many moves are marked `?!`.
    pub inaccuracies: usize,
    /// How many are marked `?`.
    pub mistakes: usize,
    /// How many are marked `??`.
    pub blunders: usize,
    /// The ply, from 1, of the marked move that lost most.
    pub worst_move: Option<usize>,
    /// In Dice Chess, the name of the level that loses as much for each decision.
    pub grade: Option<String>,
    /// How many rolls are missing from the luck.
    pub unknown_rolls: usize,
}

impl GameReview {
    /// `review` must be of this record's main line.
    pub(super) fn new(tree: &GameTree, review: &Review, nodes: Option<u64>) -> Self {
        let befores = tree.main_line().filter_map(|id| tree.rolled_before(id));
        let points = tree.result().score();
        Self {
            result: tree.result().as_str().to_owned(),
            has_dice: review.has_dice(),
            nodes,
            start: rounded(review.start),
            moves: befores.zip(&review.moves).map(|(before, reviewed)| ReviewedMove::new(&before, reviewed)).collect(),
            white: ReviewedSide::new(tree, review, Color::White),
            black: ReviewedSide::new(tree, review, Color::Black),
            adjusted: points.map(|points| rounded(review.adjusted(points))),
            turning_points: review.turning_points().into_iter().map(|index| index + 1).collect(),
            summary: review.sentence(points),
        }
    }

    /// One player's totals.
    #[must_use]
    pub fn side(&self, color: Color) -> &ReviewedSide {
        color.pick(&self.white, &self.black)
    }

    /// White's score after so many plies.
    #[must_use]
    pub fn score_at(&self, ply: usize) -> f32 {
        self.moves[..ply.min(self.moves.len())].last().map_or(self.start, |last| last.score)
    }

    /// Whether it is a review of this record's main line, with its rolls and its result.
    #[must_use]
    pub fn fits(&self, tree: &GameTree) -> bool {
        let is_same = |(id, reviewed): (_, &ReviewedMove)| {
            let played = tree.before(id).zip(tree[id].mv()).map(|(before, mv)| before.uci(mv));
            let rolls = tree[id].rolls();
            let has_roll = |&last: &Face| {
                reviewed.roll == Some(last) || reviewed.dice.is_some_and(|dice| Dice::from_faces(rolls) == Some(dice))
            };
            played == Some(reviewed.uci) && rolls.last().is_none_or(has_roll)
        };
        self.result == tree.result().as_str()
            && self.has_dice == tree.start().dice().is_some()
            && self.moves.len() == tree.main_line().count()
            && tree.main_line().zip(&self.moves).all(is_same)
    }
}

impl ReviewedMove {
    fn new(before: &AnyPosition, reviewed: &MoveReview) -> Self {
        let (line, line_uci) = spelt(*before, reviewed.best.moves());
        let after = before.after_unchecked(reviewed.played);
        let (refutation, refutation_uci) = spelt(after, reviewed.refutation.iter().copied());
        let is_other_turn = before.dice().is_some() && reviewed.loss > 0.0;
        Self {
            color: reviewed.mover,
            san: San::new(before, reviewed.played).to_string(),
            uci: before.uci(reviewed.played),
            roll: reviewed.roll,
            dice: reviewed.dice.filter(|_| reviewed.roll.is_none()),
            continues_turn: reviewed.continues_turn,
            best: if is_other_turn { line.join(",") } else { San::new(before, reviewed.best.mv).to_string() },
            best_uci: before.uci(reviewed.best.mv),
            line,
            line_uci,
            refutation,
            refutation_uci,
            luck: reviewed.luck.map(rounded),
            loss: rounded(reviewed.loss),
            score: rounded(reviewed.score),
            evaluation: reviewed.evaluation,
            forced: reviewed.is_forced,
            mark: reviewed.mark,
            flaw: reviewed.flaw.map(Flaw::kind),
            detail: reviewed.flaw,
            why: why(before, reviewed),
        }
    }

    /// The luck, if it is great either way.
    #[must_use]
    pub fn great_luck(&self) -> Option<f32> {
        self.luck.filter(|luck| luck.abs() >= MoveReview::GREAT_LUCK)
    }

    /// Whether it has a mark or a flaw, so that the better move is worth showing.
    #[must_use]
    pub fn is_faulted(&self) -> bool {
        self.mark.is_some() || self.flaw.is_some()
    }

    /// The best line as moves, from the position before this one.
    #[must_use]
    pub fn best_moves(&self, before: &AnyPosition) -> Vec<Move> {
        resolved(self.rolled(before), &self.line_uci)
    }

    /// The position before this move, with its roll if that is known.
    #[must_use]
    pub fn rolled(&self, before: &AnyPosition) -> AnyPosition {
        before.rolled(&self.rolls()).unwrap_or(*before)
    }

    /// The faces of its roll, if that is known.
    pub(super) fn rolls(&self) -> Vec<Face> {
        self.roll.into_iter().chain(self.dice.into_iter().flat_map(Dice::iter)).collect()
    }

    /// The refutation as moves, from the position after this one.
    #[must_use]
    pub fn refutation_moves(&self, after: &AnyPosition) -> Vec<Move> {
        resolved(*after, &self.refutation_uci)
    }
}

impl ReviewedSide {
    fn new(tree: &GameTree, review: &Review, color: Color) -> Self {
        let side = review.side(color);
        let [inaccuracies, mistakes, blunders] = side.marks;
        Self {
            name: tree.tags.known(color.pick("White", "Black")).map(str::to_owned),
            luck: rounded(side.luck),
            loss: rounded(side.loss),
            accuracy: side.accuracy.map(rounded),
            inaccuracies,
            mistakes,
            blunders,
            worst_move: review.worst_move(color).map(|index| index + 1),
            grade: review.grade(color).map(|level| level.name().to_owned()),
            unknown_rolls: side.unknown_rolls,
        }
    }
}

/// A line in SAN and in UCI form.
fn spelt(mut position: AnyPosition, moves: impl Iterator<Item = Move>) -> (Vec<String>, Vec<UciMove>) {
    let spell = |mv| {
        let spellings = (San::new(&position, mv).to_string(), position.uci(mv));
        position = position.after_unchecked(mv);
        spellings
    };
    moves.map(spell).unzip()
}

/// As much of a line as is legal.
fn resolved(mut position: AnyPosition, line: &[UciMove]) -> Vec<Move> {
    let play = |&uci: &UciMove| {
        let mv = position.resolve(uci).ok()?;
        position = position.after_unchecked(mv);
        Some(mv)
    };
    line.iter().map_while(play).collect()
}

/// Six decimals, without the noise of a float's last digits, or a negative zero.
fn rounded(number: f32) -> f32 {
    ((f64::from(number) * 1e6).round() / 1e6 + 0.0) as f32
}
