//! Pictures as drawing libraries make them, and those whose cells cannot be counted.

use crate::common::shapes;
use crate::formats::{is_world, thin_square};
use crate::support::{has, piped, read, seeded, walls};
use crate::writers;

#[test]
fn walls_drawn_as_lines_come_back_though_their_ends_are_flat_and_the_border_is_cut_off() {
    let rng = &mut seeded(22);
    for _ in 0..150 {
        let world = thin_square(rng.usize(5..10), rng);
        let lattice = writers::lattice(&world);
        let (pitch, width) = (rng.usize(20..40), rng.usize(2..7));
        let margin = rng.usize(..2) * rng.usize(6..12);
        let side = lattice.len() / 2 * pitch + 1 + 2 * margin;
        let mut greys = vec![255; side * side];
        // A line is centred on its place, and stops at the posts' centres.
        let span = |place: usize| {
            let at = margin + place / 2 * pitch;
            match place % 2 {
                0 => at.saturating_sub((width - 1) / 2)..side.min(at + width / 2 + 1),
                _ => at..at + pitch + 1,
            }
        };
        for (row, places) in lattice.iter().enumerate() {
            for col in (0..places.len()).filter(|&col| places[col] && (row + col) % 2 == 1) {
                for y in span(row) {
                    greys[y * side..][span(col)].fill(0);
                }
            }
        }
        let level = read(writers::png(side, side, &greys), &world.settings());
        is_world(
            level,
            &world,
            &format!("pitch {pitch}, width {width}, margin {margin}"),
        );
    }
}

#[test]
fn tiles_come_back_from_between_their_dark_gaps() {
    let rng = &mut seeded(23);
    for _ in 0..150 {
        let mut grid = shapes::random(rng.usize(5..10), rng.usize(5..10), 35, rng);
        (grid[0][0], grid[0][1], grid[1][1]) = (false, false, true);
        let (pitch, before, after) = (rng.usize(20..50), rng.usize(1..4), rng.usize(..3));
        let (width, height) = (grid[0].len() * pitch, grid.len() * pitch);
        let grey = |at: usize| {
            let (y, x) = (at / width, at % width);
            match [x, y]
                .iter()
                .all(|at| (before..pitch - after).contains(&(at % pitch)))
            {
                false => 0,
                true if grid[y / pitch][x / pitch] => 40,
                true => 238,
            }
        };
        let picture = writers::png(
            width,
            height,
            &(0..width * height).map(grey).collect::<Vec<u8>>(),
        );
        let level = read(picture, "start-at = [0, 0]\ngoal-at = [0, 1]").unwrap();
        assert_eq!(
            level.with_spec(|spec| walls(&spec.grid)),
            grid,
            "pitch {pitch}, gaps {before} and {after}"
        );
    }
}

#[test]
fn a_picture_drawn_larger_and_unevenly_is_not_taken_pixel_by_pixel() {
    let maze = writers::lattice(&thin_square(5, &mut seeded(20)));
    let side = maze.len() * 5 / 2;
    let grey = |at: usize| {
        if maze[at / side * maze.len() / side][at % side * maze.len() / side] {
            0
        } else {
            255
        }
    };
    let picture = writers::png(side, side, &(0..side * side).map(grey).collect::<Vec<u8>>());
    piped("solve --start-at 3,3 --goal-at 3,3", picture)
        .fails(2, &["regular lattice", "--cell-size '[PIXELS]'"]);
}

#[test]
fn cell_size_neither_crops_nor_guesses() {
    let grid = shapes::random(4, 6, 30, &mut seeded(21));
    let picture = writers::picture(&grid, [4, 4], 0);
    let ends = "start-at = [0, 0]\ngoal-at = [0, 0]\n";
    let size = |cell: usize| {
        read(&picture, &format!("{ends}cell-size = {cell}"))
            .map(|level| level.with_spec(|spec| walls(&spec.grid)))
    };
    assert_eq!(size(4), Ok(grid));
    assert_eq!(size(2).map(|walls| walls.len()), Ok(8));
    has(&size(8).unwrap_err(), &["ends inside a cell"]);
}
