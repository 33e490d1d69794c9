//! Finds the start and the goals: from the settings, else from marks, else by the format's convention.

use super::advice::{Advice, PLACE};
use super::buried;
use super::legend::Legend;
use crate::grid::cell::{Cell, Size};
use crate::grid::grid::{DOWN, LEFT, RIGHT, UP};
use crate::grid::spec::Origin;
use crate::read::problem::{Problem, closest, counted};
use crate::read::sheet::defaults::{Convention, Meaning, NUMBERS, SOKOBAN};
use crate::read::sheet::stated::StatedEnd;
use crate::read::sheet::{Places, Sheet};
use crate::read::sort::sort;
use crate::read::source::Input;

#[derive(Clone, Debug)]
pub struct Chosen {
    pub start: Cell,
    pub goals: Vec<Cell>,
    pub from: (Origin, Origin),
}

/// An end, and what has put it there.
type Found<T> = Option<(T, Origin)>;

/// A sheet whose symbols have their roles.
struct Finder<'a> {
    sheet: &'a Sheet,
    roles: &'a [Meaning],
    input: &'a Input<'a>,
    advice: Advice<'a>,
}

/// The role of each of a sheet's symbols, and the ends that follow.
pub fn with_roles(
    sheet: &Sheet,
    legend: Legend<'_>,
    counts: &[usize],
    input: &Input<'_>,
) -> Result<(Vec<Meaning>, Chosen), Problem> {
    // `start = [0, 0]` names the symbol 0, twice.
    let mut helps: Vec<String> = Vec::new();
    for end in [Meaning::Start, Meaning::Goal] {
        if let Some([row, col]) = input.settings.list(end)
            && [row, col]
                .iter()
                .all(|number| number.parse::<i64>().is_ok())
        {
            let end = end.name();
            let help = format!(
                "`{end}` names symbols: for a row and a column, write `{end}-at = [{row}, {col}]` in its place"
            );
            if row == col {
                return Err(Problem::new(
                    format!("`{end}` names the symbol {row} twice"),
                    help,
                ));
            }
            helps.push(help);
        }
    }
    let found = legend.roles(sheet, counts, input.text).and_then(|roles| {
        let advice = Advice {
            sheet,
            legend,
            counts,
        };
        let ends = Finder {
            sheet,
            roles: &roles,
            input,
            advice,
        }
        .ends()?;
        Ok((roles, ends))
    });
    found.map_err(|problem| helps.into_iter().fold(problem, Problem::or))
}

