//! Choosing an enemy's picture, and telling how its sheet is cut into frames.

use authoring::words::{capitalised, in_words};
use egui::{ComboBox, DragValue, Label, RichText, Ui};
use level::kit::{Animation, BuiltInSprite, Picture, SheetSprite, SpriteDef, SpritePose};

use super::subject::Subject;
use crate::window::context::Context;
use crate::window::widgets::{cell, typed_text};

/// A longer run of frames is a slip of the fingers.
const LONGEST_RUN: u32 = 64;

/// Says whether an image file is wanted.
pub(super) fn picker(cx: &Context, ui: &mut Ui, subject: &Subject, sprite: &mut SpriteDef) -> bool {
    let kit = subject.rules.kit();
    ui.add(cx.sprites.icon(kit, sprite, 22.0));
    let shown = match &sprite.picture {
        Picture::BuiltIn(built_in) => in_words(built_in.name()),
        Picture::Sheet(sheet) => sheet.image.clone(),
    };
    let list = ComboBox::from_id_salt("picture").selected_text(shown).width(136.0).height(320.0).truncate();
    let list = list.show_ui(ui, |ui| {
        let wants_image = ui.selectable_label(false, "An image of your own…").clicked();
        for &built_in in BuiltInSprite::ALL {
            let icon = cx.sprites.icon(kit, &built_in.into(), 16.0);
            let row = (icon, in_words(built_in.name()));
            ui.selectable_value(&mut sprite.picture, Picture::BuiltIn(built_in), row);
        }
        wants_image
    });
    list.response.accessible_name("Sprite");
    list.inner == Some(true)
}

/// The rows under the picker.
pub(super) fn details(cx: &Context, ui: &mut Ui, sprite: &mut SpriteDef, label_width: f32) {
    let row = |ui: &mut Ui, label: &str, help: &str, add: &mut dyn FnMut(&mut Ui)| {
        ui.horizontal(|ui| {
            cell(ui, label_width, |ui| {
                ui.add(Label::new(RichText::new(format!("   {label}")).weak())).on_hover_text(help)
            });
            cell(ui, 170.0, |ui| ui.push_id(label, add));
        });
    };
    row(ui, "Scale", "It is drawn so many times as large, and is no easier to hit", &mut |ui| {
        let scale = DragValue::new(&mut sprite.scale).range(0.1..=8.0).speed(0.01).max_decimals(2);
        ui.add(scale.update_while_editing(false)).accessible_name("Scale");
    });
    let Picture::Sheet(sheet) = &mut sprite.picture else {
        row(ui, "Tint", "Multiplies its colours", &mut |ui| {
            let mut tint = sprite.tint.unwrap_or([u8::MAX; 3]);
            ui.color_edit_button_srgb(&mut tint).accessible_name("Tint");
            sprite.tint = Some(tint).filter(|&tint| tint != [u8::MAX; 3]);
            ui.label(RichText::new("or drop a PNG here").size(12.0).weak());
        });
        return;
    };
    let image_size = cx.art.kit_image(&sheet.image).map_or((1, 1), |image| image.dimensions());
    row(ui, "Frame size", "A frame's width and height in pixels. Frames face right", &mut |ui| {
        frame_size(ui, sheet, image_size)
    });
    for pose in SpritePose::ALL {
        let help = "Frames are counted from 0, in reading order: 0-3, or 4, 5, 4";
        let label = format!("{} frames", capitalised(pose.name()));
        row(ui, &label, help, &mut |ui| frames(ui, &mut sheet.animations[pose as usize], &label));
    }
}

fn frame_size(ui: &mut Ui, sheet: &mut SheetSprite, (width, height): (u32, u32)) {
    let shown = sheet.size.unwrap_or([height.min(width), height]);
    let mut size = shown;
    for (side, name) in size.iter_mut().zip(["Frame width", "Frame height"]) {
        ui.add(
            DragValue::new(side).range(1..=512).clamp_existing_to_range(false).update_while_editing(false),
        )
        .accessible_name(name);
    }
    ui.label(RichText::new(format!("of {width} × {height}")).size(12.0).weak());
    if size != shown {
        sheet.size = Some(size);
    }
}

fn frames(ui: &mut Ui, animation: &mut Option<Animation>, name: &str) {
    let shown = animation.as_ref().map_or(String::new(), |animation| {
        animation.frames.iter().map(u32::to_string).collect::<Vec<_>>().join(", ")
    });
    let mut text = shown.clone();
    cell(ui, 96.0, |ui| typed_text(ui, &mut text, "such as 0-3").accessible_name(name));
    match (frame_numbers(&text).filter(|_| text != shown), &mut *animation) {
        (Some(frames), _) if frames.is_empty() => *animation = None,
        (Some(frames), Some(animation)) => animation.frames = frames,
        (Some(frames), None) => *animation = Some(Animation::of(frames)),
        (None, _) => {}
    }
    if let Some(Animation { rate, .. }) = animation {
        ui.add(DragValue::new(rate).range(0.0..=60.0).speed(0.1).max_decimals(1).suffix(" /s"))
            .on_hover_text("Frames a second");
    }
}

/// `0-3, 5`.
fn frame_numbers(text: &str) -> Option<Vec<u32>> {
    let runs = text
        .split([',', ';'])
        .flat_map(|part| if part.contains('-') { vec![part] } else { part.split_whitespace().collect() });
    let mut numbers = Vec::new();
    for run in runs {
        let (first, last) = run.split_once('-').unwrap_or((run, run));
        let (first, last): (u32, u32) = (first.trim().parse().ok()?, last.trim().parse().ok()?);
        last.checked_sub(first).filter(|&length| length < LONGEST_RUN)?;
        numbers.extend(first..=last);
    }
    Some(numbers)
}
