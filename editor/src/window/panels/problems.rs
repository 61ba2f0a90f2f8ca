//! The live list of problems. A click flies to the place, and a button applies the fix.

use authoring::validation::Problem;
use authoring::words::{capitalised, counted};
use egui::{Frame, Label, RichText, Role, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo};

use crate::window::Editor;
use crate::window::actions::Action;
use crate::window::icons::{self, Icon};
use crate::window::theme::rgb;
use crate::window::widgets::{icon, severity_color};

/// Laying out more would slow every frame; F8 still steps through them all.
const LISTED: usize = 20;

pub(super) fn show(editor: &mut Editor, ui: &mut Ui) {
    let Some(analysis) = editor.tabs.active().and_then(|tab| tab.analysis()).cloned() else { return };
    if analysis.problems.is_empty() {
        ui.horizontal(|ui| {
            icon(ui, icons::CHECK, rgb(0x3fae6a));
            ui.label("No problems. Ready to play.");
        });
    }
    if analysis.problems.iter().filter(|problem| problem.fix.as_ref().is_some_and(|fix| fix.is_safe)).count()
        > 1
    {
        editor.button_control(ui, Action::FixAll);
    }
    let Some(tab) = editor.tabs.active_mut() else { return };
    let first =
        tab.chosen_problem.filter(|&index| index < analysis.problems.len()).unwrap_or(0) / LISTED * LISTED;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        if first > 0 && ui.button("Earlier problems").clicked() {
            tab.go_to_problem(first - LISTED);
        }
        for (index, problem) in analysis.problems.iter().enumerate().skip(first).take(LISTED) {
            let row = ui.scope_builder(UiBuilder::new().id_salt(index).sense(Sense::click()), |ui| {
                card(ui, problem, tab.chosen_problem == Some(index))
            });
            row.response.widget_info(|| {
                WidgetInfo::labeled(Role::Button, true, format!("Go to {}", problem.rule.name))
            });
            if let Some(fix) = problem.fix.as_ref().filter(|_| row.inner) {
                tab.apply_fix(fix);
            } else if row.response.clicked() {
                tab.go_to_problem(index);
            }
        }
        let later = analysis.problems.len().saturating_sub(first + LISTED);
        if later > 0 && ui.button(counted(later, "more problem")).clicked() {
            tab.go_to_problem(first + LISTED);
        }
    });
}

/// Says whether its fix was clicked.
fn card(ui: &mut Ui, problem: &Problem, is_chosen: bool) -> bool {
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
        ui.add(Label::new(RichText::new(capitalised(&problem.message)).size(13.0)).wrap());
        if let Some(help) = problem.help.as_ref().filter(|_| is_chosen || problem.area.is_none()) {
            ui.label(RichText::new(capitalised(help)).size(12.5).weak());
        }
        problem.fix.as_ref().is_some_and(|fix| ui.button(capitalised(fix.label)).clicked())
    };
    frame.show(ui, content).inner
}
