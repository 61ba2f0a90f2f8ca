//! What a panel or a dialog can ask for. Commands are performed after the frame is laid out, by `perform`.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use authoring::coordinates::{DocumentPos, DocumentRect, Origin};
use authoring::editing::{DetailEdit, LayerEdit, NoteEdit, Offer, Toolbox};
use authoring::generating::prefabs::CutRoom;
use authoring::merge::Side;
use authoring::notice::Notice;
use authoring::open_map::{GameChoices, KitEdit, MapId, PeopleCommand, ReplayCommand};
use authoring::validation::Fix;
use authoring::workspace::FileRequest;
use formats::{Map, Patch, Rect};
use protocol::hub::PeerId;
use sim::PlayerId;
use sim::rating::RoomTrial;

use super::action::Action;
use super::dialog_queue::{Answer, DialogRequest};
use super::settings::Settings;
use super::state::PageId;

pub(super) enum Command {
    Run(Action),
    File(FileRequest),
    OpenUntitled {
        name: String,
        map: Map,
    },
    BringToFront(MapId),
    ShowPage(PageId),
    SetToolbox(Toolbox),
    EditLayers(LayerEdit),
    SetSettings(Settings),
    SaveStamp {
        name: String,
    },
    SavePrefab {
        room: Box<CutRoom>,
        folder: PathBuf,
    },
    Tell(Notice),
    Ask(DialogRequest),
    /// As soon as the dialog that is shown closes.
    AskNext(DialogRequest),
    Answer(Answer),
    CloseDialog,
    /// Saves the map in front, and tells git that its conflicts are settled.
    FinishMerge,
    Map(MapCommand),
    /// For the next session.
    SetTeammates(u16),
    RevealMap(bool),
    Session(SessionCommand),
}

/// For the map in front.
pub(super) enum MapCommand {
    /// By this many points.
    Pan(egui::Vec2),
    FlyTo(DocumentRect),
    /// A room by one of its tiles, or else the whole map.
    Inspect(Option<DocumentPos>),
    /// The name field has taken the keyboard.
    BeganNaming,
    Type(DetailEdit),
    FinishTyping,
    EditKit(KitEdit),
    /// With its image's file.
    AddTileset(level::kit::Tileset, PathBuf),
    UseKit(PathBuf),
    GoToProblem(usize),
    Fix(Fix),
    Accept(Offer),
    DismissRemarks,
    /// Until this many steps of the history are in effect.
    TravelTo(usize),
    Resize(Rect),
    /// What the generator has made of the map.
    TakeGenerated(Box<Patch>),
    ChooseGame(GameChoices),
    SetSeed(u64),
    SelectObjects(BTreeSet<String>),
    CompareWithFile(PathBuf),
    /// `origin` is that of the map that the room was cut out of.
    WatchRun {
        trial: Arc<RoomTrial>,
        run: u32,
        origin: Origin,
    },
    RecordedPeople(PeopleCommand),
    AcceptBalance,
    DiscardBalance,
    Replay(ReplayCommand),
    CloseReplay,
    EditNotes(NoteEdit),
    GoToDispute(usize),
    /// One dispute of a merge, or else all that are open.
    Settle(Option<usize>, Side),
}

/// For the session that is running.
pub(super) enum SessionCommand {
    Pause(bool),
    Restart,
    Kick(PlayerId),
    ShareAndCopyInvite,
    ShareAndCopyLink,
    RenewInvite,
    /// Turning either on shares the session.
    Announce(bool),
    Forward(bool),
    AnswerKnock {
        from: PeerId,
        lets_in: bool,
    },
}

impl From<Action> for Command {
    fn from(action: Action) -> Command {
        Command::Run(action)
    }
}

impl From<FileRequest> for Command {
    fn from(request: FileRequest) -> Command {
        Command::File(request)
    }
}

impl From<MapCommand> for Command {
    fn from(command: MapCommand) -> Command {
        Command::Map(command)
    }
}

impl From<SessionCommand> for Command {
    fn from(command: SessionCommand) -> Command {
        Command::Session(command)
    }
}
