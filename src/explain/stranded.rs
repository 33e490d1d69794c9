//! Explains items or floor that cannot be reached.

use super::picture::Picture;
use super::text::{LISTED, Text, line_of, say};
use crate::grid::grid::{WALL, tile};
use crate::grid::macros::{each, unrolled};
use crate::grid::spec::Spec;
use crate::rules::play::{Stranded, stranded};

#[inline]
pub(super) const fn write(text: &mut Text, spec: &Spec<'_>, items: bool, buffer: &mut [u32]) {
    let grid = &spec.grid;
    let Ok(Stranded {
        marks,
        cells,
        items: lost_items,
    }) = stranded(spec, buffer)
    else {
        panic!("the search ran before")
    };
    let count = if items { lost_items } else { cells };
    macro_rules! is_lost {
        ($at:expr) => {
            marks[$at] == 0 && grid.cells[$at] != WALL && (!items || tile!(grid, $at).item)
        };
    }
    let mut lost = [0; LISTED];
    let mut listed = 0;
    let mut at = 0;
    unrolled!(while (listed < LISTED && listed < count) {
        if is_lost!(at) {
            lost[listed] = at;
            listed += 1;
        }
        at += 1;
    });

    let focus = grid.size.cell(lost[0]);
    text.locate(spec, line_of(spec, focus));
    say!(text, {count, if items { "item" } else { "open cell" }}
        " cannot be reached from the start " {spec.ends.start});
    let mut picture = Picture::region(spec, marks, u32::MAX, focus);
    each!(for slot in 0..picture.len() {
        let at = picture.at(slot);
        if is_lost!(at) {
            picture.mark(grid.size.cell(at), b'!');
        }
    });
    picture.write(text, b' ', ". reached, ! out of reach");
    let key = if items { "items" } else { "connected" };
    say!(text, "\nnote: `" {key} "` asks for a way to:");
    each!(for index in 0..listed {
        let cell = grid.size.cell(lost[index]);
        say!(text, "\n    ");
        if items {
            text.item_at(spec, cell)
        } else {
            say!(text, cell)
        }
        text.on_line(line_of(spec, cell));
    });
    text.and_more(count);
    let them = if count == 1 { "it" } else { "them" };
    say!(text, "\nhelp: open a way to " {them} {if items { ", move " } else { ", wall " }} {them}
        {if items { "" } else { " up" }} " or, to accept the maze, ");
    text.advise(spec, key, if items { "[]" } else { "false" });
}
