//! Extended position description: a position with operations, as test suites use.

mod parse;

use std::fmt;

use rookroll_core::{Chess, FenError, Move, Position, Setup};

pub(crate) use self::parse::starts_with_counter;
use crate::san::{self, SanError};
use crate::{GameTree, NodeId, text};

/// One line of EPD: a position, and operations such as `bm Nf3; id "test 1";`.
///
/// The position may have FEN's two counters, or take them from `hmvc` and `fmvn`. Text between semicolons that does not
/// start with an opcode is kept as a [`note`](Self::note).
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
    note: String,
}

/// Why a line is not EPD.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EpdError {
    /// The position is wrong.
    #[error(transparent)]
    Fen(#[from] FenError),
    /// An opcode is not a name.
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
        Self { setup, operations: Vec::new(), note: String::new() }
    }

    /// The line that a game was read from. A [`Reader`](crate::Reader) makes of it a game with no moves, whose comment
    /// holds the operations.
    #[must_use]
    pub fn of_game(game: &GameTree) -> Option<Self> {
        let root = &game[NodeId::ROOT];
        if root.next().is_some() {
            return None;
        }
        format!("{}; {}", game.start().to_setup(), root.notes.text()).parse().ok()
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

    /// The free text on the line, such as a time or a remark. It is empty if there is none.
    #[must_use]
    pub fn note(&self) -> &str {
        &self.note
    }

    /// In how many moves the side to move mates: `dm 2`, or `bm #2` as some suites write it.
    #[must_use]
    pub fn mate_in(&self) -> Option<u32> {
        let moves = self.operand("dm").or_else(|| self.operand("bm")?.strip_prefix('#'))?;
        moves.parse().ok().filter(|&moves| moves > 0)
    }

    /// The operands as moves that can each be played in `position`, as for `bm` and `am`. None if the opcode is absent.
    ///
    /// # Errors
    ///
    /// If one is no legal move.
    pub fn moves<P: Position>(&self, opcode: &str, position: &P) -> Result<Vec<Move>, SanError<P::Error>> {
        let moves = self.operands(opcode).unwrap_or_default().iter().filter(|text| !text.starts_with('#'));
        moves.map(|text| san::parse_forgiving(position, text.trim_end_matches(','))).collect()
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
        let operands: Vec<String> = operands.into_iter().map(|operand| operand.to_string()).collect();
        let counter = || match &operands[..] {
            [number] => number.parse().map_err(|_| EpdError::Counter(opcode.to_owned())),
            _ => Err(EpdError::Counter(opcode.to_owned())),
        };
        match (opcode, self.operations.iter().position(|(own, _)| own == opcode)) {
            _ if !parse::is_opcode(opcode) => return Err(EpdError::Opcode(text::shorten(opcode))),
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
            (0, 1) => {}
            (clock, number) => write!(f, " hmvc {clock}; fmvn {number};")?,
        }
        match self.note.as_str() {
            "" => Ok(()),
            // Straight after the position, a number would be read as a counter.
            note if self.operations.is_empty() => write!(f, " ; {note};"),
            note => write!(f, " {note};"),
        }
    }
}
