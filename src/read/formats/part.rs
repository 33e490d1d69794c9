//! What a format's reader gives.

use crate::read::{Input, Result, Sheet};
use std::ops::Range;

/// `None` if the file is not in this format.
pub type Reading = Option<Result<Sheet>>;
/// The mazes of a file that may hold several, or `None` if it is not in this format.
pub type Parts<'a> = Option<Result<Vec<Part<'a>>>>;
pub type Reader<'a> = dyn Fn(&Input<'_>) -> Result<Sheet> + 'a;

/// A maze of a file, before it is read: each has settings of its own.
pub struct Part<'a> {
    /// `None` if it is the whole file.
    pub name: Option<String>,
    /// The bytes of the file that hold it. Empty for an editor's map, whose cells have no lines.
    pub span: Range<usize>,
    pub read: Box<Reader<'a>>,
}

impl<'a> Part<'a> {
    pub fn new(
        name: Option<String>,
        span: Range<usize>,
        read: impl Fn(&Input<'_>) -> Result<Sheet> + 'a,
    ) -> Self {
        let read: Box<Reader<'a>> = Box::new(read);
        Self { name, span, read }
    }
}
