//! What a board holds: a position as it was written, and the moves that led to it.

use std::mem;

use pyo3::PyResult;
use rookroll_core::{Chess, Game, Move, Position, Role, Setup, SetupError, Square, UciMove, attacks};
use rookroll_dice::{DiceChess, Face, PlayPly, Rolling, Rule};
use rookroll_loose::Loose;
use rookroll_notation::AnyPosition;

use crate::errors::{IllegalMoveError, PositionError, about, argument};
use crate::rules::Rules;

/// The moves between two edits.
#[derive(Clone)]
pub(super) struct Stretch {
    /// With any rights that its pieces rule out, as a further edit may bring them back.
    pub(super) start: Setup,
    pub(super) game: Game<Rules>,
    /// Why no rules hold at the start. `game` then means nothing.
    problem: Option<SetupError>,
    /// The rolls that are known, each with the index of its move, in order.
    rolls: Vec<(usize, Vec<Face>)>,
}

impl Stretch {
    fn new(start: Setup, dice: Option<Rule>) -> Self {
        let rules = Rules::new(&start, dice);
        let game = Game::new(rules.unwrap_or_else(|_| Rules::Chess(Chess::new())));
        Self { start, game, problem: rules.err(), rolls: Vec::new() }
    }

    /// The position after so many moves. As in python-chess, it has an en passant square after any double step.
    #[inline]
    pub(super) fn setup_after(&self, moves: usize) -> Setup {
        let Some(last) = moves.checked_sub(1).map(|index| self.game.moves()[index]) else { return self.start };
        let position = &self.game.positions()[moves];
        let mut setup = position.to_setup();
        if !matches!(position, Rules::Dice(dice) if dice.rule() == Rule::Three) {
            setup.en_passant = passed_square(last);
        }
        setup
    }

    #[inline]
    fn setup(&self) -> Setup {
        self.setup_after(self.game.moves().len())
    }

    pub(super) fn turns(&self) -> impl Iterator<Item = (UciMove, &[Face])> {
        self.game.moves().iter().enumerate().map(|(index, &mv)| {
            let known = self.rolls.binary_search_by_key(&index, |&(index, _)| index);
            (self.game.start().uci(mv), known.map_or(&[][..], |at| &self.rolls[at].1))
        })
    }
}

#[inline]
fn passed_square(mv: Move) -> Option<Square> {
    if mv.role() == Role::Pawn { attacks::between(mv.from(), mv.to()).first() } else { None }
}

#[derive(Clone)]
pub(crate) struct Stack {
    pub(super) now: Stretch,
    /// Setting the turn, a right or a counter keeps the moves before it. Each of these has some.
    pub(super) earlier: Vec<Stretch>,
    pub(crate) dice: Option<Rule>,
}

impl Stack {
    pub(super) fn new(start: Setup, dice: Option<Rule>) -> Self {
        Self { now: Stretch::new(start, dice), earlier: Vec::new(), dice }
    }

    pub(crate) fn at(start: AnyPosition) -> Self {
        let now = Stretch { start: start.to_setup(), game: Game::new(start.into()), problem: None, rolls: Vec::new() };
        Self { now, earlier: Vec::new(), dice: start.dice().map(DiceChess::rule) }
    }

    /// The position as it was written or played, valid or not.
    #[inline]
    pub(crate) fn setup(&self) -> Setup {
        self.now.setup()
    }

    /// Changes the position, and forgets the moves.
    pub(super) fn edit<T>(&mut self, change: impl FnOnce(&mut Setup) -> T) -> T {
        let mut setup = self.setup();
        let result = change(&mut setup);
        *self = Self::new(setup, self.dice);
        result
    }

    /// Changes the position, and keeps the moves. Taking one back also undoes the change.
    pub(super) fn adjust(&mut self, change: impl FnOnce(&mut Setup)) {
        let mut setup = self.setup();
        change(&mut setup);
        let old = mem::replace(&mut self.now, Stretch::new(setup, self.dice));
        if !old.game.moves().is_empty() {
            self.earlier.push(old);
        }
        if let Some(unchanged) = self.earlier.pop_if(|last| last.setup() == setup) {
            self.now = unchanged;
        }
    }

    /// The moves since the last edit, unless no rules hold.
    #[inline]
    pub(crate) fn game(&self) -> PyResult<&Game<Rules>> {
        match self.now.problem {
            Some(problem) => Err(about::<PositionError>(self.now.start, problem)),
            None => Ok(&self.now.game),
        }
    }

    #[inline]
    pub(crate) fn rules(&self) -> PyResult<&Rules> {
        Ok(self.game()?.position())
    }

    /// The position, if it is valid chess.
    #[inline]
    pub(super) fn chess(&self) -> Option<&Chess> {
        match self.now.game.position() {
            Rules::Chess(chess) if self.now.problem.is_none() => Some(chess),
            _ => None,
        }
    }

