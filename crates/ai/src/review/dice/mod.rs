//! Reviewing a game of Dice Chess.
//!
//! Each turn is judged by itself. Values carried back from later turns would hold the luck of the rolls that came.

mod flaws;
mod threat;
mod turn;

use std::ops::{ControlFlow, Range};

use rookroll_core::{Game, Move, Position};
use rookroll_dice::{Dice, DiceChess, Face, Rule};

pub use threat::Threat;

use super::{DICE_NODES, MoveReview, Review, Reviewer};
use crate::dice::{node, rolled, several};
use crate::{DiceEngine, Limits, Line, parallel};
use turn::Judge;

const HASH_MIB: usize = 2;

impl Reviewer {
    /// Reviews a game of Dice Chess. The rolls are those that the game was played with. With one die, `rolls` may give
    /// them instead: the one that stood for each move. One that is missing, or does not allow its move, counts as not
    /// written down. `progress` gets the moves that are done, and how many there are.
    #[must_use]
    pub fn dice(
        &self,
        game: &Game<DiceChess>,
        rolls: &[Option<Face>],
        mut progress: impl FnMut(usize, usize),
    ) -> Review {
        self.review_turns(game, rolls, &mut progress)
    }

    fn review_turns(
        &self,
        game: &Game<DiceChess>,
        rolls: &[Option<Face>],
        progress: &mut dyn FnMut(usize, usize),
    ) -> Review {
        let rule = game.start().rule();
        let limits = self.dice_limits(rule);
        let turns = turns(game);
        let job = |engine: &mut DiceEngine, index: usize| {
            engine.clear();
            let plies = turns[index].clone();
            let given = rolls.get(plies.start).copied().flatten().filter(|_| rule.dice() == 1).map(Dice::from);
            let kept = game.before(plies.start).map(DiceChess::unspent).filter(|dice| !dice.is_empty());
            let mut judge = Judge::new(engine, &game.positions()[plies.start], &limits);
            let moves = &game.moves()[plies];
            (judge.score(), judge.review(given.or(kept), moves).map(|first| by_move(first, moves)))
        };
        let mut engines = vec![DiceEngine::with_hash_mib(HASH_MIB); self.threads.clamp(1, 256)];
        let mut start = if rule.dice() == 1 { node::final_value } else { several::final_value }(game.start());
        let mut reviewed = Vec::new();
        parallel::in_order(&mut engines, turns.len(), job, |(score, turn)| {
            start.get_or_insert(score);
            reviewed.extend(turn.into_iter().flatten());
            progress(reviewed.len(), game.moves().len());
            ControlFlow::Continue(())
        });
        let start = start.unwrap_or(0.5);
        Review {
            start: game.start().turn().pick(start, 1.0 - start),
            moves: reviewed,
            first_number: game.start().fullmove_number(),
            first_mover: game.start().turn(),
            has_dice: true,
            has_three_dice: rule == Rule::Three,
        }
    }

    /// Judges a move as a review would, unless the roll does not allow it. It starts no thread.
    ///
    /// ```
    /// use rookroll_ai::review::Reviewer;
    /// use rookroll_core::Position;
    /// use rookroll_dice::{DiceChess, Face, Rule};
    ///
    /// // After 1. e4 f5 2. Qh5, g6 shields the king.
    /// let position = DiceChess::from_fen("rnbqkbnr/ppppp1pp/8/5p1Q/4P3/8/PPPP1PPP/RNB1KBNR b KQkq -", Rule::Pass)?;
    /// let judged = Reviewer::new().judge_dice(&position, Face::Pawn, position.parse_uci("a7a6")?).unwrap();
    /// assert_eq!(judged.flaw.unwrap().to_string(), "a queen roll takes your king: 1 in 6");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn judge_dice(&self, position: &DiceChess, roll: impl Into<Dice>, mv: Move) -> Option<MoveReview> {
        self.judge_turn(position, roll, &[mv])
    }

    /// The same for a whole turn, or for one that is begun, which is judged by its best ending. If the position has
    /// unspent dice, they count instead of the roll.
    #[must_use]
    pub fn judge_turn(&self, position: &DiceChess, roll: impl Into<Dice>, moves: &[Move]) -> Option<MoveReview> {
        let rolled = rolled(position, roll.into()).filter(|rolled| turn::after(rolled, moves).is_some())?;
        let mut engine = DiceEngine::with_hash_mib(HASH_MIB);
        let limits = self.dice_limits(position.rule());
        Judge::new(&mut engine, position, &limits).review(Some(rolled.unspent()), moves)
    }

    /// The best few turns for a roll, best first. It starts no thread.
    #[must_use]
    pub fn rank_dice(&self, position: &DiceChess, roll: impl Into<Dice>, count: usize) -> Vec<Line> {
        let limits = Limits { lines: count, ..self.dice_limits(position.rule()) };
        let mut lines = DiceEngine::with_hash_mib(HASH_MIB).search(position, roll, &limits, |_| {}).lines;
        lines.truncate(count);
        lines
    }

    /// With three dice, the second turn takes more nodes than the usual number, and the third far more.
    fn dice_limits(&self, rule: Rule) -> Limits {
        match (rule, &self.limits) {
            (Rule::Three, None) => Limits { depth: Some(2), ..self.limits_or(4 * DICE_NODES) },
            _ => self.limits_or(DICE_NODES),
        }
    }
}

/// The plies of each turn. A game without moves has one empty turn.
fn turns(game: &Game<DiceChess>) -> Vec<Range<usize>> {
    let count = game.moves().len();
    let ends = (1..count).filter(|&ply| !game.positions()[ply].is_within_turn()).chain([count]);
    ends.scan(0, |start, end| Some(std::mem::replace(start, end)..end)).collect()
}

/// The review of a turn as one for each of its moves.
fn by_move(first: MoveReview, moves: &[Move]) -> Vec<MoveReview> {
    let later = |index: usize| MoveReview {
        played: moves[index],
        continues_turn: true,
        best: Line {
            mv: moves[index],
            replies: moves[index + 1..].to_vec(),
            score: first.mover.pick(first.score, 1.0 - first.score),
            evaluation: first.mover.pick(first.evaluation, -first.evaluation),
        },
        dice: None,
        luck: Some(0.0),
        loss: 0.0,
        mark: None,
        flaw: None,
        ..first.clone()
    };
    [first.clone()].into_iter().chain((1..moves.len()).map(later)).collect()
}
