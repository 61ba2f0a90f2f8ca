//! The colours of overlays, chosen to stay apart under the common kinds of colour blindness.

use art::{Color, rgb};
use image::Rgba;
use level::layout::RoomKind;

use crate::validation::Severity;

/// The map is dark in either theme, so what is drawn over it has one set of colours.
pub const INK: Color = rgb(0xf4f5fb);
pub const SHADE: Color = Rgba([10, 9, 17, 205]);
pub const CLEAR: Color = Rgba([0, 0, 0, 0]);
pub(crate) const BLACK: Color = rgb(0x000000);
pub(crate) const DANGER: Color = rgb(0xff7563);
pub(crate) const TARGET: Color = rgb(0x9be8c4);
pub(crate) const PEOPLE: Color = rgb(0x9fd4ff);
pub const HIGHLIGHT: Color = rgb(0xffe066);

pub(crate) fn severity_color(severity: Severity) -> Color {
    rgb(match severity {
        Severity::Error => 0xff6655,
        Severity::Warning => 0xffcf4d,
        Severity::Note => 0x8fb4ff,
    })
}

pub(crate) fn room_tint(kind: RoomKind) -> Color {
    rgb(match kind {
        RoomKind::Start => 0xc4f57a,
        RoomKind::Chamber => 0x3d9bff,
        RoomKind::Boss => 0xe8431f,
        RoomKind::Passage => 0xc9d1de,
    })
}

/// A colour for a share from 0 to 1. Brightness rises all the way, so it reads without hue.
pub fn heat(share: f32) -> Color {
    const STOPS: [u32; 5] = [0x2b2f9e, 0x8438b0, 0xdb4f6a, 0xfa9a3c, 0xfcf58c];
    let along = share.clamp(0.0, 1.0) * (STOPS.len() - 1) as f32;
    let below = (along as usize).min(STOPS.len() - 2);
    mix(rgb(STOPS[below]), rgb(STOPS[below + 1]), along - below as f32)
}

/// `under`, moved `share` of the way to `over`.
pub(crate) fn mix(under: Color, over: Color, share: f32) -> Color {
    let channel = |index: usize| {
        (f32::from(under.0[index]) * (1.0 - share) + f32::from(over.0[index]) * share).round() as u8
    };
    Rgba([channel(0), channel(1), channel(2), under.0[3]])
}

/// The colour with its opacity multiplied.
pub fn faded(mut color: Color, opacity: f32) -> Color {
    color[3] = (f32::from(color[3]) * opacity).round() as u8;
    color
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn heat_grows_brighter_all_the_way() {
        let brightness = |step: u8| image::Pixel::to_luma(&heat(f32::from(step) / 10.0))[0];
        assert!((0..10).all(|step| brightness(step) < brightness(step + 1)));
    }
}
