//! Positions on paper.

use rookroll_render::{Diagram, Escaped};
use rookroll_session::practice::Exercise;

const STYLE: &str = "\
body { margin: 1.5rem auto; max-width: 48rem; padding: 0 1rem; font: 1rem/1.4 system-ui, sans-serif; color: #000; background: #fff; }
main { display: grid; grid-template-columns: repeat(auto-fill, minmax(13rem, 1fr)); gap: 1.5rem; }
figure { margin: 0; break-inside: avoid; overflow-wrap: anywhere; }
figure svg { width: 100%; height: auto; }
figcaption::after { content: ''; display: block; height: 1.75rem; border-bottom: 1px solid #888; }
section { margin-top: 100vh; }
li { margin: 0.4rem 0; padding-left: 0.5rem; }
li::marker { font-weight: bold; }
small { display: block; color: #555; }
@media print { body { margin: 0 auto; font-size: 10pt; } section { margin-top: 0; break-before: page; } }";

/// One web page to print, which needs no script: the positions, and on a page of their own the answers.
///
/// An exercise without a solution is left out. [`Exercise::solved`] finds one.
#[must_use]
pub fn html(title: &str, exercises: &[Exercise]) -> String {
    let solved = || exercises.iter().filter(|exercise| exercise.has_solution());
    let figures: String = solved().zip(1..).map(|(exercise, number)| figure(exercise, number)).collect();
    let answers: String = solved().map(answer).collect();
    let title = Escaped(title);
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{STYLE}\n</style>\n<h1>{title}</h1>\n<main>\n{figures}</main>\n\
         <section>\n<h2>Answers</h2>\n<ol>\n{answers}</ol>\n</section>\n</html>\n"
    )
}

fn figure(exercise: &Exercise, number: usize) -> String {
    let task = exercise.task();
    let mut diagram = Diagram::new(exercise.position());
    diagram.bottom = task.color;
    let roll =
        exercise.roll().map(|dice| format!("{} has rolled {}. ", task.color, dice.in_words())).unwrap_or_default();
    let words = format!("{roll}{task}");
    format!(
        "<figure>\n{}<figcaption><b>{number}.</b> {}</figcaption>\n</figure>\n",
        diagram.to_svg(240),
        Escaped(&words)
    )
}

fn answer(exercise: &Exercise) -> String {
    format!("<li>{}<small>{}</small></li>\n", Escaped(&exercise.solution()), Escaped(&exercise.task().source))
}
