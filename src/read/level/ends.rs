//! Finds the start and the goals: from the settings, else from marks, else by the format's convention.

use super::advice::{Advice, PLACE};
use super::buried;
use super::legend::Legend;
use crate::grid::{Cell, DOWN, LEFT, Origin, RIGHT, Size, UP};
use crate::read::sheet::defaults::Convention;
use crate::read::sheet::stated::StatedEnd;
use crate::read::{
    Input, Meaning, NUMBERS, Places, Problem, Result, SOKOBAN, Settings, Sheet, closest, commas,
    counted, problem, sort,
};

#[derive(Clone, Debug)]
pub struct Chosen {
    pub start: Cell,
    pub goals: Vec<Cell>,
    pub from: (Origin, Origin),
}

impl Chosen {
    fn new((start, start_from): (Cell, Origin), (goals, from): (Vec<Cell>, Origin)) -> Self {
        Self {
            start,
            goals,
            from: (start_from, from),
        }
    }
}

/// An end, and what has put it there.
type End<T> = Option<(T, Origin)>;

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
) -> Result<(Vec<Meaning>, Chosen)> {
    // `start = [0, 0]` names the symbol 0, twice.
    let mut helps: Vec<String> = Vec::new();
    for end in [Meaning::Start, Meaning::Goal] {
        if let Some([row, col]) = input.settings.list(end)
            && row.parse::<i64>().and(col.parse::<i64>()).is_ok()
        {
            let end = end.name();
            let help = format!(
                "`{end}` names symbols: for a row and a column, write `{end}-at = [{row}, {col}]` in its place"
            );
            if row == col {
                return Err(problem!(
                    "`{end}` names the symbol {row} twice",
                    help = help
                ));
            }
            helps.push(help);
        }
    }
    let helped = |problem: Problem| helps.iter().fold(problem, Problem::or);
    let advice = Advice {
        sheet,
        legend,
        counts,
    };
    let roles: Vec<Meaning> = legend.roles(&advice, input.text).map_err(helped)?;
    let finder = Finder {
        sheet,
        roles: &roles,
        input,
        advice,
    };
    let ends: Chosen = finder.ends().map_err(helped)?;
    Ok((roles, ends))
}

