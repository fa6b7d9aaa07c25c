//! Reviewing a game of chess.
//!
//! The move that was played needs no search: it is worth what the next position is worth. So each position is searched
//! only for the best *other* move, and the values are backed up from the end of the game. Then the moves whose verdict
//! is in doubt are searched again, for longer.

mod backup;
mod effort;
mod flaws;
mod scale;
mod trade;

use rookroll_core::{Chess, Game, Move, Position};

use super::{CHESS_NODES, Evaluator, MoveReview, Review, Reviewer};
use crate::{ChessEngine, Limits, Line, parallel};
use backup::Findings;
use effort::{Job, Schedule};

/// For ranking the best few moves.
const RANKING_NODES: u64 = 300_000;
/// For one move by itself, which cannot learn from the rest of a game, and for another engine, whose nodes are unknown.
const THOROUGH_NODES: u64 = 40_000;
const HASH_MIB: usize = 4;

/// The game is cut into stretches, each with an engine and a table of its own. They do not depend on the number of
/// threads, so neither does the review.
const SHORTEST_STRETCH: usize = 16;
const MOST_STRETCHES: usize = 16;

/// Receives what a search found.
type OnFound<'a> = &'a mut dyn FnMut(Job, Option<Line>);

impl Reviewer {
    /// Reviews a game of chess. `progress` gets how many positions' worth of the work is done, and how many there are.
    #[must_use]
    pub fn chess(&self, game: &Game<Chess>, progress: impl FnMut(usize, usize)) -> Review {
        let limits = self.limits_or(CHESS_NODES);
        let positions = game.positions().len();
        let stretch = positions.div_ceil(MOST_STRETCHES).max(SHORTEST_STRETCH);
        let mut engines: Vec<_> = (0..positions.div_ceil(stretch)).map(|_| self.engine()).collect();
        let search_all = |jobs: &[Job], on_found: OnFound<'_>| {
            let jobs_of = |index| jobs.iter().copied().filter(|job| job.ply / stretch == index).collect::<Vec<_>>();
            let mut shares: Vec<_> = engines.iter_mut().zip((0..).map(jobs_of)).collect();
            // The longest first, so that the threads finish together.
            shares.sort_by_key(|(_, jobs)| std::cmp::Reverse(jobs.iter().map(|job| job.cost()).sum::<usize>()));
            let search_share = |(engine, jobs): (&mut ChessEngine, Vec<Job>), send: &mut dyn FnMut(_)| {
                for job in jobs {
                    let Ok(line) = search(engine, game, job, &limits);
                    send((job, line));
                }
            };
            parallel::for_each(shares, self.threads, search_share, |(job, line)| on_found(job, line));
            Ok::<_, std::convert::Infallible>(())
        };
        let Ok(review) = self.run(Findings::new(game, 0), Schedule::for_game(positions), search_all, progress);
        review
    }

    /// As [`chess`](Self::chess), with another engine, which gets one position at a time on the calling thread.
    ///
    /// # Errors
    ///
    /// The engine's first error.
    pub fn chess_with<E: Evaluator>(
        &self,
        engine: &mut E,
        game: &Game<Chess>,
        progress: impl FnMut(usize, usize),
    ) -> Result<Review, E::Error> {
        engine.new_game()?;
        let schedule = Schedule::for_game(game.positions().len());
        self.run(Findings::new(game, 0), schedule, self.one_by_one(engine, game), progress)
    }

    /// Judges a move in the game's last position, unless it is illegal. It starts no thread.
    ///
    /// ```
    /// use rookroll_ai::review::Reviewer;
    /// use rookroll_core::{Game, Position};
    ///
    /// let game = Game::new("rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2".parse()?);
    /// let judged = Reviewer::new().judge_chess(&game, game.position().parse_uci("f1a6")?).unwrap();
    /// assert_eq!(judged.flaw.unwrap().to_string(), "it hangs the bishop on a6");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn judge_chess(&self, game: &Game<Chess>, mv: Move) -> Option<MoveReview> {
        let mut game = recent(game, game.moves().len());
        let ply = game.moves().len();
        game.play_on(mv).ok()?;
        let mut engine = self.engine();
        let search_all = self.one_by_one(&mut engine, &game);
        let Ok(mut review) = self.run(Findings::new(&game, ply), Schedule::for_move(ply), search_all, |_, _| {});
        review.moves.pop()
    }

    /// The best few moves in the game's last position, best first, with scores on the review's curve. It starts no
    /// thread.
    #[must_use]
    pub fn rank_chess(&self, game: &Game<Chess>, count: usize) -> Vec<Line> {
        let limits = Limits { lines: count, ..self.limits_or(RANKING_NODES) };
        let Ok(mut report) = Evaluator::search(&mut self.engine(), game, &limits);
        report.lines.truncate(count);
        report.lines
    }

    fn engine(&self) -> ChessEngine {
        #[cfg_attr(not(feature = "syzygy"), expect(unused_mut))]
        let mut engine = ChessEngine::with_hash_mib(HASH_MIB);
        #[cfg(feature = "syzygy")]
        engine.set_tablebase(self.tablebase.clone());
        engine
    }

    fn one_by_one<E: Evaluator>(
        &self,
        engine: &mut E,
        game: &Game<Chess>,
    ) -> impl FnMut(&[Job], OnFound<'_>) -> Result<(), E::Error> {
        let limits = self.limits_or(THOROUGH_NODES);
        move |jobs, on_found| {
            jobs.iter().try_for_each(|&job| search(engine, game, job, &limits).map(|line| on_found(job, line)))
        }
    }

    fn run<E>(
        &self,
        mut findings: Findings<'_>,
        mut schedule: Schedule,
        mut search_all: impl FnMut(&[Job], OnFound<'_>) -> Result<(), E>,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<Review, E> {
        let positions = schedule.positions();
        let most_cost = schedule.most_cost();
        let stop = self.limits_or(CHESS_NODES).stop;
        let mut spent = 0;
        let mut jobs = schedule.first_round();
        loop {
            search_all(&jobs, &mut |job, line| {
                // A search that was cut short knows less than the one before it.
                if job.is_first() || !stop.is_stopped() {
                    findings.set(job.ply, line);
                }
                spent += job.cost();
                progress((spent as u64 * positions as u64 / most_cost as u64) as usize, positions);
            })?;
            let review = findings.review();
            jobs = schedule.next_round(&review.moves);
            if jobs.is_empty() || stop.is_stopped() {
                progress(positions, positions);
                return Ok(review);
            }
        }
    }
}

