//! Valuing moves by playing them out.

use std::ops::ControlFlow;
use std::{num::NonZero, thread};

use rookroll_core::cpu::{Cpu, Task, dispatch};
use rookroll_core::{Color, Move, Position};
use rookroll_dice::{Dice, DiceChess, Face, Faces};

use super::node::{Node, final_value};
use super::outlook::two_best;
use super::{Network, rolled, several};
use crate::math::scramble;
use crate::network::layers::Layers;
use crate::{Mean, Stop, parallel};

/// The games that a thread takes at a time.
const BATCH: u32 = 16;

/// Plays Dice Chess positions out many times, with both sides at the level of `master`.
///
/// Each game's luck is taken out of its result, and all moves are played out on the same dice. Neither changes the
/// average, and together they make it exact far sooner. The number of threads does not change the result.
///
/// ```
/// use rookroll_ai::Rollout;
/// use rookroll_core::Position;
/// use rookroll_dice::{DiceChess, Rule};
///
/// let start = DiceChess::new(Rule::Reroll);
/// let moves = [start.parse_uci("e2e4")?, start.parse_uci("h2h4")?];
/// let lines = Rollout::new(200).moves(&start, &moves, |_games_done| {});
/// assert_eq!(lines[0].mv, moves[1]);
/// assert!(lines[1].behind.value() > lines[1].behind.margin());
/// # Ok::<(), rookroll_dice::DiceError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rollout {
    /// How many games each move gets.
    pub games: u32,
    /// Fixes the dice.
    pub seed: u64,
    /// How many games to play at once. With 1, no thread is started.
    pub threads: usize,
    /// Ends it early, with the games that are done.
    pub stop: Stop,
}

/// A move or a turn that was played out.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct RolloutLine {
    /// The move, or the first of the turn.
    pub mv: Move,
    /// Its place among the moves or turns that were given.
    pub index: usize,
    /// The mover's points without the luck. One game's may lie below 0 or above 1.
    pub score: Mean,
    /// How much more the best move scored on the same dice. Its margin says whether the two can be told apart.
    pub behind: Mean,
}

impl Rollout {
    /// A rollout of so many games, on seed 0 and all cores.
    #[must_use]
    pub fn new(games: u32) -> Self {
        Self { games, seed: 0, threads: thread::available_parallelism().map_or(1, NonZero::get), stop: Stop::new() }
    }

    /// Plays out those of the moves that are legal, and gives them best first. `progress` gets the games that are
    /// done for each move.
    #[must_use]
    pub fn moves(&self, position: &DiceChess, moves: &[Move], mut progress: impl FnMut(u32)) -> Vec<RolloutLine> {
        let start = |(index, &mv): (usize, &Move)| Some((index, mv, position.after(mv).ok()?));
        self.compare(position, moves.iter().enumerate().filter_map(start).collect(), &mut progress)
    }

    /// The same for those of the whole turns that a roll allows. Each is the list of its moves. If the position has
    /// unspent dice, they count instead of the roll.
    #[must_use]
    pub fn turns(
        &self,
        position: &DiceChess,
        roll: impl Into<Dice>,
        turns: &[Vec<Move>],
        mut progress: impl FnMut(u32),
    ) -> Vec<RolloutLine> {
        let Some(rolled) = rolled(position, roll.into()) else { return Vec::new() };
        let start = |(index, turn): (usize, &Vec<Move>)| Some((index, *turn.first()?, rolled.after_turn(turn).ok()?));
        self.compare(position, turns.iter().enumerate().filter_map(start).collect(), &mut progress)
    }

