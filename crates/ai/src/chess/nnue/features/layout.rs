//! Which features there are, and where each run of them starts.

use crate::chess::runs::runs;

runs! { 0;
    /// The number of pawns, by the lead in other pieces.
    MATERIAL: 9 * 7,
    /// The mover's lead in minor pieces, rooks, queens and pawns.
    IMBALANCE: 5 * 3 * 3 * 5,
    /// Two bishops, or a lone one against a lone one of the other colour.
    BISHOPS: 2,
    /// A knight, bishop, rook or queen by the squares that it reaches and no lesser piece attacks, and by how many
    /// of them lie in the enemy's half.
    MOBILITY: 4 * 16 * 3,
    /// A bishop by the number of its own pawns on its colour.
    BISHOP_PAWNS: 8,
    /// A rook on a half-open file and on an open one.
    ROOK_FILE: 2,
    /// A knight or bishop that no enemy pawn can ever attack, by rank and by whether a pawn defends it.
    OUTPOST: 2 * 4 * 2,
    /// The lead in pawns on the wing of the enemy's king, and on the other.
    MAJORITY: 5 * 5,
    /// A passed pawn by rank, and by what is in its way: nothing, an attack far off or near, or a man of either side.
    PASSED: 8 * 5,
    /// A passed pawn by the distance of its own king and of the enemy's, and by whether it is far up.
    PASSED_KINGS: 8 * 8 * 2,
    /// An advanced passed pawn by rank, and by whether it is defended, is attacked, and has a rook or queen behind it.
    PASSED_SUPPORT: 4 * 8,
    /// A passed pawn that the enemy's king cannot catch, with no other pieces about.
    UNSTOPPABLE: 1,
    /// Against a queen: the king's file or the next, by the distances of its own nearest pawn and the enemy's.
    SHELTER: 2 * 5 * 5,
    /// The attacks next to the enemy king, by how many pieces make them, with and without a queen.
    KING_ATTACK: 2 * 3 * 12,
    /// Squares next to the enemy king that are attacked and have no other defender, with and without a queen.
    WEAK_SQUARES: 2 * 4,
    /// The squares that the enemy king could step to, by the squares around it that are attacked more than defended.
    FLIGHTS: 4 * 6,
    /// The squares of the enemy's half that are attacked and that no enemy pawn attacks, in twos.
    SPACE: 10,
    /// A safe check that a knight, bishop, rook or queen could give, on one square or several.
    CHECK: 4 * 2,
    /// Two or more pieces that can each be won at once.
    DOUBLE_THREAT: 1,
    /// An attack by victim and least attacker, and by the least defender and whether each side has a second man there.
    THREAT: 5 * 6 * DEFENCES,
    /// A man that can be won, by role, its safe moves, the moves that would defend it, and whether its attacker is a
    /// lesser man, and is attacked too.
    PLIGHT: 5 * 3 * 3 * 2 * 2,
    /// By role: whether several safe moves would make a threat, whether one makes two, whether one checks too, and
    /// whether an outpost is in reach.
    NEXT_THREAT: 5 * 2 * 2 * 2 * 2,
    /// A slider and the enemy man that it would attack but for one screen: by both roles, the man's defenders, whose
    /// the screen is and whether it is a pawn.
    X_RAY: 3 * 6 * 3 * 2 * 2,
    /// That screen, by what is at stake behind it, its role and whose it is. Then, if theirs, by whether more can
    /// attack it and a pawn defends it; if ours, by whether it is attacked and is blocked.
    SCREEN: 3 * 7 * 2 * 4,
    /// An advanced passed pawn by rank, by the least enemy that guards the square ahead, and by whether that square is
    /// supported and is occupied.
    PASSED_STOP: 4 * 7 * 2 * 2,
}

/// No defender, or five kinds of them with or without a second attacker and a second defender.
pub(super) const DEFENCES: usize = 1 + 5 * 2 * 2;
