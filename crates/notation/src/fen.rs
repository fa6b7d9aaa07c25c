//! FEN as people paste it. [`Setup`] parses the exact form.
//!
//! ```
//! use rookroll_notation::{Variant, fen};
//!
//! let read = fen::parse_forgiving("https://lichess.org/analysis/4k3/8/8/8/8/8/8/4K2R_w_KQ", Variant::Chess)?;
//! assert_eq!(read.setup.to_string(), "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
//! assert!(read.dropped_rights);
//! # Ok::<(), rookroll_core::FenError>(())
//! ```

use rookroll_core::{Board, Color, FenError, Role, Setup};

use crate::{AnyPosition, Variant, text};

/// What a FEN means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forgiven {
    /// The position, not yet checked by any game's rules.
    pub setup: Setup,
    /// Whether it claimed a castling right or an en passant square that the board rules out.
    pub dropped_rights: bool,
    /// Whether it names the side to move, which else is White.
    pub names_turn: bool,
}

/// Reads a FEN as the PGN reader reads a `FEN` tag. It may stop after any field, and may be part of a web address.
///
/// # Errors
///
/// If the text is still no FEN.
pub fn parse_forgiving(fen: &str, variant: Variant) -> Result<Forgiven, FenError> {
    parse(fen, &|setup, fen| without_impossible_rights(setup, fen, variant))
}

/// As [`parse_forgiving`], for Dice Chess under this rule. Three dice allow en passant squares that one does not.
///
/// # Errors
///
/// If the text is still no FEN.
#[cfg(feature = "dice")]
pub fn parse_under(fen: &str, rule: rookroll_dice::Rule) -> Result<Forgiven, FenError> {
    if rule != rookroll_dice::Rule::Three {
        return parse_forgiving(fen, Variant::Dice);
    }
    parse(fen, &|given, fen| {
        let mut read = without_impossible_rights(given, fen, Variant::Dice);
        read.setup.set_passed_squares(given.passed_squares_with_three_dice());
        read.dropped_rights = read.setup != given;
        read
    })
}

impl AnyPosition {
    /// As [`parse_forgiving`], for the game that this position belongs to.
    ///
    /// # Errors
    ///
    /// If the text is no FEN.
    pub fn parse_fen(&self, fen: &str) -> Result<Forgiven, FenError> {
        match self {
            #[cfg(feature = "dice")]
            Self::Dice(position) => parse_under(fen, position.rule()),
            _ => parse_forgiving(fen, self.variant()),
        }
    }
}

fn parse(fen: &str, mend: &dyn Fn(Setup, &str) -> Forgiven) -> Result<Forgiven, FenError> {
    if let Ok(setup) = fen.parse() {
        return Ok(mend(setup, fen));
    }
    let plain = plain(fen);
    let mut fields: Vec<&str> = plain.split_ascii_whitespace().collect();
    let given = fields.len();
    if given > 0 {
        let defaults_after_board = ["w", "-", "-"];
        fields.extend(defaults_after_board.into_iter().skip(given - 1));
    }
    let fen = fields.join(" ");
    Ok(Forgiven { names_turn: given > 1, ..mend(fen.parse()?, &fen) })
}

fn without_impossible_rights(mut setup: Setup, fen: &str, variant: Variant) -> Forgiven {
    let rights = fen.split_ascii_whitespace().nth(2).unwrap_or_default();
    setup.chess960 = variant != Variant::Chess || points_to_chess960(&setup, rights);
    let dropped_rights = setup.drop_impossible_rights();
    setup.chess960 = variant == Variant::Chess960;
    Forgiven { setup, dropped_rights, names_turn: true }
}

/// The FEN in plain characters, and out of any web address.
pub(crate) fn plain(fen: &str) -> String {
    let mut fen: String = fen.chars().map(|c| if text::is_space(c) { ' ' } else { text::plain(c) }).collect();
    for (escaped, plain) in [("%20", " "), ("_", " "), ("+", " "), ("%2F", "/"), ("%2f", "/")] {
        fen = fen.replace(escaped, plain);
    }
    out_of_address(&fen).to_owned()
}

/// The `fen` parameter of a web address, or else the end of its path. Other text stays whole.
fn out_of_address(text: &str) -> &str {
    if !text.contains("://") && !text.contains("fen=") {
        return text;
    }
    let fen = text.split_once("fen=").map_or(text, |(_, value)| value);
    let fen = fen.split(['?', '&', '#']).next().unwrap_or_default();
    fen.rmatch_indices('/').nth(7).map_or(fen, |(slash, _)| &fen[slash + 1..])
}

/// Rights of a king or rook off its usual square are a slip, unless the pieces stand as at a start, or the rights name
/// files as no board editor leaves them behind: each with its rook, and with both kings on one file.
fn points_to_chess960(setup: &Setup, rights: &str) -> bool {
    let board = &setup.board;
    let is_fresh =
        board.by_role(Role::Pawn) == Board::START.by_role(Role::Pawn) && board.occupied() == Board::START.occupied();
    let rooks = setup.castling_rooks & board.by_role(Role::Rook);
    let [white, black] = Color::ALL
        .map(|color| board.king(color).filter(|_| (rooks & board.by_color(color)).any()).map(|king| king.file()));
    let kings_agree = white.zip(black).is_none_or(|(white, black)| white == black);
    let is_stale = rights.contains(['A', 'H', 'a', 'h']) && (rooks != setup.castling_rooks || !kings_agree);
    let names_inner_file = rights.contains(|c| !"KQkqAHah-".contains(c));
    is_fresh || names_inner_file || (rights.contains(|c| !"KQkq-".contains(c)) && !is_stale)
}
