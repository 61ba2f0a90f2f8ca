//! The live list of problems. A click flies to the place, and a button applies the fix.

use authoring::validation::{Fix, Problem};
use authoring::words::{capitalised, counted};
use egui::{Frame, Label, RichText, Role, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo};

use crate::window::actions;
use crate::window::command::MapCommand;
use crate::window::context::Context;
use crate::window::icons::{self, Icon};
use crate::window::panel::Panel;
use crate::window::theme::SOUND;
use crate::window::widgets::{icon, severity_color};

/// The rest are a click away, and F8 steps through them all.
const LISTED: usize = 20;

#[derive(Default)]
pub(super) struct ProblemList {
    /// That of each card when it was last in view. One that is out of view only takes up its space.
    heights: [Option<f32>; LISTED],
}

impl Panel for ProblemList {
    fn show(&mut self, cx: &Context, ui: &mut Ui) {
        let Some((map, tab)) = cx.state.front() else { return };
        if let Some(failure) = map.analysis_failure() {
            ui.colored_label(
                ui.visuals().error_fg_color,
                format!("{failure}. It is tried again after the next edit."),
            );
        }
        let Some(problems) = map.analysis().map(|analysis| &analysis.problems) else { return };
        if problems.is_empty() {
            ui.horizontal(|ui| {
                icon(ui, icons::CHECK, SOUND);
                ui.label("No problems. Ready to play.");
            });
        }
        if problems.iter().filter(|problem| problem.fix.as_ref().is_some_and(|fix| fix.is_safe)).count() > 1 {
            cx.button_control(ui, actions::map::FIX_ALL);
        }
        ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| self.cards(cx, ui, problems, tab.chosen_problem));
    }
}

impl ProblemList {
    fn cards(&mut self, cx: &Context, ui: &mut Ui, problems: &[Problem], chosen: Option<usize>) {
        let first = chosen.filter(|&index| index < problems.len()).unwrap_or(0) / LISTED * LISTED;
        if first > 0 && ui.button("Earlier problems").clicked() {
            cx.send(MapCommand::GoToProblem(first - LISTED));
        }
        for ((index, problem), height) in problems.iter().enumerate().skip(first).zip(&mut self.heights) {
            let (top, view) = (ui.cursor().top(), ui.clip_rect());
            if let Some(height) = height.filter(|height| top > view.bottom() || top + height < view.top()) {
                ui.allocate_space(egui::vec2(0.0, height));
                continue;
            }
            let row = ui.scope_builder(UiBuilder::new().id_salt(index).sense(Sense::click()), |ui| {
                card(cx, ui, problem, chosen == Some(index))
            });
            *height = Some(row.response.rect.height());
            row.response.widget_info(|| {
                WidgetInfo::labeled(Role::Button, true, format!("Go to {}", problem.rule.name))
            });
            if let Some(fix) = row.inner {
                cx.send(MapCommand::Fix(fix.clone()));
            } else if row.response.clicked() {
                cx.send(MapCommand::GoToProblem(index));
            }
        }
        let later = problems.len().saturating_sub(first + LISTED);
        if later > 0 && ui.button(counted(later, "more problem")).clicked() {
            cx.send(MapCommand::GoToProblem(first + LISTED));
        }
    }
}

/// Gives the fix that was clicked.
fn card<'a>(cx: &Context, ui: &mut Ui, problem: &'a Problem, is_chosen: bool) -> Option<&'a Fix> {
    let visuals = ui.visuals().clone();
    let color = severity_color(&visuals, problem.severity);
    let edge = if is_chosen {
        color
    } else if ui.response().hovered() {
        visuals.weak_text_color()
    } else {
        visuals.window_stroke.color
    };
    let frame = Frame::new().fill(visuals.window_fill).stroke((1.0, edge)).corner_radius(6).inner_margin(8);
    let content = |ui: &mut Ui| {
        ui.set_width(ui.available_width());
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (3.0, 16.0);
        ui.horizontal(|ui| {
            icon(ui, Icon::of_severity(problem.severity), color);
            ui.label(RichText::new(problem.rule.name).color(color).size(12.0));
        });
        // A kit's begins with the name of a file.
        let message = if problem.rule.name == "bad-kit" {
            problem.message.clone()
        } else {
            capitalised(&problem.message)
        };
        ui.add(Label::new(RichText::new(message).size(13.0)).wrap());
        for line in problem.story().iter().filter(|_| is_chosen) {
            ui.label(RichText::new(line).size(12.5));
        }
        if let Some(help) = problem.help.as_ref().filter(|_| is_chosen || problem.area.is_none()) {
            ui.label(RichText::new(capitalised(help)).size(12.5).weak());
        }
        if !problem.steps.is_empty() && is_chosen {
            cx.control(ui, actions::play::PLAY_SOFT_LOCK, |ui| ui.button("Play from there"));
        } else if !problem.steps.is_empty() {
            ui.label(RichText::new("Click to see the steps").size(12.5).weak());
        }
        let fixes = problem.fix.iter().chain(&problem.other_fix);
        let buttons = |ui: &mut Ui| fixes.filter(|fix| ui.button(capitalised(fix.label)).clicked()).last();
        problem.fix.as_ref().and_then(|_| ui.horizontal(buttons).inner)
    };
    frame.show(ui, content).inner
}
