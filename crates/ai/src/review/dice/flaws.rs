//! Why a Dice Chess move was bad, read from what it and the best move take and risk.

use rookroll_core::{Move, Position, Role};
use rookroll_dice::DiceChess;

use super::Threat;
use crate::review::flaw::{Flaw, points};

/// The least difference in pawns, on average over the next roll, that is given as a reason.
const NOTABLE: f32 = 0.3;

pub(super) fn find(position: &DiceChess, played: Move, best: Move) -> Option<Flaw> {
    if position.captured(best) == Some(Role::King) {
        return Some(Flaw::MissesMaterial { role: Role::King });
    }
    let us = position.turn();
    let actual = position.after_unchecked(played);
    let possible = position.after_unchecked(best);
    let danger = |position, victim| Threat::to_king(position, victim).map_or(0.0, Threat::chance);
    if danger(&actual, us) > danger(&possible, us) {
        return Threat::to_king(&actual, us).map(Flaw::Risks);
    }
    let taken = |mv| position.captured(mv).map_or(0, points);
    let missed = taken(best) - taken(played);
    let capture = position.captured(best).map(|role| Flaw::MissesMaterial { role });
    if missed >= 2 {
        return capture;
    }
    if danger(&possible, !us) > danger(&actual, !us) {
        return Some(if danger(&actual, !us) > 0.0 { Flaw::MissesStrongerAttack } else { Flaw::MissesAttack });
    }
    if missed > 0 {
        return capture;
    }
    let least = greatest_threat(&possible).map_or(0.0, expected_loss) + NOTABLE;
    greatest_threat(&actual).filter(|&threat| expected_loss(threat) >= least).map(Flaw::Risks)
}

/// Of the side to move, in material.
fn greatest_threat(position: &DiceChess) -> Option<Threat> {
    let men = position.board().by_color(!position.turn());
    let threats = men.into_iter().filter_map(|square| Threat::to_square(position, square));
    threats.max_by(|&a, &b| expected_loss(a).total_cmp(&expected_loss(b)))
}

fn expected_loss(threat: Threat) -> f32 {
    threat.chance() * points(threat.role) as f32
}
