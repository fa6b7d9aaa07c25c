//! One opening has one name.

use rookroll_query::Opening;

fn name(pgn: &str) -> Option<String> {
    Opening::of_tree(&pgn.parse().unwrap()).map(|opening| opening.to_string())
}

#[test]
fn the_tags_name_what_the_catalogue_cannot() {
    let dice = r#"[DiceRule "pass"] [ECO "B20"] [Opening "Sicilian defence"] [Variation "Wing"] 1. e4 c5 *"#;
    assert_eq!(name(dice).as_deref(), Some("B20 Sicilian Defense: Wing"));
    let address = r#"[ECOUrl "https://www.chess.com/openings/Barnes-Opening-Fools-Mate-2.g4"] *"#;
    assert_eq!(name(address).as_deref(), Some("Barnes Opening: Fools Mate"));
    assert_eq!(name("*"), None);
}

#[cfg(feature = "openings")]
mod catalogue {
    use std::collections::HashSet;

    use rookroll_core::{Chess, Position};
    use rookroll_query::{Filter, Opening, Search};

    use super::name;
    use crate::found;

    #[test]
    fn the_moves_name_an_opening_however_its_tags_spell_it() {
        for tags in ["", r#"[Opening "Spanish"]"#, r#"[Opening "Ruy Lopez"] [Variation "Berlin defence"]"#] {
            let pgn = format!("{tags} 1. Nf3 Nc6 2. e4 e5 3. Bb5 Nf6 4. h4 *");
            assert_eq!(name(&pgn).as_deref(), Some("C65 Ruy Lopez: Berlin Defense"));
        }
    }

    #[test]
    fn the_filter_goes_by_that_name() {
        let pgn = r#"1. e4 e6 *
            [Opening "French"] 1. d4 f5 *
            [Opening "Sicilian"] [Variation "Wing gambit"] 1. e4 c5 *
            1. e4 e5 2. Nf3 Nf6 *"#;
        for (text, number) in [("French defence", 1), ("french", 1), ("dutch", 2), ("wing", 3), ("Petroff", 4)] {
            let search = Search::new(Filter::new().with("opening", text).unwrap()).only_tags([]);
            assert_eq!(found(pgn, &search, 1, |_| ()), [(number, ())], "{text}");
        }
    }

    /// It fails if the sieve is stale; `cargo xtask openings` then makes it anew.
    #[test]
    fn the_sieve_lets_the_named_positions_through() {
        let mut seen = HashSet::new();
        let mut open = vec![Chess::new()];
        while let Some(position) = open.pop().filter(|_| seen.len() < 500) {
            for next in position.legal_moves().iter().map(|&mv| position.after_unchecked(mv)) {
                let named = esca::openings::lookup(&esca::Position::from_fen(&next.to_string()).unwrap());
                let own = Opening::of_line([next.into()]).map(|opening| opening.name);
                assert_eq!(own.as_deref(), named.map(|opening| opening.name), "{next}");
                open.extend(named.filter(|_| seen.insert(next.key())).map(|_| next));
            }
        }
        assert!(seen.len() >= 500);
    }
}
