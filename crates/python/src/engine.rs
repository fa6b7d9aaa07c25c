//! The two engines and rollouts. `rookroll.engine` gives their answers names.

use pyo3::prelude::*;
use rookroll_ai::{ChessEngine, Clock, DiceEngine, Evaluation, Limits, Line, Rollout, Stop, Strength};
use rookroll_core::{Chess, Game, Move, Position};
use rookroll_dice::{DiceChess, Rolling};

use crate::board::{Held, Moves, Roll, Stack, lock};
use crate::errors::{IllegalMoveError, about, argument};
use crate::interrupt;
use crate::moves::{AnyMove, Uci};
use crate::rules::Rules;
use crate::shared::Shared;
use crate::values::{self, duration, is_white, named, numbers, positive};

/// A depth, nodes and seconds.
pub(crate) type Budget = (Option<i64>, Option<i64>, Option<f64>);

/// Centipawns or a mate, and whether they are White's.
pub(crate) type Score = (Option<i32>, Option<i32>, bool);

/// The moves, the expected points and the score.
type Variation = (Vec<Uci>, f32, Score);

/// The depth, the nodes and the seconds that a search took.
type Effort = (u32, u64, f64);

/// The dice of a roll, its chance and its best line.
type Outlook = (Vec<u32>, f32, Variation);

/// What a search visits if it is given no limit. Unlike a time, it gives the same answer on every run.
const USUAL_NODES: u64 = 200_000;

/// Gives `None` for a budget without a limit.
pub(crate) fn limits((depth, nodes, time): Budget) -> PyResult<Option<Limits>> {
    let mut limits = Limits::default();
    limits.depth = depth.map(|depth| positive("depth", depth)).transpose()?;
    limits.nodes = nodes.map(|nodes| positive("nodes", nodes)).transpose()?;
    limits.time = time.map(duration).transpose()?;
    Ok((depth.is_some() || nodes.is_some() || time.is_some()).then_some(limits))
}

fn search_limits(budget: Budget) -> PyResult<Limits> {
    Ok(limits(budget)?.unwrap_or_else(|| Limits::nodes(USUAL_NODES)))
}

pub(crate) fn score(evaluation: Evaluation, is_whites: bool) -> Score {
    (evaluation.centipawns(), evaluation.mate(), is_whites)
}

fn variation(position: &impl Position, line: &Line) -> Variation {
    (Uci::line(position, line.moves()), line.score, score(line.evaluation, is_white(position.turn())))
}

/// A board's moves since its last null move or edit, so that the engine knows repetitions.
fn history(stack: &Stack) -> PyResult<Option<Game<Chess>>> {
    if stack.position()?.chess().is_none() {
        return Ok(None);
    }
    let game = stack.game()?;
    let is_plain =
        |index: &usize| !game.moves()[*index].is_pass() && matches!(game.positions()[*index], Rules::Chess(_));
    let first = (0..game.moves().len()).rev().take_while(is_plain).last().unwrap_or(game.moves().len());
    let start = game.positions()[first].valid()?.chess().copied();
    start.map(|start| Game::from_moves(start, game.moves()[first..].iter().copied()).map_err(argument)).transpose()
}

/// The moves to a mate, the mover's clock with its increment and its moves to go, and the moves to choose among.
type Demands = (Option<i64>, Option<(f64, f64, Option<u32>)>, Vec<AnyMove>);

/// An engine for each game, each made when it is first needed.
#[pyclass(frozen, module = "rookroll._native")]
pub(crate) struct Engines {
    strength: Strength,
    seed: u64,
    threads: usize,
    hash_mib: usize,
    chess: Shared<ChessEngine>,
    dice: Shared<DiceEngine>,
}

impl Engines {
    fn with_chess<T: Send>(
        &self,
        py: Python<'_>,
        stop: &Stop,
        work: impl FnOnce(&mut ChessEngine) -> T + Send,
    ) -> PyResult<T> {
        let mut taken = self.chess.take(py)?;
        let engine = taken.value.get_or_insert_with(|| {
            let mut engine = ChessEngine::with_hash_mib(self.hash_mib);
            engine.set_level(self.strength);
            engine.set_seed(self.seed);
            engine.set_threads(self.threads);
            engine
        });
        interrupt::run(py, stop, || work(engine))
    }

    fn with_dice<T: Send>(
        &self,
        py: Python<'_>,
        stop: &Stop,
        work: impl FnOnce(&mut DiceEngine) -> T + Send,
    ) -> PyResult<T> {
        let level = self.strength.for_dice().map_err(argument)?;
        let mut taken = self.dice.take(py)?;
        let engine = taken.value.get_or_insert_with(|| {
            let mut engine = DiceEngine::with_hash_mib(self.hash_mib);
            engine.set_level(level);
            engine.set_seed(self.seed);
            engine
        });
        interrupt::run(py, stop, || work(engine))
    }
}

