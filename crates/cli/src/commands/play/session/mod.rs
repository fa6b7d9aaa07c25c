//! A game in progress: whose turn it is, the dice, the clocks, and keeping the record saved.

mod saving;
mod take_back;

use rookroll_ai::{Clock, Limits};
use rookroll_core::{Color, Move, MoveList, Outcome, Position, Reason};
use rookroll_dice::{Face, Rule, SeededDice};
use rookroll_notation::{AnyPosition, GameResult, GameTree, NodeId};
use rookroll_render::caption;

use super::clock::Clocks;
use super::settings::{self, Player, Settings};
use super::store::Store;
use crate::thinking::{Answer, Question};

/// What the AI searches for a move. It is not a time, so that a seed repeats a game on any machine.
const USUAL_NODES: u64 = 1_000_000;

/// What the game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    /// A roll of the players' own die.
    Roll,
    Human,
    Ai,
    /// The roll allows no move.
    Pass,
    Over,
}

pub(super) struct Session {
    tree: GameTree,
    end: NodeId,
    settings: Settings,
    limits: Option<Limits>,
    /// The rolls of this turn so far.
    rolls: Vec<Face>,
    clocks: Option<Clocks>,
    /// Who has offered a draw that still stands.
    pub(super) draw_offer: Option<Color>,
    /// What has happened since the screen last looked.
    pub(super) news: Vec<String>,
    /// Where the game was resumed from, and where it is saved after every turn.
    origin: Option<Store>,
    store: Option<Store>,
    is_unsaved: bool,
    save_error: Option<String>,
}

impl Session {
    pub(super) fn new(
        mut tree: GameTree,
        mut settings: Settings,
        limits: Option<Limits>,
        origin: Option<Store>,
    ) -> Self {
        // A finished game is only being looked at.
        if tree.result() == GameResult::Unknown {
            settings.write(&mut tree.tags);
        }
        let (end, pending) = (tree.end(), std::mem::take(&mut settings.pending));
        let clocks = settings.time_control.map(|control| Clocks::at(control, &tree, end));
        let mut session = Self {
            tree,
            end,
            settings,
            limits,
            rolls: Vec::new(),
            clocks,
            draw_offer: None,
            news: Vec::new(),
            origin,
            store: None,
            is_unsaved: false,
            save_error: None,
        };
        session.begin_turn(pending);
        session.is_unsaved = false;
        session
    }

    pub(super) fn tree(&self) -> &GameTree {
        &self.tree
    }

    pub(super) fn end(&self) -> NodeId {
        self.end
    }

    pub(super) fn position(&self) -> &AnyPosition {
        self.tree[self.end].position()
    }

    pub(super) fn turn(&self) -> Color {
        self.position().turn()
    }

    pub(super) fn is_human(&self, color: Color) -> bool {
        self.settings.players[color.index()] == Player::Human
    }

    /// Black sits at the bottom only if it is the one person.
    pub(super) fn usual_bottom(&self) -> Color {
        if self.is_human(Color::Black) && !self.is_human(Color::White) { Color::Black } else { Color::White }
    }

    /// How the game ended, with its result.
    pub(super) fn ending(&self) -> String {
        format!("{} ({}).", caption::ending(&self.tree).unwrap_or_default(), self.tree.result())
    }

    pub(super) fn rolls(&self) -> &[Face] {
        &self.rolls
    }

    /// The roll that stands.
    pub(super) fn face(&self) -> Option<Face> {
        let standing = self.position().dice()?.standing_faces();
        self.rolls.last().copied().filter(|&face| standing.contains(face))
    }

    pub(super) fn choices(&self) -> MoveList {
        match self.position().dice() {
            Some(position) => self.face().map_or_else(MoveList::new, |face| position.choices(face)),
            None => self.position().legal_moves(),
        }
    }

    pub(super) fn phase(&self) -> Phase {
        match *self.choices() {
            _ if self.tree.result() != GameResult::Unknown => Phase::Over,
            [] => Phase::Roll,
            [Move::PASS] => Phase::Pass,
            _ if self.is_human(self.turn()) => Phase::Human,
            _ => Phase::Ai,
        }
    }

    pub(super) fn clocks(&self) -> [Option<std::time::Duration>; 2] {
        Color::ALL.map(|color| self.clocks.map(|clocks| clocks.left(color)))
    }

    pub(super) fn claimable_draw(&self) -> Option<Reason> {
        self.position().claimable_draw_after(self.tree.repetitions(self.end))
    }

    /// The roll of this turn and what it allows, in words.
    pub(super) fn roll_in_words(&self) -> String {
        let (turn, position) = (self.turn(), self.position().dice());
        let Some(rolled) = caption::turn(turn, &self.rolls, self.phase() == Phase::Pass) else {
            return format!("{turn} to roll");
        };
        let is_stuck = |position: &rookroll_dice::DiceChess| {
            position.rule() == Rule::Pawn && self.face().is_some_and(|face| !position.live_faces().contains(face))
        };
        match self.phase() {
            Phase::Roll => rolled + ": no move, roll again",
            Phase::Human | Phase::Ai if position.is_some_and(is_stuck) => rolled + ": a pawn moves instead",
            _ => rolled,
        }
    }

