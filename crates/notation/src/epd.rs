//! Extended position description: a position with operations, as test suites use.

use std::fmt;
use std::str::FromStr;

use rookroll_core::{Chess, FenError, Move, Position, Setup};

use crate::san::{self, SanError};
use crate::text;

/// One line of EPD: a position, and operations such as `bm Nf3; id "test 1";`.
///
/// The position may have FEN's two counters, or take them from `hmvc` and `fmvn`.
///
/// ```
/// use rookroll_core::Position;
/// use rookroll_notation::Epd;
///
/// let mut epd: Epd = "6k1/5ppp/8/8/8/8/8/R3K3 w Q - bm Ra8#; id \"back rank\";".parse()?;
/// let position = epd.position()?;
/// assert_eq!(epd.moves("bm", &position)?, [position.parse_uci("a1a8")?]);
/// assert_eq!(epd.operand("id"), Some("back rank"));
///
/// epd.set("dm", ["1"])?;
/// assert_eq!(epd.to_string(), "6k1/5ppp/8/8/8/8/8/R3K3 w Q - bm Ra8#; id \"back rank\"; dm 1;");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Epd {
    /// The position, not yet checked by any game's rules. Its counters stand for `hmvc` and `fmvn`.
    pub setup: Setup,
    operations: Vec<(String, Vec<String>)>,
}

/// Why a line is not EPD.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EpdError {
    /// The position is wrong.
    #[error(transparent)]
    Fen(#[from] FenError),
    /// An operation does not start with a name.
    #[error("\"{0}\" is no opcode: those are letters, digits and underscores, and start with a letter")]
    Opcode(String),
    /// An opcode is used twice.
    #[error("the opcode {0} is used twice")]
    Repeated(String),
    /// A string has no closing quote.
    #[error("a string is never closed with a quote")]
    UnclosedString,
    /// `hmvc` or `fmvn` does not have one number.
    #[error("{0} takes one number")]
    Counter(String),
    /// The line has more than 500 operations.
    #[error("the line has more than the limit of {MAX_OPERATIONS} operations")]
    TooManyOperations,
}

const MAX_OPERATIONS: usize = 500;

impl Epd {
    /// A position with no operations.
    #[must_use]
    pub fn new(setup: Setup) -> Self {
        Self { setup, operations: Vec::new() }
    }

    /// Reads each line of a file that is neither blank nor a `#` comment, and gives it with its number, from 1. The
    /// encodings and line ends are those of PGN; wrap the file in [`Decoded`](crate::Decoded) for UTF-16 or archives.
    pub fn parse_lines(file: &[u8]) -> impl Iterator<Item = (usize, Result<Self, EpdError>)> {
        let lines = file
            .split(|&byte| byte == b'\n')
            .flat_map(|line| line.strip_suffix(b"\r").unwrap_or(line).split(|&byte| byte == b'\r'));
        lines.zip(1..).filter_map(|(line, number)| {
            let line = crate::decode::piece(line);
            let line = line.trim_matches(text::is_space);
            (!line.is_empty() && !line.starts_with('#')).then(|| (number, line.parse()))
        })
    }

    /// The position as one of chess.
    ///
    /// # Errors
    ///
    /// If it is none.
    pub fn position(&self) -> Result<Chess, rookroll_core::SetupError> {
        Chess::from_setup(&self.setup)
    }

    /// The opcodes with their operands, in order.
    pub fn operations(&self) -> impl ExactSizeIterator<Item = (&str, &[String])> {
        self.operations.iter().map(|(opcode, operands)| (opcode.as_str(), operands.as_slice()))
    }

    /// The operands of an opcode, without their quotes.
    #[must_use]
    pub fn operands(&self, opcode: &str) -> Option<&[String]> {
        self.operations().find(|&(own, _)| own == opcode).map(|(_, operands)| operands)
    }

    /// The first operand of an opcode.
    #[must_use]
    pub fn operand(&self, opcode: &str) -> Option<&str> {
        self.operands(opcode)?.first().map(String::as_str)
    }

    /// The operands as moves that can each be played in `position`, as for `bm` and `am`. None if the opcode is absent.
    ///
    /// # Errors
    ///
    /// If one is no legal move.
    pub fn moves<P: Position>(&self, opcode: &str, position: &P) -> Result<Vec<Move>, SanError<P::Error>> {
        self.operands(opcode).unwrap_or_default().iter().map(|text| san::parse_forgiving(position, text)).collect()
    }

    /// The operands as moves that are played one after another from `position`, as for `pv`.
    ///
    /// # Errors
    ///
    /// If one is no legal move.
    pub fn line<P: Position>(&self, opcode: &str, position: &P) -> Result<Vec<Move>, SanError<P::Error>> {
        let mut position = *position;
        let play = |text: &String| {
            san::parse_forgiving(&position, text).inspect(|&mv| position = position.after_unchecked(mv))
        };
        self.operands(opcode).unwrap_or_default().iter().map(play).collect()
    }