    /// Whether its game knows check.
    pub(super) fn has_check(&self) -> bool {
        matches!(self.dice, None | Some(Rule::Two))
    }

    pub(crate) fn position(&self) -> PyResult<AnyPosition> {
        self.rules()?.valid()
    }

    pub(crate) fn dice_position(&self) -> PyResult<DiceChess> {
        let position = self.position()?.dice().copied();
        position.ok_or_else(|| argument("chess has no rolls; for Dice Chess, give the board a dice rule"))
    }

    /// The position with a capture en passant even where that would expose the king.
    pub(super) fn loose(&self) -> PyResult<Loose> {
        Loose::from_setup(&self.setup()).map_err(|error| about::<PositionError>(self.setup(), error))
    }

    pub(super) fn stretches(&self) -> impl Iterator<Item = &Stretch> {
        self.earlier.iter().chain([&self.now])
    }

    /// Each move with its rolls.
    pub(crate) fn turns(&self) -> impl Iterator<Item = (UciMove, &[Face])> {
        self.stretches().flat_map(Stretch::turns)
    }

    /// The rolls of the last move's turn, and the moves of that turn so far.
    pub(crate) fn last_turn(&self) -> (Vec<Face>, &[Move]) {
        let game = &self.now.game;
        let starts_turn = |&index: &usize| !game.positions()[index].is_within_turn();
        let Some(first) = (0..game.moves().len()).rev().find(starts_turn) else {
            return (self.now.start.unspent.into_iter().flatten().map(Face::from).collect(), game.moves());
        };
        let rolls = self.now.turns().nth(first).map(|(_, rolls)| rolls.to_vec());
        (rolls.unwrap_or_default(), &game.moves()[first..])
    }

    pub(crate) fn root(&self) -> Self {
        Self::new(self.earlier.first().unwrap_or(&self.now).start, self.dice)
    }

    /// Plays a move, and keeps its rolls if it has any.
    pub(crate) fn play(&mut self, mv: Move, rolls: &[Face]) -> PyResult<()> {
        let uci = self.rules()?.uci(mv);
        if !rolls.is_empty() {
            self.dice_position()?;
        }
        self.now.game.play_ply(rolls, mv).map_err(|error| about::<IllegalMoveError>(uci, error))?;
        if !rolls.is_empty() {
            self.now.rolls.push((self.now.game.moves().len() - 1, rolls.to_vec()));
        }
        Ok(())
    }

    /// As [`play`](Self::play), for the move that two squares mean after the rolls.
    pub(super) fn play_uci(&mut self, uci: UciMove, rolls: &[Face]) -> PyResult<()> {
        let rolled = self.rules()?.rolled(rolls).map_err(|error| about::<IllegalMoveError>(uci, error))?;
        self.play(rolled.playable(uci)?, rolls)
    }

    /// As [`play_uci`](Self::play_uci), for a move that may leave its king in check.
    pub(super) fn play_pseudo_legal(&mut self, uci: UciMove, rolls: &[Face]) -> PyResult<()> {
        if self.dice.is_some() {
            return self.play_uci(uci, rolls);
        }
        if let Ok(mv) = self.rules()?.resolve(uci) {
            return self.play(mv, rolls);
        }
        let mv = self.pseudo_legal(uci)?;
        // Only the loose rules can play it, so they get a stretch of their own.
        let mut loose = Stretch::new(self.setup(), None);
        loose.game = Game::new(Rules::Loose(self.loose()?));
        loose.game.play_unchecked(mv);
        let old = mem::replace(&mut self.now, loose);
        self.earlier.extend(Some(old).filter(|old| !old.game.moves().is_empty()));
        Ok(())
    }

    /// The move that these squares mean by the way that the pieces go.
    pub(super) fn pseudo_legal(&self, uci: UciMove) -> PyResult<Move> {
        if self.dice.is_some() {
            return self.rules()?.playable(uci);
        }
        let loose = self.loose()?;
        let mv = loose.state().interpret(uci).and_then(|mv| loose.check_pseudo_legal(mv).map(|()| mv));
        mv.map_err(|error| about::<IllegalMoveError>(uci, error))
    }

    #[inline]
    pub(super) fn undo(&mut self) -> Option<UciMove> {
        if self.now.game.moves().is_empty() {
            self.now = self.earlier.pop()?;
        }
        let mv = self.now.game.undo()?;
        let left = self.now.game.moves().len();
        self.now.rolls.pop_if(|(index, _)| *index == left);
        let uci = self.now.game.position().uci(mv);
        if left == 0 && matches!(self.now.game.start(), Rules::Loose(_)) {
            self.settle();
        }
        Some(uci)
    }

    /// Gives up a stretch that only served a pseudo-legal move.
    #[cold]
    fn settle(&mut self) {
        self.adjust(|_| {});
    }
}