    /// Each of `moves` comes with its index and the position that it leads to.
    fn compare(
        &self,
        position: &DiceChess,
        moves: Vec<(usize, Move, DiceChess)>,
        progress: &mut dyn FnMut(u32),
    ) -> Vec<RolloutLine> {
        let starts: Vec<DiceChess> = moves.iter().map(|&(_, _, start)| start).collect();
        let mut scores = vec![Mean::default(); moves.len()];
        // Which move is best is known only at the end, so each is compared with all.
        let mut behind = vec![scores.clone(); moves.len()];
        let mut done = 0;
        self.play(&starts, !position.turn(), &mut |opponents_points| {
            for (index, &points) in opponents_points.iter().enumerate() {
                scores[index].add(1.0 - f64::from(points));
                for (mean, &other) in behind[index].iter_mut().zip(opponents_points) {
                    mean.add((points - other).into());
                }
            }
            done += 1;
            progress(done);
        });
        let value = |index: usize| scores[index].value().unwrap_or(0.0);
        let mut order: Vec<usize> = (0..moves.len()).collect();
        order.sort_by(|&a, &b| value(b).total_cmp(&value(a)));
        let line = |&place: &usize| {
            let (index, mv, _) = moves[place];
            RolloutLine { mv, index, score: scores[place], behind: behind[place][order[0]] }
        };
        order.iter().map(line).collect()
    }

    /// Plays out a position from before its roll, and gives the points of the side to move.
    #[must_use]
    pub fn position(&self, position: &DiceChess) -> Mean {
        let mut score = Mean::default();
        self.play(&[*position], position.turn(), &mut |points| score.add(points[0].into()));
        score
    }

    /// For each game in order, `take` gets the points of `side` from each start. They share a rule.
    fn play(&self, starts: &[DiceChess], side: Color, take: &mut dyn FnMut(&[f32])) {
        let Some(network) = starts.first().map(|start| Network::shipped(start.rule())) else { return };
        let play_batch = |(): &mut (), batch: usize| {
            let first = batch as u32 * BATCH;
            let mut points = Vec::new();
            for game in first..first.saturating_add(BATCH).min(self.games) {
                let dice = scramble(scramble(self.seed) ^ u64::from(game));
                for &start in starts {
                    let layers = &network.0;
                    let starters = match start.rule().dice() {
                        1 => dispatch(Playout { layers, start: start.without_dice(), dice }),
                        _ => dispatch(several::Playout { layers, start, dice }),
                    };
                    points.push(if start.turn() == side { starters } else { 1.0 - starters });
                }
            }
            points
        };
        let mut workers = vec![(); self.threads.clamp(1, 256)];
        parallel::in_order(&mut workers, self.games.div_ceil(BATCH) as usize, play_batch, |points| {
            points.chunks(starts.len()).for_each(&mut *take);
            if self.stop.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
    }
}

/// One game with one die. It gives the points of the side that starts, less that side's luck, plus the other's.
struct Playout<'a> {
    layers: &'a Layers,
    start: DiceChess,
    dice: u64,
}

impl Task for Playout<'_> {
    type Output = f32;

    #[inline(always)]
    fn run<C: Cpu>(self, cpu: C) -> f32 {
        let mut node = Node::new(self.layers, self.start);
        let mut luck = 0.0;
        let mut turn = 0;
        loop {
            let is_starter = node.position.turn() == self.start.turn();
            let of_starter = |points: f32| if is_starter { points } else { 1.0 - points };
            if let Some(points) = final_value(&node.position) {
                return of_starter(points) - luck;
            }
            let standing = node.position.standing_faces();
            let rolled = throw(scramble(self.dice ^ turn), standing);
            let mut sum = 0.0;
            let mut chosen = (Move::PASS, 0.0);
            for face in standing {
                let [best, _] = two_best(
                    cpu,
                    &node,
                    face,
                    #[inline(always)]
                    |mv| node.value_of(cpu, self.layers, mv),
                );
                sum += best.1;
                if face == rolled {
                    chosen = best;
                }
            }
            luck += of_starter(chosen.1) - of_starter(sum / standing.len() as f32);
            node = node.child(self.layers, chosen.0);
            turn += 1;
        }
    }
}

/// Throws until a face stands, so that games whose standing faces differ still share most of their rolls.
pub(super) fn throw(mut bits: u64, standing: Faces) -> Face {
    loop {
        let face = Face::ALL[crate::math::slot_of(bits, 6)];
        if standing.contains(face) {
            return face;
        }
        bits = scramble(bits);
    }
}
