//! One game of the page. Each move is a button that carries all that the script shows for it.

use std::collections::HashMap;
use std::fmt::{self, Display};

use rookroll_core::{Color, Position};
use rookroll_notation::{GameTree, NodeId, Step};

use super::charts::Section;
use super::{Review, ReviewedPly};
use crate::svg::{Escaped, Shapes};
use crate::{Diagram, caption};

pub(super) struct Template<'a> {
    pub(super) game: &'a GameTree,
    pub(super) review: Option<&'a Review>,
}

impl Display for Template<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let game = self.game;
        let [white, black] = Color::ALL.map(|color| caption::player(&game.tags, color));
        write!(f, "<template")?;
        attribute(f, "white", &white)?;
        attribute(f, "black", &black)?;
        attribute(f, "result", game.result().as_str())?;
        attribute(f, "details", &caption::details(game).join(" · "))?;
        f.write_str(">\n<section class=\"moves\">")?;
        self.moves(f)?;
        if let Some(ending) = caption::ending(game) {
            write!(f, r#"<p class="ending"><b>{}</b> {ending}</p>"#, game.result().as_str().trim_matches('*'))?;
        }
        f.write_str("</section>\n")?;
        self.review.map_or(Ok(()), |review| Section { game, review }.fmt(f))?;
        f.write_str("</template>\n")
    }
}

impl Template<'_> {
    /// Variations are paragraphs with an indent, not nested elements, because browsers limit nesting.
    fn moves(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let game = self.game;
        let mut indices = HashMap::from([(NodeId::ROOT, 0)]);
        f.write_str("<p>")?;
        self.button(f, NodeId::ROOT, None, "Start", None)?;
        comment(f, &game[NodeId::ROOT].notes.text())?;
        let (mut depth, mut open_depth, mut breaks, mut numbered) = (0_usize, 0, false, true);
        let mut walk = game.walk();
        while let Some(step) = walk.next() {
            let Step::Move(id) = step else {
                comment(f, walk.comment_after())?;
                depth = if step == Step::Enter { depth + 1 } else { depth - 1 };
                (breaks, numbered) = (true, true);
                continue;
            };
            if std::mem::take(&mut breaks) {
                open_depth = depth;
                match depth {
                    0 => f.write_str("</p><p>")?,
                    _ => write!(f, r#"</p><p class="variation" style="--depth:{}">"#, depth.min(6))?,
                }
            }
            let node = &game[id];
            comment(f, &node.notes.before)?;
            let mut label = Escaped(&caption::marked_move(game, id)).to_string();
            if let Some(face) = node.rolls().last() {
                label = format!(r##"<svg viewBox="0 0 68 68"><use href="#die-{face}"/></svg>{label}"##);
            }
            if numbered || node.position().turn() == Color::Black {
                label = format!("<i>{}</i> {label}", caption::move_number(game, id));
            }
            let reviewed = self.review.filter(|_| open_depth == 0).and_then(|review| review.plies.get(node.ply() - 1));
            self.button(f, id, node.parent().and_then(|parent| indices.get(&parent).copied()), &label, reviewed)?;
            indices.insert(id, indices.len());
            numbered = comment(f, &node.notes.text())? | comment(f, walk.comment_after())?;
        }
        f.write_str("</p>")
    }

    fn button(
        &self,
        f: &mut fmt::Formatter<'_>,
        id: NodeId,
        parent: Option<usize>,
        label: &str,
        reviewed: Option<&ReviewedPly>,
    ) -> fmt::Result {
        let (game, diagram) = (self.game, Diagram::at(self.game, id));
        let node = &game[id];
        f.write_str("<button")?;
        if let Some(mark) = reviewed.and_then(|ply| ply.marks.first()) {
            write!(f, r#" class="{}""#, mark.words().0)?;
        }
        attribute(f, "parent", &parent.map(|index| index.to_string()).unwrap_or_default())?;
        attribute(f, "fen", &node.position().to_string())?;
        attribute(f, "last", &diagram.last_squares().map(|[from, to]| format!("{from} {to}")).unwrap_or_default())?;
        attribute(f, "check", &diagram.check.map(|square| square.to_string()).unwrap_or_default())?;
        attribute(f, "rolls", &diagram.rolls.iter().map(ToString::to_string).collect::<String>())?;
        attribute(f, "clock", &node.notes.clock().map(caption::clock).unwrap_or_default())?;
        attribute(f, "drawings", &Shapes(&diagram.drawings()).to_string())?;
        let facts = [
            Some(caption::numbered_move(game, id)).filter(|text| !text.is_empty()),
            caption::turn(!diagram.turn, &diagram.rolls, false),
            reviewed.map(ReviewedPly::describe).or_else(|| caption::evaluation(game, id)),
        ];
        attribute(f, "says", &facts.into_iter().flatten().collect::<Vec<_>>().join(" · "))?;
        writeln!(f, ">{label}</button>")
    }
}

/// Writes a `data-` attribute, unless it is empty.
fn attribute(f: &mut fmt::Formatter<'_>, name: &str, value: &str) -> fmt::Result {
    if value.is_empty() { Ok(()) } else { write!(f, r#" data-{name}="{}""#, Escaped(value)) }
}

/// Writes a comment, and says whether there was one.
fn comment(f: &mut fmt::Formatter<'_>, text: &str) -> Result<bool, fmt::Error> {
    if !text.is_empty() {
        writeln!(f, r#"<span class="comment">{}</span>"#, Escaped(text))?;
    }
    Ok(!text.is_empty())
}
