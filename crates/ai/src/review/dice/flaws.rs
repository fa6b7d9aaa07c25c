//! Why a Dice Chess turn was bad, read from what it and the best turn take and risk.

use rookroll_core::{Move, Position, Reason, Role};
use rookroll_dice::{DiceChess, Rule};

use super::Threat;
use crate::review::flaw::{Flaw, points};

/// The least difference in pawns, on average over the next roll, that is given as a reason.
const NOTABLE: f32 = 0.3;
/// With three dice nearly every turn changes the chances against both kings a little. These are the least differences
/// that are given as a reason: to the mover's own, and to the other, which can still be guarded.
const NOTABLE_RISK: f32 = 0.02;
const NOTABLE_ATTACK: f32 = 0.15;

/// Both turns are whole.
pub(super) fn find(rolled: &DiceChess, played: &[Move], best: &[Move]) -> Option<Flaw> {
    let us = rolled.turn();
    let actual = rolled.after_turn(played).ok()?;
    let possible = rolled.after_turn(best).ok()?;
    let ending = |position: &DiceChess| position.outcome().map(|outcome| outcome.reason);
    match (ending(&actual), ending(&possible)) {
        (_, Some(Reason::KingCaptured)) => return Some(Flaw::MissesMaterial { role: Role::King }),
        (_, Some(Reason::Checkmate)) => return Some(Flaw::MissesMate { moves: 1 }),
        (Some(Reason::Stalemate), _) => return Some(Flaw::Stalemate),
        _ => {}
    }
    let (least_risk, least_attack) =
        if rolled.rule() == Rule::Three { (NOTABLE_RISK, NOTABLE_ATTACK) } else { (0.0, 0.0) };
    let danger = |position, victim| Threat::to_king(position, victim).map_or(0.0, Threat::chance);
    if danger(&actual, us) > danger(&possible, us) + least_risk {
        return Threat::to_king(&actual, us).map(Flaw::Risks);
    }
    // How many more of the opponent's men of this role the best turn takes.
    let spared = |role: Role| {
        let count = |position: &DiceChess| position.board().pieces(!us, role).len() as i32;
        count(&actual) - count(&possible)
    };
    let missed: i32 = Role::ALL.into_iter().map(|role| spared(role) * points(role)).sum();
    let capture = Role::ALL.into_iter().rfind(|&role| spared(role) > 0).map(|role| Flaw::MissesMaterial { role });
    if missed >= 2 {
        return capture;
    }
    if danger(&possible, !us) > danger(&actual, !us) + least_attack {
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
    Threat::to_men(position).into_iter().max_by(|&a, &b| expected_loss(a).total_cmp(&expected_loss(b)))
}

fn expected_loss(threat: Threat) -> f32 {
    threat.chance() * points(threat.role) as f32
}
