//! The colours of a maze in a terminal.

use clap::builder::styling::{Ansi256Color, AnsiColor};

pub const WALL: Ansi256Color = Ansi256Color(244);
pub const ROUTE: AnsiColor = AnsiColor::Yellow;
pub const START: AnsiColor = AnsiColor::Green;
pub const GOAL: AnsiColor = AnsiColor::Magenta;
pub const REACHED: AnsiColor = AnsiColor::Blue;
pub const OPENING: AnsiColor = AnsiColor::Red;
