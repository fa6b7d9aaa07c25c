use rookroll_core::{Chess, Position};

use crate::chess;

#[test]
fn illegal_moves_say_why() {
    let start = Chess::new().to_string();
    for (fen, uci, message) in [
        (start.as_str(), "e4e5", "there is no piece on e4"),
        (&start, "e7e5", "the pawn on e7 is Black's, and it is White's turn"),
        (&start, "g1g3", "a knight cannot move from g1 to g3"),
        (&start, "g1e2", "e2 is taken by a pawn of the same side"),
        (&start, "e2d3", "the pawn on e2 has nothing to capture on d3"),
        (&start, "e2e4q", "only a pawn that reaches the last rank can promote"),
        (&start, "e1g1", "castling kingside is blocked at f1"),
        (&start, "0000", "a player cannot pass in chess"),
        ("4k3/P7/8/8/8/8/8/4K3 w - -", "a7a8", "the pawn must become a queen, rook, bishop or knight"),
        ("4k3/P7/8/8/8/8/8/4K3 w - -", "a7a8k", "a pawn cannot promote to a king"),
        ("4k3/8/8/8/8/8/8/4K2R w - -", "e1g1", "the right to castle kingside is lost"),
        ("4kr2/8/8/8/8/8/8/4K2R w K -", "e1g1", "the king cannot castle while f1 is attacked"),
        ("k3r3/8/8/8/8/8/8/4K2R w K -", "e1g1", "the king cannot castle out of check"),
        ("k3r3/8/8/8/8/8/8/4K2R w K -", "h1h2", "that leaves the king in check from the rook on e8"),
        ("k3r3/8/8/8/8/8/8/4K2R w K -", "e1e2", "the king would be in check on e2, from the rook on e8"),
        ("k7/8/8/8/1b6/2N5/8/4K3 w - -", "c3e4", "the knight on c3 is pinned"),
        // The castling rook is all that shields the king's target.
        ("4k3/8/8/8/8/8/8/rRK5 w B -", "c1b1", "the king cannot castle while c1 is attacked"),
    ] {
        assert_eq!(chess(fen).parse_uci(uci).expect_err(uci).to_string(), message);
    }
}
