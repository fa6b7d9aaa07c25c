//! A review as the web page takes it.

use rookroll_ai::review::{Mark, Review};
use rookroll_core::Color;
use rookroll_notation::GameTree;
use rookroll_query::Opening;
use rookroll_render::html;
use rookroll_session::review::why;

pub(super) fn convert(tree: &GameTree, review: &Review) -> html::Review {
    let [white, black] = Color::ALL.map(|color| {
        let side = review.side(color);
        let mut totals = html::Totals::new(review.has_dice().then_some(side.luck), side.loss);
        totals.accuracy = side.accuracy;
        totals
    });
    let opening = Opening::of_tree(tree).map(|opening| format!("{opening}. ")).unwrap_or_default();
    let mut converted =
        html::Review::new(opening + &review.sentence(tree.result().score()), review.start, white, black);
    for (reviewed, id) in review.moves.iter().zip(tree.main_line()) {
        let mut ply =
            html::ReviewedPly::new(reviewed.score, reviewed.luck.filter(|_| review.has_dice()), reviewed.loss);
        ply.marks.extend(reviewed.mark.map(|mark| match mark {
            Mark::Inaccuracy => html::Mark::Inaccuracy,
            Mark::Mistake => html::Mark::Mistake,
            Mark::Blunder => html::Mark::Blunder,
        }));
        ply.marks
            .extend(reviewed.great_luck().map(|luck| if luck > 0.0 { html::Mark::Lucky } else { html::Mark::Unlucky }));
        ply.why = tree.before(id).and_then(|before| why(before, reviewed)).as_deref().map(sentence);
        if reviewed.mark.is_some() || reviewed.flaw.is_some() {
            ply.better = reviewed.best.moves().collect();
        }
        converted.plies.push(ply);
    }
    converted
}

fn sentence(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
