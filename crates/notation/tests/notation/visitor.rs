//! What a visitor may leave out, and the same on several threads.

use std::io;

use rookroll_core::{Move, Position};
use rookroll_notation::{AnyPosition, Collector, GameResult, GameText, Reader, Report, TreeBuilder, Visitor, Wanted};

use crate::read;

/// Writes down all that it is told.
struct Diary {
    wanted: Wanted,
    most_moves: usize,
    moves: usize,
    words: Vec<String>,
}

impl Diary {
    fn new(wanted: Wanted, most_moves: usize) -> Self {
        Self { wanted, most_moves, moves: 0, words: Vec::new() }
    }
}

impl Visitor for Diary {
    fn tag(&mut self, _: &str, value: &str) {
        self.words.push(value.to_owned());
    }

    fn wanted(&mut self) -> Wanted {
        self.wanted
    }

    fn is_done(&mut self) -> bool {
        self.moves == self.most_moves
    }

    fn play(&mut self, before: &AnyPosition, mv: Move, after: &AnyPosition) {
        assert_eq!(before.after_unchecked(mv), *after);
        self.words.push(before.uci(mv).to_string());
        self.moves += 1;
    }

    fn comment(&mut self, text: &str) {
        self.words.push(format!("{{{text}}}"));
    }

    fn begin_variation(&mut self) {
        self.words.push("(".to_owned());
    }

    fn end_variation(&mut self) {
        self.words.push(")".to_owned());
    }

    fn result(&mut self, result: GameResult) {
        self.words.push(result.to_string());
    }
}

impl Collector for Diary {
    type Output = String;

    fn finish(&mut self, _: &Report, _: GameText<'_>) -> String {
        self.moves = 0;
        std::mem::take(&mut self.words).join(" ")
    }

    fn weight(words: &String) -> usize {
        // So heavy that the threads must hand their results over in parts.
        1000 * words.len()
    }
}

const GAME: &str = "[Event \"A\"]\n\n1. e4 {best} (1. d4 {or} d5 (1... Nf6)) 1... e5 2. Nf3 1-0\n\n";

fn diaries(text: &[u8], threads: usize, wanted: Wanted, most_moves: usize) -> Vec<(Report, String)> {
    let mut games = Vec::new();
    let keep = |report, words| {
        games.push((report, words));
        io::Result::Ok(())
    };
    Reader::new(text).unwrap().visit_all(threads, || Diary::new(wanted, most_moves), keep).unwrap();
    games
}

#[test]
fn a_visitor_hears_only_what_it_wants() {
    #[allow(unused_mut)]
    let mut texts = vec![GAME.repeat(2).into_bytes()];
    #[cfg(feature = "json")]
    {
        let mut json = Vec::new();
        read(&texts[0]).iter_mut().for_each(|game| {
            game.tree.write_json(&mut json).unwrap();
        });
        texts.push(String::from_utf8(json).unwrap().replace(",\"Result\":\"1-0\"", "").into_bytes());
    }
    for (wanted, most_moves, words, plies, partial) in [
        (Wanted::ALL, 9, "A e2e4 {best} ( d2d4 {or} d7d5 ( g8f6 ) ) e7e5 g1f3 1-0", 3, false),
        (Wanted::ALL.without_comments(), 9, "A e2e4 ( d2d4 d7d5 ( g8f6 ) ) e7e5 g1f3 1-0", 3, false),
        (Wanted::ALL.without_variations(), 9, "A e2e4 {best} e7e5 g1f3 1-0", 3, false),
        (Wanted::ALL, 2, "A e2e4 {best} ( d2d4", 1, true),
        (Wanted::ALL, 0, "A", 0, true),
        (Wanted::NOTHING, 9, "A", 0, true),
    ] {
        for text in &texts {
            let games = diaries(text, 1, wanted, most_moves);
            assert_eq!(games.len(), 2);
            for (report, told) in games {
                assert_eq!((&*told, report.plies, report.partial), (words, plies, partial));
                assert_eq!((report.result, report.error), (GameResult::WhiteWins, None));
            }
        }
    }
}

#[test]
fn a_skipped_variation_is_not_played_but_must_be_closed() {
    let is_sound = |text: &str| diaries(text.as_bytes(), 1, Wanted::ALL.without_variations(), 9)[0].0.error.is_none();
    assert!(is_sound("1. e4 (1. Ke2 (what?)) e5 *"));
    assert!(!is_sound("1. e4 (1. d4 (1. c4) e5 *"));
}

#[test]
fn any_number_of_threads_gives_the_same_games_in_order() {
    let text: String = (0..20_000).map(|number| GAME.replace('A', &number.to_string())).collect();
    let alone = diaries(text.as_bytes(), 1, Wanted::ALL, 9);
    assert!(
        alone
            .iter()
            .zip(0..)
            .all(|((report, words), index)| report.number == index + 1 && words.starts_with(&format!("{index} ")))
    );
    assert!(alone.len() == 20_000 && diaries(text.as_bytes(), 3, Wanted::ALL, 9) == alone);
    #[cfg(feature = "zstd")]
    {
        let packed = zstd::encode_all(text.as_bytes(), 1).unwrap();
        assert!(diaries(&packed, 3, Wanted::ALL, 9) == alone);
        let stop = |report: Report| if report.number == 9_000 { Err(io::Error::other("enough")) } else { Ok(()) };
        assert_eq!(Reader::new(&packed[..]).unwrap().check(3, stop).unwrap_err().to_string(), "enough");
    }
}

#[test]
fn a_collector_gets_each_games_text_and_can_build_its_tree() {
    struct Texts;

    impl Visitor for Texts {}

    impl Collector for Texts {
        type Output = (String, rookroll_notation::GameTree);

        fn finish(&mut self, _: &Report, text: GameText<'_>) -> Self::Output {
            (text.to_str().into_owned(), text.to_tree())
        }
    }

    let file = b"[White \"R\xe9ti\"]\n1. Nf3 {d\xc3\xa9but} *\n\n1. d4 *";
    let mut texts = Vec::new();
    let mut trees = Vec::new();
    let reader = || Reader::new(&file[..]).unwrap();
    reader()
        .visit_all(
            2,
            || Texts,
            |_, text| {
                texts.push(text);
                io::Result::Ok(())
            },
        )
        .unwrap();
    reader()
        .visit_all(2, TreeBuilder::new, |_, tree| {
            trees.push(tree);
            io::Result::Ok(())
        })
        .unwrap();
    let games = read(file);
    assert_eq!([games[0].report.windows_1252, games[1].report.windows_1252], [true, false]);
    assert_eq!([&*texts[0].0, &texts[1].0], ["[White \"Réti\"]\n1. Nf3 {début} *", "1. d4 *"]);
    assert!(games.iter().zip(&trees).zip(&texts).all(|((game, tree), text)| game.tree == *tree && game.tree == text.1));
}
