use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rookroll_core::cpu::{Cpu, Portable, Task, on_every_path};
use rookroll_core::replay::{self, PlainMove};
use rookroll_core::{Bitboard, Chess, Color, Game, Move, MoveList, Position, Role, Setup, Square};

/// Checks the generator against `check_move`, which shares no logic with it, over every 16-bit move from our pieces.
fn check_generator(position: &Chess) {
    let ours = position.board().by_color(position.turn());
    let candidates = (0..=u16::MAX).map(Move::from_bits).filter(|mv| ours.contains(mv.from()));
    let expected: Vec<Move> = candidates.filter(|&mv| position.is_legal(mv)).collect();
    let mut moves = position.legal_moves();
    moves.sort();
    assert_eq!(*moves, *expected, "{position}");
}

/// Holds the ways without branches against the plain ones.
struct Branchless<'a>(&'a Chess);

impl Task for Branchless<'_> {
    type Output = ();

    fn run<C: Cpu>(self, cpu: C) {
        let position = self.0;
        let board = position.board();
        for (square, by) in Square::ALL.into_iter().flat_map(|square| Color::ALL.map(|by| (square, by))) {
            assert_eq!(cpu.is_attacked(board, square, by), board.attackers(square, by).any(), "{position} {square}");
        }
        for &mv in position.legal_moves().iter().filter(|&&mv| mv == Move::new(mv.role(), mv.from(), mv.to())) {
            let expected = position.after_unchecked(mv);
            let plain = PlainMove { piece: mv.role().of(position.turn()), from: mv.from(), to: mv.to() };
            let mut stale = *position;
            let moved = cpu.moved(board, plain.piece, plain.from, plain.to);
            replay::play_into(&mut stale, position, plain, moved, position.is_zeroing(mv));
            if expected.en_passant().is_none() {
                assert_eq!(replay::keyed_after(&stale, position, plain), expected, "{position} {mv:?}");
                assert_eq!(replay::keyed(&stale, &Chess::new()), expected, "{position} {mv:?}");
            }
        }
    }
}

fn check_views(position: &Chess) {
    on_every_path(|| Branchless(position)).for_each(drop);
    let mut moves = position.legal_moves();
    let mut portable = MoveList::new();
    position.generate(Portable, Bitboard::FULL, &mut portable);
    assert_eq!(portable, moves, "{position}");
    assert_eq!((position.count_legal_moves(), position.has_legal_move()), (moves.len(), !moves.is_empty()));
    for &mv in &moves {
        assert_eq!(position.parse_uci(&position.uci(mv).to_string()), Ok(mv), "{position}");
    }
    let mut visited = Vec::new();
    position.for_each_child(Portable, |mv, child| {
        assert_eq!(*child, position.after_unchecked(mv), "{position} {mv:?}");
        visited.push(mv);
    });
    assert_eq!(visited.len(), moves.len(), "{position}");
    assert!(moves.iter().all(|mv| visited.contains(mv)), "{position}");
    moves.retain(|mv| position.captured(mv).is_some());
    assert_eq!(position.legal_captures(), moves, "{position}");

    let mut setup: Setup = position.to_string().parse().unwrap();
    setup.chess960 = position.is_chess960();
    let fresh = Chess::from_setup(&setup).unwrap();
    assert_eq!((fresh, fresh.key()), (*position, position.key()));
}

#[test]
fn random_games_round_trip_and_undo() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for round in 0..60 {
        let start = if round % 2 == 0 { Chess::new() } else { Chess::chess960(rng.random_range(0..960)).unwrap() };
        let mut game = Game::new(start);
        let mut seen = Vec::new();
        while game.outcome().is_none() && seen.len() < 150 {
            check_views(game.position());
            if rng.random_ratio(1, 40) {
                check_generator(game.position());
            }
            seen.push(*game.position());
            let moves = game.position().legal_moves();
            let rare = moves.iter().find(|mv| mv.is_castle() || mv.is_en_passant());
            game.play(*rare.unwrap_or(&moves[rng.random_range(0..moves.len())])).unwrap();
        }
        while game.undo().is_some() {
            assert_eq!(Some(*game.position()), seen.pop());
        }
        assert!(seen.is_empty());
    }
}

#[test]
fn random_setups_are_refused_or_sound() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let mut accepted = 0;
    while accepted < 300 {
        let mut setup = Setup::EMPTY;
        let roles = (0..rng.random_range(0..40)).map(|i| Role::ALL[i % 5].of(Color::ALL[i % 2]));
        for piece in roles.chain(Color::ALL.map(|color| Role::King.of(color))) {
            setup.board.set(Square::ALL[rng.random_range(0..64)], Some(piece));
        }
        setup.turn = Color::ALL[rng.random_range(0..2)];
        setup.en_passant = Some(Square::ALL[rng.random_range(40..48)].relative_to(setup.turn));
        (setup.castling_rooks, setup.chess960) = (setup.board.by_role(Role::Rook), true);
        setup.drop_impossible_rights();
        if let Ok(position) = Chess::from_setup(&setup) {
            check_generator(&position);
            check_views(&position);
            accepted += 1;
        }
    }
}

#[test]
fn the_move_list_behaves_as_a_vector() {
    let mut list = MoveList::new();
    let mut vector = Vec::new();
    for bits in 0..MoveList::CAPACITY as u16 {
        list.push(Move::from_bits(bits));
        vector.push(Move::from_bits(bits));
    }
    list.retain(|mv| mv.to_bits() % 3 == 0);
    vector.retain(|mv| mv.to_bits() % 3 == 0);
    assert_eq!(list.into_iter().collect::<Vec<_>>(), vector);
}
