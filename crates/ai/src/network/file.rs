//! The file format of a network.

use std::fmt;

use super::layers::{HEADS, HIDDEN, Head, Layers, Row, WIDTH};

const MAGIC: &[u8; 4] = b"RRNN";
const VERSION: u16 = 1;

impl Layers {
    /// Reads a network that must have so many inputs.
    ///
    /// # Errors
    ///
    /// If the bytes are not a whole network of this version and shape.
    pub fn from_bytes(bytes: &[u8], inputs: usize) -> Result<Self, NetworkError> {
        let mut reader = Reader(bytes.strip_prefix(MAGIC).ok_or(NetworkError::NotANetwork)?);
        let [version] = reader.numbers(u16::from_le_bytes)?;
        if version != VERSION {
            return Err(NetworkError::Version { found: version });
        }
        if reader.numbers(u16::from_le_bytes)? != shape(inputs) {
            return Err(NetworkError::Shape);
        }
        let rows = (0..inputs).map(|_| reader.row()).collect::<Result<_, _>>()?;
        let heads = (0..HEADS).map(|_| reader.head()).collect::<Result<_, _>>()?;
        if reader.0.is_empty() { Ok(Self { rows, heads }) } else { Err(NetworkError::Damaged) }
    }

    /// The reverse of [`from_bytes`](Self::from_bytes).
    #[cfg(feature = "dice")]
    #[must_use]
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        bytes.extend([VERSION].into_iter().chain(shape(self.rows.len())).flat_map(u16::to_le_bytes));
        let row_bytes = |row: &Row| row.0.into_iter().flat_map(i16::to_le_bytes);
        bytes.extend(self.rows.iter().flat_map(row_bytes));
        for head in &self.heads {
            bytes.extend(head.weights.iter().flat_map(row_bytes));
            bytes.extend(
                head.biases.into_iter().chain(head.outputs).chain([head.output_bias]).flat_map(f32::to_le_bytes),
            );
        }
        bytes
    }
}

fn shape(inputs: usize) -> [u16; 4] {
    [inputs, WIDTH, HEADS, HIDDEN].map(|size| size as u16)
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

/// Why bytes are not a network.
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
