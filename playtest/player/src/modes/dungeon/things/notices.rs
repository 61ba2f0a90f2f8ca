//! The plate above the weapons: what has just happened, and what the nearest sign says.

use std::collections::VecDeque;

use art::Sprite;
use egui::{Align2, Color32, Label, RichText, vec2};
use formats::Rect;
use level::grid::{middle_of, tile_at};
use level::things::Behaviour;

use crate::hud::Hud;
use crate::view::PlayerView;

const NEWS_SECONDS: f32 = 3.5;
const MOST_NEWS: usize = 3;
const READING_TILES: f32 = 2.8;
/// A longer sign would cover the game.
const MOST_SIGN_CHARS: usize = 400;
const WIDTH: f32 = 420.0;
const ABOVE_THE_WEAPONS: f32 = 98.0;

struct News {
    text: String,
    color: Color32,
    seconds_left: f32,
}

#[derive(Default)]
pub(in crate::modes) struct Notices {
    news: VecDeque<News>,
}

impl Notices {
    pub(super) fn announce(&mut self, text: String, color: Color32) {
        if self.news.len() == MOST_NEWS {
            self.news.pop_front();
        }
        self.news.push_back(News { text, color, seconds_left: NEWS_SECONDS });
    }

    pub(in crate::modes) fn show(&mut self, hud: &Hud<'_>, view: &PlayerView<'_>) {
        self.news.retain_mut(|news| {
            news.seconds_left -= view.seconds;
            news.seconds_left > 0.0
        });
        let sign = nearest_sign(view);
        if sign.is_none() && self.news.is_empty() {
            return;
        }
        let bottom = hud.ctx.content_rect().center_bottom() - vec2(0.0, ABOVE_THE_WEAPONS);
        hud.plate_at("notices", Align2::CENTER_BOTTOM, bottom, |ui| {
            ui.set_max_width(WIDTH);
            for news in &self.news {
                ui.add(Label::new(RichText::new(&news.text).size(17.0).color(news.color)).truncate());
            }
            if let Some(text) = sign {
                let text: String = text.chars().take(MOST_SIGN_CHARS).collect();
                hud.row(ui, Sprite::Sign, |ui| ui.add(Label::new(RichText::new(text).size(16.0)).wrap()));
            }
        });
    }
}

/// Signs cannot be read through a wall.
fn nearest_sign<'a>(view: &PlayerView<'a>) -> Option<&'a str> {
    let (things, pos, layout) = (view.things(), view.frame.pos, &view.frame.level.layout);
    let here = tile_at(pos);
    let near = things.within(Rect::new(here, 1, 1).grown(READING_TILES.ceil() as i32));
    let signs = near.filter_map(|index| {
        let Behaviour::Sign { text } = &things[index].behaviour else { return None };
        let (at, distance) = (things[index].at, middle_of(things[index].at).distance(pos));
        let faces =
            |room| at.neighbours().into_iter().chain([at]).any(|tile| layout.room_at(tile) == Some(room));
        let is_legible = distance <= READING_TILES && layout.room_at(here).is_none_or(faces);
        (is_legible && !text.trim().is_empty()).then_some((distance, text.as_str()))
    });
    signs.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, text)| text)
}
