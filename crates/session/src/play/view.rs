//! A game in play, as a page shows it.

use std::time::Duration;

use rookroll_core::{Bitboard, Color, Move, Piece, Position, Reason, Role, Square, attacks};
use rookroll_notation::AnyPosition;
use rookroll_render::caption;
use serde::{Deserialize, Serialize};

use super::{Offer, Phase, Play, Presence, Request};
use crate::Participant;
use crate::termination::Ending;
use crate::view::{BoardView, Choice};

/// All that players and watchers may see. It does not hold the seed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct View {
    /// What the game is waiting for.
    pub phase: Phase,
    /// White and Black.
    pub seats: [Seat; 2],
    /// The event, the date, and the game with its rule.
    pub details: Vec<String>,
    /// The position.
    pub board: BoardView,
    /// The offer that waits for an answer.
    pub offer: Option<Offer>,
    /// The rule by which a draw can be claimed.
    pub claim: Option<Reason>,
    /// Otherwise, the moves with which a person could claim one.
    pub claiming_moves: Vec<Choice>,
    /// What a person who is not to move may prepare.
    pub premoves: Vec<Premove>,
    /// Which of the other actions can be taken now.
    pub may: Allowed,
    /// Whether the tutor is on.
    pub tutor: bool,
    /// The move that the tutor is looking at.
    pub judged: Option<Choice>,
    /// How the game ended.
    pub outcome: Option<Ending>,
    /// How the game ended, as a sentence.
    pub ending: Option<String>,
}

/// One side of the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Seat {
    /// Who plays.
    pub player: Participant,
    /// The name in the record.
    pub name: String,
    /// The time left in milliseconds, if there are clocks.
    pub clock_ms: Option<u64>,
    /// Whether that clock runs.
    pub is_running: bool,
    /// What this side has taken, the greatest first.
    pub captured: Vec<Role>,
    /// By how many pawns' worth it leads on the board, or 0.
    pub lead: u32,
    /// Whether the player is there.
    pub presence: Presence,
    /// If the player has left: in how many milliseconds the other side may claim the game.
    pub claim_in_ms: Option<u64>,
}

/// Whether each of these actions can be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Allowed {
    /// Aborting the game.
    pub abort: bool,
    /// Offering or claiming a draw.
    pub draw: bool,
    /// Taking back a move of the turn that is under way.
    pub undo: bool,
    /// Taking a decision back.
    pub take_back: bool,
    /// Taking a roll of the players' own die back.
    pub take_back_roll: bool,
}

/// Where a piece might be able to go on its side's next turn. Once that comes, look for the move among the choices.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Premove {
    /// Where it stands.
    pub from: Square,
    /// Where it would reach if nothing stood in its way. A king that may castle also reaches the rook.
    pub to: Vec<Square>,
}

impl Premove {
    fn new(position: &AnyPosition, from: Square, piece: Piece) -> Self {
        let mut to: Vec<Square> = attacks::piece(piece, from, Bitboard::EMPTY).into_iter().collect();
        if piece.role == Role::Pawn {
            let steps = if from.rank().relative_to(piece.color).index() == 1 { 2 } else { 1 };
            to.extend((1..=steps).filter_map(|step| from.offset(0, piece.color.pick(step, -step))));
        } else if piece.role == Role::King {
            for rook in position.castling_rooks() & position.board().by_color(piece.color) {
                to.extend([rook, Move::new_castle(from, rook).destination()]);
            }
        }
        to.retain(|&square| square != from);
        to.sort_unstable_by_key(|square| square.index());
        to.dedup();
        Self { from, to }
    }
}

impl Play {
    /// The game as it stands.
    #[must_use]
    pub fn view(&self, now: Duration) -> View {
        let phase = self.phase();
        let goes_on = phase != Phase::Over;
        let claim = self.claimable_draw().filter(|_| goes_on);
        let rolled = self.turn().rolled();
        let choice = |mv| Choice::new(&rolled, mv);
        let may_name_move = phase == Phase::Human && claim.is_none();
        View {
            phase,
            seats: Color::ALL.map(|color| self.seat(color, now)),
            details: caption::details(&self.tree),
            board: BoardView::new(&self.tree, self.end, self.turn(), phase == Phase::Human),
            offer: self.offer,
            claim,
            claiming_moves: if may_name_move {
                self.claiming_moves().into_iter().map(choice).collect()
            } else {
                Vec::new()
            },
            premoves: if goes_on { self.premoves() } else { Vec::new() },
            may: Allowed {
                abort: goes_on && self.may_abort(),
                draw: goes_on && (claim.is_some() || self.may_agree_draw()),
                undo: self.may_undo(),
                take_back: self.last_decision(None).is_ok(),
                take_back_roll: self.last_roll().is_ok(),
            },
            tutor: self.settings.tutor,
            judged: match self.request {
                Some(Request::Judge(mv)) => Some(choice(mv)),
                _ => None,
            },
            outcome: Ending::of(&self.tree),
            ending: self.ending(),
        }
    }

    fn seat(&self, color: Color, now: Duration) -> Seat {
        let milliseconds = |time: Duration| time.as_millis().try_into().unwrap_or(u64::MAX);
        let points = |color| self.position().board().material(color).points();
        Seat {
            player: self.settings.players[color.index()].clone(),
            name: caption::player(&self.tree.tags, color),
            clock_ms: self.clocks.map(|clocks| milliseconds(clocks.left(color, now))),
            is_running: self.running_clock() == Some(color),
            captured: caption::captured(&self.tree, self.end, color),
            lead: points(color).saturating_sub(points(!color)),
            presence: self.presence[color.index()].0,
            claim_in_ms: self.time_to_return(color, now).map(milliseconds),
        }
    }

    fn premoves(&self) -> Vec<Premove> {
        let position = self.position();
        let waiting = !position.turn();
        let pieces = position.board().iter().filter(|(_, piece)| piece.color == waiting && self.is_human(waiting));
        pieces.map(|(from, piece)| Premove::new(position, from, piece)).collect()
    }
}
