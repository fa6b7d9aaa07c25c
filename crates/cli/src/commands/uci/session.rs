//! The engine's side of a UCI conversation: its position, its options and its searches.

use std::{thread, time::Duration};

use anyhow::{Context, bail};
use rookroll_ai::{ChessEngine, DiceEngine, Evaluation, Limits, SearchReport};
use rookroll_core::{Chess, Game, Move, Position, Setup, State};
use rookroll_dice::{Dice, DiceChess, Rule, Turn};

use super::go::Go;
use super::options::{Change, Options};
use super::{Job, complain, say};
use crate::typed_turns;

enum Board {
    Chess(Game<Chess>),
    Dice(DiceChess),
    /// The last `position` was refused. A move for the one before would be played in a game that it does not fit.
    Unknown,
}

pub(super) struct Session {
    options: Options,
    board: Board,
    /// The words of the last `position`, to read again if the game changes.
    position_words: Vec<String>,
    /// Made when first needed, so that only one game's table takes memory.
    chess: Option<ChessEngine>,
    dice: Option<DiceEngine>,
    /// Varies the weak levels' mistakes from game to game.
    seed: u64,
}

impl Session {
    pub(super) fn new() -> Self {
        let options = Options::default();
        let board = Board::Chess(Game::default());
        Self {
            options,
            board,
            position_words: vec!["startpos".to_owned()],
            chess: None,
            dice: None,
            seed: crate::args::fresh_seed(),
        }
    }

    pub(super) fn work(&mut self, job: Job) {
        match job {
            Job::Greet => {
                say(concat!("id name Rookroll ", env!("CARGO_PKG_VERSION"), "\nid author The Rookroll developers"));
                Options::announce();
                say("uciok");
            }
            Job::Ready => {
                // A large table takes time to set up, and this is when the caller expects to wait.
                if self.options.dice {
                    _ = self.dice_engine()
                } else {
                    _ = self.chess_engine()
                }
                say("readyok");
            }
            Job::NewGame => {
                self.seed = crate::args::fresh_seed();
                self.chess.iter_mut().for_each(ChessEngine::clear);
                self.dice.iter_mut().for_each(DiceEngine::clear);
            }
            Job::SetOption(words) => match self.options.set(&words) {
                Ok(Change::Nothing) => {}
                Ok(Change::Engines) => (self.chess, self.dice) = (None, None),
                Ok(Change::Game) => self.board = self.read_position(&self.position_words).unwrap_or(Board::Unknown),
                Err(error) => complain(format_args!("{error:#}")),
            },
            Job::Position(words) => {
                let board = self.read_position(&words).inspect_err(|error| complain(format_args!("{error:#}")));
                self.board = board.unwrap_or(Board::Unknown);
                self.position_words = words;
            }
            Job::Go(go) => self.go(&go),
        }
    }

    fn read_position(&self, words: &[String]) -> anyhow::Result<Board> {
        let (start, moves) = words.split_at(words.iter().position(|word| word == "moves").unwrap_or(words.len()));
        let mut setup = match start {
            [kind] if kind == "startpos" => Setup::START,
            [kind, fen @ ..] if kind == "fen" => fen.join(" ").parse().context("bad FEN")?,
            _ => bail!("write position startpos or position fen FEN, and then perhaps moves"),
        };
        setup.chess960 = self.options.chess960;
        // Position editors leave these behind. A refusal would make the engine answer for another position.
        let is_valid = match self.options.dice {
            true => DiceChess::from_setup(&setup, self.options.rule).is_ok(),
            false => State::from_setup(&setup).is_ok(),
        };
        if !is_valid && setup.drop_impossible_rights() {
            complain("the FEN gives a castling right or an en passant square that cannot be; it is ignored");
        }
        let moves = moves.get(1..).unwrap_or_default();
        Ok(if self.options.dice {
            Board::Dice(replay_dice(DiceChess::from_setup(&setup, self.options.rule).context("bad FEN")?, moves)?)
        } else {
            Board::Chess(replay_chess(Chess::from_setup(&setup).context("bad FEN")?, moves)?)
        })
    }

    fn chess_engine(&mut self) -> &mut ChessEngine {
        let engine = self.chess.get_or_insert_with(|| ChessEngine::with_hash_mib(self.options.hash_mib));
        engine.set_threads(self.options.threads);
        engine.set_tablebase(self.options.tablebase.clone());
        engine.set_level(self.options.chess_strength());
        engine.set_seed(self.seed);
        engine
    }

    fn dice_engine(&mut self) -> &mut DiceEngine {
        let engine = self.dice.get_or_insert_with(|| {
            let mut engine = DiceEngine::with_hash_mib(self.options.dice_hash_mib());
            if let Some(network) = &self.options.network {
                Rule::ALL.into_iter().for_each(|rule| engine.set_network(rule, network.clone()));
            }
            engine
        });
        engine.set_level(self.options.level);
        engine.set_seed(self.seed);
        engine
    }