    /// Changes an operation in its place, or adds it at the end.
    ///
    /// # Errors
    ///
    /// If the opcode is not a name, a counter is not a number, or there are too many operations.
    pub fn set<T: ToString>(&mut self, opcode: &str, operands: impl IntoIterator<Item = T>) -> Result<(), EpdError> {
        let is_name = opcode.starts_with(|c: char| c.is_ascii_alphabetic())
            && opcode.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let operands: Vec<String> = operands.into_iter().map(|operand| operand.to_string()).collect();
        let counter = || match &operands[..] {
            [number] => number.parse().map_err(|_| EpdError::Counter(opcode.to_owned())),
            _ => Err(EpdError::Counter(opcode.to_owned())),
        };
        match (opcode, self.operations.iter().position(|(own, _)| own == opcode)) {
            _ if !is_name => return Err(EpdError::Opcode(text::shorten(opcode))),
            ("hmvc", _) => self.setup.halfmove_clock = counter()?,
            ("fmvn", _) => self.setup.fullmove_number = counter()?,
            (_, Some(index)) => self.operations[index].1 = operands,
            _ if self.operations.len() == MAX_OPERATIONS => return Err(EpdError::TooManyOperations),
            _ => self.operations.push((opcode.to_owned(), operands)),
        }
        Ok(())
    }

    /// Removes an operation and gives its operands.
    pub fn remove(&mut self, opcode: &str) -> Option<Vec<String>> {
        let index = self.operations.iter().position(|(own, _)| own == opcode)?;
        Some(self.operations.remove(index).1)
    }
}

/// Takes the next word or string off `rest`. Gives `None` at a semicolon or the end.
fn word(rest: &mut &str) -> Result<Option<String>, EpdError> {
    *rest = rest.trim_start_matches(text::is_space);
    let Some(quoted) = rest.strip_prefix(['"', '“']) else {
        let (word, after) = rest.split_at(rest.find(|c| text::is_space(c) || c == ';').unwrap_or(rest.len()));
        *rest = after;
        return Ok(Some(word.to_owned()).filter(|word| !word.is_empty()));
    };
    let closing = if rest.starts_with('"') { '"' } else { '”' };
    let (mut string, mut chars) = (String::new(), quoted.chars());
    loop {
        match chars.next().ok_or(EpdError::UnclosedString)? {
            '\\' if chars.as_str().starts_with(['"', '\\']) => string.extend(chars.next()),
            c if c == closing => break,
            c => string.push(c),
        }
    }
    *rest = chars.as_str();
    Ok(Some(string))
}

impl FromStr for Epd {
    type Err = EpdError;

    fn from_str(mut rest: &str) -> Result<Self, EpdError> {
        let mut fields = Vec::new();
        while fields.len() < 6 && (fields.len() < 4 || rest.trim_start().starts_with(|c: char| c.is_ascii_digit())) {
            let Some(field) = word(&mut rest)? else { break };
            fields.push(field);
        }
        let mut epd = Self::new(fields.join(" ").parse()?);
        while !rest.is_empty() {
            if let Some(opcode) = word(&mut rest)? {
                let operands: Vec<String> =
                    std::iter::from_fn(|| word(&mut rest).transpose()).collect::<Result<_, _>>()?;
                if epd.operands(&opcode).is_some() {
                    return Err(EpdError::Repeated(text::shorten(&opcode)));
                }
                epd.set(&opcode, operands)?;
            }
            rest = rest.strip_prefix(';').unwrap_or(rest);
        }
        Ok(epd)
    }
}

impl fmt::Display for Epd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.setup.to_string().split(' ').take(4).collect::<Vec<_>>().join(" "))?;
        for (opcode, operands) in self.operations() {
            write!(f, " {opcode}")?;
            let takes_strings = matches!(opcode.as_bytes(), b"id" | b"eco" | b"nic" | [b'c' | b'v', b'0'..=b'9']);
            for operand in operands {
                if takes_strings
                    || operand.is_empty()
                    || operand.contains(|c| text::is_space(c) || matches!(c, ';' | '"' | '“'))
                {
                    write!(
                        f,
                        " \"{}\"",
                        operand.replace('\\', "\\\\").replace('"', "\\\"").replace(['\r', '\n'], " ")
                    )?;
                } else {
                    write!(f, " {operand}")?;
                }
            }
            f.write_str(";")?;
        }
        match (self.setup.halfmove_clock, self.setup.fullmove_number) {
            (0, 1) => Ok(()),
            (clock, number) => write!(f, " hmvc {clock}; fmvn {number};"),
        }
    }
}
