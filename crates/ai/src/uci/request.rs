//! The `position` and `go` commands.

use std::fmt::{self, Display};
use std::time::Duration;

use rookroll_core::{Color, Game, Position, Rank, Setup};
use rookroll_dice::{Dice, Face};

use crate::arena::Playable;
use crate::{Clock, Limits, SearchReport};

/// A depth that no engine reaches before it is stopped, and that all accept.
const GREAT_DEPTH: u32 = 64;

#[derive(Clone, Copy)]
pub(super) struct Request<'a, P: Position> {
    pub(super) game: &'a Game<P>,
    /// No dice in chess.
    pub(super) roll: Dice,
    pub(super) limits: &'a Limits,
    pub(super) clocks: Option<[Clock; 2]>,
    /// Whether the limit of nodes is kept from the engine, and enforced by `stop` alone.
    pub(super) hides_nodes: bool,
}

impl<P: Playable> Request<'_, P> {
    fn has_several_dice(&self) -> bool {
        self.game.start().as_dice().is_some_and(|start| start.rule().dice() > 1)
    }

    /// The position in which the answer is read. With several dice, it has them.
    pub(super) fn position(&self) -> P {
        let position = *self.game.position();
        let roles: Vec<_> = self.roll.iter().map(Face::role).collect();
        position.with_unspent(&roles).filter(|_| self.has_several_dice()).unwrap_or(position)
    }

    /// The limits know only the mover's clock, which is then the best guess at the other's.
    fn clocks(&self) -> Option<[Clock; 2]> {
        self.clocks.or(self.limits.clock.map(|clock| [clock; 2]))
    }

    fn own_clock(&self) -> Option<Clock> {
        self.clocks().map(|clocks| clocks[self.game.position().turn().index()])
    }

    /// The longest that the search may take, if time limits it.
    pub(super) fn time(&self) -> Option<Duration> {
        self.limits.time.into_iter().chain(self.own_clock().map(|clock| clock.remaining)).min()
    }

    /// Whether an answer is that of an engine which does not know `nodes`, and takes such a `go` for no time at all.
    pub(super) fn was_misread(&self, report: &SearchReport) -> bool {
        let has_only_nodes = self.time().is_none() && self.limits.depth.or(self.limits.mate).is_none();
        let is_far_short = self.limits.nodes.is_some_and(|nodes| report.depth == 1 && report.nodes < nodes / 10);
        has_only_nodes && is_far_short && self.game.start().as_dice().is_none()
    }

    pub(super) fn is_endless(&self) -> bool {
        let Limits { depth, nodes, mate, .. } = self.limits;
        self.time().is_none() && depth.is_none() && nodes.is_none() && mate.is_none()
    }
}

impl<P: Playable> Display for Request<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Moves alone would not tell where a turn of several ends, and nothing of the past matters to it.
        let (start, moves) = if self.has_several_dice() {
            (self.game.position(), &[][..])
        } else {
            (self.game.start(), self.game.moves())
        };
        match start.to_setup() {
            setup if setup == Setup::START => f.write_str("position startpos")?,
            setup if setup.chess960 => write!(f, "position fen {}", shredder_fen(&setup))?,
            setup => write!(f, "position fen {setup}")?,
        }
        if !moves.is_empty() {
            f.write_str(" moves")?;
        }
        moves.iter().try_for_each(|&mv| write!(f, " {}", start.uci(mv)))?;

        f.write_str("\ngo")?;
        if !self.roll.is_empty() && !self.game.position().is_within_turn() {
            write!(f, " roll {}", self.roll)?;
        }
        let mut put = |name: &str, number: Option<u128>| number.map_or(Ok(()), |number| write!(f, " {name} {number}"));
        // To many engines a time of 0 means no limit.
        let millis = |time: Duration| time.as_millis().max(1);
        put("depth", self.limits.depth.or(self.hides_nodes.then_some(GREAT_DEPTH)).map(u128::from))?;
        put("nodes", self.limits.nodes.filter(|_| !self.hides_nodes).map(u128::from))?;
        put("mate", self.limits.mate.map(u128::from))?;
        put("movetime", self.limits.time.map(millis))?;
        if let Some([white, black]) = self.clocks() {
            put("wtime", Some(millis(white.remaining)))?;
            put("btime", Some(millis(black.remaining)))?;
            put("winc", Some(white.increment.as_millis()))?;
            put("binc", Some(black.increment.as_millis()))?;
        }
        put("movestogo", self.own_clock().and_then(|clock| clock.moves_to_go).map(u128::from))?;
        if self.is_endless() {
            f.write_str(" infinite")?;
        }
        // This comes last, as engines read all that follows as moves.
        let position = self.position();
        let mut only = self.limits.moves.iter().filter(|&&mv| position.is_legal(mv)).peekable();
        if only.peek().is_some() {
            f.write_str(" searchmoves")?;
        }
        only.try_for_each(|&mv| write!(f, " {}", start.uci(mv)))
    }
}

/// A FEN whose castling rights are the rooks' files, as the protocol has it for Chess960.
fn shredder_fen(setup: &Setup) -> String {
    let mut rights = String::new();
    for color in Color::ALL {
        let rooks: Vec<_> = (setup.castling_rooks & Rank::First.relative_to(color)).into_iter().collect();
        let files = rooks.iter().rev().map(|rook| rook.file().to_char());
        rights.extend(files.map(|file| color.pick(file.to_ascii_uppercase(), file)));
    }
    let fen = setup.to_string();
    let fields = fen.split(' ').enumerate();
    let fields = fields.map(|(index, field)| if index == 2 && !rights.is_empty() { rights.as_str() } else { field });
    fields.collect::<Vec<_>>().join(" ")
}
