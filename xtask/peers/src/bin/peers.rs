//! The other libraries, each used in the fastest way that it offers.

use std::{fmt::Write, fs::File, ops::ControlFlow};

use pgn_reader::{RawTag, Reader, SanPlus, Visitor};
use rookroll_peers::{Library, SanLibrary, arguments, keep, report, run, run_with_san};
use shakmaty::{CastlingMode, Chess, Position, fen::Fen};

struct Shakmaty;

impl Library for Shakmaty {
    type Position = Chess;

    fn parse_fen(fen: &str) -> Chess {
        fen.parse::<Fen>().expect("a FEN").into_position(CastlingMode::Standard).expect("a valid position")
    }

    fn perft(position: &Chess, depth: u32) -> u64 {
        shakmaty::perft(position, depth)
    }

    fn list_and_play(position: &Chess) -> u64 {
        let play = |&mv: &shakmaty::Move| {
            let mut next = position.clone();
            next.play_unchecked(mv);
            keep(next)
        };
        position.legal_moves().iter().map(play).sum()
    }
}

impl SanLibrary for Shakmaty {
    type Move = shakmaty::Move;

    fn parse_san(position: &Chess, san: &str) -> shakmaty::Move {
        SanPlus::from_ascii(san.as_bytes()).expect("SAN").san.to_move(position).expect("a legal move")
    }

    fn write_san(position: &Chess, mv: &shakmaty::Move, text: &mut String) {
        SanPlus::from_move(position.clone(), *mv).append_to_string(text);
    }
}

struct Cozy;

impl Library for Cozy {
    type Position = cozy_chess::Board;

    fn parse_fen(fen: &str) -> cozy_chess::Board {
        cozy_chess::Board::from_fen(fen, false).expect("a valid FEN")
    }

    fn perft(board: &cozy_chess::Board, depth: u32) -> u64 {
        let mut count = 0;
        if depth == 1 {
            board.generate_moves(|moves| {
                count += moves.len() as u64;
                false
            });
        } else {
            for_each_child(board, |next| count += Self::perft(&next, depth - 1));
        }
        count
    }

    fn list_and_play(board: &cozy_chess::Board) -> u64 {
        let mut count = 0;
        for_each_child(board, |next| count += keep(next));
        count
    }
}

impl SanLibrary for Cozy {
    type Move = cozy_chess::Move;

    fn parse_san(board: &cozy_chess::Board, san: &str) -> cozy_chess::Move {
        cozy_chess::util::parse_san_move(board, san).expect("a legal move")
    }

    fn write_san(board: &cozy_chess::Board, mv: &cozy_chess::Move, text: &mut String) {
        write!(text, "{}", cozy_chess::util::display_san_move(board, *mv)).expect("room in a string");
    }
}

#[inline(always)]
fn for_each_child(board: &cozy_chess::Board, mut visit: impl FnMut(cozy_chess::Board)) {
    board.generate_moves(|moves| {
        for mv in moves {
            let mut next = board.clone();
            next.play_unchecked(mv);
            visit(next);
        }
        false
    });
}

struct Giga;

impl Library for Giga {
    type Position = gigachess::Board;

    fn parse_fen(fen: &str) -> gigachess::Board {
        gigachess::fen::parse_fen(fen).expect("a valid FEN")
    }

    fn perft(board: &gigachess::Board, depth: u32) -> u64 {
        board.perft(depth)
    }

    fn list_and_play(board: &gigachess::Board) -> u64 {
        let play = |&mv: &gigachess::Move| {
            let mut next = *board;
            // Its quickest way to play, which keeps no hash.
            next.make_move_fast(mv);
            keep(next)
        };
        let mut moves = gigachess::movegen::MoveList::new();
        board.generate_moves_into(&mut moves);
        moves.as_slice().iter().map(play).sum()
    }
}

impl SanLibrary for Giga {
    type Move = gigachess::Move;

    fn parse_san(board: &gigachess::Board, san: &str) -> gigachess::Move {
        gigachess::san::san_to_move(board, san).expect("a legal move")
    }

    fn write_san(board: &gigachess::Board, mv: &gigachess::Move, text: &mut String) {
        text.push_str(&gigachess::san::move_to_san(board, *mv).expect("a piece to move"));
    }
}

struct ChessCrate;

impl Library for ChessCrate {
    type Position = chess::Board;

    fn parse_fen(fen: &str) -> chess::Board {
        fen.parse().expect("a valid FEN")
    }

    fn perft(board: &chess::Board, depth: u32) -> u64 {
        chess::MoveGen::movegen_perft_test(board, depth as usize) as u64
    }

    fn list_and_play(board: &chess::Board) -> u64 {
        chess::MoveGen::new_legal(board).map(|mv| keep(board.make_move_new(mv))).sum()
    }
}

/// Plays every move of each main line, and counts them.
struct Replay;

impl Visitor for Replay {
    type Tags = Option<Chess>;
    type Movetext = (Chess, u64);
    type Output = u64;

    fn begin_tags(&mut self) -> ControlFlow<u64, Option<Chess>> {
        ControlFlow::Continue(None)
    }

    fn tag(&mut self, start: &mut Option<Chess>, name: &[u8], value: RawTag<'_>) -> ControlFlow<u64> {
        if name == b"FEN" {
            *start = Some(Shakmaty::parse_fen(&value.decode_utf8_lossy()));
        }
        ControlFlow::Continue(())
    }

    fn begin_movetext(&mut self, start: Option<Chess>) -> ControlFlow<u64, (Chess, u64)> {
        ControlFlow::Continue((start.unwrap_or_default(), 0))
    }

    fn san(&mut self, (position, plies): &mut (Chess, u64), san: SanPlus) -> ControlFlow<u64> {
        let Ok(mv) = san.san.to_move(position) else { return ControlFlow::Break(0) };
        position.play_unchecked(mv);
        *plies += 1;
        ControlFlow::Continue(())
    }

    fn end_game(&mut self, (_, plies): (Chess, u64)) -> u64 {
        plies
    }
}

fn replay(path: &str) -> u64 {
    let mut reader = Reader::new(File::open(path).expect("the games"));
    std::iter::from_fn(|| reader.read_game(&mut Replay).expect("a readable file")).sum()
}

fn main() {
    let arguments = arguments();
    match arguments[0].as_str() {
        "pgn" => report(|| replay(&arguments[1])),
        "shakmaty" => run_with_san::<Shakmaty>(&arguments[1], &arguments[2..]),
        "cozy-chess" => run_with_san::<Cozy>(&arguments[1], &arguments[2..]),
        "gigachess" => run_with_san::<Giga>(&arguments[1], &arguments[2..]),
        "chess" => run::<ChessCrate>(&arguments[1], &arguments[2..]),
        other => panic!("no library is called {other}"),
    }
}