impl Finder<'_> {
    fn ends(&self) -> Result<Chosen> {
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
        let missing = |end: Meaning, near: Option<&Cell>| {
            Err(self.point(self.missing(end), *near.unwrap_or(&FIRST)))
        };
        let mut found: Chosen = match self.or_costed(start, goals) {
            (Some(start), Some(goals)) => Chosen::new(start, goals),
            (Some((start, _)), None) => return missing(Meaning::Goal, Some(&start)),
            (None, Some((goals, _))) => return missing(Meaning::Start, goals.first()),
            // Someone who names a mark expects it to be there.
            (None, None) if settings.start.is_some() => return missing(Meaning::Start, None),
            (None, None) if settings.goal.is_some() => return missing(Meaning::Goal, None),
            (None, None) => self.unless_stated()?,
        };
        sort(&mut found.goals);
        found.goals.dedup();
        let start_is_wall: bool = self.is_wall(found.start);
        let goals_are_walls: bool = found.goals.iter().all(|&goal| self.is_wall(goal));
        let all_walls: bool = start_is_wall && goals_are_walls;
        let as_end = |&goal: &Cell| (Meaning::Goal, goal, found.from.1);
        let goals = found.goals.iter().map(as_end);
        let mut ends = [(Meaning::Start, found.start, found.from.0)]
            .into_iter()
            .chain(goals);
        let Some((end, cell, from)) = ends.find(|end| self.is_wall(end.1)) else {
            return Ok(found);
        };
        let mut problem: Problem = self.point(self.on_wall(end, cell, from, all_walls), cell);
        // While another goal is open there may be a route.
        problem.is_end_on_wall = start_is_wall || goals_are_walls;
        Err(problem)
    }

    /// A puzzle's ends are only drawn, so it has just those that the settings name and the maze shows clearly.
    fn of_puzzle(&self) -> Result<Chosen> {
        let settings = self.input.settings;
        let start: (Cell, Origin) = if let Some(at) = settings.start_at {
            (self.cell("start-at", at)?, Origin::Setting)
        } else if settings.start.is_some()
            && let Ok(Some(cell)) = self.marked_start()
        {
            (cell, Origin::Mark)
        } else {
            (FIRST, Origin::Puzzle)
        };
        let goals = match &settings.goal_at {
            Some(list) => self.goals_at(list)?,
            None if settings.goal.is_some() => self.marked_goals()?,
            None => Vec::new(),
        };
        Ok(Chosen::new(start, (goals, Origin::Puzzle)))
    }

    /// `costs = { G = 2 }` makes `G` terrain, unless it stands once and completes the ends.
    fn or_costed(&self, start: End<Cell>, goals: End<Vec<Cell>>) -> (End<Cell>, End<Vec<Cell>>) {
        let (sheet, settings) = (self.sheet, self.input.settings);
        let costed = |role: Meaning| {
            let is_costed = |name: &str| {
                settings.list(role).is_none()
                    && sheet.defaults.role(name) == Some(role)
                    && matches!(settings.keys_of(name), [key] if key.name == "costs")
            };
            let cells: Vec<Cell> = sheet.first_two(&sheet.flags_where(&is_costed));
            (cells.len() == 1).then(|| cells[0])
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
    fn unless_stated(&self) -> Result<Chosen> {
        let usual = self.by_convention();
        let ends = || {
            usual
                .iter()
                .flat_map(|ends| ends.goals.iter().chain([&ends.start]))
        };
        let differs = |stated: &&StatedEnd| !ends().any(|&end| stated.may_be(end));
        let problem: Problem = if let Some(stated) = self.sheet.notes.stated.iter().find(differs) {
            let cause = "these may be the coordinates of the ends, but their order and their base are unknown";
            Problem::new(cause, STATE_BOTH).at_offset(stated.offset)
        } else if usual.is_ok() && self.advice.has_unused_marks() {
            let cause = "two symbols stand once, as a start and a goal do, but nothing says that they are the ends";
            self.point(Problem::new(cause, STATE_BOTH), FIRST)
        } else {
            return usual;
        };
        let problem: Problem = self.advice.ends(problem);
        let Ok(Chosen { start, goals, .. }) = usual else {
            return Err(problem);
        };
        let place = |cell: &Cell| format!("[{}, {}]", cell.row, cell.col);
        let goals: String = format!("[{}]", commas(goals.iter().map(place)));
        let problem: Problem = problem.or("if they are not the ends, to keep the usual ones");
        Err(problem.set("start-at", place(&start)).set("goal-at", goals))
    }

    fn goals_at(&self, list: &[[i64; 2]]) -> Result<Vec<Cell>> {
        list.iter().map(|&at| self.cell("goal-at", at)).collect()
    }

    fn cell(&self, key: &str, [row, col]: [i64; 2]) -> Result<Cell> {
        let Size { rows, cols } = self.sheet.size;
        let place =
            |at: i64, len: usize| usize::try_from(if at < 0 { at + len as i64 } else { at });
        match (place(row, rows), place(col, cols)) {
            (Ok(row), Ok(col)) if row < rows && col < cols => Ok(Cell::new(row, col)),
            _ => Err(problem!(
                "`{key}` is [{row}, {col}], outside the grid of {} and {}",
                counted(rows, "row"),
                counted(cols, "column"),
                help = "give the row and then the column, counted from 0, or from -1 at the end"
            )),
        }
    }

    fn flags(&self, role: Meaning) -> Vec<bool> {
        // In an editor's map an end may lie on anything, a wall too.
        let named: Vec<bool> = self
            .sheet
            .flags(self.input.settings.list(role).unwrap_or_default());
        let is_end = |(is_named, own): (bool, &Meaning)| is_named || *own == role;
        named.into_iter().zip(self.roles).map(is_end).collect()
    }

    fn marked_start(&self) -> Result<Option<Cell>> {
        let starts: Vec<Cell> = self.sheet.first_two(&self.flags(Meaning::Start));
        if let [first, second] = starts[..] {
            let problem = problem!(
                "the maze has two starts, {first} and {second}",
                help = "remove one or, to choose"
            );
            return Err(self.point(problem.set("start-at", PLACE), second));
        }
        Ok(starts.first().copied())
    }

    fn marked_goals(&self) -> Result<Vec<Cell>> {
        let sheet = self.sheet;
        let declared = self.input.settings.goal.is_some();
        let name = |at: usize| &sheet.symbols.names[sheet.tiles[at] as usize];
        if sheet.defaults.ends == Convention::LoneDot && !declared {
            let food: Vec<bool> = sheet.flags_where(&|name| sheet.defaults.goal.contains(&name));
            let dots: Vec<Cell> = sheet.first_two(&food);
            if let [_, second] = dots[..] {
                let cause: &str = "the board has several dots, so no one of them is the goal";
                let problem: Problem = Problem::new(cause, "to choose one").set("goal-at", PLACE);
                let problem: Problem = problem.or("to go to the nearest").set("goal", "\".\"");
                return Err(self.point(problem, second));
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
        if !declared && let Some(&other) = goals.iter().find(|&&at| name(at) != name(goals[0])) {
            let (first, second): (&String, &String) = (name(goals[0]), name(other));
            let problem = problem!(
                "both `{first}` and `{second}` are goal letters",
                help = "remove one, or name it in `wall`, `floor` or `items`, or, to say which are goals"
            );
            return Err(self.point(problem.set("goal", "[SYMBOLS]"), sheet.size.cell(other)));
        }
        Ok(goals.into_iter().map(|at| sheet.size.cell(at)).collect())
    }

    fn missing(&self, role: Meaning) -> Problem {
        let settings = self.input.settings;
        if self.sheet.defaults == SOKOBAN && settings.goal.is_none() && role == Meaning::Goal {
            return Problem::new(
                "a Sokoban level has no goal to walk to",
                "copy the guide's rules for Sokoban to src/sokoban.rs and, to have the build prove it by them",
            )
            .set("puzzle", "\"crate::sokoban\"");
        }
        let end = role.name();
        let mark = self.advice.marks()[usize::from(role == Meaning::Goal)];
        let named: Option<&str> = settings
            .list(role)
            .and_then(|list| Some(list.first()?.as_str()));
        let names = self.sheet.notes.other_names.iter().map(String::as_str);
        let usual: Option<&str> = self.sheet.defaults.list(role).first().copied();
        let give: &str = "to give its row and column";
        let help: String = match (self.sheet.is_layered(), named, named.or(usual)) {
            _ if mark.is_some() => "if the symbol that stands once marks it".to_owned(),
            (true, Some(symbol), _) => match closest(symbol, names) {
                Some(name) => {
                    format!("`{end}` names `{symbol}`: did you mean `{name}`? Or, {give}")
                }
                None => format!("place something called `{symbol}` or, {give}"),
            },
            (true, None, _) => format!("name what marks it in `{end}` or, {give}"),
            (false, _, Some(symbol)) => format!("mark it with `{symbol}` or, {give}"),
            (false, _, None) => give.to_owned(),
        };
        let problem: Problem = Problem::new(format!("the maze has no {end}"), help);
        let problem: Problem = self.advice.ends(problem);
        let has_other_aim = !settings.collect.is_empty()
            || !settings.items.is_empty()
            || settings.rules.never_stuck;
        if role == Meaning::Goal && has_other_aim {
            problem.or("if the level has no exit").set("goal", "[]")
        } else {
            problem
        }
    }

    fn by_convention(&self) -> Result<Chosen> {
        let Size { rows, cols } = self.sheet.size;
        let found = |start, goals, from: Origin| Ok(Chosen::new((start, from), (goals, from)));
        let last: Cell = Cell::new(rows - 1, cols - 1);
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
            (Convention::Corners, None) => return found(FIRST, vec![last], Origin::Corner),
            _ if self.sheet.is_layered() => "`start` and `goal` name nothing in it",
            _ if matches!(self.sheet.places, Places::Pixels(_)) => {
                "the border, inside any margin, does not have exactly two openings"
            }
            (_, None) => "nothing is marked, and the border does not have exactly two openings",
        };
        let problem: Problem = problem!("the maze has no start or goal: {why}", help = STATE_BOTH);
        Err(self.point(self.advice.ends(problem), FIRST))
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

    /// What to say of an end that is a wall. With `all_walls`, every end is one.
    fn on_wall(&self, end: Meaning, cell: Cell, from: Origin, all_walls: bool) -> Problem {
        let (settings, key): (&Settings, &str) = (self.input.settings, end.name());
        let cause: String = format!("the {key} {cell} is a wall");
        let problem: Problem = match from {
            Origin::Mark => {
                let names: &[String] = settings.list(end).unwrap_or_default();
                let at: usize = self.sheet.size.at(cell);
                return buried::advise(cause, names, self.sheet, at, settings);
            }
            Origin::Corner => self.advice.ends(problem!(
                "{cause}",
                help = "nothing is marked, so the route runs from corner to corner; mark the ends with `S` and `G` or, to say where they are"
            )),
            _ => problem!(
                "{cause}",
                help = "`{key}-at` is the row and then the column, counted from 0: choose an open cell"
            ),
        };
        // One end on a wall may be a typo, and then the advice would turn the walls into floor.
        let is_by_default: bool = settings.wall.is_none() && settings.floor.is_none();
        if all_walls
            && is_by_default
            && self.sheet.defaults == NUMBERS
            && self.advice.border() != Some("1")
        {
            let problem: Problem = problem.or("1 may be the floor: if 0 is the wall in this file");
            return problem.set("wall", "\"0\"");
        }
        problem
    }

    fn point(&self, problem: Problem, cell: Cell) -> Problem {
        self.sheet
            .point(problem, self.input.text, self.sheet.size.at(cell))
    }
}

const STATE_BOTH: &str = "to give each end by its symbol, or by its row and column, counted from 0 or from -1 at the end";

const FIRST: Cell = Cell::new(0, 0);
