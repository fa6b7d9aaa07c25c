//! The analysis object.

use rookroll_ai::Level;
use rookroll_ai::review::{MoveReview, Review};
use rookroll_core::{Color, Move, Position};
use rookroll_notation::{AnyPosition, GameTree, San};
use rookroll_query::Opening;
use serde_json::{Value, json};

use crate::words::rounded;

pub(super) fn object(file: Option<&str>, number: u64, tree: &GameTree, review: &Review) -> Value {
    let befores = tree.main_line().filter_map(|id| tree.before(id));
    let [white, black] = Color::ALL.map(|color| {
        let side = review.side(color);
        let [inaccuracies, mistakes, blunders] = side.marks;
        json!({
            "name": tree.tags.known(color.pick("White", "Black")),
            "luck": rounded(side.luck),
            "loss": rounded(side.loss),
            "accuracy": side.accuracy.map(rounded),
            "inaccuracies": inaccuracies,
            "mistakes": mistakes,
            "blunders": blunders,
            "worst_move": review.worst_move(color).map(|index| index + 1),
            "grade": review.grade(color).map(Level::name),
            "unknown_rolls": side.unknown_rolls,
        })
    });
    let mut object = json!({
        "game": number,
        "opening": Opening::of_tree(tree).map(|opening| opening.name),
        "result": tree.result().as_str(),
        "start": rounded(review.start),
        "moves": befores.zip(&review.moves).map(|(before, reviewed)| move_object(before, reviewed)).collect::<Value>(),
        "white": white,
        "black": black,
        "adjusted": tree.result().score().map(|points| rounded(review.adjusted(points))),
        "turning_points": review.turning_points().into_iter().map(|index| index + 1).collect::<Value>(),
        "summary": review.sentence(tree.result().score()),
    });
    if let Some(file) = file {
        object["file"] = file.into();
    }
    object
}

fn move_object(before: &AnyPosition, reviewed: &MoveReview) -> Value {
    json!({
        "san": San::new(before, reviewed.played).to_string(),
        "uci": before.uci(reviewed.played).to_string(),
        "roll": reviewed.roll.map(|face| face.number()),
        "best": San::new(before, reviewed.best.mv).to_string(),
        "line": sans(*before, reviewed.best.moves()),
        "luck": reviewed.luck.map(rounded),
        "loss": rounded(reviewed.loss),
        "score": rounded(reviewed.score),
        "forced": reviewed.is_forced,
        "mark": reviewed.mark.map(|mark| mark.to_string()),
        "flaw": reviewed.flaw.map(|flaw| flaw.name()),
        "why": rookroll_session::review::why(before, reviewed),
        "refutation": sans(before.after_unchecked(reviewed.played), reviewed.refutation.iter().copied()),
    })
}

fn sans(mut position: AnyPosition, moves: impl Iterator<Item = Move>) -> Value {
    let san = |mv| {
        let san = San::new(&position, mv).to_string();
        position = position.after_unchecked(mv);
        san
    };
    moves.map(san).collect()
}
