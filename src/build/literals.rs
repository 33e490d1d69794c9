//! Values as Rust source. Users' text appears only inside string literals.

use crate::grid::{
    ANY_WAY, Diagonals, Direction, Ends, Grid, Lines, Movement, Rules, SettingsSource, Source,
    Spec, Tile, Tiles, each,
};
use crate::read::{OwnedContents, commas};
use std::fmt::{self, Display, Formatter};

/// A static with a row a line. A byte string costs rustc far less than a list of numbers.
pub fn bytes(f: &mut Formatter<'_>, name: &str, bytes: &[u8], rows: usize) -> fmt::Result {
    write!(f, "static {name}: [u8; {}] = *b\"", bytes.len())?;
    for row in bytes.chunks(bytes.len() / rows) {
        f.write_str("\\\n    ")?;
        let mut plain = 0;
        each!(for at in 0..row.len() {
            if !matches!(row[at], b'#' | b'0'..=b'[' | b'`'..=b'~') {
                f.write_str(&String::from_utf8_lossy(&row[plain..at]))?;
                write!(f, "\\x{:02x}", row[at])?;
                plain = at + 1;
            }
        });
        f.write_str(&String::from_utf8_lossy(&row[plain..]))?;
    }
    writeln!(f, "\";")
}

/// The const `SPEC`, and the statics that it borrows.
pub fn spec(f: &mut Formatter<'_>, spec: &Spec<'_>) -> fmt::Result {
    let (grid, open): (&Grid<'_>, usize) = (&spec.grid, spec.open);
    bytes(f, "CELLS", grid.cells, grid.size.rows)?;
    let tiles = match grid.tiles {
        Tiles::FloorAndWall => "FloorAndWall",
        Tiles::Narrow(tiles) => {
            bytes(f, "TILES", tiles, grid.size.rows).map(|()| "Narrow(&TILES)")?
        }
        Tiles::Wide(tiles) => bytes(f, "TILES", tiles, grid.size.rows).map(|()| "Wide(&TILES)")?,
    };
    let legend = slice(grid.legend.iter().map(tile));
    let movement = movement(grid.movement);
    let mut assembled = format!(
        "m::assemble((ROWS, COLS), &CELLS, {}, m::Tiles::{tiles}, {legend}, {movement})",
        grid.thin
    );
    if !grid.specials.latch_cells.is_empty() || !grid.specials.portals.is_empty() {
        let [latch_cells, portals] = [grid.specials.latch_cells, grid.specials.portals].map(slice);
        assembled = format!("m::with_specials({assembled}, {latch_cells}, {portals})");
    }
    writeln!(f, "const SPEC: m::Spec<'static> = m::Spec {{")?;
    writeln!(f, "    grid: {assembled},\n    open: {open},")?;
    writeln!(f, "    ends: {},", ends(&spec.ends))?;
    writeln!(f, "    rules: {},", rules(spec.rules))?;
    writeln!(f, "    source: {},\n}};", source(&spec.source))
}

/// The statics `CONTENTS` and `THINGS`.
pub fn contents(f: &mut Formatter<'_>, contents: &OwnedContents, rows: usize) -> fmt::Result {
    let ((cells, cell_width), (numbers, width)) = (&contents.cells, &contents.numbers);
    let (first, count): (usize, usize) = contents.things;
    bytes(f, "LAYERS", cells, rows)?;
    bytes(f, "NUMBERS", numbers, 1)?;
    bytes(f, "TEXT", &contents.text, 1)?;
    writeln!(
        f,
        "static CONTENTS: m::Contents = m::Contents {{ cells: m::Numbers(&LAYERS, {cell_width}), \
         numbers: m::Numbers(&NUMBERS, {width}), text: &TEXT, links: {}, own: {} }};",
        slice(&contents.links),
        contents.own()
    )?;
    let things: String = format!("m::things(&CONTENTS, {first})");
    writeln!(f, "static THINGS: [m::Thing; {count}] = {things};")
}

pub fn string(text: &str) -> String {
    format!("\"{}\"", text.escape_debug()).replace("\\'", "'")
}

pub fn slice<T: Display>(values: impl IntoIterator<Item = T>) -> String {
    let texts = values.into_iter().map(|value| value.to_string());
    format!("&[{}]", commas(texts))
}

/// A constructor, and each call whose condition holds.
fn chain<const CALLS: usize>(first: String, calls: [(bool, String); CALLS]) -> String {
    let wanted = calls.into_iter().filter(|(is_wanted, _)| *is_wanted);
    wanted.fold(first, |chain, (_, call)| format!("{chain}.{call}"))
}

fn tile(tile: &Tile<'_>) -> String {
    let Tile {
        symbol,
        name,
        factor,
        latch,
        key,
        coin,
        door,
        spenders,
        exits,
        item,
        portal,
        last,
    } = *tile;
    let own: u64 = latch & spenders;
    let calls = [
        (name != symbol, format!("named({})", string(name))),
        (factor != 1, format!("factor({factor})")),
        (key != 0, format!("key({key:#x})")),
        (coin != 0, format!("coin({coin:#x})")),
        (door != 0, format!("door({door:#x})")),
        (spenders != 0, format!("spending({own:#x}, {spenders:#x})")),
        (exits != ANY_WAY, format!("exits({exits:#x})")),
        (item, "item()".to_owned()),
        (portal, "portal()".to_owned()),
        (last, "last()".to_owned()),
    ];
    chain(format!("m::Tile::new({})", string(symbol)), calls)
}

fn movement(movement: Movement) -> String {
    let Movement {
        diagonals,
        step_cost,
        diagonal_cost,
        turn_cost,
        heading,
        wrap_left_right,
        wrap_up_down,
        terrain,
    } = movement;
    let slanted: String = format!("diagonals(m::Diagonals::{diagonals:?})");
    let cost: String = format!("diagonal_cost({})", diagonal_cost.unwrap_or(step_cost));
    let facing: String = format!(
        "heading(m::Direction::ALL[{}])",
        heading.unwrap_or(Direction::Up) as usize
    );
    let calls = [
        (diagonals != Diagonals::Never, slanted),
        (step_cost != 1, format!("step_cost({step_cost})")),
        (diagonal_cost.is_some(), cost),
        (turn_cost != 0, format!("turn_cost({turn_cost})")),
        (heading.is_some(), facing),
        (wrap_left_right, "wrap_left_right(true)".to_owned()),
        (wrap_up_down, "wrap_up_down(true)".to_owned()),
        (terrain, "terrain()".to_owned()),
    ];
    chain("m::Movement::new()".to_owned(), calls)
}

fn ends(Ends { start, goals, from }: &Ends<'_>) -> String {
    let from: String = format!("(m::Origin::{:?}, m::Origin::{:?})", from.0, from.1);
    let goals: String = slice(goals.iter().map(|goal| format!("m::Cell::new{goal}")));
    format!("m::Ends {{ start: m::Cell::new{start}, goals: {goals}, from: {from} }}")
}

fn rules(rules: Rules) -> String {
    if rules == Rules::DEFAULT {
        return "m::Rules::DEFAULT".to_owned();
    }
    let Rules {
        solvable,
        unique,
        connected,
        items,
        min_steps,
        max_steps,
        backtrack,
        never_stuck,
    } = rules;
    format!(
        "m::Rules {{ solvable: m::Solvable::{solvable:?}, unique: {unique}, connected: {connected}, items: {items}, \
         min_steps: {min_steps}, max_steps: {max_steps}, backtrack: {backtrack}, never_stuck: {never_stuck} }}"
    )
}

fn source(source: &Source<'_>) -> String {
    let lines = match &source.lines {
        Lines::Rows(numbers) => format!("Rows({})", slice(*numbers)),
        Lines::Cells(numbers) => format!("Cells({})", slice(*numbers)),
        Lines::Every(first, step) => format!("Every({first}, {step})"),
        Lines::Editor(x, y, is_narrow) => format!("Editor({x}, {y}, {is_narrow})"),
        Lines::None | Lines::Only(_) => "None".to_owned(),
    };
    let settings: String = match source.settings {
        SettingsSource::Toml(path, files) => format!("Toml({}, {})", string(path), string(files)),
        _ => "Builder".to_owned(),
    };
    let file: String = string(source.file);
    let settings: String = format!("m::SettingsSource::{settings}");
    format!("m::Source {{ file: {file}, lines: m::Lines::{lines}, settings: {settings} }}")
}

/// A public const with its doc comment.
pub fn public(
    f: &mut Formatter<'_>,
    summary: &str,
    declaration: &str,
    value: impl Display,
) -> fmt::Result {
    writeln!(f, "/// {summary}.\npub const {declaration} = {value};")
}
