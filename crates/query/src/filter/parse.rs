//! Reading filters from text.

use std::ops::RangeInclusive;

use rookroll_core::{Board, Color, Reason, Role};
use rookroll_notation::{Date, GameResult, Variant, fen};

use super::tags::{TagTest, eco_number};
use super::{Filter, Target, WantedResult};
use crate::PlayerName;
use crate::opening::OpeningText;
use crate::sort::sort_few_by_key;
use crate::text::Words;

/// What a last position can decide by itself.
const ENDINGS: [Reason; 7] = [
    Reason::Checkmate,
    Reason::Stalemate,
    Reason::InsufficientMaterial,
    Reason::SeventyFiveMoves,
    Reason::FivefoldRepetition,
    Reason::KingCaptured,
    Reason::NoMoves,
];

/// Why a filter is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FilterError {
    /// No filter has this name.
    #[error("there is no filter named {0:?}; there are {names}", names = all_names())]
    Name(String),
    /// The filter does not take this value.
    #[error("{value:?} is no value for {name}: {cause}; for example, {name} {example}")]
    Value {
        /// The filter's name.
        name: &'static str,
        /// The text that was given.
        value: String,
        /// What is wrong with it.
        cause: String,
        /// A value that would do.
        example: &'static str,
    },
}

fn all_names() -> String {
    Filter::KINDS.iter().map(|kind| kind.name).collect::<Vec<_>>().join(", ")
}

impl Filter {
    /// Adds a condition. Name a player before `color`, and before a `result` of `win` or `loss`.
    ///
    /// A range is `LOW..HIGH`, both ends included. Either may be left out, and one value stands for itself.
    ///
    /// # Errors
    ///
    /// If there is no such filter, or it does not take that value.
    pub fn with(mut self, name: &str, value: &str) -> Result<Self, FilterError> {
        let kind = Self::KINDS.iter().find(|kind| kind.name == name).ok_or_else(|| FilterError::Name(name.into()))?;
        match self.add(name, value.trim()) {
            Ok(()) => Ok(self),
            Err(cause) => {
                Err(FilterError::Value { name: kind.name, value: value.into(), cause, example: kind.example })
            }
        }
    }

    /// Makes a filter of names and values in any order.
    ///
    /// # Errors
    ///
    /// As [`with`](Self::with).
    pub fn from_pairs<'a>(pairs: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<Self, FilterError> {
        let mut pairs: Vec<_> = pairs.into_iter().collect();
        sort_few_by_key(&mut pairs, |&(name, _)| Self::KINDS.iter().position(|kind| kind.name == name));
        pairs.into_iter().try_fold(Self::new(), |filter, (name, value)| filter.with(name, value))
    }

    fn add(&mut self, name: &str, text: &str) -> Result<(), String> {
        match name {
            _ if text.is_empty() => return Err("it is empty".into()),
            "player" => self.add_player(text, None)?,
            "white" => self.add_player(text, Some(Color::White))?,
            "black" => self.add_player(text, Some(Color::Black))?,
            "color" => self.add_color(text)?,
            "result" => self.results.push(self.result(text)?),
            "elo" => self.tags.push(TagTest::Elo(numbers(text)?)),
            "date" => self.tags.push(TagTest::Date(dates(text)?)),
            "eco" => self.tags.push(TagTest::Eco(range(text, 0..=499, codes)?)),
            "opening" => self.openings.push(OpeningText::new(text)),
            "speed" => self.speeds.push(text.parse().map_err(|error| format!("{error}"))?),
            "tag" => self.tags.push(tag(text)?),
            "games" => self.narrow_games(&game_numbers(text)?),
            "plies" => self.plies = overlap(&self.plies, &numbers(text)?),
            "ending" => self.endings.push(ending(text)?),
            "position" => self.targets.push(position(text)?),
            "pattern" => self.targets.push(Target::pattern(board(text)?)),
            _ => self.targets.push(material(text)?),
        }
        Ok(())
    }

    fn add_player(&mut self, text: &str, color: Option<Color>) -> Result<(), String> {
        let name = PlayerName::new(text).ok_or("it holds no word")?;
        match self.subject {
            None => self.subject = Some((name, color)),
            Some(_) => self.tags.push(TagTest::Player(name, color)),
        }
        Ok(())
    }

    fn add_color(&mut self, text: &str) -> Result<(), String> {
        let color = Color::ALL.into_iter().find(|color| color.to_string().eq_ignore_ascii_case(text));
        match (&mut self.subject, color) {
            (_, None) => Err("expected white or black".into()),
            (None, _) => Err("it needs a player, and none is named".into()),
            (Some((_, Some(own))), Some(color)) if *own != color => Err(format!("the player has {own} already")),
            (Some((_, own)), _) => {
                *own = color;
                Ok(())
            }
        }
    }

    fn result(&self, text: &str) -> Result<WantedResult, String> {
        match text.to_ascii_lowercase().as_str() {
            "win" | "loss" if self.subject.is_none() => Err("it needs a player, and none is named".into()),
            "win" => Ok(WantedResult::Win),
            "loss" => Ok(WantedResult::Loss),
            "draw" => Ok(WantedResult::Exactly(GameResult::Draw)),
            _ => text.parse().map(WantedResult::Exactly).map_err(|_| "expected 1-0, 0-1, draw, win or loss".into()),
        }
    }
}

