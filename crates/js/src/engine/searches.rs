//! The worker's part: the searches of `rookroll/engine`, and the jobs of the boards.

use std::cell::RefCell;
use std::time::Duration;

use rookroll_ai::{Limits, Stop, Strength};
use rookroll_core::{Move, Position, UciMove};
use rookroll_dice::{DiceChess, Face, Rolling, Rule};
use rookroll_js::{Answer, why};
use rookroll_notation::{AnyPosition, GameTree, San};
use rookroll_session::engine::{Finding, Job, Thinker};
use rookroll_session::play::{Phase, Play, Settings};
use rookroll_session::{Participant, Question};
use serde::{Deserialize, Serialize};

use crate::game::GivenGame;
use crate::{Output, json, now, put};

/// What a search takes if it is given no limit.
const USUAL_NODES: u64 = 1_000_000;

thread_local! {
    static NETWORKS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

#[cfg_attr(not(rookroll_supplied_networks), expect(unused_variables))]
pub(crate) fn supply(name: &str, file: &'static [u8]) {
    NETWORKS.with_borrow_mut(|names| names.push(name.to_owned()));
    #[cfg(rookroll_supplied_networks)]
    rookroll_ai::supply_network(name.to_owned(), file);
}

/// Asks for the network of a game if it is missing, and says whether it was.
fn asks_for_network(rule: Option<Rule>) -> bool {
    let network = rule.map_or("chess", Rule::name);
    let is_missing = NETWORKS.with_borrow(|names| names.iter().all(|name| name != network));
    if is_missing {
        put(&Output::Need { network });
    }
    is_missing
}

pub(crate) fn think(job: Job, movetime: Option<u32>) {
    run(job, movetime, &mut |finding| put(&Output::Finding { finding: json(&finding), is_last: finding.is_last() }));
}

/// Here an engine can only estimate time from its nodes, so the clock outside stops it.
fn run(job: Job, movetime: Option<u32>, tell: &mut dyn FnMut(Finding)) {
    if !asks_for_network(job.rule()) {
        let deadline = movetime.map(|milliseconds| now() + f64::from(milliseconds));
        let stop = deadline.map_or_else(Stop::new, |deadline| Stop::when(move || now() > deadline));
        Thinker::default().run(job, stop, tell);
    }
}

#[derive(Deserialize)]
pub(crate) struct Search {
    kind: Kind,
    game: GivenGame,
    roll: Vec<Face>,
    level: Option<String>,
    seed: u32,
    depth: Option<u32>,
    nodes: Option<u64>,
    movetime: Option<u32>,
    lines: Option<u32>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Kind {
    Move,
    Lines,
    Review,
}

/// `BestMove` in `package/engine.js`.
#[derive(Serialize)]
struct BestMove {
    san: String,
    uci: UciMove,
    turn: Vec<String>,
    score: Option<f32>,
}

impl Search {
    pub(crate) fn run(self) -> Answer {
        let tree = self.game.tree()?;
        if !self.roll.is_empty() && tree.start().dice().is_none() {
            return Err("this game has no dice".to_owned());
        }
        let position = tree[tree.end()].position().rolled(&self.roll).map_err(why)?;
        match self.kind {
            Kind::Move => return self.find_move(tree, position),
            Kind::Review => think(Job::review(&tree, self.nodes), None),
            Kind::Lines => {
                let dice = position.dice().map(DiceChess::unspent).filter(|dice| !dice.is_empty());
                let question = Question::search(&tree, tree.end(), dice, self.limits());
                think(Job::lines(question), self.movetime);
            }
        }
        Ok(())
    }

    fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        let is_limited = self.depth.is_some() || self.movetime.is_some();
        limits.depth = self.depth;
        limits.nodes = self.nodes.or((!is_limited).then_some(USUAL_NODES));
        limits.lines = self.lines.unwrap_or(1).max(1) as usize;
        limits
    }

    /// A game in play asks the question, so a level plays here as it does there.
    fn find_move(&self, mut tree: GameTree, position: AnyPosition) -> Answer {
        let strength = self.level.as_deref().map(str::parse::<Strength>).transpose().map_err(why)?;
        let player = Participant::Ai(strength.unwrap_or_default());
        player.check(&position).map_err(why)?;
        let mut settings = Settings::new(self.seed.into());
        settings.players = [player.clone(), player];
        settings.own_dice = true;
        settings.rolls = self.roll.clone();
        tree.tags = Default::default();
        let mut play = Play::new(tree, settings, Duration::ZERO);
        play.limits = Some(self.limits());

        match (play.question(Duration::ZERO), play.phase()) {
            (Some(question), _) => run(Job::ask(question), self.movetime, &mut |finding| tell_move(position, finding)),
            (None, Phase::Roll) => return Err("in Dice Chess, a move needs its roll".to_owned()),
            (None, Phase::Over) => tell_last(&None),
            (None, _) => tell_last(&best_move(position, position.legal_moves().into_iter(), None)),
        }
        Ok(())
    }
}

fn tell_move(position: AnyPosition, finding: Finding) {
    match finding {
        Finding::Answer(rookroll_session::Answer::Moves(report)) => {
            tell_last(&report.best().and_then(|line| best_move(position, line.moves(), Some(line.score))));
        }
        Finding::Answer(rookroll_session::Answer::Turn(moves)) => {
            tell_last(&best_move(position, moves.into_iter(), None))
        }
        Finding::Answer(answer) => tell_last(&best_move(position, answer.best_move().into_iter(), answer.score())),
        Finding::Failure(message) => put(&Output::Refusal { message }),
        _ => {}
    }
}

/// The turn that a line starts with.
fn best_move(start: AnyPosition, line: impl Iterator<Item = Move>, score: Option<f32>) -> Option<BestMove> {
    let mut line = line.peekable();
    let uci = start.uci(*line.peek()?);
    let mut position = start;
    let mut turn = Vec::new();
    for mv in line {
        turn.push(San::new(&position, mv).to_string());
        position = position.after_unchecked(mv);
        if !position.is_within_turn() {
            break;
        }
    }
    Some(BestMove { san: turn.first()?.clone(), uci, turn, score })
}

fn tell_last(best: &Option<BestMove>) {
    put(&Output::Finding { finding: format!(r#"{{"move":{}}}"#, json(best)), is_last: true });
}
