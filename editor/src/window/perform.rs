//! The one place where commands are performed. Its matches have no wildcard, so none can be forgotten.

use authoring::open_map::{FixRequest, KitEdit, OpenMap};
use authoring::workspace::{AfterSaving, FileRequest};

use super::command::{Command, MapCommand, SessionCommand};
use super::dialog_queue::Answer;
use super::merging;
use super::state::State;
use super::tab::Tab;

#[deny(clippy::wildcard_enum_match_arm)]
pub(super) fn perform(state: &mut State, command: Command) {
    match command {
        Command::Run(action) => action.run(state),
        Command::File(request) | Command::Answer(Answer::File(request)) => state.request(request),
        Command::OpenUntitled { name, map } => _ = state.workspace.maps.add_untitled(&name, map),
        Command::BringToFront(map) => state.workspace.maps.bring_to_front(map),
        Command::ShowPage(page) => {
            state.finish_edits();
            state.page = Some(page);
        }
        Command::SetToolbox(toolbox) => state.toolbox = toolbox,
        Command::EditLayers(edit) => {
            state.finish_edits();
            state.edit_layers(edit);
        }
        Command::SetSettings(settings) => state.settings = settings,
        Command::SaveStamp { name } => {
            if let Some(piece) = state.map().and_then(|map| map.bench.copy()) {
                state.notices.report(state.stamps.add(&name, &piece));
                state.toolbox.take_stamp(piece);
            }
        }
        Command::SavePrefab { room, folder } => match room.save(&folder) {
            Ok(file) => state.notices.tell(format!("Saved {}", file.display())),
            Err(error) => state.notices.warn(error),
        },
        Command::Tell(notice) => state.notices.add(notice),
        Command::Ask(dialog) => state.dialogs.push(dialog),
        Command::AskNext(dialog) => state.dialogs.push_next(dialog),
        Command::Answer(Answer::Fill { fill, wall_gaps }) => {
            state.edit(|bench, _| bench.fill_escaping(&fill, wall_gaps))
        }
        Command::Answer(Answer::DeleteStamp(file)) => state.notices.report(state.stamps.delete(&file)),
        Command::Answer(Answer::UseKit(file)) => perform(state, MapCommand::UseKit(file).into()),
        Command::CloseDialog => state.close_dialog(),
        Command::FinishMerge => {
            state.request_for_front(|map| FileRequest::Save { map, then: AfterSaving::GoOn });
            // The save may have failed, or have a question to ask first.
            if state.dialogs.is_empty() {
                state.with_front(|map, _| merging::finish(map));
            }
        }
        Command::Map(command) => {
            let outcome = state.front_mut().map_or(Ok(()), |(map, tab)| on_map(map, tab, command));
            state.notices.report(outcome);
        }
        Command::SetTeammates(bots) => state.host.teammates = bots,
        Command::RevealMap(reveals) => state.host.reveals_map = reveals,
        Command::Session(command) => on_session(state, command),
    }
}

