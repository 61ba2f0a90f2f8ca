//! Changes to a map's list of art layers.

use formats::{ArtLayer, Error, Map};

/// Each names a layer by its place, from the bottom.
#[derive(Clone, Debug, PartialEq)]
pub enum LayerEdit {
    /// An empty one, at this place.
    Add(usize),
    Rename(usize, String),
    Move {
        from: usize,
        to: usize,
    },
    Hide(usize, bool),
    Lock(usize, bool),
    Delete(usize),
}

pub(super) fn new_layer(others: &[ArtLayer]) -> ArtLayer {
    ArtLayer::new(ArtLayer::free_name("Art", others))
}

impl LayerEdit {
    /// Its name in the history.
    pub(in crate::editing) fn label(&self) -> &'static str {
        match self {
            LayerEdit::Add(_) => "Add layer",
            LayerEdit::Rename(..) => "Rename layer",
            LayerEdit::Move { .. } => "Move layer",
            LayerEdit::Hide(_, true) => "Hide layer",
            LayerEdit::Hide(_, false) => "Show layer",
            LayerEdit::Lock(_, true) => "Lock layer",
            LayerEdit::Lock(_, false) => "Unlock layer",
            LayerEdit::Delete(_) => "Delete layer",
        }
    }

    /// Gives the name of the layer to paint from now on, if that changes. A layer that is not there is left alone.
    pub(in crate::editing) fn apply(self, map: &mut Map) -> Result<Option<String>, Error> {
        let (layers, mut chosen) = (map.layers_mut(), None);
        let count = layers.len();
        match self {
            LayerEdit::Add(index) => {
                let layer = new_layer(layers);
                chosen = Some(layer.name.clone());
                layers.insert(index.min(count), layer);
            }
            LayerEdit::Rename(index, name) if index < count => {
                layers[index].name = name.trim().to_owned();
                chosen = Some(layers[index].name.clone());
            }
            LayerEdit::Move { from, to } if from.max(to) < count => {
                let layer = layers.remove(from);
                chosen = Some(layer.name.clone());
                layers.insert(to, layer);
            }
            LayerEdit::Hide(index, is_hidden) if index < count => layers[index].is_hidden = is_hidden,
            LayerEdit::Lock(index, is_locked) if index < count => layers[index].is_locked = is_locked,
            LayerEdit::Delete(index) if index < count => _ = layers.remove(index),
            _ => {}
        }
        ArtLayer::check_all(map.layers(), map.bounds())?;
        Ok(chosen)
    }
}
