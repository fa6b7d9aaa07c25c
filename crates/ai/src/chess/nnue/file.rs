//! The chess network's file: the common header, the rows, and each output's weights and bias, all in 16 bits.

use super::{Nnue, OUTPUT_BUCKETS, Output, Row, SQUARES, WIDTH, features};
use crate::network::file::{NetworkError, Reader, Shape};

/// There is no second layer.
const SHAPE: Shape = [SQUARES + features::COUNT, WIDTH, OUTPUT_BUCKETS, 0];

impl Nnue {
    /// Reads a network.
    ///
    /// # Errors
    ///
    /// If the bytes are not a whole network of this version and shape.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let mut reader = Reader::open(bytes, SHAPE)?;
        let squares = (0..SQUARES).map(|_| read_row(&mut reader)).collect::<Result<_, _>>()?;
        let features = (0..features::COUNT).map(|_| read_row(&mut reader)).collect::<Result<_, _>>()?;
        let outputs = (0..OUTPUT_BUCKETS).map(|_| read_output(&mut reader)).collect::<Result<_, _>>()?;
        reader.finish(Self { squares, features, outputs })
    }

    /// The reverse of [`from_bytes`](Self::from_bytes).
    #[cfg(feature = "training")]
    #[must_use]
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut numbers: Vec<i16> = self.squares.iter().chain(&self.features).flat_map(|row| row.0).collect();
        for Output { weights, bias } in &self.outputs {
            numbers.extend(weights.iter().flat_map(|row| row.0).chain([*bias]));
        }
        let mut bytes = crate::network::file::header(SHAPE);
        bytes.extend(numbers.into_iter().flat_map(i16::to_le_bytes));
        bytes
    }
}

fn read_row(reader: &mut Reader<'_>) -> Result<Row, NetworkError> {
    reader.numbers(i16::from_le_bytes).map(Row)
}

fn read_output(reader: &mut Reader<'_>) -> Result<Output, NetworkError> {
    let weights = [read_row(reader)?, read_row(reader)?];
    let [bias] = reader.numbers(i16::from_le_bytes)?;
    Ok(Output { weights, bias })
}
