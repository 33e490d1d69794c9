//! A layer with parallax moves with the camera, so what is on it has no one cell.

use super::placements::Placements;
use crate::read::{Result, Settings, problem};
use std::ops::Range;

pub struct Parallax {
    /// The layer's name, as the settings would spell it, and how a message finds it.
    pub name: String,
    pub label: String,
    /// A name on it that bears on the proof.
    pub used: Option<String>,
    /// The places of its objects in `Placements`.
    pub objects: Range<usize>,
}

impl Parallax {
    /// Refuses the layer if a setting uses a name on it, or a link leads to it.
    pub fn refuse(&self, placements: &Placements, settings: &Settings) -> Result<()> {
        let is_on_it = |at: &&usize| self.objects.contains(at);
        let linked = placements.linked.iter().find(is_on_it);
        let user: String = match (&self.used, linked) {
            (Some(name), _) => format!("`{}` names `{name}`", settings.keys_of(name)[0].name),
            (None, Some(&place)) => format!("a link needs {}", placements.all[place].object.label),
            (None, None) => return Ok(()),
        };
        settings.doubt(
            &self.name,
            "it counts where it would lie without parallax",
            || problem!("{user}, but {} has parallax, so what is on it moves with the camera", self.label, help = "if the layer is a backdrop, draw it with things that no setting names; if not, turn its parallax off"),
        )
    }
}
