//! The piece letters of other languages.

use std::fmt;
use std::str::FromStr;

use rookroll_core::Role;

/// The letters that one language has for the pieces. It parses from the language's code or name, and displays as
/// its name.
///
/// ```
/// use rookroll_notation::{Letters, Reader};
///
/// let german: Letters = "de".parse()?;
/// let game = Reader::new("1. Sf3 *".as_bytes())?.letters(german).next().unwrap()?.into_tree()?;
/// assert!(game.to_string().ends_with("1. Nf3 *\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Letters(u8);

/// The code, the name, and the letters for the knight, bishop, rook, queen and king. A `|` parts the ways to type one:
/// Cyrillic letters are often typed as the Latin ones that look like them.
const LANGUAGES: [(&str, &str, [&str; 5]); 25] = [
    ("en", "English", ["N", "B", "R", "Q", "K"]),
    ("de", "German", ["S", "L", "T", "D", "K"]),
    ("nl", "Dutch", ["P", "L", "T", "D", "K"]),
    ("fr", "French", ["C", "F", "T", "D", "R"]),
    ("es", "Spanish", ["C", "A", "T", "D", "R"]),
    ("it", "Italian", ["C", "A", "T", "D", "R"]),
    ("ca", "Catalan", ["C", "A", "T", "D", "R"]),
    ("pt", "Portuguese", ["C", "B", "T", "D", "R"]),
    ("ro", "Romanian", ["C", "N", "T", "D", "R"]),
    ("sv", "Swedish", ["S", "L", "T", "D", "K"]),
    ("da", "Danish", ["S", "L", "T", "D", "K"]),
    ("no", "Norwegian", ["S", "L", "T", "D", "K"]),
    ("hr", "Croatian", ["S", "L", "T", "D", "K"]),
    ("fi", "Finnish", ["R", "L", "T", "D", "K"]),
    ("is", "Icelandic", ["R", "B", "H", "D", "K"]),
    ("et", "Estonian", ["R", "O", "V", "L", "K"]),
    ("pl", "Polish", ["S", "G", "W", "H", "K"]),
    ("cs", "Czech", ["J", "S", "V", "D", "K"]),
    ("sk", "Slovak", ["J", "S", "V", "D", "K"]),
    ("hu", "Hungarian", ["H", "F", "B", "V", "K"]),
    ("tr", "Turkish", ["A", "F", "K", "V", "Ş|S"]),
    ("id", "Indonesian", ["K", "G", "B", "M", "R"]),
    ("ru", "Russian", ["К|K", "С|C", "Л", "Ф", "Кр|Kp|Кp|Kр"]),
    ("uk", "Ukrainian", ["К|K", "С|C", "Т", "Ф", "Кр|Kp|Кp|Kр"]),
    ("el", "Greek", ["Ι", "Α", "Π", "Β", "Ρ"]),
];

impl Letters {
    /// `N`, `B`, `R`, `Q` and `K`, as the PGN standard asks.
    pub const ENGLISH: Self = Self(0);

    pub(crate) const FRENCH: Self = Self(3);

    /// Every language that is known, English first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..LANGUAGES.len() as u8).map(Self)
    }

    /// The language's ISO 639-1 code, such as `de`.
    #[must_use]
    pub fn code(self) -> &'static str {
        LANGUAGES[usize::from(self.0)].0
    }

    /// A typed move with English letters for its piece and its promotion. The rest stays as it is.
    ///
    /// ```
    /// let french: rookroll_notation::Letters = "fr".parse()?;
    /// let typed = ["Rf1", "txe5+", "e8=D", "e8c", "fxe5"];
    /// assert_eq!(typed.map(|mv| french.to_english(mv)), ["Kf1", "Rxe5+", "e8=Q", "e8N", "fxe5"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn to_english(self, typed: &str) -> String {
        let typed = typed.trim();
        let Some(last_rank) = typed.rfind(|c: char| c.is_ascii_digit()) else { return typed.to_owned() };
        let promotion = typed[last_rank + 1..].trim_start_matches(['=', '(', '/']);
        let head = &typed[..typed.len() - promotion.len()];
        let starts_with_file = head.starts_with(|c| matches!(c, 'a'..='h'));
        let head = if starts_with_file { head.to_owned() } else { self.with_english_start(head) };
        let promotes = typed[last_rank..].starts_with(['1', '8']);
        if promotes { head + &self.with_english_start(promotion) } else { head + promotion }
    }

    fn with_english_start(self, text: &str) -> String {
        let mut chars = text.chars();
        let capitalised: String = chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect();
        match self.role_at(capitalised.as_bytes()) {
            Some((role, len)) => format!("{}{}", role.to_char().to_ascii_uppercase(), &capitalised[len..]),
            None => text.to_owned(),
        }
    }

    /// The piece whose letter starts `bytes`, and the letter's length.
    pub(crate) fn role_at(self, bytes: &[u8]) -> Option<(Role, usize)> {
        let officers = Role::ALL[1..].iter().zip(LANGUAGES[usize::from(self.0)].2);
        let first = bytes.first()?;
        let officers = officers.filter(|(_, ways)| ways.bytes().any(|byte| byte == *first));
        let letters = officers.flat_map(|(&role, ways)| ways.split('|').map(move |letter| (role, letter)));
        let fitting = letters.filter(|(_, letter)| bytes.starts_with(letter.as_bytes()));
        fitting.map(|(role, letter)| (role, letter.len())).max_by_key(|&(_, len)| len)
    }
}

/// A text names no language whose [`Letters`] are known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected one of these languages: {}", Letters::all().map(Letters::code).collect::<Vec<_>>().join(", "))]
#[non_exhaustive]
pub struct ParseLettersError;

impl FromStr for Letters {
    type Err = ParseLettersError;

    fn from_str(text: &str) -> Result<Self, ParseLettersError> {
        let is_named = |letters: &Self| {
            let (code, name, _) = LANGUAGES[usize::from(letters.0)];
            text.eq_ignore_ascii_case(code) || text.eq_ignore_ascii_case(name)
        };
        Self::all().find(is_named).ok_or(ParseLettersError)
    }
}

impl fmt::Display for Letters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(LANGUAGES[usize::from(self.0)].1)
    }
}

impl fmt::Debug for Letters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Letters({})", self.code())
    }
}
