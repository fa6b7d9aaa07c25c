//! The pictures, from outside the crate.

use rookroll_core::{Color, Position, Role};
use rookroll_notation::GameTree;
use rookroll_render::html::{self, Badge, Page, Review, ReviewedPly, Totals};
use rookroll_render::{Charset, Diagram, caption};

const DICE: &str = r#"[Variant "Dice Chess"] [DiceRule "reroll"]
1. e4 {[%roll 1]} Nf6 {[%roll 5,3,2] [%cal Rf6e4,Gd1h5] [%csl Ye4]} *"#;

fn game(pgn: &str) -> GameTree {
    pgn.parse().unwrap()
}

fn page(game: &GameTree, review: Option<&Review>) -> String {
    let mut page = Page::new(Vec::new(), "<title>").unwrap();
    page.add(game, review).unwrap();
    String::from_utf8(page.finish().unwrap()).unwrap()
}

fn template(page: &str) -> &str {
    &page[page.find("<template").unwrap()..page.find("</template>").unwrap()]
}

#[test]
fn svg_of_a_check_seen_by_black() {
    let game = game("1. f3 e5 2. g4 Qh4# 0-1");
    let mut diagram = Diagram::at(&game, game.end());
    diagram.bottom = Color::Black;
    insta::assert_snapshot!(diagram.to_svg(400));
}

#[test]
fn svg_of_rerolls_arrows_and_marked_squares() {
    let game = game(DICE);
    insta::assert_snapshot!(Diagram::at(&game, game.end()).to_svg(400));
}

