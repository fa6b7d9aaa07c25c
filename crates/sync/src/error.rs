//! Why games could not be fetched.

use crate::{Account, Site};

/// Why a download has stopped. The games that it has kept stay, and the next goes on from there.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text names no account.
    #[error("an account is lichess:NAME or chesscom:NAME, and its name has only letters, digits, _ and -")]
    BadName,
    /// The text names no study.
    #[error("a study is its address, or lichess:study/ and the eight letters and digits of its id")]
    BadStudy,
    /// The site does not know the user.
    #[error("{} has no user named {}", .0.site(), .0.name())]
    UnknownUser(Account),
    /// The study does not exist, or is private.
    #[error("Lichess has no public study with that id")]
    UnknownStudy,
    /// No answer came.
    #[error("{site} cannot be reached: {cause}")]
    Unreachable {
        /// Which.
        site: Site,
        /// What the system says.
        cause: String,
    },
    /// The site has stopped in the middle of its answer, again and again.
    #[error("the answer of {0} broke off")]
    BrokenOff(Site),
    /// The answer holds something else than games, such as a network's page to log in.
    #[error("the answer of {0} cannot be read")]
    Garbled(Site),
    /// The site has sent us on to another, or round in a circle.
    #[error("{0} points to an address that is not followed")]
    Redirected(Site),
    /// The site has answered with an error.
    #[error("{site} answers with status {status}{}", advice(*.site, *.status))]
    Refused {
        /// Which.
        site: Site,
        /// The status of HTTP.
        status: u16,
    },
    /// The library cannot keep the games.
    #[error(transparent)]
    Library(#[from] rookroll_library::Error),
}

impl Error {
    /// Whether it is the fault of the network or the site, so that the games that are kept are still worth reading.
    #[must_use]
    pub fn is_temporary(&self) -> bool {
        matches!(
            self,
            Self::Unreachable { .. }
                | Self::BrokenOff(_)
                | Self::Garbled(_)
                | Self::Redirected(_)
                | Self::Refused { .. }
        )
    }
}

fn advice(site: Site, status: u16) -> &'static str {
    match (site, status) {
        (Site::Lichess, 401 | 403) => ": it wants a valid token (LICHESS_TOKEN)",
        (Site::Chesscom, 403) => ": it wants to know whom to contact (ROOKROLL_CONTACT)",
        (_, 429) => ": it has had too many requests",
        (_, 500..) => ": it has a fault of its own",
        _ => "",
    }
}
