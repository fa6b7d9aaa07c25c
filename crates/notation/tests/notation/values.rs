//! Ratings, dates and time controls.

use rookroll_notation::{Date, Elo, Speed, TimeControlTag};

#[test]
fn dates_keep_what_is_known() {
    let read = |text: &str| text.parse::<Date>().ok().map(|date| date.to_string());
    for text in ["2024.03.09", "2024-3-9", "2024/03/09", "09.03.2024", " 2024.03.9 "] {
        assert_eq!(read(text).as_deref(), Some("2024-03-09"), "{text}");
    }
    for text in ["1908", "1908.??.??", "1908.00.00", "1908.??.12"] {
        assert_eq!(read(text).as_deref(), Some("1908"), "{text}");
    }
    for text in ["????.??.??", "19??.01.01", "2023.02.29", "2024.13.01", "03/09/2024", "24.03.09", "2024.1.1.1", ""] {
        assert_eq!(read(text), None, "{text}");
    }
}

#[test]
fn days_are_counted_from_1970() {
    let days = |text: &str| text.parse::<Date>().unwrap().days_since_1970();
    assert_eq!(days("1970.01.01"), Some(0));
    assert_eq!(days("2024.03.01"), Some(19_783));
    assert_eq!(days("1858.11.17"), Some(-40_587));
    assert_eq!(days("2024.03"), None);
}

#[test]
fn speeds_follow_the_bounds_of_lichess() {
    let speed = |text: &str| text.parse::<TimeControlTag>().ok().map(TimeControlTag::speed);
    for (expected, texts) in [
        (Some(Speed::Bullet), ["15+0", "179", "120+1", "10+0.05"]),
        (Some(Speed::Blitz), ["180", "60+3", "300+4", "*180"]),
        (Some(Speed::Rapid), ["480+0", "300+5", "900+10", "1499"]),
        (Some(Speed::Classical), ["1500", "900+15", "40/7200:3600", "40/5400+30:1800+30"]),
        (Some(Speed::Classical), ["90min+30sec", "90'+30\"", "90 min + 30 s", "40/120m"]),
        (Some(Speed::Correspondence), ["-", "1/86400", "21600", "1/604800"]),
        (None, ["?", "1:30:00", "0/60", "-5+inf"]),
    ] {
        assert_eq!(texts.map(speed), [expected; 4], "{texts:?}");
    }
}

#[test]
fn a_placeholder_is_no_rating() {
    assert_eq!(["1500", "1500?"].map(str::parse), [Ok(Elo(1500)); 2]);
    assert!(["", "?", "-", "0", "unrated"].iter().all(|text| text.parse::<Elo>().is_err()));
}
