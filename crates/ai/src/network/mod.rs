//! Quantised value networks, and their file format.

#[cfg(target_arch = "x86_64")]
mod avx2;
pub mod layers;

use std::{fmt, sync::Arc};

use layers::{HEADS, HIDDEN, Head, Layers, Row, WIDTH};

const MAGIC: &[u8; 4] = b"RRNN";
const VERSION: u16 = 1;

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
    pub fn shipped(rule: rookroll_dice::Rule) -> Self {
        static FILES: [&[u8]; 3] = [
            include_bytes!("../../weights/pass.net"),
            include_bytes!("../../weights/reroll.net"),
            include_bytes!("../../weights/pawn.net"),
        ];
        static LOADED: [std::sync::OnceLock<Network>; 3] = [const { std::sync::OnceLock::new() }; 3];
        let load = || Self::from_bytes(FILES[rule.index()]).expect("the tests load every shipped network");
        LOADED[rule.index()].get_or_init(load).clone()
    }

    /// Reads a network file.
    ///
    /// # Errors
    ///
    /// If the bytes are not a whole network of a version and shape that this release knows.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let mut reader = Reader(bytes.strip_prefix(MAGIC).ok_or(NetworkError::NotANetwork)?);
        let [version] = reader.numbers(u16::from_le_bytes)?;
        if version != VERSION {
            return Err(NetworkError::Version { found: version });
        }
        if reader.numbers(u16::from_le_bytes)? != shape() {
            return Err(NetworkError::Shape);
        }
        let rows = (0..shape()[0]).map(|_| reader.row()).collect::<Result<_, _>>()?;
        let heads = (0..HEADS).map(|_| reader.head()).collect::<Result<_, _>>()?;
        if reader.0.is_empty() { Ok(Self(Arc::new(Layers { rows, heads }))) } else { Err(NetworkError::Damaged) }
    }

    /// Writes a network file.
    #[must_use]
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        bytes.extend([VERSION].into_iter().chain(shape()).flat_map(u16::to_le_bytes));
        let row_bytes = |row: &Row| row.0.into_iter().flat_map(i16::to_le_bytes);
        bytes.extend(self.0.rows.iter().flat_map(row_bytes));
        for head in &self.0.heads {
            bytes.extend(head.weights.iter().flat_map(row_bytes));
            bytes.extend(
                head.biases.into_iter().chain(head.outputs).chain([head.output_bias]).flat_map(f32::to_le_bytes),
            );
        }
        bytes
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

fn shape() -> [u16; 4] {
    [crate::dice::inputs::COUNT, WIDTH, HEADS, HIDDEN].map(|size| size as u16)
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn numbers<T, const SIZE: usize, const COUNT: usize>(
        &mut self,
        read: fn([u8; SIZE]) -> T,
    ) -> Result<[T; COUNT], NetworkError> {
        let (bytes, rest) = self.0.split_at_checked(SIZE * COUNT).ok_or(NetworkError::Damaged)?;
        self.0 = rest;
        Ok(std::array::from_fn(|i| read(bytes.as_chunks().0[i])))
    }

    fn row(&mut self) -> Result<Row, NetworkError> {
        self.numbers(i16::from_le_bytes).map(Row)
    }

    fn head(&mut self) -> Result<Head, NetworkError> {
        let mut weights = [Row::ZERO; HIDDEN];
        for row in &mut weights {
            *row = self.row()?;
        }
        let (biases, outputs) = (self.numbers(f32::from_le_bytes)?, self.numbers(f32::from_le_bytes)?);
        let [output_bias] = self.numbers(f32::from_le_bytes)?;
        // Bounded, so that no value can become infinite or NaN.
        let is_sound = biases.iter().chain(&outputs).chain([&output_bias]).all(|weight| weight.abs() < 1e6);
        is_sound.then_some(Head { weights, biases, outputs, output_bias }).ok_or(NetworkError::Damaged)
    }
}

/// Why bytes are not a [`Network`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NetworkError {
    /// They do not start as a network file does.
    NotANetwork,
    /// A later release wrote them.
    Version {
        /// Their format version.
        found: u16,
    },
    /// The layers have other sizes.
    Shape,
    /// They are cut off, too long, or hold a weight that is no number.
    Damaged,
}

impl fmt::Display for NetworkError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotANetwork => f.write_str("this is not a Rookroll network"),
            Self::Version { found } => {
                write!(f, "the network has format version {found}, and this release reads {VERSION}")
            }
            Self::Shape => f.write_str("the network's layers have other sizes than this release uses"),
            Self::Damaged => f.write_str("the network file is cut off or damaged"),
        }
    }
}

impl std::error::Error for NetworkError {}
