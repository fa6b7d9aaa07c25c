//! The two engines and rollouts. `rookroll.engine` gives their answers names.

use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use rookroll_ai::{ChessEngine, DiceEngine, Evaluation, Limits, Line, Rollout, Strength};
use rookroll_core::{Chess, Game, Position};
use rookroll_dice::Face;
use rookroll_notation::AnyPosition;

use crate::board::Board;
use crate::errors::argument;
use crate::interrupt;
use crate::moves::{Move, Uci};
use crate::values::{self, Arg, duration, is_white, named, positive};

/// A depth, nodes and seconds.
pub(crate) type Budget = (Option<i64>, Option<i64>, Option<f64>);

/// Centipawns or a mate, and whether they are White's.
pub(crate) type Score = (Option<i32>, Option<i32>, bool);

/// The moves, the expected points and the score.
type Variation = (Vec<Uci>, f32, Score);

/// The depth, the nodes and the seconds that a search took.
type Effort = (u32, u64, f64);

/// A roll, its chance and its best line.
type Outlook = (u8, f32, Variation);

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
    match evaluation {
        Evaluation::Centipawns(lead) => (Some(lead), None, is_whites),
        Evaluation::Mate(moves) => (None, Some(moves), is_whites),
    }
}

fn variation(position: &impl Position, line: &Line) -> Variation {
    (Uci::line(position, line.moves()), line.score, score(line.evaluation, is_white(position.turn())))
}

/// A board's moves since its last null move, so that the engine knows repetitions.
fn history(board: &Board) -> PyResult<Option<Game<Chess>>> {
    let game = board.game()?;
    let first = game.moves().iter().rposition(|mv| mv.is_pass()).map_or(0, |null| null + 1);
    let start = game.positions()[first].0.chess();
    start.map(|&start| Game::from_moves(start, game.moves()[first..].iter().copied()).map_err(argument)).transpose()
}

/// An engine for each game, each made when it is first needed.
#[pyclass(frozen, module = "rookroll._native")]
pub(crate) struct Engines {
    strength: Strength,
    seed: u64,
    threads: usize,
    hash_mib: usize,
    chess: Mutex<Option<ChessEngine>>,
    dice: Mutex<Option<DiceEngine>>,
}

impl Engines {
    fn with_chess<T>(&self, work: impl FnOnce(&mut ChessEngine) -> T) -> T {
        work(self.chess.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert_with(|| {
            let mut engine = ChessEngine::with_hash_mib(self.hash_mib);
            engine.set_strength(self.strength);
            engine.set_seed(self.seed);
            engine.set_threads(self.threads);
            engine
        }))
    }

    fn with_dice<T>(&self, work: impl FnOnce(&mut DiceEngine) -> T) -> PyResult<T> {
        let level = self.strength.for_dice().map_err(argument)?;
        Ok(work(self.dice.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert_with(|| {
            let mut engine = DiceEngine::with_hash_mib(self.hash_mib);
            engine.set_level(level);
            engine.set_seed(self.seed);
            engine
        })))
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
            chess: Mutex::default(),
            dice: Mutex::default(),
        })
    }

    fn search(
        &self,
        board: &Bound<'_, Board>,
        roll: Option<Arg<Face>>,
        budget: Budget,
        lines: i64,
    ) -> PyResult<(Vec<Variation>, Effort)> {
        let py = board.py();
        let board = board.try_borrow()?.clone();
        let mut limits = search_limits(budget)?;
        limits.lines = positive::<u16>("lines", lines)?.into();
        let report = match (roll, history(&board)?) {
            (None, Some(game)) => {
                interrupt::run(py, &limits.stop, || self.with_chess(|engine| engine.search(&game, &limits, |_| {})))?
            }
            (None, None) => return Err(argument("a search of Dice Chess needs a roll; `survey` tries them all")),
            (Some(Arg(face)), _) => {
                let position = board.dice_position()?;
                let search = |engine: &mut DiceEngine| engine.search(position, face, &limits, |_| {});
                interrupt::run(py, &limits.stop, || self.with_dice(search))??
            }
        };
        let position = board.position()?;
        let lines = report.lines.iter().map(|line| variation(position, line)).collect();
        Ok((lines, (report.depth, report.nodes, report.elapsed.as_secs_f64())))
    }

    fn survey(&self, board: &Bound<'_, Board>, budget: Budget) -> PyResult<(f32, Vec<Outlook>, Effort)> {
        let position = *board.try_borrow()?.dice_position()?;
        let limits = search_limits(budget)?;
        let survey = |engine: &mut DiceEngine| engine.survey(&position, &limits, |_| {});
        let survey = interrupt::run(board.py(), &limits.stop, || self.with_dice(survey))??;
        let faces = survey.faces.iter().map(|face| (face.face.number(), face.chance, variation(&position, &face.best)));
        Ok((survey.score, faces.collect(), (survey.depth, survey.nodes, survey.elapsed.as_secs_f64())))
    }
}

/// A move, its expected points and their margin.
type RolledOut = (Uci, Option<f64>, Option<f64>);

#[pyfunction]
pub(crate) fn rollout(
    board: &Bound<'_, Board>,
    moves: Vec<Bound<'_, Move>>,
    games: i64,
    seed: u64,
    threads: Option<i64>,
) -> PyResult<Vec<RolledOut>> {
    let position = *board.try_borrow()?.dice_position()?;
    let rules = crate::board::WithNull(AnyPosition::from(position));
    let moves: Vec<_> = moves.iter().map(|mv| rules.playable(mv.get().uci)).collect::<PyResult<_>>()?;
    let mut rollout = Rollout::new(positive("games", games)?);
    rollout.seed = seed;
    rollout.threads = values::threads(threads)?;
    let lines = interrupt::run(board.py(), &rollout.stop, || rollout.moves(&position, &moves, |_| {}))?;
    Ok(lines.iter().map(|line| (Uci(position.uci(line.mv)), line.score.value(), line.score.margin())).collect())
}
