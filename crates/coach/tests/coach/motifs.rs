//! Each motif's detector, against a plain search that knows only legal moves and material.

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rookroll_coach::insights::Motif;
use rookroll_core::{Chess, Color, Game, Move, Position, Role, Setup, Square};

const MATE: i32 = 1_000;

fn lead(position: &Chess) -> i32 {
    let points = |color| position.board().material(color).points() as i32;
    points(position.turn()) - points(!position.turn())
}

/// Every move for so many plies, and then captures.
fn search(position: &Chess, plies: i32, mut alpha: i32, beta: i32) -> (i32, Vec<Move>) {
    if !position.has_legal_move() {
        return (if position.is_check() { -MATE - plies } else { 0 }, Vec::new());
    }
    let mut best = Vec::new();
    if plies <= 0 {
        alpha = alpha.max(lead(position));
    }
    for mv in if plies > 0 { position.legal_moves() } else { position.legal_captures() } {
        if alpha >= beta {
            break;
        }
        let (score, rest) = search(&position.after_unchecked(mv), plies - 1, -beta, -alpha);
        if -score > alpha {
            alpha = -score;
            best = [vec![mv], rest].concat();
        }
    }
    (alpha, best)
}

/// Black's king is in the open, or now and then castled, and the pieces are anywhere.
fn random_position(rng: &mut ChaCha8Rng) -> Option<Chess> {
    let kings = if rng.random_ratio(1, 20) { "6k1/5ppp/8/8/8/8/8/K7 w - -" } else { "8/8/8/4k3/8/8/PP6/K7 w - -" };
    let mut setup: Setup = kings.parse().unwrap();
    for color in [Color::White, Color::Black, Color::White, Color::Black] {
        let square = Square::ALL[rng.random_range(0..64)];
        if setup.board.piece_at(square).is_none() {
            setup.board.set(square, Some(Role::ALL[rng.random_range(1..5)].of(color)));
        }
    }
    Chess::from_setup(&setup).ok()
}

/// The squares of the black men that the man on `from` could take, the king among them, with some men lifted.
fn prey(position: &Chess, from: Square, lifted: &[Square]) -> Vec<Square> {
    let mut board = *position.board();
    for &square in lifted {
        board.set(square, None);
    }
    board
        .by_color(Color::Black)
        .into_iter()
        .filter(|&square| board.attackers(square, Color::White).contains(from))
        .collect()
}

/// Whether a white man that attacks `front` would attack something more without it.
fn shields(position: &Chess, front: Square) -> bool {
    let uncovers =
        |from| prey(position, from, &[front]).iter().any(|square| !prey(position, from, &[]).contains(square));
    position.board().attackers(front, Color::White).into_iter().any(uncovers)
}

#[test]
fn what_a_plain_search_wins_is_named_only_by_its_true_motif() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut seen: BTreeMap<Motif, usize> = BTreeMap::new();
    for position in (0..1_500).filter_map(|_| random_position(&mut rng)) {
        let (score, line) = search(&position, 2, -2 * MATE, 2 * MATE);
        let Some(motif) = Motif::of_line(&position, &line) else { continue };
        *seen.entry(motif).or_default() += 1;
        assert!(score > lead(&position), "{motif:?} wins nothing in {position}: {line:?}");
        let threat = position.after_unchecked(line[0]);
        let is_true = match motif {
            Motif::Fork => prey(&threat, line[0].to(), &[]).len() >= 2 && line[2].from() == line[0].to(),
            Motif::Pin => shields(&threat, line[2].to()) || shields(&threat, line[1].from()),
            Motif::Skewer => prey(&threat, line[2].from(), &[line[1].from()]).contains(&line[2].to()),
            Motif::BackRank => {
                // The check comes along the rank, and on an empty board the king would step off it.
                let end = *Game::from_moves(position, line.clone()).unwrap().position();
                let mater = end.board().attackers(end.king(Color::Black), Color::White).last().unwrap();
                let mut alone = end.to_setup();
                for (square, _) in
                    end.board().iter().filter(|&(square, piece)| square != mater && piece.role != Role::King)
                {
                    alone.board.set(square, None);
                }
                let alone = Chess::from_setup(&alone).unwrap();
                score >= MATE - 10 && mater.rank() == Square::G8.rank() && alone.is_check() && !alone.is_checkmate()
            }
            _ => false,
        };
        assert!(is_true, "no {motif:?} in {position}: {line:?}");
    }
    assert!(seen.len() == 4 && seen.values().all(|&count| count >= 3), "{seen:?}");
}

#[test]
fn the_textbook_tactics_are_found_and_plain_captures_are_not() {
    for (fen, motif) in [
        ("r3k3/7p/8/3N4/8/8/7P/4K3 w - -", Some(Motif::Fork)),
        ("6k1/7p/2n1n3/8/3PP3/8/8/K7 w - -", Some(Motif::Fork)),
        ("6k1/7p/8/3q4/8/1P6/8/4KB2 w - -", Some(Motif::Pin)),
        ("4k3/7p/3p4/4n3/8/8/5P2/4RK2 w - -", Some(Motif::Pin)),
        ("3q4/7p/8/3k4/8/8/7P/R3K3 w - -", Some(Motif::Skewer)),
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - -", Some(Motif::BackRank)),
        ("6k1/8/6K1/8/8/8/8/R7 w - -", None),
        ("r3k3/7p/8/8/8/8/7P/R3K3 w - -", None),
    ] {
        let position: Chess = fen.parse().unwrap();
        let (_, line) = search(&position, 3, -2 * MATE, 2 * MATE);
        assert_eq!(Motif::of_line(&position, &line), motif, "{fen}: {line:?}");
    }
}
