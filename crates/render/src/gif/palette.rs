//! One palette for every frame, and frames that hold only what changed.

use std::collections::HashMap;

use rookroll_core::Color;
use rookroll_notation::Brush;

use crate::art;
use crate::theme::{self, Rgba};

const TRANSPARENT: u8 = 255;

pub(super) struct Palette {
    colors: Vec<[u8; 3]>,
    nearest: HashMap<[u8; 4], u8>,
}

fn blend(under: Rgba, over: Rgba, share: f32) -> Rgba {
    let mix = |channel: usize| f32::from(under.rgb[channel]) * (1.0 - share) + f32::from(over.rgb[channel]) * share;
    Rgba { rgb: std::array::from_fn(|channel| mix(channel).round() as u8), opacity: 1.0 }
}

impl Palette {
    /// Ramps between the colours that meet at an edge.
    pub(super) fn new() -> Self {
        let white = art::paint(Color::White);
        let black = art::paint(Color::Black);
        let tinted = |under: Rgba, over: Rgba| blend(under, over, over.opacity);
        let mut ramps = vec![
            (white.lit, white.shaded, 14),
            (white.lit, theme::INK, 14),
            (black.lit, black.shaded, 14),
            (black.lit, black.detail, 6),
            (theme::FRAME, theme::TEXT, 12),
            (theme::FRAME, theme::FAINT_TEXT, 8),
            (theme::FRAME, theme::LAST_MOVE, 10),
        ];
        for square in [theme::LIGHT, theme::DARK] {
            ramps.extend([(square, theme::INK, 10), (tinted(square, theme::LAST_MOVE), theme::INK, 10)]);
            ramps.push((tinted(square, theme::CHECK), theme::INK, 6));
        }
        for brush in [Brush::Green, Brush::Red, Brush::Yellow, Brush::Blue].map(theme::brush) {
            ramps.extend([theme::LIGHT, theme::DARK, black.shaded].map(|under| (under, tinted(under, brush), 5)));
        }
        let shades = |(from, to, steps): (Rgba, Rgba, u8)| {
            (0..=steps).map(move |step| blend(from, to, f32::from(step) / f32::from(steps)).rgb)
        };
        let mut colors: Vec<[u8; 3]> = ramps.into_iter().flat_map(shades).collect();
        colors.sort_unstable();
        colors.dedup();
        debug_assert!(colors.len() <= usize::from(TRANSPARENT));
        Self { colors, nearest: HashMap::new() }
    }

    pub(super) fn bytes(&self) -> Vec<u8> {
        let mut bytes = self.colors.concat();
        bytes.resize(3 * 256, 0);
        bytes
    }

    fn index(&mut self, pixel: [u8; 4]) -> u8 {
        *self.nearest.entry(pixel).or_insert_with(|| {
            let distance =
                |color: &[u8; 3]| color.iter().zip(pixel).map(|(&a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>();
            (0..=u8::MAX).zip(&self.colors).min_by_key(|(_, color)| distance(color)).map_or(0, |(index, _)| index)
        })
    }

    /// The frame that turns `shown` into `next`, which it then copies to `shown`.
    pub(super) fn changes(&mut self, shown: &mut [u8], next: &[u8], width: usize) -> gif::Frame<'static> {
        let rows = || shown.chunks_exact(4 * width).zip(next.chunks_exact(4 * width));
        let top = rows().position(|(old, new)| old != new).unwrap_or(0);
        let bottom = rows().rposition(|(old, new)| old != new).unwrap_or(0);
        let mut buffer = vec![TRANSPARENT; (bottom + 1 - top) * width];
        let mut last = ([0; 4], TRANSPARENT);
        for (row, (old, new)) in
            buffer.chunks_exact_mut(width).zip(rows().skip(top)).filter(|(_, (old, new))| old != new)
        {
            let pixels = old.as_chunks::<4>().0.iter().zip(new.as_chunks::<4>().0);
            for (index, (_, &pixel)) in row.iter_mut().zip(pixels).filter(|(_, (old, new))| old != new) {
                if pixel != last.0 {
                    last = (pixel, self.index(pixel));
                }
                *index = last.1;
            }
        }
        shown.copy_from_slice(next);
        gif::Frame {
            top: top as u16,
            width: width as u16,
            height: (bottom + 1 - top) as u16,
            transparent: Some(TRANSPARENT),
            dispose: gif::DisposalMethod::Keep,
            buffer: buffer.into(),
            ..gif::Frame::default()
        }
    }
}
