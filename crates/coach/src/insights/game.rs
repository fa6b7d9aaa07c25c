//! One of the player's games, and a place in it.

use rookroll_ai::review::Mark;
use rookroll_core::{Color, Position, Reason};
use rookroll_notation::{AnyPosition, GameTree, NodeId};
use rookroll_session::numbered_line;
use rookroll_session::practice::Exercise;
use rookroll_session::review::{GameReview, ReviewedMove};
use rookroll_session::termination::Ending;
use serde::Serialize;

use super::rounded;

/// A game, with the side that the player had.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlayedGame {
    /// Its number in its file or collection, from 1.
    pub number: u64,
    /// The name of that, if the games come from several.
    pub file: Option<String>,
    /// The record.
    pub tree: GameTree,
    /// The player's side.
    pub side: Color,
    /// Its review, once there is one.
    pub review: Option<GameReview>,
}

/// The first move of a turn of the player's, with what the review says of the turn.
#[derive(Clone, Copy)]
pub(super) struct OwnMove<'a> {
    /// From 1.
    pub(super) ply: usize,
    pub(super) before: &'a AnyPosition,
    pub(super) reviewed: &'a ReviewedMove,
}

impl PlayedGame {
    /// A game without a review.
    #[must_use]
    pub fn new(number: u64, tree: GameTree, side: Color) -> Self {
        Self { number, file: None, tree, side, review: None }
    }

    /// Whether it lacks a review with at least so many nodes for each position. A review that names no nodes, as an
    /// outside engine's does, never gives way to a quick one.
    #[must_use]
    pub fn needs_review(&self, nodes: u64) -> bool {
        self.own_review().is_none_or(|review| review.nodes.is_some_and(|own| own < nodes))
    }

    /// The positions in which the player made a mistake or a blunder, to practise. There are none without a review.
    pub fn mistakes(&self) -> impl Iterator<Item = Exercise> {
        let marked = self.own_moves().filter(|own| own.reviewed.mark >= Some(Mark::Mistake));
        marked.filter_map(|own| Exercise::mistake(&self.tree, self.node(own.ply)))
    }

    /// The review, if it is of this game.
    pub(super) fn own_review(&self) -> Option<&GameReview> {
        self.review.as_ref().filter(|review| review.fits(&self.tree))
    }

    /// There are none without a review.
    pub(super) fn own_moves(&self) -> impl Iterator<Item = OwnMove<'_>> {
        let reviewed = self.own_review().into_iter().flat_map(|review| &review.moves);
        let befores = self.tree.main_line().filter_map(|id| self.tree.before(id));
        let moves = (1..).zip(befores).zip(reviewed).map(|((ply, before), reviewed)| OwnMove { ply, before, reviewed });
        moves.filter(|own| own.before.turn() == self.side && !own.reviewed.continues_turn)
    }

    /// The player's share of a score that is White's.
    pub(super) fn own_score(&self, whites: f32) -> f32 {
        self.side.pick(whites, 1.0 - whites)
    }

    /// The player's points, if the game has a result.
    pub(super) fn points(&self) -> Option<f32> {
        self.tree.result().score().map(|whites| self.own_score(whites))
    }

    pub(super) fn is_lost_on_time(&self) -> bool {
        self.points() == Some(0.0)
            && Ending::of(&self.tree).is_some_and(|ending| ending.reason == Some(Reason::Timeout))
    }

    /// The move of this ply, and those that finish its turn.
    pub(super) fn turn_from(&self, ply: usize) -> Vec<NodeId> {
        self.tree.rest_of_turn(self.node(ply)).filter(|&id| id != NodeId::ROOT).collect()
    }

    /// The place after so many plies of the main line.
    pub(super) fn node(&self, ply: usize) -> NodeId {
        self.tree.main_line().take(ply).last().unwrap_or(NodeId::ROOT)
    }
}

/// A place in a game that shows a weakness.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Example {
    /// The game's number in its file or collection.
    pub game: u64,
    /// The name of that, if the games come from several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The ply of the move, from 1. For a loss on time it is the game's last.
    pub ply: usize,
    /// That move with its number, as `12... Nf6`, and with three dice the rest of its turn.
    #[serde(rename = "move")]
    pub played: String,
    /// What it cost.
    pub cost: f32,
    /// The game's index among those that were given.
    #[serde(skip)]
    pub index: usize,
}

impl Example {
    /// The most that are kept of one kind.
    const MOST: usize = 5;

    pub(super) fn new(games: &[PlayedGame], index: usize, ply: usize, cost: f32) -> Self {
        let game = &games[index];
        Self {
            game: game.number,
            file: game.file.clone(),
            ply,
            played: numbered_line(&game.tree, &game.turn_from(ply)),
            cost: rounded(cost),
            index,
        }
    }

    /// The most costly few, and among equals the latest.
    pub(super) fn choose(mut examples: Vec<Self>) -> Vec<Self> {
        examples.sort_by(|a, b| b.cost.total_cmp(&a.cost).then(b.index.cmp(&a.index)));
        examples.truncate(Self::MOST);
        examples
    }
}
