//! Whose repertoire a record is, if nobody says.

use rookroll_core::{Color, Position};
use rookroll_notation::{GameTree, NodeId};

use crate::line;
use crate::practice::exercise::orientation;

/// How much each sign counts. A repertoire has one move where the opponent has several, and its lines end with its own.
const BRANCH: i64 = 2;
const LAST_MOVE: i64 = 1;
const TITLE: i64 = 3;

/// A record that is a single line says too little, so all such are judged together.
pub(super) fn of_each(color: Option<Color>, trees: &[GameTree]) -> Vec<Color> {
    let given = |tree: &GameTree| color.or_else(|| orientation(&tree.tags));
    let single_lines: Vec<&GameTree> =
        trees.iter().filter(|tree| given(tree).is_none() && !line::has_variations(tree)).collect();
    let of_single_lines = favoured(shape_votes(&merged(&single_lines)));
    let side = |tree: &GameTree| match (given(tree), title_votes(tree)) {
        (Some(side), _) => side,
        (None, title) if line::has_variations(tree) => favoured(title + shape_votes(tree)),
        (None, 0) => of_single_lines,
        (None, title) => favoured(title),
    };
    trees.iter().map(side).collect()
}

/// Votes are positive for White.
fn favoured(votes: i64) -> Color {
    if votes >= 0 { Color::White } else { Color::Black }
}

/// The lines that start where the first does, as one tree.
fn merged(lines: &[&GameTree]) -> GameTree {
    let mut all = lines.first().map(|first| GameTree::new(*first.start())).unwrap_or_default();
    let start = *all.start();
    for line in lines.iter().filter(|line| *line.start() == start) {
        line.main_line().try_fold(NodeId::ROOT, |at, id| {
            let mv = line[id].mv()?;
            all.find(at, mv).or_else(|| all.add_turn(at, line[id].rolls(), mv).ok())
        });
    }
    all
}

fn shape_votes(tree: &GameTree) -> i64 {
    let mut votes = 0;
    let mut waiting = vec![NodeId::ROOT];
    while let Some(at) = waiting.pop() {
        let sound: Vec<NodeId> = tree[at].children().iter().copied().filter(|&id| !line::is_blamed(tree, id)).collect();
        let for_last_mover = match sound.len() {
            0 if tree[at].children().is_empty() => LAST_MOVE,
            0 => 0,
            count => BRANCH * (count as i64 - 1),
        };
        votes += tree[at].position().turn().pick(-for_last_mover, for_last_mover);
        waiting.extend(sound);
    }
    votes
}

/// `Black book` or `1. e4 for White`. The words `White's` and `against White` speak of the opponent.
fn title_votes(tree: &GameTree) -> i64 {
    let titles = ["Event", "StudyName", "ChapterName"].map(|name| tree.tags.get(name).unwrap_or_default());
    let title = format!("the {}", titles.join(" ")).to_lowercase();
    let words: Vec<&str> =
        title.split(|c: char| !c.is_alphanumeric() && c != '\'').filter(|word| !word.is_empty()).collect();
    let names = |side: &str| words.windows(2).any(|pair| pair[1] == side && !["against", "vs", "v"].contains(&pair[0]));
    TITLE * (i64::from(names("white")) - i64::from(names("black")))
}
