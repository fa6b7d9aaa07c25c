//! A review as the web page takes it.

use rookroll_ai::review::{Mark, Review};
use rookroll_core::Color;
use rookroll_notation::GameTree;
use rookroll_render::html;

use super::why;
use crate::sentence;

/// A review of this record, as a web page shows it.
#[must_use]
pub fn for_page(tree: &GameTree, review: &Review) -> html::Review {
    let [white, black] = Color::ALL.map(|color| {
        let side = review.side(color);
        let mut totals = html::Totals::new(review.has_dice().then_some(side.luck), side.loss);
        totals.accuracy = side.accuracy;
        totals
    });
    let mut converted = html::Review::new(review.sentence(tree.result().score()), review.start, white, black);
    for (reviewed, id) in review.moves.iter().zip(tree.main_line()) {
        let mut ply =
            html::ReviewedPly::new(reviewed.score, reviewed.luck.filter(|_| review.has_dice()), reviewed.loss);
        ply.marks.extend(reviewed.mark.map(|mark| match mark {
            Mark::Inaccuracy => html::Badge::Inaccuracy,
            Mark::Mistake => html::Badge::Mistake,
            Mark::Blunder => html::Badge::Blunder,
        }));
        ply.marks.extend(
            reviewed.great_luck().map(|luck| if luck > 0.0 { html::Badge::Lucky } else { html::Badge::Unlucky }),
        );
        ply.why = tree.before(id).and_then(|before| why(before, reviewed)).map(sentence);
        if reviewed.mark.is_some() || reviewed.flaw.is_some() {
            ply.better = reviewed.best.moves().collect();
        }
        converted.plies.push(ply);
    }
    converted
}
