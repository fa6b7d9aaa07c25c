//! Finding a player by the words of their name.

use rookroll_core::Color;

use crate::fold;

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| !is_in_word(c)).filter(|word| !word.is_empty())
}

/// The words of a name, folded and sorted. Two spellings of one name have the same.
#[must_use]
pub fn name_words(name: &str) -> Vec<String> {
    let mut words: Vec<String> = words_of(&fold(name)).map(str::to_owned).collect();
    words.sort_unstable();
    words
}

/// What a person types to name a player. Each of its words must be a whole word of the name, whatever the case, accents
/// and order. Anything but letters, digits and `_` parts words, and a `*` stands for any letters.
///
/// ```
/// use rookroll_query::PlayerName;
///
/// let name = PlayerName::new("anna_k").unwrap();
/// assert!(name.fits("Anna_K") && !name.fits("Joanna_K99"));
/// assert!(PlayerName::new("RET* richard").unwrap().fits("Réti, Richard"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerName(Vec<String>);

impl PlayerName {
    /// `None` if the text holds no word.
    #[must_use]
    pub fn new(text: &str) -> Option<Self> {
        let folded = fold(text);
        let words = folded.split(|c| !is_in_word(c) && c != '*').filter(|word| !word.is_empty());
        let words: Vec<String> = words.map(str::to_owned).collect();
        (!words.is_empty()).then_some(Self(words))
    }

    /// Its words, folded.
    #[must_use]
    pub fn words(&self) -> &[String] {
        &self.0
    }

    /// Whether the name has each word.
    #[must_use]
    pub fn fits(&self, name: &str) -> bool {
        let fits = |name: &str| self.0.iter().all(|wanted| words_of(name).any(|word| is_like(word, wanted)));
        if name.is_ascii() { fits(name) } else { fits(&fold(name)) }
    }

    /// The side of this player, given White's and Black's names. If both fit, it is the one whose whole name was typed,
    /// and else White.
    #[must_use]
    pub fn side_in(&self, names: [Option<&str>; 2]) -> Option<Color> {
        Self::side_of_any(std::slice::from_ref(self), names)
    }

    /// As [`side_in`](Self::side_in), for a person with several names.
    #[must_use]
    pub fn side_of_any(all: &[Self], names: [Option<&str>; 2]) -> Option<Color> {
        let fitting = names.map(|name| name.filter(|name| all.iter().any(|own| own.fits(name))));
        let is_whole = |name: &str| all.iter().any(|own| own.is_whole(name));
        match fitting {
            [None, None] => None,
            [None, Some(_)] => Some(Color::Black),
            [Some(white), Some(black)] if is_whole(black) && !is_whole(white) => Some(Color::Black),
            [Some(_), _] => Some(Color::White),
        }
    }

    /// Whether the name has these words and no others, a `*` aside.
    pub(crate) fn is_whole(&self, name: &str) -> bool {
        let mut own: Vec<String> = self.0.iter().map(|word| word.replace('*', "")).collect();
        own.sort_unstable();
        own == name_words(name)
    }
}

/// `pattern` is in lower case, and so is `word` unless it is ASCII.
fn is_like(word: &str, pattern: &str) -> bool {
    if !pattern.as_bytes().contains(&b'*') {
        return word.eq_ignore_ascii_case(pattern);
    }
    let word = word.to_ascii_lowercase();
    let mut parts = pattern.split('*');
    let first = parts.next().unwrap_or_default();
    let last = parts.next_back().unwrap_or_default();
    let middle = word.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    middle.is_some_and(|middle| parts.try_fold(middle, |rest, part| Some(rest.split_once(part)?.1)).is_some())
}