    fn go(&mut self, go: &Go) {
        let answer = match &self.board {
            Board::Chess(game) => {
                let position = *game.position();
                let game = game.clone();
                if !position.has_legal_move() {
                    say(if position.is_check() { "info depth 0 score mate 0" } else { "info depth 0 score cp 0" });
                }
                let limits = self.limits(go, &position);
                let show_wdl = self.options.show_wdl;
                match self.book_move(go, &position) {
                    Some(mv) => format!("bestmove {}", position.uci(mv)),
                    None => answer(
                        &position,
                        &self.chess_engine().search(&game, &limits, |report| inform(&position, report, show_wdl)),
                    ),
                }
            }
            &Board::Dice(position) => self.go_dice(go, &position),
            Board::Unknown => {
                complain("there is no position, as the last one could not be read");
                "bestmove 0000".to_owned()
            }
        };
        let stop = &go.limits.stop;
        while (go.infinite || stop.is_pondering()) && !stop.is_stopped() {
            thread::park();
        }
        // This tells the listener that the search is over.
        stop.stop();
        say(answer);
    }

    fn go_dice(&mut self, go: &Go, position: &DiceChess) -> String {
        let count = position.rule().dice();
        let roll = go.roll.filter(|roll| roll.len() == count).unwrap_or(Dice::NONE);
        if roll.is_empty() && !position.is_within_turn() {
            complain(match count {
                1 => "in Dice Chess, go needs roll and a face from 1 to 6",
                2 => "with two dice, go needs roll and two faces, such as 2,5",
                _ => "with three dice, go needs roll and three faces, such as 1,2,3",
            });
        }
        let rolled = if count == 1 { *position } else { position.with_dice(roll).unwrap_or(*position) };
        let limits = self.limits(go, &rolled);
        let report = self.dice_engine().search(&rolled, roll, &limits, |report| inform(position, report, false));
        let turn = report.best().and_then(|best| Turn::from_moves(&best.moves().collect::<Vec<_>>()));
        format!("bestmove {}", turn.unwrap_or(Move::PASS.into()).uci(position))
    }

    /// Whoever analyses wants a search.
    fn book_move(&self, go: &Go, position: &Chess) -> Option<Move> {
        let is_analysis = go.infinite || go.limits.mate.is_some() || !go.only.is_empty() || self.options.lines > 1;
        let book = self.options.book.as_ref().filter(|_| self.options.own_book && !is_analysis)?;
        crate::book::choose(book, position, self.seed)
    }

    fn limits(&self, go: &Go, position: &impl Position) -> Limits {
        let mut limits = go.limits.clone();
        limits.lines = self.options.lines;
        limits.clock = go.clock(position.turn(), Duration::from_millis(self.options.overhead_ms as u64));
        let resolve =
            |&uci| position.resolve(uci).inspect_err(|error| complain(format_args!("searchmoves {uci}: {error}"))).ok();
        limits.moves = go.only.iter().filter_map(resolve).collect();
        limits
    }
}

fn replay<P: Position>(start: P, moves: &[String]) -> anyhow::Result<Game<P>> {
    let mut game = Game::new(start);
    for text in moves {
        game.position()
            .parse_uci(text)
            .and_then(|mv| game.play_on(mv))
            .with_context(|| format!("illegal move {text}"))?;
    }
    Ok(game)
}

fn replay_dice(start: DiceChess, moves: &[String]) -> anyhow::Result<DiceChess> {
    match start.rule() {
        Rule::Three => typed_turns::replay(&start, &moves.join(" ")),
        _ => Ok(*replay(start, moves)?.position()),
    }
}

/// GUIs send a null move to ask what is threatened. No repetition reaches back past one, so the game starts anew there.
fn replay_chess(start: Chess, moves: &[String]) -> anyhow::Result<Game<Chess>> {
    let mut stretches = moves.split(|text| text == "0000");
    let first = replay(start, stretches.next().unwrap_or_default())?;
    stretches.try_fold(first, |game, stretch| {
        replay(game.position().after_null_move().context("illegal move 0000: the king is in check")?, stretch)
    })
}

fn inform(position: &impl Position, report: &SearchReport, show_wdl: bool) {
    let SearchReport { depth, nodes, elapsed, .. } = report;
    let time = elapsed.as_millis();
    let speed = (*nodes as f64 / elapsed.as_secs_f64().max(1e-4)) as u64;
    for (line, number) in report.lines.iter().zip(1..) {
        let score = match line.evaluation {
            Evaluation::Mate(moves) => format!("mate {moves}"),
            other => format!("cp {}", other.centipawns().unwrap_or(0)),
        };
        let [win, draw, loss] = line.win_draw_loss();
        let wdl = if show_wdl { format!(" wdl {win} {draw} {loss}") } else { String::new() };
        let moves = line.moves().map(|mv| position.uci(mv).to_string()).collect::<Vec<_>>().join(" ");
        say(format_args!(
            "info depth {depth} multipv {number} score {score}{wdl} nodes {nodes} nps {speed} time {time} pv {moves}"
        ));
    }
}

fn answer(position: &impl Position, report: &SearchReport) -> String {
    let Some(best) = report.best() else { return "bestmove 0000".to_owned() };
    let ponder = best.replies.first().map(|&reply| format!(" ponder {}", position.uci(reply))).unwrap_or_default();
    format!("bestmove {}{ponder}", position.uci(best.mv))
}