#[deny(clippy::wildcard_enum_match_arm)]
fn on_map(map: &mut OpenMap, tab: &mut Tab, command: MapCommand) -> anyhow::Result<()> {
    map.finish_fixing();
    if !matches!(command, MapCommand::Type(_) | MapCommand::SetSeed(_) | MapCommand::BeganNaming) {
        map.bench.finish_typing();
    }
    match command {
        MapCommand::Pan(by) => tab.viewport.pan(by),
        MapCommand::FlyTo(area) => tab.viewport.fly_to(area),
        MapCommand::Inspect(tile) => tab.inspected = tile,
        MapCommand::BeganNaming => tab.wants_to_name = false,
        MapCommand::Type(edit) => map.bench.type_detail(edit),
        MapCommand::FinishTyping => {}
        MapCommand::EditKit(edit) => map.edit_kit(edit),
        MapCommand::AddTileset(tileset, image) => {
            map.edit_kit(KitEdit::Tileset(tileset, image));
            map.kit_editor.refusal().map_or(Ok(()), |why| Err(anyhow::anyhow!("{why}")))?;
        }
        MapCommand::UseKit(file) => map.use_kit(&file).map_err(anyhow::Error::msg)?,
        MapCommand::GoToProblem(index) => tab.go_to_problem(map, index),
        MapCommand::Fix(fix) => {
            map.fix(FixRequest::One(fix));
            tab.chosen_problem = None;
        }
        MapCommand::Accept(offer) => map.bench.accept(offer),
        MapCommand::DismissRemarks => map.bench.dismiss_remarks(),
        MapCommand::TravelTo(steps) => map.bench.travel_to(steps),
        MapCommand::Resize(frame) => {
            map.bench.reframe("Resize", frame)?;
            tab.fit(map);
        }
        MapCommand::TakeGenerated(patch) => {
            map.playtests.stop_watching();
            map.bench.apply("Generate rooms", &patch)?;
            if patch.reframes() {
                tab.fit(map);
            }
        }
        MapCommand::ChooseGame(game) => map.game = game,
        MapCommand::SetSeed(seed) => map.set_seed(seed),
        MapCommand::SelectObjects(ids) => map.bench.select_objects(ids),
        MapCommand::CompareWithFile(path) => map.compare_with_file(path),
        MapCommand::WatchRun { trial, run, origin } => map.playtests.watch_run(trial, run, origin),
        MapCommand::RecordedPeople(command) => map.recorded_people.perform(command),
        MapCommand::AcceptBalance => map.accept_balance(),
        MapCommand::DiscardBalance => map.balancer.discard(),
        MapCommand::Replay(command) => {
            if let Some(replay) = &mut map.playtests.replay {
                replay.perform(command);
            }
        }
        MapCommand::CloseReplay => map.playtests.replay = None,
        MapCommand::GoToDispute(index) => {
            if let Some(settling) = &mut map.merge.settling {
                settling.current = index;
                settling.area_of(index).into_iter().for_each(|area| tab.viewport.fly_to(area));
            }
        }
        MapCommand::Settle(only, side) => {
            if let Some(settling) = &mut map.merge.settling {
                settling.current = only.unwrap_or(settling.current);
                settling.choose(only, side, &mut map.bench)?;
            }
        }
        MapCommand::EditNotes(edit) => map.bench.edit_notes(edit).map_err(anyhow::Error::msg)?,
    }
    Ok(())
}

#[deny(clippy::wildcard_enum_match_arm)]
fn on_session(state: &mut State, command: SessionCommand) {
    // The session may have ended in the frame in which its button was clicked.
    let Some(hosted) = &mut state.host.running else { return };
    let notices = &mut state.notices;
    let outcome = match command {
        SessionCommand::Pause(is_paused) => return hosted.session.pause(is_paused),
        SessionCommand::Restart => return hosted.session.restart(),
        SessionCommand::AnswerKnock { from, lets_in } => {
            return hosted.session.answer_knock(from, lets_in);
        }
        SessionCommand::Kick(player) => hosted.kick(player, notices),
        SessionCommand::ShareAndCopyInvite => hosted.share().map(|invite| {
            state.egui.copy_text(invite.to_string());
            notices.tell("Copied the invite. Friends paste it after the join command");
        }),
        SessionCommand::ShareAndCopyLink => hosted.share().map(|invite| {
            state.egui.copy_text(invite.link(&state.settings.join_page));
            notices.tell("Copied the link. Friends open it in a browser");
        }),
        SessionCommand::RenewInvite => hosted.session.renew_invite().map(|()| {
            state.egui.copy_text(hosted.session.invite().to_string());
            notices.tell("Copied the new invite. The old one lets nobody else in");
        }),
        SessionCommand::Announce(is_on) => {
            let title = state.workspace.maps.get(hosted.map()).map(|map| map.name());
            hosted.announce(title.filter(|_| is_on))
        }
        SessionCommand::Forward(is_on) => hosted.forward(is_on),
    };
    notices.report(outcome);
}
