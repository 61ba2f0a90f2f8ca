//! What a gesture, or a command on the selection, comes to. The workbench carries it out.

use formats::Pos;

use super::draft::Draft;
use super::lifted::Lifted;
use super::objects::changes::Ids;
use super::rooms::edit::Attempt;
use super::rooms::part::Part;
use super::rooms::remark::Remark;
use super::selection::Selection;
use super::tools::EscapingFill;

pub(super) enum Outcome {
    Nothing,
    Edit {
        label: String,
        draft: Draft,
    },
    /// An edit from whose `end` Shift+click draws on.
    Stroke {
        label: String,
        draft: Draft,
        end: Pos,
    },
    EditObjects {
        label: String,
        draft: Draft,
        selects: Ids,
    },
    EditRooms {
        attempt: Attempt,
        takes_selection: bool,
    },
    PutDown {
        verb: &'static str,
        lifted: Lifted,
        may_grow: bool,
        advice: Option<Remark>,
    },
    Select(Selection),
    SelectPart(Option<Part>),
    /// The user is to say whether it should be done after all.
    AskAbout(EscapingFill),
}
