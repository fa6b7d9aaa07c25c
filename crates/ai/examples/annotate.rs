//! Reviews the first game of a file, chess or Dice Chess, and saves it to a new file with its mistakes marked.
//!
//! ```sh
//! cargo run --release -p rookroll-ai --example annotate -- game.pgn annotated.pgn
//! ```

use std::{env, error::Error, fs::File, io::Write, process::ExitCode};

use rookroll_ai::review::{Review, Reviewer};
use rookroll_core::Game;
use rookroll_notation::{AnyPosition, GameTree, Glyph, MoveError, NodeId, Reader};

fn review(tree: &GameTree) -> Result<Review, Box<dyn Error>> {
    let reviewer = Reviewer::new();
    let moves = tree.main_line().filter_map(|id| tree[id].mv());
    match *tree.start() {
        AnyPosition::Chess(start) => Ok(reviewer.chess(&Game::from_moves(start, moves)?, |_, _| {})),
        AnyPosition::Dice(start) => {
            let rolls: Vec<_> = tree.main_line().map(|id| tree[id].rolls().last().copied()).collect();
            Ok(reviewer.dice(&Game::from_moves(start, moves)?, &rolls, |_, _| {}))
        }
        _ => Err("there is no engine for this game".into()),
    }
}

fn annotate(tree: &mut GameTree, review: &Review) -> Result<(), MoveError> {
    let mut before = NodeId::ROOT;
    for (id, reviewed) in tree.main_line().collect::<Vec<_>>().into_iter().zip(&review.moves) {
        if let Some(mark) = reviewed.mark {
            tree[id].notes.glyphs.push(Glyph(mark.glyph()));
            tree[id].notes.add_comment(&format!("This {mark} loses {:.2} points.", reviewed.loss));
            let better = tree.add_turn(before, reviewed.roll.as_slice(), reviewed.best.mv)?;
            reviewed.best.replies.iter().take(3).try_fold(better, |at, &mv| tree.add(at, mv))?;
        }
        before = id;
    }
    let sentence = review.sentence(tree.result().score());
    tree[NodeId::ROOT].notes.add_comment(&sentence);
    Ok(())
}

fn run() -> Result<(), Box<dyn Error>> {
    let (input, output) = env::args_os().nth(1).zip(env::args_os().nth(2)).ok_or("usage: annotate FILE NEW_FILE")?;
    let mut tree = Reader::new(File::open(input)?)?.next().ok_or("the file holds no game")??.into_tree()?;
    let review = review(&tree)?;
    annotate(&mut tree, &review)?;
    Ok(write!(File::create_new(output)?, "{tree}")?)
}

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