#[test]
fn an_arrow_that_goes_nowhere_is_a_ring() {
    let game = game("1. e4 {[%cal Ge4e4]} *");
    let svg = Diagram::at(&game, game.end()).to_svg(400);
    assert!(svg.contains(r#"<circle cx="490" cy="490""#) && !svg.contains("NaN"));
}

#[test]
fn text_boards() {
    let game = game("1. e4 *");
    let mut diagram = Diagram::at(&game, game.end());
    let white = diagram.to_text(Charset::Ascii);
    diagram.bottom = Color::Black;
    insta::assert_snapshot!(white + &diagram.to_text(Charset::Unicode));
}

#[test]
fn captions_follow_the_line() {
    let game = game("1. e4 {[%clk 0:05:00]} d5 {[%clk 0:00:09.5]} 2. exd5 Qxd5 3. Nc3 Qxd2+?? $18 4. Bxd2 1-0");
    let second = game.at_ply(2).unwrap();
    let clocks = Color::ALL.map(|color| caption::clock(caption::time_left(&game, second, color).unwrap()));
    assert_eq!(clocks, ["5:00", "0:09.5"]);
    assert_eq!(caption::captured(&game, game.end(), Color::White), [Role::Queen, Role::Pawn]);
    assert_eq!(caption::numbered_move(&game, game.at_ply(6).unwrap()), "3... Qxd2+?? +-");
    assert_eq!(caption::ending(&game).unwrap(), "White wins");
}

#[test]
fn three_dice_grey_out_as_they_are_spent() {
    let game = game(
        r#"[DiceRule "three"] 1. e4 {[%roll 3,1,2]} Nf3 Bc4 {[%clk 0:04:00]} 1... -- {[%roll 4,5,5] [%clk 0:03:00]}
        2. Ne5 {[%roll 2,2,3]} *"#,
    );
    let at = |ply| Diagram::at(&game, game.at_ply(ply).unwrap());
    let spent = |ply| at(ply).dice().map(|(_, is_spent)| is_spent).collect::<Vec<_>>();
    assert_eq!([spent(1), spent(3), spent(5)], [[false, true, false], [true; 3], [true, false, false]]);
    assert_eq!(
        [1, 3, 4].map(|ply| at(ply).roll_caption().unwrap()),
        ["White to move: bishop, knight", "White rolled bishop, pawn, knight", "Black passes: rook, queen, queen"]
    );
    assert_eq!(caption::roll_of(&game, game.end()).unwrap(), "White rolled two knights and a bishop");
    let clocks = Color::ALL.map(|color| caption::clock(caption::time_left(&game, game.end(), color).unwrap()));
    assert_eq!(clocks, ["4:00", "3:00"]);
    assert_eq!(caption::details(&game), ["Dice Chess, three dice"]);
}

#[test]
fn a_records_text_stays_text_in_a_page() {
    let game = game(r#"[White "\"><b>x"] [Event "<!--"] 1. e4 {</script></template><script>alert(1)</script>} *"#);
    let page = page(&game, None);
    assert_eq!(["<script", "</script>", "</template>", "<title>"].map(|tag| page.matches(tag).count()), [1; 4]);
    assert!(page.contains("&lt;/script&gt;") && page.contains("&quot;&gt;&lt;b&gt;x") && !page.contains("<!--"));
    // The name of SVG's namespace is no address to load.
    let page = page.replace("\"http://www.w3.org/2000/svg\"", "");
    assert!(!page.contains("http:") && !page.contains("https:"));
}

#[test]
fn page_with_variations() {
    insta::assert_snapshot!(template(&page(&game("1. e4! {Best.} (1. d4 d5 (1... f5) 2. c4) 1... e5 1/2-1/2"), None)));
}

#[test]
fn page_with_a_review() {
    let mut review = Review::new("It was <luck>.", 0.5, Totals::new(Some(0.02), 0.0), Totals::new(Some(-0.001), 0.2));
    review.plies =
        vec![ReviewedPly::new(0.52, Some(0.02), 0.0), ReviewedPly::new(0.72, None, 0.2).marked(Badge::Mistake)];
    let game = game(DICE);
    review.plies[1].why = Some("It hangs a <knight>.".to_owned());
    review.plies[1].better = vec![game.before(game.end()).unwrap().parse_uci("b8c6").unwrap()];
    insta::assert_snapshot!(template(&page(&game, Some(&review))));
}

#[test]
fn a_review_repeats_no_mark_no_move_and_no_variation() {
    let game = game("1. f3? e5 2. g4? (2. e4) 2... Qh4# 0-1");
    let mut review = Review::new("", 0.5, Totals::new(None, 0.5), Totals::new(None, 0.0));
    for (ply, uci, badge) in [(1, "f2f3", Badge::Mistake), (2, "e7e5", Badge::Lucky), (3, "e2e4", Badge::Blunder)] {
        let mut reviewed = ReviewedPly::new(0.5, None, 0.1).marked(badge);
        reviewed.better = vec![game.before(game.at_ply(ply).unwrap()).unwrap().parse_uci(uci).unwrap()];
        review.plies.push(reviewed);
    }
    let record = html::reviewed_moves(&game, &review);
    assert!(record.contains(r#"["f3","f2f3",{"mark":"mistake""#) && record.contains(r#"["g4?","g2g4""#), "{record}");
    assert_eq!([r#""better":[1]"#, r#""advice""#, r#""e2e4""#].map(|part| record.matches(part).count()), [1, 0, 1]);
}

#[test]
fn a_better_turn_that_branches_off_within_the_turn_is_listed_once() {
    let game = game(r#"[DiceRule "three"] 1. e4 {[%roll 1,2,3]} Nf3 (1. Nc3 Bc4) Bc4 *"#);
    let shared = game.at_ply(1).unwrap();
    let branch = game.rest_of_turn(game[shared].children()[1]);
    let mut reviewed = ReviewedPly::new(0.5, None, 0.1).marked(Badge::Mistake);
    reviewed.better = [shared].into_iter().chain(branch).filter_map(|id| game[id].mv()).collect();
    let mut review = Review::new("", 0.5, Totals::new(None, 0.1), Totals::new(None, 0.0));
    review.plies.push(reviewed);
    let record = html::reviewed_moves(&game, &review);
    let counts = [r#""better":[0,1]"#, r#""advice""#, r#""b1c3""#].map(|part| record.matches(part).count());
    assert_eq!(counts, [1, 0, 1], "{record}");
}

#[test]
fn a_review_that_is_written_into_a_record_asks_for_diagrams() {
    let record = html::moves(&game("1. f3? e5 2. g4?? {[%review $4] A blunder. [%endreview]} *"));
    assert_eq!(record.matches(r#""diagram":true"#).count(), 1);
    assert!(
        record.contains(r#"["g4","g2g4",{"comment":"A blunder.","mark":"blunder","tone":"blunder","diagram":true}"#)
    );
}

#[cfg(feature = "gif")]
#[test]
fn gif_frames_add_up_to_the_last_position() {
    use rookroll_render::Gif;

    /// The delays, and the picture after the last frame.
    fn play(gif: Gif, game: &GameTree) -> (Vec<u16>, Vec<u8>) {
        let mut bytes = Vec::new();
        gif.width(110).write(game, &mut bytes).unwrap();
        let mut decoder = gif::Decoder::new(&bytes[..]).unwrap();
        let mut delays = Vec::new();
        let mut picture = vec![0; 110 * usize::from(decoder.height())];
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            delays.push(frame.delay);
            let pixels = picture[110 * usize::from(frame.top)..].iter_mut().zip(frame.buffer.iter());
            pixels.filter(|(_, new)| Some(**new) != frame.transparent).for_each(|(old, new)| *old = *new);
        }
        (delays, picture)
    }

    let (delays, picture) = play(Gif::new(), &game("1. Nf3 Nf6 2. Nc3 Nc6 *"));
    assert_eq!(delays, [100, 100, 100, 100, 400]);
    assert_eq!(picture, play(Gif::new(), &game("1. Nc3 Nf6 2. Nf3 Nc6 *")).1);
    assert_ne!(picture, play(Gif::new(), &game("1. Nf3 Nf6 2. Na3 Nc6 *")).1);
}
