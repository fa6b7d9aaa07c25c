//! Static exchange evaluation (SEE): what the captures on one square come to.

use rookroll_core::cpu::Cpu;
use rookroll_core::{Chess, Move, Position, Role};

/// The usual rough values, in centipawns.
#[inline(always)]
pub(super) fn worth(role: Role) -> i32 {
    [100, 320, 320, 500, 950, 0][role.index()]
}

/// Whether the move wins at least `threshold` if each side then recaptures with its least piece for as long as it pays.
#[inline(always)]
pub(super) fn see(cpu: impl Cpu, position: &Chess, mv: Move, threshold: i32) -> bool {
    if mv.is_castle() {
        return threshold <= 0;
    }
    let board = position.board();
    let to = mv.to();
    let standing = mv.promotion().unwrap_or(mv.role());
    // What the side that captured last is ahead by, against the threshold, if it loses its piece too.
    let mut balance = position.captured(mv).map_or(0, worth) + worth(standing) - worth(mv.role()) - threshold;
    if balance < 0 {
        return false;
    }
    balance -= worth(standing);
    if balance >= 0 {
        return true;
    }
    let mut occupied = board.occupied() - mv.from();
    let mut side = !position.turn();
    let mut attackers = board.attackers_through(cpu, to, side, occupied);
    if attackers.is_empty() {
        return true;
    }
    attackers |= board.attackers_through(cpu, to, !side, occupied);
    loop {
        attackers &= occupied;
        let ours = attackers & board.by_color(side);
        // The least role, or else the king, with no branch to mispredict.
        let mut roles = 1 << Role::King.index();
        for role in Role::ALL {
            roles |= u32::from((ours & board.by_role(role)).any()) << role.index();
        }
        let role = Role::ALL[roles.trailing_zeros() as usize];
        let Some(square) = (ours & board.by_role(role)).first() else { break };
        if role == Role::King && (attackers - ours).any() {
            break;
        }
        occupied -= square;
        attackers |= cpu.bishop_attacks(to, occupied) & board.diagonal_sliders()
            | cpu.rook_attacks(to, occupied) & board.straight_sliders();
        (side, balance) = (!side, -balance - 1 - worth(role));
        if balance >= 0 {
            break;
        }
    }
    // The side that would have to capture next has lost the exchange.
    side != position.turn()
}

#[cfg(test)]
mod tests {
    use rookroll_core::cpu::Portable;

    use super::*;

    #[test]
    fn exchanges_come_to_their_exact_value() {
        for (fen, uci, value) in [
            ("4k3/8/8/3p4/8/8/8/3RK3 w - -", "d1d5", 100),
            ("4k3/8/4p3/3p4/8/8/8/3RK3 w - -", "d1d5", -400),
            ("3rk3/8/8/3p4/8/8/3R4/3RK3 w - -", "d2d5", 100),
            ("8/8/4k3/3p4/8/8/3R4/3RK3 w - -", "d2d5", 100),
            ("4k3/8/4p3/8/8/4N3/8/3RK3 w - -", "e3d5", -220),
        ] {
            let position: Chess = fen.parse().unwrap();
            let wins = |threshold| see(Portable, &position, position.parse_uci(uci).unwrap(), threshold);
            assert!(wins(value) && !wins(value + 1), "{fen}");
        }
    }
}
