//! The options that an engine declares. Engines ignore a wrong value in silence, so each is checked before it is sent.

use super::Error;

/// No engine has nearly so many; one that says more is not kept in memory.
const MOST: usize = 1_000;

#[derive(Debug, Default)]
pub(super) struct Options(Vec<Declared>);

#[derive(Debug)]
pub(super) struct Declared {
    name: String,
    kind: Kind,
    /// The default at first, and then what was last sent.
    pub(super) value: String,
}

#[derive(Debug)]
enum Kind {
    Check,
    Spin { min: i64, max: i64 },
    Combo(Vec<String>),
    Button,
    Text,
}

impl Options {
    /// Takes the words after `option name`.
    pub(super) fn declare(&mut self, words: &[&str]) {
        let (name, rest) = words.split_at(words.iter().position(|&word| word == "type").unwrap_or(words.len()));
        let fields: Vec<_> = rest.chunk_by(|_, next| !["default", "min", "max", "var"].contains(next)).collect();
        let values = |key| fields.iter().filter(move |field| field[0] == key).map(|field| field[1..].join(" "));
        let number = |key| values(key).next().and_then(|text| text.parse().ok());
        let kind = match rest.get(1).copied() {
            Some("check") => Kind::Check,
            Some("spin") => {
                Kind::Spin { min: number("min").unwrap_or(i64::MIN), max: number("max").unwrap_or(i64::MAX) }
            }
            Some("combo") => Kind::Combo(values("var").collect()),
            Some("button") => Kind::Button,
            _ => Kind::Text,
        };
        if self.0.len() < MOST {
            self.0.push(Declared { name: name.join(" "), kind, value: values("default").next().unwrap_or_default() });
        }
    }

    pub(super) fn get(&self, name: &str) -> Option<&Declared> {
        self.0.iter().find(|option| option.name.eq_ignore_ascii_case(name))
    }

    /// Whether it has the option, with just that value.
    pub(super) fn is(&self, name: &str, value: &str) -> bool {
        self.get(name).is_some_and(|option| option.value.eq_ignore_ascii_case(value))
    }

    /// The command that sets an option, in the engine's own spelling.
    pub(super) fn set(&mut self, name: &str, value: &str) -> Result<String, Error> {
        let Some(option) = self.0.iter_mut().find(|option| option.name.eq_ignore_ascii_case(name)) else {
            let names: Vec<_> = self.0.iter().map(|option| option.name.as_str()).collect();
            let names = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
            return Err(Error::Option(format!("has no option {name}; it has {names}")));
        };
        option.value = option.accept(value).map_err(|allowed| {
            Error::Option(format!("takes {allowed} for {}, not \"{}\"", option.name, value.escape_debug()))
        })?;
        Ok(match option.kind {
            Kind::Button => format!("setoption name {}", option.name),
            _ => format!("setoption name {} value {}", option.name, option.value),
        })
    }
}

impl Declared {
    /// The value to send, or else what is allowed.
    fn accept(&self, value: &str) -> Result<String, String> {
        match &self.kind {
            Kind::Check if value == "true" || value == "false" => Ok(value.to_owned()),
            Kind::Check => Err("true or false".to_owned()),
            Kind::Spin { min, max } => match value.parse::<i64>() {
                Ok(number) if (*min..=*max).contains(&number) => Ok(number.to_string()),
                _ => Err(format!("a whole number from {min} to {max}")),
            },
            Kind::Combo(choices) => {
                let choice = choices.iter().find(|choice| choice.eq_ignore_ascii_case(value));
                choice.cloned().ok_or_else(|| format!("one of {}", choices.join(", ")))
            }
            Kind::Button if value.is_empty() => Ok(String::new()),
            Kind::Button => Err("no value".to_owned()),
            // A line break would start another command.
            Kind::Text if value.contains(char::is_control) => Err("one line of text".to_owned()),
            Kind::Text => Ok(value.to_owned()),
        }
    }

    /// The highest value of a number.
    pub(super) fn max(&self) -> Option<i64> {
        if let Kind::Spin { max, .. } = self.kind { Some(max) } else { None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_held_to_what_was_declared() {
        let mut options = Options::default();
        for line in [
            "UCI_Elo type spin default 1350 min 1350 max 2850",
            "Use NNUE type check default true",
            "Style type combo default Solid var Solid var Very Risky",
            "Clear Hash type button",
            "Log File type string default",
        ] {
            options.declare(&line.split(' ').collect::<Vec<_>>());
        }
        for (name, value, expected) in [
            ("uci_elo", "+2850", "setoption name UCI_Elo value 2850"),
            ("UCI_Elo", "3000", "takes a whole number from 1350 to 2850 for UCI_Elo, not \"3000\""),
            ("UCI_Elo", "1500.5", "takes a whole number from 1350 to 2850 for UCI_Elo, not \"1500.5\""),
            ("Use NNUE", "True", "takes true or false for Use NNUE, not \"True\""),
            ("Style", "very risky", "setoption name Style value Very Risky"),
            ("Style", "Risky", "takes one of Solid, Very Risky for Style, not \"Risky\""),
            ("Clear Hash", "", "setoption name Clear Hash"),
            ("Clear Hash", "1", "takes no value for Clear Hash, not \"1\""),
            ("Log File", "a b", "setoption name Log File value a b"),
            ("Log File", "a\nquit", "takes one line of text for Log File, not \"a\\nquit\""),
            ("Elo", "1", "has no option Elo; it has UCI_Elo, Use NNUE, Style, Clear Hash, Log File"),
        ] {
            assert_eq!(options.set(name, value).unwrap_or_else(|error| error.to_string()), expected);
        }
    }
}
