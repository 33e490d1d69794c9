//! A maze that has been read whole.

mod advice;
pub mod buried;
mod ends;
pub mod legend;
mod mechanics;
mod roles;

use super::problem::Document;
use super::settings::{Tables, conflicts};
use super::sheet::notes::ReadNotes;
use super::{
    Input, Meaning, OwnedContents, Places, Problem, Purpose, Report, Result, Sheet, problem,
};
use crate::grid::grid::{assemble, close_sides, with_specials};
use crate::grid::limits::NEXT_HOP_CELLS;
use crate::grid::{
    ALL_SIDES, Ends, FLOOR, HopLayout, Lines, Movement, Rules, SettingsSource, Size, Source, Spec,
    Tile, Tiles, WALL,
};
use crate::job::Strategy;
use legend::Legend;
use mechanics::Mechanics;

/// The owner of what a `Spec` borrows.
#[derive(Clone, Debug)]
pub struct Level {
    size: Size,
    cells: Vec<u8>,
    thin: bool,
    /// 0, 1 or 2 bytes a cell: see `Tiles`.
    tiles: Vec<u8>,
    mechanics: Mechanics,
    movement: Movement,
    ends: ends::Chosen,
    rules: Rules,
    file: String,
    /// The line of each row, or of each cell.
    lines: Vec<u32>,
    /// The x and y that an editor shows for the first cell.
    origin: Option<[i64; 2]>,
    settings_source: SettingsSource<String>,
    pub tables: Tables,
    pub puzzle: Option<OwnRules>,
    /// All that an editor's map holds, or why that is too much.
    pub contents: Option<Result<OwnedContents>>,
    open_cells: usize,
    pub notes: ReadNotes,
}

/// How a game's own rules prove a maze.
#[derive(Clone, Debug)]
pub struct OwnRules {
    /// The path of their module or their type, which has been checked.
    pub rules: String,
    /// How the win is found, if they are a `Game`.
    pub game: Option<Strategy>,
    pub max_states: Option<u32>,
    pub is_embedded: bool,
}

impl Level {
    pub(super) fn new(
        mut sheet: Sheet,
        input: &Input<'_>,
        file: String,
        settings_source: SettingsSource<String>,
    ) -> Result<Self> {
        let settings = input.settings;
        let size = sheet.size;
        conflicts::refuse(settings, sheet.thin_walls.is_some())?;
        let counts = sheet.counts();
        let used: Vec<bool> = counts.iter().map(|&count| count > 0).collect();
        let meanings = Legend::new(settings, sheet.defaults);
        let (roles, ends) = ends::with_roles(&sheet, meanings, &counts, input)?;
        let mut notes = std::mem::take(&mut sheet.notes);
        notes.symbols = meanings.uses(&sheet, &roles, &counts);
        notes.missing = meanings.missing(&notes, sheet.is_layered());
        notes.selected = settings.lines.filter(|_| !input.text.is_empty());
        if cfg!(feature = "editors") {
            buried::check(&sheet, &counts, input)?;
        }
        let thin = sheet.thin_walls.is_some();
        let mut cells: Vec<u8> = open_sides(&mut sheet, &roles, settings.movement);

        let mut mechanics = Mechanics::place(&mut sheet, &mut cells, &ends.goals, input)?;
        let legend = &mechanics.legend;
        let start = size.at(ends.start);
        if legend[sheet.tiles[start] as usize].1.door != 0 && settings.own_rules().is_none() {
            let problem: Problem = Problem::new("the start is a door", "start on another cell");
            return Err(sheet.point(problem, input.text, start));
        }
        let open =
            || (0..roles.len()).filter(|&number| used[number] && roles[number] != Meaning::Wall);
        let open_cells = open().map(|number| counts[number]).sum();
        let all_factors: u128 = open()
            .map(|number| counts[number] as u128 * u128::from(legend[number].1.factor))
            .sum();
        let movement = Movement {
            terrain: all_factors > open_cells as u128,
            ..settings.movement
        };
        let rules = Rules {
            items: open().any(|number| legend[number].1.item),
            ..settings.rules
        };
        let tiles = mechanics.store(&sheet, &used, &roles);
        let lines = line_numbers(&sheet, input);
        let level = Self {
            origin: match sheet.places {
                Places::Editor(origin, _) => Some(origin),
                _ => None,
            },
            size,
            cells,
            thin,
            tiles,
            mechanics,
            movement,
            ends,
            rules,
            file,
            lines,
            settings_source,
            tables: settings.tables,
            puzzle: settings.own_rules().map(|rules| OwnRules {
                rules: rules.to_owned(),
                game: settings.game.is_some().then_some(settings.strategy),
                max_states: settings.max_states,
                is_embedded: !settings.is_tested,
            }),
            contents: sheet.contents,
            open_cells,
            notes,
        };
        level.refuse_tables(all_factors)?;
        level.admit(input.purpose)?;
        Ok(level)
    }

    /// Refuses a maze that is too large to search or, if it is a puzzle, to give to its rules.
    pub fn admit(&self, purpose: Purpose) -> Result<()> {
        match (&self.puzzle, &self.contents) {
            (None, _) => self
                .with_spec(|spec| purpose.layers(&spec.grid, spec.open, self.mechanics.special))
                .map(drop),
            (Some(_), Some(Err(problem))) => Err(problem.clone()),
            (Some(_), _) => purpose.admit(self.size.rows, self.size.cols),
        }
    }

