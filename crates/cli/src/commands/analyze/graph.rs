//! White's winning chance over a game, drawn in characters.

use std::io::{self, Write};

use rookroll_core::Color;
use rookroll_session::review::{GameReview, ReviewedMove};

const ROWS: usize = 8;
const MOST_COLUMNS: usize = 72;

/// `first_move` is the number of the game's first move.
pub(super) fn write(out: &mut impl Write, review: &GameReview, first_move: u32, ascii: bool) -> io::Result<()> {
    let scores: Vec<f32> =
        [review.start].into_iter().chain(review.moves.iter().map(|reviewed| reviewed.score)).collect();
    // A short game gets several columns a ply, and a long one several plies a column.
    let plies = scores.len();
    let width =
        if scores.len() > MOST_COLUMNS { MOST_COLUMNS } else { scores.len() * (MOST_COLUMNS / scores.len()).min(4) };
    let ply_at = |column: usize| ((column + 1) * plies - 1) / width;
    let (fills, edge) = if ascii { (" ..::####", '|') } else { (" ▁▂▃▄▅▆▇█", '┤') };
    let fills: Vec<char> = fills.chars().collect();

    writeln!(out, "White's winning chance")?;
    for row in (0..ROWS).rev() {
        let cell = |column: usize| {
            let height = scores[ply_at(column)] * (8 * ROWS) as f32;
            let eighths = (height - (8 * row) as f32).round().clamp(0.0, 8.0) as usize;
            if eighths == 0 && row == ROWS / 2 { '_' } else { fills[eighths] }
        };
        let label = [(ROWS - 1, "100%"), (ROWS / 2, "50%"), (0, "0%")]
            .into_iter()
            .find(|&(at, _)| at == row)
            .map_or("", |(_, label)| label);
        writeln!(out, "{label:>5} {edge}{}", (0..width).map(cell).collect::<String>().trim_end())?;
    }
    let ends_move = |pair: &&[ReviewedMove]| pair[0].color == Color::Black && pair[1].color == Color::White;
    let mut numbers = String::new();
    let mut last = None;
    for column in 0..width {
        let number = u64::from(first_move) + review.moves[..ply_at(column)].windows(2).filter(ends_move).count() as u64;
        let is_round = last.is_none_or(|last| number / 5 > last / 5) && ply_at(column) > 0;
        if is_round && (numbers.is_empty() || numbers.len() + 1 < column) {
            numbers = format!("{numbers:<column$}{number}");
            last = Some(number);
        }
    }
    writeln!(out, " move  {numbers}")
}
