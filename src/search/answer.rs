//! What a search finds.

use crate::grid::route::Route;

#[derive(Clone, Copy, Debug)]
pub struct Answer<'b> {
    pub route: Route<'b>,
    /// Whether no other route is as cheap, if the search learnt that.
    pub unique: Option<bool>,
    /// The number of simple routes, if it counted them.
    pub routes: Option<u32>,
    /// The search happened to show that no play gets stuck.
    pub cannot_stick: bool,
}
