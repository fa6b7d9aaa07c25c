//! A review as the web page takes it.

use rookroll_ai::review::{Mark, Review};
use rookroll_core::Color;
use rookroll_notation::GameTree;
use rookroll_render::html;

pub(super) fn convert(tree: &GameTree, review: &Review) -> html::Review {
    let [white, black] = Color::ALL.map(|color| {
        let side = review.side(color);
        let mut totals = html::Totals::new(review.has_dice().then_some(side.luck), side.loss);
        totals.accuracy = side.accuracy;
        totals
    });
    let mut converted = html::Review::new(review.sentence(tree.result().score()), review.start, white, black);
    for reviewed in &review.moves {
        let mut ply =
            html::ReviewedPly::new(reviewed.score, reviewed.luck.filter(|_| review.has_dice()), reviewed.loss);
        ply.marks.extend(reviewed.mark.map(|mark| match mark {
            Mark::Inaccuracy => html::Mark::Inaccuracy,
            Mark::Mistake => html::Mark::Mistake,
            Mark::Blunder => html::Mark::Blunder,
        }));
        ply.marks
            .extend(reviewed.great_luck().map(|luck| if luck > 0.0 { html::Mark::Lucky } else { html::Mark::Unlucky }));
        converted.plies.push(ply);
    }
    converted
}