#[pymethods]
impl Engines {
    #[new]
    fn new(level: &str, seed: u64, threads: i64, hash_mib: i64) -> PyResult<Self> {
        Ok(Self {
            strength: named(level)?,
            seed,
            threads: values::threads(Some(threads))?,
            hash_mib: positive::<u16>("hash_mib", hash_mib)?.into(),
            chess: Shared::empty(),
            dice: Shared::empty(),
        })
    }

    #[pyo3(signature = (board, roll, budget, lines, demands=(None, None, Vec::new())))]
    fn search(
        &self,
        board: &Held<'_>,
        roll: Roll,
        budget: Budget,
        lines: i64,
        demands: Demands,
    ) -> PyResult<(Vec<Variation>, Effort)> {
        let py = board.py();
        let board = lock(board).clone();
        let position = board.position()?;
        let (mate, clock, moves) = demands;
        let mut limits = if mate.is_some() || clock.is_some() {
            limits(budget)?.unwrap_or_default()
        } else {
            search_limits(budget)?
        };
        limits.mate = mate.map(|mate| positive("mate", mate)).transpose()?;
        if let Some((remaining, increment, moves_to_go)) = clock {
            limits.clock.insert(Clock::new(duration(remaining)?, duration(increment)?)).moves_to_go = moves_to_go;
        }
        limits.moves = moves.iter().map(|mv| Rules::from(position).playable(mv.uci)).collect::<PyResult<_>>()?;
        limits.lines = positive::<u16>("lines", lines)?.into();
        let report = match history(&board)? {
            Some(game) if roll.0.is_empty() => {
                self.with_chess(py, &limits.stop, |engine| engine.search(&game, &limits, |_| {}))?
            }
            None if roll.0.is_empty() && !position.is_within_turn() => {
                return Err(argument("a search of Dice Chess needs a roll; `survey` tries them all"));
            }
            _ => {
                let Some(rolled) = board.rolled(&roll)? else { return Ok((Vec::new(), (0, 0, 0.0))) };
                let search = |engine: &mut DiceEngine| engine.search(&rolled, rolled.unspent(), &limits, |_| {});
                self.with_dice(py, &limits.stop, search)?
            }
        };
        let lines = report.lines.iter().map(|line| variation(&position, line)).collect();
        Ok((lines, (report.depth, report.nodes, report.elapsed.as_secs_f64())))
    }

    fn survey(&self, board: &Held<'_>, budget: Budget) -> PyResult<(f32, Vec<Outlook>, Effort)> {
        let position = lock(board).dice_position()?;
        if position.is_within_turn() {
            return Err(argument("the dice are already rolled; `search` finishes the turn"));
        }
        let limits = search_limits(budget)?;
        let survey = |engine: &mut DiceEngine| engine.survey(&position, &limits, |_| {});
        let survey = self.with_dice(board.py(), &limits.stop, survey)?;
        let faces =
            survey.faces.iter().map(|face| (numbers(face.roll.iter()), face.chance, variation(&position, &face.best)));
        Ok((survey.score, faces.collect(), (survey.depth, survey.nodes, survey.elapsed.as_secs_f64())))
    }
}

/// A turn, its expected points and their margin.
type RolledOut = (Vec<Uci>, Option<f64>, Option<f64>);

/// The whole turn that some moves mean.
fn whole_turn(position: &DiceChess, moves: &Moves) -> PyResult<Vec<Move>> {
    let text = moves.0.iter().map(|mv| mv.uci.to_string()).collect::<Vec<_>>().join(",");
    position.parse_turn(&text).map(|turn| turn.to_vec()).map_err(|error| about::<IllegalMoveError>(&text, error))
}

#[pyfunction]
pub(crate) fn rollout(
    board: &Held<'_>,
    turns: Vec<Moves>,
    roll: Roll,
    games: i64,
    seed: u64,
    threads: Option<i64>,
) -> PyResult<Vec<RolledOut>> {
    let position = lock(board).dice_position()?.rolled(&roll.0).map_err(argument)?;
    let turns: Vec<Vec<Move>> = turns.iter().map(|moves| whole_turn(&position, moves)).collect::<PyResult<_>>()?;
    let mut rollout = Rollout::new(positive("games", games)?);
    rollout.seed = seed;
    rollout.threads = values::threads(threads)?;
    let play = || match position.is_within_turn() {
        true => rollout.turns(&position, position.unspent(), &turns, |_| {}),
        false => rollout.moves(&position, &turns.concat(), |_| {}),
    };
    let lines = interrupt::run(board.py(), &rollout.stop, play)?;
    let turn = |index: usize| Uci::line(&position, turns[index].iter().copied());
    Ok(lines.iter().map(|line| (turn(line.index), line.score.value(), line.score.score_margin())).collect())
}
