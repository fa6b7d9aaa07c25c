//! Finding positions to practise in a record.

use rookroll_core::{Color, Move, Position};
use rookroll_dice::Face;
use rookroll_notation::{Epd, GameResult, GameTree, Glyph, NodeId, Tags};
use rookroll_render::caption;

use crate::line::{self, is_marked_mistake};
use crate::play::Settings;
use crate::{Participant, review};

/// A position with a move to be found.
#[derive(Clone, Debug)]
pub struct Exercise {
    /// The moves that lead to `start`, and after it the solution. Without one, the engine has to find it.
    pub(super) tree: GameTree,
    pub(super) start: NodeId,
    /// In Dice Chess, the roll at `start`.
    pub(super) roll: Option<Face>,
    /// What was played there in the player's own game.
    pub(super) mistake: Option<Move>,
}

impl Exercise {
    /// What a record offers. A puzzle or a chapter of a study gives its position. A game gives the moves that a review
    /// or an annotator has marked `?` or `??`: those of `player`, or else of the people in a saved game, or else all.
    #[must_use]
    pub fn all_in(tree: &GameTree, player: Option<Color>) -> Vec<Self> {
        let start = tree.start();
        let is_opening = start.board().occupied().len() == 32 && start.fullmove_number() == 1 && is_unmoved(tree);
        let is_reviewed = tree[NodeId::ROOT].notes.comment.contains(review::OPEN);
        let was_played = is_opening || (Settings::are_in(tree) && tree.end() != NodeId::ROOT);
        let mistakes = if was_played || is_reviewed { Self::mistakes(tree, player) } else { Vec::new() };
        if was_played || !mistakes.is_empty() { mistakes } else { Self::puzzle(tree).into_iter().collect() }
    }

    /// A line from the opening position to be learned by heart, if the record is one and not a game that was played.
    #[must_use]
    pub fn opening_line(tree: &GameTree) -> Option<Self> {
        let is_line = tree.result() == GameResult::Unknown && !Settings::are_in(tree) && tree.end() != NodeId::ROOT;
        Self::puzzle(tree).filter(|_| is_line)
    }

    fn puzzle(tree: &GameTree) -> Option<Self> {
        let mut tree = tree.clone();
        review::remove_notes(&mut tree);
        take_best_moves(&mut tree);
        let first = tree.start().turn();
        // Some puzzles begin with the move that allows the blow.
        let winner = tree.outcome(tree.end()).and_then(|outcome| outcome.winner);
        let facing = tree
            .tags
            .get("Orientation")
            .and_then(|side| Color::ALL.into_iter().find(|color| color.to_string().eq_ignore_ascii_case(side)));
        let solver = facing.or(winner).unwrap_or(first);
        let is_solvers = |&id: &NodeId| tree[id].position().turn() != solver && tree[id].mv() != Some(Move::PASS);
        let (start, roll) = match tree.main_line().find(is_solvers) {
            Some(id) => (tree[id].parent()?, line::roll_of(&tree, id)),
            None if tree.end() == NodeId::ROOT => (NodeId::ROOT, Settings::new(0).resumed(&tree).ok()?.rolls.pop()),
            None => return None,
        };
        let position = tree[start].position();
        let has_roll =
            position.dice().is_none_or(|position| roll.is_some_and(|face| position.standing_faces().contains(face)));
        (has_roll && position.outcome().is_none()).then_some(Self { tree, start, roll, mistake: None })
    }

    fn mistakes(tree: &GameTree, player: Option<Color>) -> Vec<Self> {
        let seats = Settings::new(0).resumed(tree).ok().filter(|_| Settings::are_in(tree)).map(|saved| saved.players);
        let has_person = |seats: &&[Participant; 2]| seats.contains(&Participant::Human);
        let is_wanted = |color: Color| match (player, seats.as_ref().filter(has_person)) {
            (Some(player), _) => color == player,
            (None, Some(seats)) => seats[color.index()] == Participant::Human,
            (None, None) => true,
        };
        let exercise = |id: NodeId| {
            let parent = tree[id].parent().filter(|&parent| is_wanted(tree[parent].position().turn()))?;
            let mut line = line::leading_to(tree, parent);
            line.tags = heading(&tree.tags);
            Some(Self { start: line.end(), tree: line, roll: line::roll_of(tree, id), mistake: tree[id].mv() })
        };
        tree.main_line().filter(|&id| is_marked_mistake(tree, id)).filter_map(exercise).collect()
    }

    pub(super) fn solver(&self) -> Color {
        self.tree[self.start].position().turn()
    }

    pub(super) fn has_solution(&self) -> bool {
        self.tree[self.start].next().is_some()
    }

    /// Where it comes from.
    pub(super) fn source(&self) -> String {
        let tags = &self.tree.tags;
        let has_names = tags.known("White").or(tags.known("Black")).is_some();
        let names = has_names.then(|| Color::ALL.map(|color| caption::player(tags, color)).join(" - "));
        names.into_iter().chain(caption::details(&self.tree)).collect::<Vec<_>>().join(", ")
    }

    /// What the record says before the solution, unless that gives it away.
    pub(super) fn introduction(&self) -> Option<String> {
        let first = self.tree.san(self.tree[self.start].next()?)?;
        let text = self.tree[self.start].notes.text();
        (!text.is_empty() && !text.contains(first.as_str().trim_end_matches(['+', '#']))).then_some(text)
    }

    /// `mate in 2`, as files of puzzles say in this tag.
    pub(super) fn goal(&self) -> Option<&str> {
        self.tree.tags.get("Termination").filter(|goal| goal.to_ascii_lowercase().starts_with("mate in"))
    }
}

/// A line of EPD is read as a position with its operations for a comment. This makes moves of its `bm`.
fn take_best_moves(tree: &mut GameTree) {
    let start = *tree.start();
    let epd = format!("{start} {}", tree[NodeId::ROOT].notes.comment).parse::<Epd>();
    let Some(Ok(moves)) = epd.ok().filter(|_| tree.end() == NodeId::ROOT).map(|epd| epd.moves("bm", &start)) else {
        return;
    };
    for mv in moves {
        tree[NodeId::ROOT].notes.comment.clear();
        if let Ok(id) = tree.add(NodeId::ROOT, mv) {
            tree[id].notes.glyphs.push(Glyph::GOOD);
        }
    }
}

/// Whether all pieces stand on their first two ranks.
fn is_unmoved(tree: &GameTree) -> bool {
    tree.start().board().occupied().into_iter().all(|square| !(2..6).contains(&square.rank().index()))
}

/// The tags that say whose game it is, and not how it went.
pub(super) fn heading(tags: &Tags) -> Tags {
    let names = ["Event", "Site", "Date", "White", "Black", "WhiteElo", "BlackElo"];
    tags.iter().filter(|(name, _)| names.contains(name)).collect()
}
