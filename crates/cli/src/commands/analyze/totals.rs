//! Totals by player, over the games of a file.

use std::collections::BTreeMap;
use std::io::{self, Write};

use rookroll_ai::Mean;
use rookroll_core::Color;
use rookroll_notation::GameTree;
use rookroll_render::caption::signed;
use rookroll_session::review::GameReview;
use unicode_width::UnicodeWidthStr;

use crate::safe_text;
use crate::words::{self, whole_percent};

#[derive(Debug, Default)]
pub(super) struct Totals {
    games: usize,
    /// By whether the game has dice, and by name: a loss means something else in each game.
    players: BTreeMap<(bool, String), Player>,
}

/// Each game is one sample.
#[derive(Debug, Default)]
struct Player {
    /// Whether a filter names this player.
    is_asked_for: bool,
    score: Mean,
    adjusted: Mean,
    luck: Mean,
    loss: Mean,
    accuracy: Mean,
}

impl Totals {
    pub(super) fn games(&self) -> usize {
        self.games
    }

    /// `asked_for` is the side of the player whom a filter names.
    pub(super) fn add(&mut self, tree: &GameTree, review: &GameReview, asked_for: Option<Color>) {
        self.games += 1;
        for color in Color::ALL {
            let tag = color.pick("White", "Black");
            let side = review.side(color);
            let name = safe_text::line(tree.tags.known(tag).unwrap_or(tag)).into_owned();
            let player = self.players.entry((review.has_dice, name)).or_default();
            player.is_asked_for |= asked_for == Some(color);
            if let Some((points, adjusted)) = tree.result().score().zip(review.adjusted) {
                let own = |white: f32| f64::from(color.pick(white, 1.0 - white));
                player.score.add(own(points));
                player.adjusted.add(own(adjusted));
            }
            player.luck.add(side.luck.into());
            player.loss.add(side.loss.into());
            side.accuracy.into_iter().for_each(|accuracy| player.accuracy.add(accuracy.into()));
        }
    }

    pub(super) fn write(&self, out: &mut impl Write, ascii: bool) -> io::Result<()> {
        let cell = |mean: &Mean, margin: Option<f64>, show: &dyn Fn(f64) -> String| {
            let sign = if ascii { "+-" } else { "±" };
            let margin = margin.map(|margin| format!(" {sign}{}", show(margin).trim_start_matches('+')));
            format!("{:>13}", mean.value().map_or("-".to_owned(), |value| show(value) + &margin.unwrap_or_default()))
        };
        let plain = |value: f64| format!("{value:.2}");
        for has_dice in [false, true] {
            let mut players: Vec<_> = self.players.iter().filter(|((dice, _), _)| *dice == has_dice).collect();
            players.sort_by_key(|(_, player)| !player.is_asked_for);
            let Some(width) = players.iter().map(|((_, name), _)| name.width().max(6)).max() else { continue };
            writeln!(
                out,
                "\n{}: averages a game, with 95% margins where the games allow",
                if has_dice { "Dice Chess" } else { "Chess" }
            )?;
            let luck_titles = if has_dice { format!("{:>13}{:>13}", "without luck", "luck") } else { String::new() };
            writeln!(out, "{:<width$} games{:>13}{luck_titles}{:>13}{:>13}", "player", "score", "loss", "accuracy")?;
            for ((_, name), player) in players {
                let luck = if has_dice {
                    cell(&player.adjusted, words::margin(&player.adjusted), &plain)
                        + &cell(&player.luck, sum_margin(&player.luck, 1.0), &signed)
                } else {
                    String::new()
                };
                let cells = cell(&player.score, words::margin(&player.score), &plain)
                    + &luck
                    + &cell(
                        &player.loss,
                        sum_margin(&player.loss, player.loss.value().unwrap_or(0.0).min(1.0)),
                        &plain,
                    )
                    + &cell(&player.accuracy, words::margin(&player.accuracy), &whole_percent);
                writeln!(
                    out,
                    "{name}{:padding$} {:>5}{cells}",
                    "",
                    player.loss.count(),
                    padding = width - name.width()
                )?;
            }
        }
        Ok(())
    }
}

/// Luck and loss are sums, so they have no top to cut a margin to. One that is wider than a game's point, or than the
/// loss itself, says nothing and is left out.
fn sum_margin(mean: &Mean, widest: f64) -> Option<f64> {
    mean.margin().filter(|&margin| margin > 0.0 && margin <= widest)
}
