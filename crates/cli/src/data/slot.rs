//! One game's place in the library, for the terminal's analysis board and for its games in play.

use anyhow::{Context, bail, ensure};
use rookroll_library::{ANALYSIS, Error, GameId, Library, Seat};
use rookroll_notation::{GameTree, Record};

use crate::source::Source;

/// The tag from which a resumed game takes its dice.
const SEED: &str = "Seed";

#[derive(Clone, Debug)]
pub(crate) struct Slot {
    source: Source,
    /// The game's number in the source, if it was read from there.
    number: Option<u64>,
    /// The game, once it has been saved or resumed.
    id: Option<GameId>,
    /// The board as it was read or last saved.
    base: GameTree,
    /// That of a game in play, as it was read or last saved.
    revision: u64,
    seat: Seat,
}

impl Slot {
    /// A place for a new game.
    pub(crate) fn new(source: Source) -> Self {
        Self { source, number: None, id: None, base: GameTree::default(), revision: 0, seat: Seat::default() }
    }

    /// The place that a game was read from.
    pub(crate) fn of(source: Source, record: &Record) -> Self {
        Self { number: Some(record.report.number), base: record.tree.clone(), ..Self::new(source) }
    }

    /// Whether it is the place of a game that is kept.
    pub(crate) fn is_filled(&self) -> bool {
        self.id.is_some() || (self.number.is_some() && !matches!(self.source, Source::Study(_)))
    }

    pub(crate) fn takes_new_games(&self) -> bool {
        self.collection().is_ok()
    }

    /// Keeps a board's edits beside its game, or the board as a new game. Gives the game's number in the source.
    pub(crate) fn save_board(&mut self, board: &GameTree) -> anyhow::Result<usize> {
        let mut library = super::open()?;
        let id = match self.id.map_or_else(|| self.id_as_read(), |id| Ok(Some(id)))? {
            Some(id) => library.save_notes(id, &self.base, board).map(|_| id)?,
            None => library.add(self.collection()?.unwrap_or(ANALYSIS), board)?,
        };
        self.id = Some(id);
        self.base = board.clone();
        match self.number {
            Some(number) => Ok(number as usize),
            None => Ok(library.ids(self.collection()?)?.partition_point(|&other| other <= id)),
        }
    }

    /// Keeps a game in play as it now stands. If it has gone on elsewhere, that stays, and this becomes a new game.
    pub(crate) fn save_played(&mut self, game: &GameTree) -> anyhow::Result<()> {
        let mut game = game.clone();
        // A seed that is kept in the seat is secret.
        if self.seat.seed.is_some() {
            game.tags.remove(SEED);
        }
        let mut library = super::open()?;
        match self.id.map(|id| library.update_played(id, self.revision, &game, &self.seat)) {
            Some(Ok(revision)) => self.revision = revision,
            Some(Err(Error::Stale | Error::NoSuchGame)) | None => {
                self.id = Some(self.add_played(&mut library, &game)?);
                self.revision = 0;
            }
            Some(Err(error)) => return Err(error.into()),
        }
        Ok(())
    }

    /// The game to play on from, without its notes and with its seed. Only one that was played here is then saved over.
    pub(crate) fn resume(&mut self) -> anyhow::Result<GameTree> {
        let Some(id) = self.id_as_read()? else { return Ok(self.base.clone()) };
        let library = super::open()?;
        let game = library.game(id)?;
        let Some(seat) = library.seat(id)? else { return Ok(self.base.clone()) };
        ensure!(seat.invitation.is_none(), "it is a game between two devices; go on with it in `rookroll serve`");
        self.id = Some(id);
        self.revision = game.revision;
        let mut record = game.record();
        record.tags.extend(seat.seed.map(|seed| (SEED, seed.to_string())));
        self.seat = seat;
        Ok(record)
    }

    fn add_played(&self, library: &mut Library, game: &GameTree) -> anyhow::Result<GameId> {
        let collection = self.collection()?;
        library.transaction(|library| {
            let id = library.add_played(game, &self.seat)?;
            collection.map(|name| library.move_game(id, None, name)).transpose()?;
            Ok(id)
        })
    }

    fn id_as_read(&self) -> anyhow::Result<Option<GameId>> {
        let Some(number) = self.number.filter(|_| self.is_filled()) else { return Ok(None) };
        self.source.ids()?.get(number as usize - 1).copied().context("the game is not in the library").map(Some)
    }

    /// The collection that a new game goes into, unless it is the usual one.
    fn collection(&self) -> anyhow::Result<Option<&str>> {
        match &self.source {
            Source::Library(name) => Ok(name.as_deref()),
            _ => bail!("nothing is sent to a site; save to a file, or to library:"),
        }
    }
}
