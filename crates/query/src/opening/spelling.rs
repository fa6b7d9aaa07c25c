//! Openings as tags and people spell them.

use super::Opening;
use crate::{Header, fold};

/// Other spellings and names, each with the catalogue's, as [`letters`].
const SYNONYMS: [(&str, &str); 11] = [
    ("defence", "defense"),
    ("centre", "center"),
    ("centercountergame", "scandinavian"),
    ("gruenfeld", "grunfeld"),
    ("petroff", "petrov"),
    ("russiangame", "petrov"),
    ("spanishgame", "ruylopez"),
    ("spanishopening", "ruylopez"),
    ("qgd", "queensgambitdeclined"),
    ("qga", "queensgambitaccepted"),
    ("volgagambit", "benkogambit"),
];

/// A name without punctuation and spaces, in which sources differ: `Kings Indian`, `Caro Kann`.
fn letters(name: &str) -> String {
    let mut letters = fold(name);
    letters.retain(char::is_alphanumeric);
    letters
}

fn in_catalogue_spelling(name: &str) -> String {
    let mut letters = letters(name);
    for (other, own) in SYNONYMS {
        if letters.contains(other) {
            letters = letters.replace(other, own);
        }
    }
    letters
}

/// What the filter `opening` looks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct OpeningText(String);

impl OpeningText {
    pub(crate) fn new(text: &str) -> Self {
        Self(in_catalogue_spelling(text))
    }

    /// Whether the opening's name holds the text. Tags that agree on the family may name the variation in their own way.
    pub(crate) fn is_in(&self, opening: &Opening, header: &Header) -> bool {
        if in_catalogue_spelling(&opening.name).contains(&self.0) {
            return true;
        }
        let Some(tagged) = name_in_tags(header).map(|name| in_catalogue_spelling(&name)) else { return false };
        tagged.contains(&self.0) && tagged.starts_with(&stem(opening.family()))
    }
}

/// A family without the word that tags often leave out: `sicilian` for `Sicilian Defense`.
fn stem(family: &str) -> String {
    let short = [" Defense", " Opening", " Game"].into_iter().find_map(|word| family.strip_suffix(word));
    letters(short.unwrap_or(family).trim_end_matches("'s"))
}

/// The tags `Opening`, `Variation` and `SubVariation` as `Sicilian: Najdorf, 6.Bg5`, or else Chess.com's `ECOUrl`.
pub(super) fn name_in_tags(header: &Header) -> Option<String> {
    let mut name = header.known("Opening").map(str::to_owned).or_else(|| name_in_address(header.known("ECOUrl")?))?;
    for part in ["Variation", "SubVariation"].into_iter().filter_map(|tag| header.known(tag)) {
        let separator = if name.contains(':') { ", " } else { ": " };
        name.extend([separator, part]);
    }
    Some(["Defence", "defence", "defense"].into_iter().fold(name, |name, other| name.replace(other, "Defense")))
}

/// Reads `https://www.chess.com/openings/Sicilian-Defense-Najdorf-Variation-6.Bg5` as
/// `Sicilian Defense: Najdorf Variation`.
fn name_in_address(address: &str) -> Option<String> {
    const FAMILY_ENDS: [&str; 6] = ["Opening", "Defense", "Game", "Gambit", "Attack", "System"];
    let page = address.trim_end_matches('/').rsplit_once('/')?.1.split("...").next()?;
    let is_move = |word: &&str| word.starts_with(|c: char| c.is_ascii_digit()) || *word == "with";
    let words: Vec<&str> = page.split('-').take_while(|word| !is_move(word)).collect();
    let family = words.iter().position(|word| FAMILY_ENDS.contains(word)).map_or(words.len(), |last| last + 1);
    let (family, variation) = words.split_at(family);
    let name = if variation.is_empty() { family.join(" ") } else { family.join(" ") + ": " + &variation.join(" ") };
    Some(name).filter(|name| !name.is_empty() && name != "Undefined")
}
