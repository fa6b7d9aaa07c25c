//! The file of a network of two layers: the common header, the rows, and the heads.

use super::file::{NetworkError, Reader};
use super::layers::{HEADS, HIDDEN, Head, Layers, Row, WIDTH};

impl Layers {
    /// Reads a network that must have so many inputs.
    ///
    /// # Errors
    ///
    /// If the bytes are not a whole network of this version and shape.
    pub fn from_bytes(bytes: &[u8], inputs: usize) -> Result<Self, NetworkError> {
        let mut reader = Reader::open(bytes, [inputs, WIDTH, HEADS, HIDDEN])?;
        let rows = (0..inputs).map(|_| reader.row()).collect::<Result<_, _>>()?;
        let heads = (0..HEADS).map(|_| reader.head()).collect::<Result<_, _>>()?;
        reader.finish(Self { rows, heads })
    }

    /// The reverse of [`from_bytes`](Self::from_bytes).
    #[must_use]
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = super::file::header([self.rows.len(), WIDTH, HEADS, HIDDEN]);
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

impl Reader<'_> {
    fn row(&mut self) -> Result<Row, NetworkError> {
        self.numbers(i16::from_le_bytes).map(Row)
    }

    fn head(&mut self) -> Result<Head, NetworkError> {
        let mut weights = [Row::ZERO; HIDDEN];
        for row in &mut weights {
            *row = self.row()?;
        }
        let biases = self.numbers(f32::from_le_bytes)?;
        let outputs = self.numbers(f32::from_le_bytes)?;
        let [output_bias] = self.numbers(f32::from_le_bytes)?;
        // Bounded, so that no value can become infinite or NaN.
        let is_sound = biases.iter().chain(&outputs).chain([&output_bias]).all(|weight| weight.abs() < 1e6);
        is_sound.then_some(Head { weights, biases, outputs, output_bias }).ok_or(NetworkError::Damaged)
    }
}
