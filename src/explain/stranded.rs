//! Explains items or floor that cannot be reached.

use super::picture::Picture;
use super::text::{LISTED, Text, line_of, say};
use crate::grid::{Cell, Grid, Spec, WALL, each, tile, unrolled};
use crate::rules::play::stranded;

#[inline]
pub const fn write(text: &mut Text, spec: &Spec<'_>, items: bool, buffer: &mut [u32]) {
    let grid: &Grid<'_> = &spec.grid;
    let Ok(lost) = stranded(spec, buffer) else {
        panic!("the search ran before")
    };
    let (count, noun, key, off): (usize, &str, &str, &str) = match items {
        true => (lost.items, "item", "items", "[]"),
        false => (lost.cells, "open cell", "connected", "false"),
    };
    macro_rules! is_lost {
        ($at:expr) => {
            lost.marks[$at] == 0 && grid.cells[$at] != WALL && (!items || tile!(grid, $at).item)
        };
    }
    let mut firsts: [Cell; LISTED] = [spec.ends.start; LISTED];
    let (mut listed, mut at): (usize, usize) = (0, 0);
    unrolled!(while (listed < LISTED && listed < count) {
        if is_lost!(at) {
            (firsts[listed], listed) = (grid.size.cell(at), listed + 1);
        }
        at += 1;
    });

    text.locate(spec, line_of(spec, firsts[0]));
    say!(text, {count, noun} " cannot be reached from the start " {spec.ends.start});
    let mut picture = Picture::new(spec, firsts[0]);
    picture.dot(lost.marks, u32::MAX);
    each!(for slot in 0..picture.len() {
        let at: usize = picture.at(slot);
        if is_lost!(at) {
            picture.mark(grid.size.cell(at), b'!');
        }
    });
    picture.write(text, b' ', ". reached, ! out of reach");

    say!(text, "\nnote: `" {key} "` asks for a way to:");
    each!(for &cell in firsts.split_at(listed).0 {
        say!(text, "\n    ");
        match items {
            true => text.item_at(spec, cell),
            false => say!(text, cell),
        }
        text.on_line(line_of(spec, cell));
    });
    text.and_more(count);
    let them: &str = if count == 1 { "it" } else { "them" };
    let (verb, up): (&str, &str) = if items { ("move", "") } else { ("wall", " up") };
    say!(text, "\nhelp: open a way to " {them} ", " {verb} " " {them} {up});
    text.accept(spec, key, off);
}
