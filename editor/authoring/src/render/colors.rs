//! The colours of overlays, chosen to stay apart under the common kinds of colour blindness.

use art::{Color, rgb};
use image::Rgba;
use level::layout::RoomKind;

/// Opaque; lay it over the floor at about a third of its strength.
pub fn room_tint(kind: RoomKind) -> Color {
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
pub(super) fn mix(under: Color, over: Color, share: f32) -> Color {
    let channel = |index: usize| {
        (f32::from(under.0[index]) * (1.0 - share) + f32::from(over.0[index]) * share).round() as u8
    };
    Rgba([channel(0), channel(1), channel(2), under.0[3]])
}
