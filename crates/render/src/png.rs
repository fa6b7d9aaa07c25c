//! A diagram as a PNG.

use std::io::{self, Write};

use crate::Diagram;
use crate::raster::Canvas;
use crate::scene::SIDE;

impl Diagram {
    /// Writes the picture of [`to_svg`](Self::to_svg) as a PNG. The width is kept between 100 and 2,000 pixels.
    ///
    /// ```
    /// use rookroll_core::Chess;
    /// use rookroll_render::Diagram;
    ///
    /// let mut bytes = Vec::new();
    /// Diagram::new(&Chess::new()).write_png(220, &mut bytes)?;
    /// assert!(bytes.starts_with(b"\x89PNG"));
    /// # Ok::<(), std::io::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `out` cannot be written.
    pub fn write_png(&self, width: u32, mut out: impl Write) -> io::Result<()> {
        out.write_all(&self.to_png(width)?)
    }

    fn to_png(&self, width: u32) -> io::Result<Vec<u8>> {
        let (shapes, height) = self.picture();
        let mut canvas = Canvas::new(width.clamp(100, 2000), 0.0, height - SIDE);
        canvas.draw(&shapes);
        canvas.into_pixmap().encode_png().map_err(io::Error::other)
    }
}