/// The best line at a ply that does not start with the move played, if there is one.
fn search<E: Evaluator>(
    engine: &mut E,
    game: &Game<Chess>,
    job: Job,
    limits: &Limits,
) -> Result<Option<Line>, E::Error> {
    let position = game.positions()[job.ply];
    let played = game.moves().get(job.ply);
    let others: Vec<Move> = position.legal_moves().into_iter().filter(|mv| Some(mv) != played).collect();
    if others.is_empty() {
        return Ok(None);
    }
    let limits = Limits { moves: if played.is_some() { others } else { Vec::new() }, ..job.limits(limits) };
    let report = engine.search(&recent(game, job.ply), &limits)?;
    // An engine that ignores the restriction, and answers with the move played, knows none that is better.
    let line = report.lines.into_iter().next().filter(|line| Some(&line.mv) != played);
    Ok(line.and_then(|line| legal_part(position, line)))
}

/// Another engine's line is not taken on trust.
fn legal_part(mut position: Chess, mut line: Line) -> Option<Line> {
    let legal = line.moves().take_while(|&mv| position.play(mv).is_ok()).count();
    line.replies.truncate(legal.checked_sub(1)?);
    Some(line)
}

/// The game up to a ply, as far back as a position could repeat.
fn recent(game: &Game<Chess>, ply: usize) -> Game<Chess> {
    let first = ply.saturating_sub(game.positions()[ply].halfmove_clock().min(150) as usize);
    let mut recent = Game::new(game.positions()[first]);
    for &mv in &game.moves()[first..ply] {
        // They were legal when they were played.
        let _ = recent.play_on(mv);
    }
    recent
}
