//! The networks of the dice player.

use std::{fmt, sync::Arc};

use rookroll_dice::Rule;

use super::inputs;
use crate::NetworkError;
use crate::network::layers::{HIDDEN, Layers, WIDTH};
use crate::network::shipped::shipped_file;

/// A trained value network for Dice Chess. The crate holds one for each rule; this type loads another.
///
/// The file is little-endian: `RRNN`; then, in 16 bits each, the format version and the numbers of inputs, first-layer
/// units, heads and second-layer units; then the weights.
///
/// ```
/// use rookroll_ai::Network;
/// use rookroll_dice::Rule;
///
/// let bytes = Network::shipped(Rule::Pass).to_bytes();
/// assert!(Network::from_bytes(&bytes).is_ok());
/// assert!(Network::from_bytes(&bytes[..1000]).is_err());
/// ```
#[derive(Clone)]
pub struct Network(pub(crate) Arc<Layers>);

impl Network {
    /// The network that the crate holds for a rule.
    #[must_use]
    pub fn shipped(rule: Rule) -> Self {
        let file = || match rule {
            Rule::Pass => shipped_file!("pass"),
            Rule::Reroll => shipped_file!("reroll"),
            Rule::Pawn => shipped_file!("pawn"),
            Rule::Two => shipped_file!("two"),
            Rule::Three => shipped_file!("three"),
        };
        static LOADED: [std::sync::OnceLock<Network>; 5] = [const { std::sync::OnceLock::new() }; 5];
        let load = || Self::from_bytes(file()).expect("the tests load every shipped network");
        LOADED[rule.index()].get_or_init(load).clone()
    }

    /// Reads a network file.
    ///
    /// # Errors
    ///
    /// If the bytes are not a whole network of a version and shape that this release knows.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        Layers::from_bytes(bytes, inputs::COUNT).map(|layers| Self(Arc::new(layers)))
    }

    /// Writes a network file.
    #[must_use]
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }
}

#[cfg(feature = "training")]
#[doc(hidden)]
impl From<Layers> for Network {
    fn from(layers: Layers) -> Self {
        Self(Arc::new(layers))
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Network({} × {WIDTH} × {HIDDEN})", self.0.rows.len())
    }
}