/// `span` reads one end, and gives the least and the most that it can mean.
fn range<T: Copy + PartialOrd>(
    text: &str,
    widest: RangeInclusive<T>,
    span: impl Fn(&str) -> Result<RangeInclusive<T>, String>,
) -> Result<RangeInclusive<T>, String> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let end = |text: &str| if text.trim().is_empty() { Ok(widest.clone()) } else { span(text.trim()) };
    let range = *end(low)?.start()..=*end(high)?.end();
    if range.is_empty() { Err("the range ends before it starts".into()) } else { Ok(range) }
}

pub(super) fn overlap(a: &RangeInclusive<u64>, b: &RangeInclusive<u64>) -> RangeInclusive<u64> {
    *a.start().max(b.start())..=*a.end().min(b.end())
}

fn numbers(text: &str) -> Result<RangeInclusive<u64>, String> {
    range(text, 0..=u64::MAX, |text| match text.parse() {
        Ok(number) => Ok(number..=number),
        Err(_) => Err("expected a whole number, or a range as LOW..HIGH".into()),
    })
}

fn game_numbers(text: &str) -> Result<RangeInclusive<u64>, String> {
    numbers(text).and_then(|range| if *range.end() == 0 { Err("games count from 1".into()) } else { Ok(range) })
}

fn dates(text: &str) -> Result<RangeInclusive<Date>, String> {
    let days = |text: &str| match text.parse::<Date>() {
        Ok(date) => Ok(date.first_day()..=date.last_day()),
        Err(error) => Err(format!("{error}, or a range as FIRST..LAST")),
    };
    range(text, *days("0001")?.start()..=*days("9999")?.end(), days)
}

/// `B` and `B9` stand for all the codes that start so.
fn codes(text: &str) -> Result<RangeInclusive<u16>, String> {
    match (eco_number(&format!("{text:0<3}")), eco_number(&format!("{text:9<3}"))) {
        (Some(first), Some(last)) => Ok(first..=last),
        _ => Err("expected a code from A00 to E99, or a range as LOW..HIGH".into()),
    }
}

fn tag(text: &str) -> Result<TagTest, String> {
    match text.split_once('=').filter(|(name, _)| !name.trim().is_empty()) {
        Some((name, value)) => Ok(TagTest::Tag(name.trim().to_owned(), Words::phrase(value.trim()))),
        None => Err("expected a tag's name, then = and the text".into()),
    }
}

fn ending(text: &str) -> Result<Reason, String> {
    let found = ENDINGS.into_iter().find(|reason| reason.name().eq_ignore_ascii_case(&text.replace([' ', '_'], "-")));
    found.ok_or_else(|| format!("expected one of {}", ENDINGS.map(Reason::name).join(", ")))
}

/// The first field of a FEN.
fn board(text: &str) -> Result<Board, String> {
    text.split_whitespace().next().unwrap_or(text).parse().map_err(|error| format!("{error}"))
}

fn position(text: &str) -> Result<Target, String> {
    let read = fen::parse_forgiving(text, Variant::Chess).map_err(|error| error.to_string())?;
    if !read.names_turn {
        return Err("the side to move, w or b, must follow the pieces".into());
    }
    Ok(Target::position(read.setup.board, read.setup.turn))
}

fn material(text: &str) -> Result<Target, String> {
    let (white, black) = text.split_once(['v', 'V']).ok_or("expected White's men, then v, then Black's")?;
    let mut counts = [[0; 6]; 2];
    for (counts, men) in counts.iter_mut().zip([white, black]) {
        for letter in men.trim().chars() {
            let role = Role::from_char(letter.to_ascii_uppercase()).ok_or(format!("{letter:?} is none of KQRBNP"))?;
            counts[role.index()] += 1;
        }
        if counts[Role::King.index()] != 1 {
            return Err("each side needs one K".into());
        }
    }
    Ok(Target::material(counts))
}