    /// The length of the buffer in which rustc searches.
    pub fn scratch_len(&self) -> usize {
        self.with_spec(|spec| {
            spec.grid
                .words(spec.grid.embedded_layers(spec.open, self.mechanics.special))
        })
    }

    pub fn is_editors_map(&self) -> bool {
        self.origin.is_some()
    }

    /// A fault of the maze as a whole.
    pub fn report(&self, problem: &Problem) -> Report {
        problem.report(&self.file, &Document::default(), &self.settings_source)
    }

    pub fn with_spec<T>(&self, use_it: impl FnOnce(&Spec<'_>) -> T) -> T {
        use_it(&self.spec(&self.legend()))
    }

    pub fn legend(&self) -> Vec<Tile<'_>> {
        let legend = self.mechanics.legend.iter();
        Vec::from_iter(legend.map(|([symbol, name], tile)| Tile {
            symbol,
            name,
            ..*tile
        }))
    }

    pub fn spec<'a>(&'a self, legend: &'a [Tile<'a>]) -> Spec<'a> {
        let tiles = match self.tiles.len() / self.cells.len() {
            0 => Tiles::FloorAndWall,
            1 => Tiles::Narrow(&self.tiles),
            _ => Tiles::Wide(&self.tiles),
        };
        let is_even =
            |pair: &[u32]| pair[0] <= pair[1] && pair[1] - pair[0] == self.lines[1] - self.lines[0];
        let lines = match self.lines[..] {
            [] => self.origin.map_or(Lines::None, |[x, y]| {
                Lines::Editor(x as i32, y as i32, self.notes.narrow_moves > 0)
            }),
            _ if self.lines.len() > self.size.rows => Lines::Cells(&self.lines),
            [first] => Lines::Every(first, 0),
            [first, second, ..] if self.lines.windows(2).all(is_even) => {
                Lines::Every(first, second - first)
            }
            _ => Lines::Rows(&self.lines),
        };
        let settings_source = match &self.settings_source {
            SettingsSource::Toml(path, files) => {
                SettingsSource::Toml(path.as_str(), files.as_str())
            }
            SettingsSource::Flags => SettingsSource::Flags,
            SettingsSource::Builder | SettingsSource::Macro => SettingsSource::Builder,
        };
        let size: (usize, usize) = (self.size.rows, self.size.cols);
        let grid = assemble(size, &self.cells, self.thin, tiles, legend, self.movement);
        Spec {
            grid: with_specials(grid, &self.mechanics.latch_cells, &self.mechanics.portals),
            open: self.open_cells,
            ends: Ends {
                start: self.ends.start,
                goals: &self.ends.goals,
                from: self.ends.from,
            },
            rules: self.rules,
            source: Source {
                file: &self.file,
                lines,
                settings: settings_source,
            },
        }
    }

    fn refuse_tables(&self, all_factors: u128) -> Result<()> {
        if self.tables.next_hop && self.open_cells > NEXT_HOP_CELLS {
            let bytes =
                self.with_spec(|spec| HopLayout::new(&spec.grid, spec.open).bytes(spec.open));
            return Err(problem!(
                "a next-hop table for {} open cells would take {bytes} bytes: the limit is {NEXT_HOP_CELLS} open cells",
                self.open_cells,
                help = "search at run time with `Grid::solve` or, for the way to the goals alone"
            )
            .set("tables", "[\"flow\"]"));
        }
        // No shortest route enters a cell twice.
        let dearest =
            all_factors * u128::from(self.movement.step_cost.max(self.movement.diagonal()));
        if self.tables != Tables::default() && dearest >= u32::MAX.into() {
            return Err(problem!(
                "the costs in a table could overflow: entering every cell costs {dearest}, and the limit is {}",
                u32::MAX - 1,
                help = "use smaller numbers for `costs`, `step-cost` and `diagonal-cost`"
            ));
        }
        Ok(())
    }
}

/// Each cell's byte: a wall, or floor with the sides by which it can be left.
fn open_sides(sheet: &mut Sheet, roles: &[Meaning], movement: Movement) -> Vec<u8> {
    let byte = |role: &Meaning| match role {
        Meaning::Wall => WALL,
        _ => FLOOR | ALL_SIDES,
    };
    let mut cells: Vec<u8> = sheet.translate(&Vec::from_iter(roles.iter().map(byte)));
    if let Some(mut walls) = sheet.thin_walls.take() {
        if movement.get_wrap() {
            walls.join_edges();
        }
        for (cell, sides) in cells.iter_mut().zip(walls.cells) {
            if *cell != WALL {
                *cell = sides;
            }
        }
    }
    close_sides(&mut cells, sheet.size, movement);
    cells
}

fn line_numbers(sheet: &Sheet, input: &Input<'_>) -> Vec<u32> {
    let every =
        |cells: &[u32], step: usize| cells.iter().step_by(step).map(|&at| at as usize).collect();
    let offsets: Vec<usize> = match &sheet.places {
        Places::None | Places::Pixels(_) | Places::Editor(..) => return Vec::new(),
        Places::Characters(lines, ..) | Places::Fields(lines, ..) => lines.clone(),
        Places::Cells(cells) => every(cells, sheet.size.cols),
        Places::Records(cells) => every(cells, 1),
    };
    let first: usize = input.document.line_number(input.start);
    let ends = input.body().match_indices('\n');
    let ends: Vec<usize> = ends.map(|(offset, _)| input.start + offset).collect();
    let line = |offset: usize| (first + ends.partition_point(|&end| end < offset)) as u32;
    offsets.into_iter().map(line).collect()
}
