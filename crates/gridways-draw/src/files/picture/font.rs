//! The built-in typeface, so that a picture is the same on every machine.

use std::sync::LazyLock;

use tiny_skia::{Path, PathBuilder, Transform};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

/// How far the baseline lies below the middle of a digit, as a share of the size.
pub const BASELINE_DROP: f32 = 0.36;

static FACE: LazyLock<Face> =
    LazyLock::new(|| Face::parse(notosans::REGULAR_TTF, 0).expect("the built-in font is valid"));

/// Each glyph with its width in font units.
fn glyphs(text: &str) -> impl Iterator<Item = (GlyphId, f32)> {
    let ids = text.chars().map(|character| FACE.glyph_index(character).unwrap_or_default());
    ids.map(|glyph| (glyph, FACE.glyph_hor_advance(glyph).unwrap_or(0).into()))
}

pub fn text_width(text: &str, size: f32) -> f32 {
    glyphs(text).map(|(_, width)| width).sum::<f32>() * size / f32::from(FACE.units_per_em())
}

pub fn outline(text: &str, size: f32, left: f32, baseline: f32) -> Option<Path> {
    let mut pen = Pen { path: PathBuilder::new(), advance: 0.0 };
    for (glyph, width) in glyphs(text) {
        FACE.outline_glyph(glyph, &mut pen);
        pen.advance += width;
    }
    let scale = size / f32::from(FACE.units_per_em());
    pen.path.finish()?.transform(Transform::from_row(scale, 0.0, 0.0, -scale, left, baseline))
}

struct Pen {
    path: PathBuilder,
    advance: f32,
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.advance + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.advance + x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.advance + x1, y1, self.advance + x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.advance + x1, y1, self.advance + x2, y2, self.advance + x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
