//! A game in a list.

use rookroll_core::Color;
use rookroll_dice::Rule;
use rookroll_library::{Game, GameId, Library};
use rookroll_notation::GameTree;
use rookroll_query::{GameRow, PlayerName};
use rookroll_render::caption;
use rookroll_session::Participant;
use rookroll_session::play::Settings;
use rookroll_session::termination::Ending;
use serde::Serialize;

use crate::request::{Kind, Source, rule_of};
use crate::{Error, GameFile};

#[derive(Debug, Serialize)]
pub(crate) struct Row {
    source: Source,
    names: [String; 2],
    ratings: [Option<u16>; 2],
    /// A chapter's name, or the event of a record without players.
    title: Option<String>,
    event: Option<String>,
    date: Option<String>,
    result: String,
    /// The owner's, if that is known.
    side: Option<Color>,
    verdict: Option<Fortune>,
    /// How it ended, in words.
    ending: Option<String>,
    game: Kind,
    rule: Option<Rule>,
    opening: Option<String>,
    /// Whether it was played here, and so opens as a game and not on the analysis board.
    was_played: bool,
}

/// How a game ended for one side.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Fortune {
    Won,
    Lost,
    Drawn,
}

impl Fortune {
    /// A game that was aborted has none.
    pub(crate) fn of(tree: &GameTree, side: Color) -> Option<Self> {
        let ending = Ending::of(tree).filter(|ending| ending.result != "*")?;
        Some(ending.winner.map_or(Self::Drawn, |winner| if winner == side { Self::Won } else { Self::Lost }))
    }
}

impl Row {
    pub(crate) fn kept(library: &Library, id: GameId) -> Result<Self, Error> {
        let game = library.game(id)?;
        let tree = game.record();
        let side = owner_side(library, &game, &tree)?;
        Ok(Self {
            side,
            verdict: side.and_then(|side| Fortune::of(&tree, side)),
            was_played: game.is_played,
            ..Self::new(id.into(), library.listed(id)?.row, &tree)
        })
    }

    pub(crate) fn in_file(id: &str, file: &GameFile, number: usize, row: GameRow) -> Result<Self, Error> {
        Ok(Self::new(Source { id: id.to_owned(), number: Some(number) }, row, &file.game(number)?.tree))
    }

    fn new(source: Source, row: GameRow, tree: &GameTree) -> Self {
        let has_players = row.white.is_some() || row.black.is_some();
        let name = |name: Option<String>, color: Color| name.unwrap_or_else(|| color.to_string());
        Self {
            source,
            names: [name(row.white, Color::White), name(row.black, Color::Black)],
            ratings: [row.white_elo, row.black_elo],
            title: row.chapter.or_else(|| row.event.clone().filter(|_| !has_players)),
            event: row.event,
            date: row.date,
            result: row.result,
            side: None,
            verdict: None,
            ending: caption::ending(tree),
            game: Kind::of(tree.start()),
            rule: rule_of(tree.start()),
            opening: row.opening,
            was_played: false,
        }
    }
}

/// The side of the host, of the only person against the AI, or of the account that the game came from.
pub(crate) fn owner_side(library: &Library, game: &Game, tree: &GameTree) -> Result<Option<Color>, Error> {
    if let Some(invitation) = library.seat(game.id)?.and_then(|seat| seat.invitation) {
        return Ok(Some(!invitation.guest_side));
    }
    if Settings::are_in(tree) {
        return Ok(only_person(tree));
    }
    let account = |name: &str| PlayerName::new(name.strip_prefix("lichess:").or(name.strip_prefix("chesscom:"))?);
    let collections = library.collections_of(game.id)?;
    let accounts: Vec<PlayerName> = collections.iter().filter_map(|collection| account(&collection.name)).collect();
    Ok(PlayerName::side_of_any(&accounts, ["White", "Black"].map(|name| tree.tags.known(name))))
}

fn only_person(tree: &GameTree) -> Option<Color> {
    let settings = Settings::new(0).resumed(tree).ok()?;
    let is_person = |color: Color| settings.players[color.index()] == Participant::Human;
    Color::ALL.into_iter().find(|&color| is_person(color) && !is_person(!color))
}
