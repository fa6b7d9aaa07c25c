//! A review as the exported page draws it.

use rookroll_ai::review::Mark;
use rookroll_core::Color;
use rookroll_notation::GameTree;
use rookroll_render::html;

use super::GameReview;
use crate::sentence;

/// What a web page draws of a review of this record.
#[must_use]
pub fn for_page(tree: &GameTree, review: &GameReview) -> html::Review {
    let [white, black] = Color::ALL.map(|color| {
        let side = review.side(color);
        let mut totals = html::Totals::new(review.has_dice.then_some(side.luck), side.loss);
        totals.accuracy = side.accuracy;
        totals
    });
    let mut converted = html::Review::new(&review.summary, review.start, white, black);
    for (reviewed, id) in review.moves.iter().zip(tree.main_line()) {
        let mut ply = html::ReviewedPly::new(reviewed.score, reviewed.luck.filter(|_| review.has_dice), reviewed.loss);
        ply.marks.extend(reviewed.mark.map(|mark| match mark {
            Mark::Inaccuracy => html::Badge::Inaccuracy,
            Mark::Mistake => html::Badge::Mistake,
            Mark::Blunder => html::Badge::Blunder,
        }));
        ply.marks.extend(
            reviewed.great_luck().map(|luck| if luck > 0.0 { html::Badge::Lucky } else { html::Badge::Unlucky }),
        );
        ply.why = reviewed.why.as_ref().map(sentence);
        if let Some(before) = tree.before(id).filter(|_| reviewed.is_faulted()) {
            ply.better = reviewed.best_moves(before);
        }
        converted.plies.push(ply);
    }
    converted
}