impl Finder<'_> {
    fn ends(&self) -> Result<Chosen, Problem> {
        let settings = self.input.settings;
        if settings.own_rules().is_some() {
            return self.of_puzzle();
        }
        let start = match settings.start_at {
            Some(at) => Some((self.cell("start-at", at)?, Origin::Setting)),
            None => self.marked_start()?.map(|cell| (cell, Origin::Mark)),
        };
        let goals = match &settings.goal_at {
            Some(list) => Some((self.goals_at(list)?, Origin::Setting)),
            None => Some((self.marked_goals()?, Origin::Mark))
                .filter(|(goals, _)| !goals.is_empty() || settings.has_no_goal()),
        };
        let (start, goals) = self.or_costed(start, goals);
        let mut found = match (start, goals) {
            (Some((start, start_from)), Some((goals, goals_from))) => Chosen {
                start,
                goals,
                from: (start_from, goals_from),
            },
            (Some((start, _)), None) => return Err(self.point(self.missing(Meaning::Goal), start)),
            (None, Some((goals, _))) => {
                return Err(self.point(
                    self.missing(Meaning::Start),
                    goals.first().copied().unwrap_or(Cell::new(0, 0)),
                ));
            }
            // Someone who names a mark expects it to be there.
            (None, None) if settings.start.is_some() => {
                return Err(self.point(self.missing(Meaning::Start), Cell::new(0, 0)));
            }
            (None, None) if settings.goal.is_some() => {
                return Err(self.point(self.missing(Meaning::Goal), Cell::new(0, 0)));
            }
            (None, None) => self.unless_stated()?,
        };
        sort(&mut found.goals);
        found.goals.dedup();
        let start_is_wall: bool = self.is_wall(found.start);
        let goals_are_walls: bool = found.goals.iter().all(|&goal| self.is_wall(goal));
        let all_walls: bool = start_is_wall && goals_are_walls;
        let refuse_goal = |&goal: &Cell| self.refuse_wall("goal", goal, found.from.1, all_walls);
        self.refuse_wall("start", found.start, found.from.0, all_walls)
            .and_then(|()| found.goals.iter().try_for_each(refuse_goal))
            .map_err(|mut problem| {
                // While another goal is open there may be a route.
                problem.is_end_on_wall = start_is_wall || goals_are_walls;
                problem
            })?;
        Ok(found)
    }

    /// A puzzle's ends are only drawn, so it has just those that the settings name and the maze shows clearly.
    fn of_puzzle(&self) -> Result<Chosen, Problem> {
        let settings = self.input.settings;
        let (start, from) = if let Some(at) = settings.start_at {
            (self.cell("start-at", at)?, Origin::Setting)
        } else if settings.start.is_some()
            && let Ok(Some(cell)) = self.marked_start()
        {
            (cell, Origin::Mark)
        } else {
            (Cell::new(0, 0), Origin::Puzzle)
        };
        let goals = match &settings.goal_at {
            Some(list) => self.goals_at(list)?,
            None if settings.goal.is_some() => self.marked_goals()?,
            None => Vec::new(),
        };
        Ok(Chosen {
            start,
            goals,
            from: (from, Origin::Puzzle),
        })
    }

    /// `costs = { G = 2 }` makes `G` terrain, unless it stands once and completes the ends.
    fn or_costed(
        &self,
        start: Found<Cell>,
        goals: Found<Vec<Cell>>,
    ) -> (Found<Cell>, Found<Vec<Cell>>) {
        let (sheet, settings) = (self.sheet, self.input.settings);
        let costed = |role: Meaning| {
            let is_costed = |name: &String| {
                settings.list(role).is_none()
                    && sheet.defaults.role(name) == Some(role)
                    && matches!(settings.keys_of(name), [key] if key.name == "costs")
            };
            let wanted: Vec<bool> = sheet.symbols.names.iter().map(is_costed).collect();
            let mut cells = sheet.cells_of(&wanted);
            match (cells.next(), cells.next()) {
                (Some(only), None) => Some(sheet.size.cell(only)),
                _ => None,
            }
        };
        let lone_start = costed(Meaning::Start).map(|cell| (cell, Origin::Mark));
        let lone_goal = costed(Meaning::Goal).map(|cell| (vec![cell], Origin::Mark));
        if start.or(lone_start).is_some() && (goals.is_some() || lone_goal.is_some()) {
            (start.or(lone_start), goals.or(lone_goal))
        } else {
            (start, goals)
        }
    }

    /// The format's usual ends, unless the file states others.
    fn unless_stated(&self) -> Result<Chosen, Problem> {
        let usual = self.by_convention();
        let agrees = |stated: &StatedEnd| {
            usual.as_ref().is_ok_and(|ends| {
                ends.goals
                    .iter()
                    .chain([&ends.start])
                    .any(|&end| stated.may_be(end))
            })
        };
        let problem: Problem = if let Some(stated) = self
            .sheet
            .notes
            .stated
            .iter()
            .find(|stated| !agrees(stated))
        {
            let cause = "these may be the coordinates of the ends, but their order and their base are unknown";
            Problem::new(cause, STATE_BOTH).at_offset(stated.offset)
        } else if usual.is_ok() && self.advice.has_unused_marks() {
            let cause = "two symbols stand once, as a start and a goal do, but nothing says that they are the ends";
            self.point(Problem::new(cause, STATE_BOTH), Cell::new(0, 0))
        } else {
            return usual;
        };
        let problem: Problem = self.advice.ends(problem);
        let Ok(Chosen { start, goals, .. }) = usual else {
            return Err(problem);
        };
        let place = |cell: &Cell| format!("[{}, {}]", cell.row, cell.col);
        let goals: Vec<String> = goals.iter().map(place).collect();
        let problem: Problem = problem
            .or("if they are not the ends, to keep the usual ones")
            .set("start-at", place(&start));
        Err(problem.set("goal-at", format!("[{}]", goals.join(", "))))
    }

    fn goals_at(&self, list: &[[i64; 2]]) -> Result<Vec<Cell>, Problem> {
        list.iter().map(|&at| self.cell("goal-at", at)).collect()
    }

    fn cell(&self, key: &str, [row, col]: [i64; 2]) -> Result<Cell, Problem> {
        let Size { rows, cols } = self.sheet.size;
        let place = |at: i64, len: usize| {
            usize::try_from(if at < 0 { at + len as i64 } else { at })
                .ok()
                .filter(|&at| at < len)
        };
        place(row, rows)
            .zip(place(col, cols))
            .map(|(row, col)| Cell::new(row, col))
            .ok_or_else(|| {
                let cause = format!(
                    "`{key}` is [{row}, {col}], outside the grid of {} and {}",
                    counted(rows, "row"),
                    counted(cols, "column")
                );
                Problem::new(
                    cause,
                    "give the row and then the column, counted from 0, or from -1 at the end",
                )
            })
    }

    fn flags(&self, role: Meaning) -> Vec<bool> {
        let symbols = &self.sheet.symbols;

        // In an editor's map an end may lie on anything, a wall too.
        let is_named = |number: usize| {
            self.input
                .settings
                .list(role)
                .unwrap_or_default()
                .iter()
                .any(|name| symbols.is(number, name))
        };
        (0..self.roles.len())
            .map(|number| self.roles[number] == role || is_named(number))
            .collect()
    }

    fn marked_start(&self) -> Result<Option<Cell>, Problem> {
        let starts: Vec<Cell> = self
            .sheet
            .cells_of(&self.flags(Meaning::Start))
            .take(2)
            .map(|at| self.sheet.size.cell(at))
            .collect();
        if let [first, second] = starts[..] {
            let problem = Problem::new(
                format!("the maze has two starts, {first} and {second}"),
                "remove one or, to choose",
            );
            return Err(self.point(problem.set("start-at", PLACE), second));
        }
        Ok(starts.first().copied())
    }

    fn marked_goals(&self) -> Result<Vec<Cell>, Problem> {
        let sheet = self.sheet;
        let declared = self.input.settings.goal.is_some();
        let name = |at: usize| &sheet.symbols.names[sheet.tiles[at] as usize];
        if sheet.defaults.ends == Convention::LoneDot && !declared {
            let food: Vec<bool> = sheet
                .symbols
                .names
                .iter()
                .map(|name| sheet.defaults.goal.contains(&name.as_str()))
                .collect();
            let dots: Vec<Cell> = self
                .sheet
                .cells_of(&food)
                .take(2)
                .map(|at| sheet.size.cell(at))
                .collect();
            if let [_, second] = dots[..] {
                let problem = Problem::new(
                    "the board has several dots, so no one of them is the goal",
                    "to choose one",
                );
                return Err(self.point(
                    problem
                        .set("goal-at", PLACE)
                        .or("to go to the nearest")
                        .set("goal", "\".\""),
                    second,
                ));
            }
            return Ok(dots);
        }
        let marks = self.flags(Meaning::Goal);
        let mut goals: Vec<usize> = sheet.cells_of(&marks).collect();
        // A goal that lies partly on a wall keeps its open cells.
        if sheet.is_layered() {
            let buried = buried::wholly(sheet, &marks);
            goals.retain(|&at| Some(at) == buried || !self.is_wall(sheet.size.cell(at)));
        }
        if let Some(&other) = goals
            .iter()
            .find(|&&at| !declared && name(at) != name(goals[0]))
        {
            let first = name(goals[0]);
            let second = name(other);
            let problem = Problem::new(
                format!("both `{first}` and `{second}` are goal letters"),
                "remove one, or name it in `wall`, `floor` or `items`, or, to say which are goals",
            );
            return Err(self.point(problem.set("goal", "[SYMBOLS]"), sheet.size.cell(other)));
        }
        Ok(goals.into_iter().map(|at| sheet.size.cell(at)).collect())
    }

    fn missing(&self, role: Meaning) -> Problem {
        let settings = self.input.settings;
        if self.sheet.defaults == SOKOBAN && settings.goal.is_none() && role == Meaning::Goal {
            let help = "copy the guide's rules for Sokoban to src/sokoban.rs and, to have the build prove it by them";
            return Problem::new("a Sokoban level has no goal to walk to", help)
                .set("puzzle", "\"crate::sokoban\"");
        }
        let end = role.name();
        let mark = self.advice.marks()[usize::from(role == Meaning::Goal)];
        let help = match settings.list(role).and_then(<[String]>::first) {
            _ if mark.is_some() => "if the symbol that stands once marks it".to_owned(),
            Some(symbol) if self.sheet.is_layered() => {
                match closest(
                    symbol,
                    self.sheet.notes.other_names.iter().map(String::as_str),
                ) {
                    Some(name) => format!(
                        "`{end}` names `{symbol}`: did you mean `{name}`? Or, to give its row and column"
                    ),
                    None => {
                        format!("place something called `{symbol}` or, to give its row and column")
                    }
                }
            }
            None if self.sheet.is_layered() => {
                format!("name what marks it in `{end}` or, to give its row and column")
            }
            Some(symbol) => format!("mark it with `{symbol}` or, to give its row and column"),
            None => match self.sheet.defaults.list(role).first() {
                Some(usual) => format!("mark it with `{usual}` or, to give its row and column"),
                None => "to give its row and column".to_owned(),
            },
        };
        let problem = self
            .advice
            .ends(Problem::new(format!("the maze has no {end}"), help));
        let has_other_aim = !settings.collect.is_empty()
            || !settings.items.is_empty()
            || settings.rules.never_stuck;
        if role == Meaning::Goal && has_other_aim {
            problem.or("if the level has no exit").set("goal", "[]")
        } else {
            problem
        }
    }

    fn by_convention(&self) -> Result<Chosen, Problem> {
        let Size { rows, cols } = self.sheet.size;
        let found = |start: Cell, goals: Vec<Cell>, from: Origin| {
            Ok(Chosen {
                start,
                goals,
                from: (from, from),
            })
        };
        let why = match (self.sheet.defaults.ends, self.openings()) {
            _ if self.input.settings.movement.get_wrap() => {
                "with `wrap`, a gap in the border is a tunnel"
            }
            (Convention::Micromouse, _) => {
                let centre = ((rows - 1) / 2..=rows / 2).flat_map(|row| {
                    ((cols - 1) / 2..=cols / 2).map(move |col| Cell::new(row, col))
                });
                return found(Cell::new(rows - 1, 0), centre.collect(), Origin::Micromouse);
            }
            (_, Some([start, goal])) => return found(start, vec![goal], Origin::Opening),
            (Convention::Corners, None) => {
                return found(
                    Cell::new(0, 0),
                    vec![Cell::new(rows - 1, cols - 1)],
                    Origin::Corner,
                );
            }
            _ if self.sheet.is_layered() => "`start` and `goal` name nothing in it",
            _ if matches!(self.sheet.places, Places::Pixels(_)) => {
                "the border, inside any margin, does not have exactly two openings"
            }
            (_, None) => "nothing is marked, and the border does not have exactly two openings",
        };
        Err(self.point(
            self.advice.ends(Problem::new(
                format!("the maze has no start or goal: {why}"),
                STATE_BOTH,
            )),
            Cell::new(0, 0),
        ))
    }

    /// The two one-cell openings of an otherwise closed border, in reading order.
    fn openings(&self) -> Option<[Cell; 2]> {
        let Size { rows, cols } = self.sheet.size;
        let across = |row: usize, side: u8| (0..cols).map(move |col| (Cell::new(row, col), side));
        let down = (0..rows)
            .flat_map(|row| [(Cell::new(row, 0), LEFT), (Cell::new(row, cols - 1), RIGHT)]);
        let border = across(0, UP).chain(down).chain(across(rows - 1, DOWN));
        let open = |&(cell, side): &(Cell, u8)| {
            let thin = self.sheet.thin_walls.as_ref();
            !self.is_wall(cell)
                && thin.is_none_or(|walls| walls.cells[cell.row * cols + cell.col] & side != 0)
        };
        let gaps: Vec<(Cell, u8)> = border.filter(open).take(3).collect();
        // An open corner of a block grid counts on both its sides, and so comes up as one cell twice.
        let [(first, first_side), (second, second_side)] = gaps[..] else {
            return None;
        };
        let apart = first.row.abs_diff(second.row) + first.col.abs_diff(second.col);
        (apart > 1
            || (first_side != second_side && (apart == 1 || self.sheet.thin_walls.is_some())))
        .then_some([first, second])
    }

    fn is_wall(&self, cell: Cell) -> bool {
        self.roles[self.sheet.tiles[self.sheet.size.at(cell)] as usize] == Meaning::Wall
    }

    fn refuse_wall(
        &self,
        end: &str,
        cell: Cell,
        from: Origin,
        all_walls: bool,
    ) -> Result<(), Problem> {
        if !self.is_wall(cell) {
            return Ok(());
        }
        let cause = format!("the {end} {cell} is a wall");
        if from == Origin::Mark {
            let settings = self.input.settings;
            let at = self.sheet.size.at(cell);
            let names = if end == "start" {
                &settings.start
            } else {
                &settings.goal
            };
            let problem = buried::advise(cause, names.iter().flatten(), self.sheet, at, settings);
            return Err(self.point(problem, cell));
        }
        let mut problem = if from == Origin::Corner {
            let help = "nothing is marked, so the route runs from corner to corner; mark the ends with `S` and `G` or, to say where they are";
            self.advice.ends(Problem::new(cause, help))
        } else {
            Problem::new(
                cause,
                format!(
                    "`{end}-at` is the row and then the column, counted from 0: choose an open cell"
                ),
            )
        };
        // One end on a wall may be a typo, and then the advice would turn the walls into floor.
        if all_walls
            && self.sheet.defaults == NUMBERS
            && self.advice.border() != Some("1")
            && self.input.settings.wall.is_none()
            && self.input.settings.floor.is_none()
        {
            problem = problem
                .or("1 may be the floor: if 0 is the wall in this file")
                .set("wall", "\"0\"");
        }
        Err(self.point(problem, cell))
    }

    fn point(&self, problem: Problem, cell: Cell) -> Problem {
        self.sheet
            .point(problem, self.input.text, self.sheet.size.at(cell))
    }
}

const STATE_BOTH: &str = "to give each end by its symbol, or by its row and column, counted from 0 or from -1 at the end";