    /// Starts the turn with rolls that were made before, if they fit, and else with new ones. Or ends the game.
    fn begin_turn(&mut self, known: Vec<Face>) {
        self.rolls.clear();
        if let Some(outcome) = self.tree.outcome(self.end).filter(|_| self.phase() != Phase::Over) {
            self.tree.set_result(outcome);
        }
        if let Some(position) = self.position().dice().filter(|_| self.phase() != Phase::Over) {
            let fits = known.iter().rev().skip(1).all(|&face| !position.standing_faces().contains(face));
            let seeded = SeededDice::new(self.settings.seed).rolls(position);
            self.rolls = if fits { known } else { Vec::new() };
            if self.face().is_none() && !self.settings.own_dice {
                self.rolls = seeded.collect();
            }
        }
        self.changed();
    }

    /// Sets the clocks going as the phase asks, and saves.
    fn changed(&mut self) {
        let runs = match self.phase() {
            Phase::Human | Phase::Ai => true,
            Phase::Roll => self.is_human(self.turn()),
            Phase::Pass | Phase::Over => false,
        };
        // Nobody loses time before the first move.
        let runner = (runs && self.end != NodeId::ROOT).then(|| self.turn());
        self.clocks.iter_mut().for_each(|clocks| clocks.run(runner));
        settings::write_pending(&mut self.tree.tags, &self.rolls);
        let saved = self.store.as_mut().map(|store| store.save(&self.tree));
        self.is_unsaved = !matches!(saved, Some(Ok(())));
        self.save_error = saved.and_then(Result::err).map(|error| format!("{error:#}"));
    }

    /// Takes a roll of the players' own die.
    pub(super) fn roll(&mut self, face: Face) {
        self.rolls.push(face);
        self.changed();
    }

    /// Plays a move for the side to move, or says why it cannot be played.
    pub(super) fn play(&mut self, mv: Move) -> Result<(), String> {
        let mover = self.turn();
        // `add_turn` would take a pass in chess for a null move.
        self.position().check_move(mv).map_err(|error| error.to_string())?;
        self.end = self.tree.add_turn(self.end, &self.rolls, mv).map_err(|error| error.to_string())?;
        self.tree[self.end].notes.set_clock(self.clocks.as_mut().map(|clocks| clocks.press(mover)));
        self.tree.tags.remove("PlyCount");
        self.draw_offer.take_if(|offerer| *offerer != mover);
        self.begin_turn(Vec::new());
        let played = if mv.is_pass() {
            "passes".to_owned()
        } else {
            format!("plays {}", caption::numbered_move(&self.tree, self.end))
        };
        let is_check = self.position().is_check() && self.phase() != Phase::Over;
        self.news.push(format!("{mover} {played}.{}", if is_check { " Check!" } else { "" }));
        Ok(())
    }

    /// The search for the AI's move.
    pub(super) fn question(&self) -> Question {
        let clock = self.clocks.map(|clocks| Clock::new(clocks.left(self.turn()), clocks.control.increment));
        let mut limits = self.limits.clone().or(clock.map(Limits::clock)).unwrap_or(Limits::nodes(USUAL_NODES));
        limits.clock = clock;
        let mut question = Question::new(&self.tree, self.end, self.face(), limits);
        question.seed = self.settings.seed;
        if let Player::Ai(level) = self.settings.players[self.turn().index()] {
            question.level = level;
        }
        question
    }

    /// Plays the AI's move, unless it stands no better and can claim a draw.
    pub(super) fn play_answer(&mut self, answer: &Answer) -> Result<(), String> {
        let best = answer.best().ok_or("the AI found no move")?;
        match self.claimable_draw() {
            _ if self.check_flag() => {}
            Some(reason) if best.score <= 0.5 => self.declare(Outcome::draw(reason)),
            _ => self.play(best.mv)?,
        }
        Ok(())
    }

    /// Ends the game if the side to move is out of time, and says whether it did.
    pub(super) fn check_flag(&mut self) -> bool {
        let is_out =
            self.clocks.is_some_and(|clocks| clocks.left(self.turn()).is_zero()) && self.phase() != Phase::Over;
        if is_out {
            let loss = Outcome::win(!self.turn(), Reason::Timeout);
            self.declare(self.position().chess().map_or(loss, |chess| chess.outcome_on_timeout()));
        }
        is_out
    }

    /// Ends the game for a reason off the board.
    pub(super) fn declare(&mut self, outcome: Outcome) {
        self.tree.set_result(outcome);
        let reason =
            if outcome.reason == Reason::Timeout { "time forfeit".to_owned() } else { outcome.reason.to_string() };
        self.tree.tags.set("Termination", reason);
        self.draw_offer = None;
        self.changed();
    }
}
