//! Which inputs the policy has, and where each run of them starts.

use crate::chess::runs::runs;

runs! { 0;
    /// The weights of the move's three histories, which are numbers and not switches.
    HISTORY: 3,
    /// By role: how safe the man is where it stands and where it goes, and whether any of the mover's men is in danger.
    SAFETY: 6 * 4 * 5 * 3,
    /// By role: the best that it comes to attack, whether it checks, what it risks, and whether a piece is in danger.
    ATTACK: 6 * 5 * 3 * 3 * 2,
    /// By role: whether the man moves again, attacks the man that has just moved, is the killer, castles or promotes, and
    /// defends a man that hangs.
    SEQUEL: 6 * 32,

    /// By depth: the gap from the static evaluation to alpha.
    GAP: 8 * 24,
    /// By depth: whether the node is or was on the principal variation, should cut off, and is improving.
    KIND: 4 * 3 * 2 * 2,
    /// By depth: how many quiet moves have failed, and whether several children have cut off.
    PLACE: 4 * 12 * 2,
    /// By depth: the score, the move and the depth of the table's entry.
    ENTRY: 4 * 4 * 3 * 3,
    /// By depth: how near the best move so far has come to alpha, and whether a quiet one has been tried.
    BEST: 4 * 12 * 2,
    /// The gap, by whether the mover's pieces are attacked.
    DANGER: 3 * 24,
    /// The gap, by whether many men are left and the mover has a queen.
    PHASE: 4 * 24,
    /// By depth: what correction history adds.
    CORRECTION: 4 * 8,
}
