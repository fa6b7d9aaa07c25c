//! The rules that hold on a board: those of its game where the position is valid, and loose ones where it is not.

use rookroll_core::{Chess, Move, MoveList, Outcome, Position, Setup, SetupError, State, UciMove};
use rookroll_dice::{DiceChess, Rolling, Rule};
use rookroll_js::{Answer, why};
use rookroll_loose::Loose;
use rookroll_notation::{AnyPosition, San, san};

use crate::fields::{self, Reply, Request};

/// JavaScript holds it as a code: the dice rule, and then `+` for Chess960.
#[derive(Clone, Copy)]
pub(crate) struct Variant {
    pub(crate) dice: Option<Rule>,
    pub(crate) chess960: bool,
}

impl Variant {
    pub(crate) fn read(request: &mut Request<'_>) -> Answer<Self> {
        let code = request.text();
        let rule = code.strip_suffix('+').unwrap_or(code);
        let dice = if rule.is_empty() { None } else { Some(rule.parse().map_err(why)?) };
        Ok(Self { dice, chess960: rule.len() < code.len() })
    }

    pub(crate) fn of(position: &AnyPosition) -> Self {
        Self { dice: position.dice().map(DiceChess::rule), chess960: position.is_chess960() }
    }

    pub(crate) fn write(self, reply: &mut Reply) {
        reply.0.extend(self.dice.map(Rule::name));
        reply.word(if self.chess960 { "+" } else { "" });
    }

    pub(crate) fn position(self, setup: &Setup) -> Result<AnyPosition, SetupError> {
        match self.dice {
            Some(rule) => DiceChess::from_setup(setup, rule).map(AnyPosition::from),
            None => Chess::from_setup(setup).map(AnyPosition::from),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Rules {
    Game(AnyPosition),
    Loose(Loose),
}

macro_rules! either {
    ($rules:expr, $position:ident => $body:expr) => {
        match $rules {
            Self::Game($position) => $body,
            Self::Loose($position) => $body,
        }
    };
}

impl Rules {
    pub(crate) fn new(setup: &Setup, variant: Variant) -> Result<Self, SetupError> {
        match variant.position(setup) {
            Err(_) if variant.dice.is_none() => Loose::from_setup(setup).map(Self::Loose),
            position => position.map(Self::Game),
        }
    }

    pub(crate) fn state(&self) -> &State {
        either!(self, position => position.state())
    }

    pub(crate) fn dice(&self) -> Option<&DiceChess> {
        match self {
            Self::Game(position) => position.dice(),
            Self::Loose(_) => None,
        }
    }

    /// The position with the rolls in the request's next field.
    pub(crate) fn rolled(&self, request: &mut Request<'_>) -> Answer<Self> {
        match request.text() {
            "" => Ok(*self),
            rolls => {
                let position = self.dice().ok_or("this game has no dice")?;
                Ok(Self::Game(position.rolled(&fields::faces(rolls)?).map_err(why)?.into()))
            }
        }
    }

    /// It has an en passant square only if the capture is legal.
    pub(crate) fn to_setup(self) -> Setup {
        let mut setup = either!(self, position => position.to_setup());
        if matches!(self, Self::Loose(_)) && !self.legal_moves().iter().any(|mv| mv.is_en_passant()) {
            setup.en_passant = None;
        }
        setup
    }

    pub(crate) fn legal_moves(&self) -> MoveList {
        either!(self, position => position.legal_moves())
    }

    pub(crate) fn is_check(&self) -> bool {
        either!(self, position => position.is_check())
    }

    /// As in chess.js, a draw that may be claimed ends the game.
    pub(crate) fn outcome(&self, repetitions: usize) -> Option<Outcome> {
        let claim = || either!(self, position => position.claimable_draw_after(repetitions));
        either!(self, position => position.outcome_after(repetitions)).or_else(|| claim().map(Outcome::draw))
    }

    pub(crate) fn after(&self, mv: Move) -> Self {
        match self {
            Self::Game(position) if position.dice().is_some() || !mv.is_pass() => {
                Self::Game(position.after_unchecked(mv))
            }
            _ => {
                // As in chess.js, a null move counts on the halfmove clock.
                let mut setup = self.state().after(mv).to_setup();
                setup.halfmove_clock = setup.halfmove_clock.saturating_add(mv.is_pass().into());
                Self::new(&setup, Variant { dice: None, chess960: setup.chess960 }).unwrap_or(*self)
            }
        }
    }

    pub(crate) fn write_san(&self, mv: Move, out: &mut String) {
        let san = either!(self, position => San::new(position, mv));
        // A king that is not there is not mated.
        let has_enemy_king = self.state().board().king(!self.state().turn()).is_some();
        out.push_str(if has_enemy_king { san.as_str() } else { san.as_str().trim_end_matches('#') });
    }

    /// In chess, `--` is a null move.
    pub(crate) fn parse(&self, text: &str) -> Answer<Move> {
        match text {
            "--" if self.dice().is_none() && self.is_check() => Err("a null move cannot answer a check".to_owned()),
            "--" if self.dice().is_none() => Ok(Move::PASS),
            _ => either!(self, position => san::parse_forgiving(position, text).map_err(why)),
        }
    }

    pub(crate) fn resolve(&self, uci: UciMove) -> Answer<Move> {
        either!(self, position => position.resolve(uci).map_err(why))
    }

    pub(crate) fn is_chess960(&self) -> bool {
        either!(self, position => position.is_chess960())
    }
}
