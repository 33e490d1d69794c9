//! Writes a maze in each format that is read.

use crate::common::shapes::Walls;
use crate::world::World;

pub fn rows(
    walls: &Walls,
    [floor, wall]: [&str; 2],
    gap: &str,
    [before, after]: [&str; 2],
) -> String {
    let cells = |row: &Vec<bool>| {
        row.iter()
            .map(|&solid| if solid { wall } else { floor })
            .collect::<Vec<_>>()
    };
    walls
        .iter()
        .map(|row| format!("{before}{}{after}\n", cells(row).join(gap)))
        .collect()
}

pub fn movingai(walls: &Walls) -> String {
    format!(
        "type octile\nheight {}\nwidth {}\nmap\n{}",
        walls.len(),
        walls[0].len(),
        rows(walls, [".", "@"], "", ["", ""])
    )
}

/// A file that keeps all of a world's symbols.
pub fn whole(world: &World) -> String {
    if world.thin.is_some() {
        return drawing(world, '+', 3);
    }
    serde_json::to_string(&world.symbols).unwrap()
}

/// Posts, sides and cells in turn, with `true` for a wall.
pub fn lattice(world: &World) -> Walls {
    let (rows, cols) = world.size();
    let solid = |row: usize, col: usize| match (row % 2, col % 2) {
        (1, 1) => false,
        (0, 1) => world
            .step(((row / 2 + rows - 1) % rows, col / 2), 1)
            .is_none(),
        (1, 0) => world
            .step((row / 2, (col / 2 + cols - 1) % cols), 2)
            .is_none(),
        _ => true,
    };
    (0..=2 * rows)
        .map(|row| (0..=2 * cols).map(|col| solid(row, col)).collect())
        .collect()
}

pub fn drawing(world: &World, post: char, width: usize) -> String {
    let piece = |row: usize, col: usize, solid: bool| match (row % 2, col % 2) {
        (0, 0) => post.to_string(),
        (0, _) => if solid { "-" } else { " " }.repeat(width),
        (_, 0) => if solid { "|" } else { " " }.to_owned(),
        _ => format!("{:^width$}", world.symbol((row / 2, col / 2))).replace('.', " "),
    };
    let line = |(row, places): (usize, &Vec<bool>)| {
        places
            .iter()
            .enumerate()
            .map(|(col, &solid)| piece(row, col, solid))
            .collect::<String>()
            + "\n"
    };
    lattice(world).iter().enumerate().map(line).collect()
}

pub fn underscore(world: &World) -> String {
    let (rows, cols) = world.size();
    let mark = |row: usize, col: usize, way: usize, wall: char| {
        world.step((row, col), way).map_or(wall, |_| ' ')
    };
    let line = |row| {
        (0..cols)
            .flat_map(|col| [mark(row, col, 1, '_'), mark(row, col, 2, '|')])
            .collect::<String>()
    };
    (0..rows).fold(" _".repeat(cols) + "\n", |text, row| {
        format!("{text}|{}\n", line(row))
    })
}

/// Each cell's X, Y, and walls to the north, east, south and west, column by column from the bottom left.
fn records(world: &World) -> impl Iterator<Item = (usize, usize, [u8; 4])> {
    let (rows, cols) = world.size();
    let walls =
        move |x, y| [0, 2, 1, 3].map(|way| u8::from(world.step((rows - 1 - y, x), way).is_none()));
    (0..cols).flat_map(move |x| (0..rows).map(move |y| (x, y, walls(x, y))))
}

pub fn num(world: &World) -> String {
    records(world)
        .map(|(x, y, [north, east, south, west])| {
            format!("{x} {y} {north} {east} {south} {west}\n")
        })
        .collect()
}

pub fn maz(world: &World) -> Vec<u8> {
    records(world)
        .map(|(_, _, [north, east, south, west])| north + 2 * east + 4 * south + 8 * west)
        .collect()
}

/// Even rows and columns are `sizes[0]` pixels across, and odd ones `sizes[1]`.
pub fn picture(walls: &Walls, sizes: [usize; 2], margin: usize) -> Vec<u8> {
    let spread = |len: usize| {
        let inner = (0..len).flat_map(|at| vec![Some(at); sizes[at % 2]]);
        vec![None; margin]
            .into_iter()
            .chain(inner)
            .chain(vec![None; margin])
            .collect::<Vec<_>>()
    };
    let (ys, xs) = (spread(walls.len()), spread(walls[0].len()));
    let grey = |y: Option<usize>, x: Option<usize>| {
        if y.zip(x).is_some_and(|(y, x)| walls[y][x]) {
            12
        } else {
            250
        }
    };
    png(
        xs.len(),
        ys.len(),
        &ys.iter()
            .flat_map(|&y| xs.iter().map(move |&x| grey(y, x)))
            .collect::<Vec<u8>>(),
    )
}

/// A pixel is a grey, or three bytes of colour.
pub fn png(width: usize, height: usize, samples: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    if samples.len() > width * height {
        encoder.set_color(png::ColorType::Rgb);
    }
    encoder
        .write_header()
        .unwrap()
        .write_image_data(samples)
        .unwrap();
    bytes
}
