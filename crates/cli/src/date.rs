//! Today's date.

use std::time::SystemTime;

use rookroll_coach::cards::Day;

/// The day in UTC.
pub(crate) fn day() -> Day {
    Day::at(SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs()), 0)
}

/// The date in UTC, as the `Date` tag has it.
pub(crate) fn today() -> String {
    date(day().0.into())
}

fn date(mut days: u64) -> String {
    let mut year = 1970;
    let mut month = 1;
    loop {
        let length = match month {
            2 => 28 + u64::from(year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        if days < length {
            return format!("{year}.{month:02}.{:02}", days + 1);
        }
        days -= length;
        (year, month) = (year + month / 12, month % 12 + 1);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn dates() {
        assert_eq!([0, 11_016, 20_088].map(super::date), ["1970.01.01", "2000.02.29", "2024.12.31"]);
    }
}
