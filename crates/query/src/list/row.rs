//! What a list shows of a game.

use rookroll_core::Color;
use rookroll_notation::Variant;

use crate::{Filter, Found, Search, fold};

/// A row keeps this much of each tag.
const TAG_CHARS: usize = 100;

/// What a list shows of a game. Its texts come from the record, cut to 100 characters and kept to one line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct GameRow {
    /// White's name.
    pub white: Option<String>,
    /// Black's name.
    pub black: Option<String>,
    /// White's rating.
    pub white_elo: Option<u16>,
    /// Black's rating.
    pub black_elo: Option<u16>,
    /// `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub result: String,
    /// As much as is known: `2024.03.09`, `2024.03` or `2024`.
    pub date: Option<String>,
    /// The `Event` tag.
    pub event: Option<String>,
    /// The name of a study's chapter.
    pub chapter: Option<String>,
    /// `Chess960` or `Dice Chess`. It is `None` for chess.
    pub variant: Option<String>,
    /// The opening's code.
    pub eco: Option<String>,
    /// The opening's name.
    pub opening: Option<String>,
}

fn cut(text: &str) -> String {
    text.chars().filter(|&c| c != '\n').take(TAG_CHARS).collect()
}

impl GameRow {
    /// That of a game. The search must keep all tags, and may skim.
    #[must_use]
    pub fn of(game: &Found<'_>) -> Self {
        let header = game.header();
        let tag = |name| header.known(name).map(cut);
        let elo = |color| header.rating(color).map(|rating| rating.0);
        let date = header.date().map(|date| date.to_string().replace('-', "."));
        let opening = game.opening();
        let variant = game.start().variant();
        Self {
            white: tag("White"),
            black: tag("Black"),
            white_elo: elo(Color::White),
            black_elo: elo(Color::Black),
            result: game.result().as_str().to_owned(),
            date: date.or_else(|| tag("Date")),
            event: tag("Event"),
            chapter: tag("ChapterName"),
            variant: (variant != Variant::Chess).then(|| variant.to_string()),
            eco: header.eco().map(str::to_ascii_uppercase).or_else(|| opening.as_ref()?.eco.clone()),
            opening: opening.map(|opening| cut(&opening.name)),
        }
    }

    /// That of the first game of a text, sound or faulty.
    #[must_use]
    pub fn of_pgn(pgn: &str) -> Option<Self> {
        Search::new(Filter::new()).skimming().with_faulty().first_in(pgn, |game| Self::of(&game))
    }

    /// The chapter's name, or the players with their ratings, or else the event.
    #[must_use]
    pub fn title(&self) -> String {
        let player = |name: &Option<String>, rating: Option<u16>, color: Color| {
            let name = name.clone().unwrap_or_else(|| color.to_string());
            rating.map_or_else(|| name.clone(), |rating| format!("{name} ({rating})"))
        };
        let white = player(&self.white, self.white_elo, Color::White);
        let black = player(&self.black, self.black_elo, Color::Black);
        self.own_title().cloned().unwrap_or_else(|| format!("{white} – {black}"))
    }

    /// What the [`title`](Self::title) and the result leave to say, on one line.
    #[must_use]
    pub fn details(&self) -> String {
        let event = self.event.as_ref().filter(|&event| Some(event) != self.own_title());
        let details = [self.variant.as_ref(), event, self.date.as_ref(), self.eco.as_ref(), self.opening.as_ref()];
        details.into_iter().flatten().map(String::as_str).collect::<Vec<_>>().join(" · ")
    }

    /// The text in which [`Query::words`](crate::Query::words) are looked for: all fields, folded, one on each line.
    #[must_use]
    pub fn search_text(&self) -> String {
        fold(&self.lines())
    }

    fn own_title(&self) -> Option<&String> {
        let has_players = self.white.is_some() || self.black.is_some();
        self.chapter.as_ref().or(self.event.as_ref().filter(|_| !has_players))
    }

    /// The fields in order, each ending with a line feed. An unknown one is empty.
    pub(super) fn lines(&self) -> String {
        let [white_elo, black_elo] = [self.white_elo, self.black_elo].map(|elo| elo.map(|elo| elo.to_string()));
        let result = Some(self.result.clone());
        let players = [&self.white, &self.black, &white_elo, &black_elo];
        let others = [&result, &self.date, &self.event, &self.chapter, &self.variant, &self.eco, &self.opening];
        let mut lines = String::with_capacity(160);
        for field in players.into_iter().chain(others) {
            lines.extend(field.iter().flat_map(|text| text.split('\n')));
            lines.push('\n');
        }
        lines
    }

    pub(super) fn from_lines(lines: &str) -> Self {
        let mut lines = lines.split('\n');
        let mut next = || lines.next().filter(|line| !line.is_empty()).map(str::to_owned);
        Self {
            white: next(),
            black: next(),
            white_elo: next().and_then(|elo| elo.parse().ok()),
            black_elo: next().and_then(|elo| elo.parse().ok()),
            result: next().unwrap_or_default(),
            date: next(),
            event: next(),
            chapter: next(),
            variant: next(),
            eco: next(),
            opening: next(),
        }
    }
}
