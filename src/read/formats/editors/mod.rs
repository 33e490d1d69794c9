//! The files of the level editors Tiled and LDtk.

mod bottleneck;
mod canvas;
mod companions;
pub mod detect;
mod document;
mod effect;
mod fences;
mod figure;
mod footprint;
mod gaps;
mod inventory;
mod ldtk;
mod links;
mod names;
mod parallax;
mod patch;
mod placements;
mod rasteriser;
mod shape;
mod slips;
pub mod surface;
mod tiled;
mod tmx;
mod work;

pub use {companions::companions, tmx::xml};

// What `tiled` and `ldtk` build on.
pub(crate) use canvas::Canvas;
pub(crate) use document::{Node, load, resolve};
pub(crate) use effect::Effect;
pub(crate) use figure::{Figure, Link, Object};
pub(crate) use footprint::{Run, Window, for_each_run};
pub(crate) use names::{TILE_SHAPE, spelling};
pub(crate) use shape::{Form, HAIR, Point, Shape, Transform, add};
pub(crate) use work::{ITEM, Work};
