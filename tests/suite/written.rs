//! Files whose grids are known, and what they hold after one typo. The reference here knows each file's spelling, so
//! it has nothing to guess.

use crate::maze::Maze;
use crate::world::World;
use crate::writers;
use fastrand::Rng;

const KEYS: &str = " \n\t,;.#01279xXOl/\\|\"'-+_=*!%[]{}()<`PT█";

/// Each cell's symbol. With thin walls, `_` and `|` follow it for a wall below and to the right.
type Cells = Vec<Vec<String>>;

#[derive(Clone, Copy)]
struct Spelling {
    floor: &'static str,
    /// Spaces part the symbols of these two.
    walls: &'static str,
    costly: &'static str,
    /// What stands before a row, between its cells, and after it.
    frame: [&'static str; 3],
}

const fn spelling(floor: &'static str, walls: &'static str, gap: &'static str) -> Spelling {
    Spelling {
        floor,
        walls,
        costly: "",
        frame: ["", gap, ""],
    }
}

impl Spelling {
    const fn framed(self, before: &'static str, after: &'static str) -> Self {
        Self {
            frame: [before, self.frame[1], after],
            ..self
        }
    }

    const fn costing(self, costly: &'static str) -> Self {
        Self { costly, ..self }
    }

    /// The characters that a cell takes, where nothing parts the cells.
    fn width(&self) -> usize {
        self.floor.chars().count()
    }

    fn is_array(&self) -> bool {
        self.frame[2].len() > 1 && self.frame[2].ends_with(',')
    }
}

const SPELLINGS: [Spelling; 34] = [
    spelling("0", "1", ""),
    spelling("0", "1", " "),
    spelling("0", "1", ","),
    spelling("0", "1", ", ").framed("", ","),
    spelling("0", "1", ";"),
    spelling("0", "1", "\t"),
    spelling("0", "1", " | ").framed("| ", " |"),
    spelling("0", "1", "\",\"").framed("\"", "\""),
    spelling("0", "1", ", ").framed("[", "],"),
    spelling("0", "1", ", ").framed("{", "},"),
    spelling("0", "1 4", " "),
    spelling("0", "1", " ").costing("2 3 5"),
    spelling("-1", "17 4", ","),
    spelling("path", "wall rock tree", ","),
    spelling(".", "#", ""),
    spelling(".", "#", "").framed("  ", ""),
    spelling(".", "#", " "),
    spelling(".", "#", "  "),
    spelling(".", "#", ","),
    spelling(".", "#", "|"),
    spelling(".", "#", "").framed("\"", "\","),
    spelling(".", "#", "").costing("~ w"),
    spelling(".", "T W R", ""),
    spelling(".", "X", "").costing("2 3 4 5"),
    spelling(".", "X Y", "   "),
    spelling(" ", "#", ""),
    spelling(" ", "#", "").framed("  ", ""),
    spelling(" ", "%", ""),
    spelling(" ", "# X", ""),
    spelling("  ", "█", ""),
    spelling("O", "X", ""),
    spelling("o", "x w", ""),
    spelling("-", "* @", " "),
    spelling("⬜", "⬛", " "),
];

#[derive(Clone, Copy, PartialEq)]
enum Line {
    Row,
    /// A size or an empty line, of which a typo may make a row.
    Short,
    Other,
}

#[derive(Clone, Copy)]
enum Format {
    Blocks(Spelling),
    Posts,
    Underscore,
}

pub struct File {
    format: Format,
    lines: Vec<(Line, String)>,
    /// Each set of settings under which it is read. The last names every symbol.
    pub settings: Vec<String>,
}

/// A file with one key put in, typed over a character, or deleted.
pub struct Typo<'a> {
    file: &'a File,
    lines: Vec<(Line, String)>,
}

/// One file of each spelling and of each drawing, and some of several mazes.
pub fn files(rng: &mut Rng) -> Vec<File> {
    let mut files = vec![
        drawing(Format::Posts, rng),
        drawing(Format::Underscore, rng),
    ];
    for spelling in SPELLINGS {
        files.push(blocks(spelling, 1, rng));
        if !spelling.is_array() && rng.u32(..4) == 0 {
            files.push(blocks(spelling, 2, rng));
        }
    }
    files
}

fn blocks(spelling: Spelling, mazes: usize, rng: &mut Rng) -> File {
    let Spelling {
        floor,
        frame: [before, gap, after],
        ..
    } = spelling;
    let walls: Vec<&str> = spelling.walls.split(' ').collect();
    let costly: Vec<&str> = spelling.costly.split_terminator(' ').collect();
    let blank = floor.trim().is_empty();
    let marked = blank || !floor.contains(['0', '1']) && rng.bool();
    let heading = if mazes > 1 {
        rng.usize(..4)
    } else {
        rng.usize(..6)
    };
    let mut lines = Vec::new();
    for maze in 0..mazes {
        let (rows, cols) = (rng.usize(3..6), rng.usize(3..6));
        lines.extend(match heading {
            _ if spelling.is_array() => Some((Line::Other, "maze = [".to_owned())),
            0 => Some((Line::Other, "Level one".to_owned())),
            1 => Some((Line::Other, "// a note".to_owned())),
            2 => Some((Line::Short, format!("{rows} {cols}"))),
            _ => (maze > 0).then(|| (Line::Short, String::new())),
        });
        for row in 0..rows {
            let mut cell = |col: usize| {
                let end = [((0, 0), "S"), ((rows - 1, cols - 1), "G")];
                let end = end.into_iter().find(|end| end.0 == (row, col));
                // Only walls show that blanks are cells, and where a row ends.
                let needed =
                    (row, col) == (0, 1) || blank && row == 1 && [0, cols - 1].contains(&col);
                match end {
                    Some((_, mark)) if marked && blank => format!("{mark:0$}", spelling.width()),
                    Some((_, mark)) if marked => mark.to_owned(),
                    Some(_) => floor.to_owned(),
                    None if (row, col) == (1, 1) => floor.to_owned(),
                    None if needed || rng.u32(..5) < 2 => walls[rng.usize(..walls.len())]
                        .repeat(if blank { spelling.width() } else { 1 }),
                    // A top row of `0 1 2 3` may be the numbers of the columns.
                    None if !costly.is_empty() && (row, col) != (0, 2) && rng.bool() => {
                        costly[rng.usize(..costly.len())].to_owned()
                    }
                    None => floor.to_owned(),
                }
            };
            let cells: Vec<String> = (0..cols).map(&mut cell).collect();
            lines.push((Line::Row, format!("{before}{}{after}", cells.join(gap))));
        }
    }
    if spelling.is_array() {
        lines.push((Line::Other, "]".to_owned()));
    }

    let mut always = String::new();
    if mazes > 1 {
        always += "several = true\n";
    }
    if rng.u32(..3) == 0 {
        always += "wrap = true\nstart-at = [0, 0]\ngoal-at = [-1, -1]\n";
    }
    if !costly.is_empty() {
        let costs: Vec<String> = costly
            .iter()
            .map(|symbol| format!("{symbol:?} = 3"))
            .collect();
        always += &format!("costs = {{ {} }}\n", costs.join(", "));
    }
    let wall = format!("wall = {walls:?}\n");
    let floor = format!("floor = {:?}\n", if blank { " " } else { floor });
    let legends = [
        String::new(),
        wall.clone(),
        floor.clone(),
        format!("{wall}other = \"floor\"\n"),
        wall + &floor,
    ];
    File {
        format: Format::Blocks(spelling),
        lines,
        settings: legends.map(|legend| legend + &always).into(),
    }
}

fn drawing(format: Format, rng: &mut Rng) -> File {
    let mut world = World {
        symbols: vec![vec!['.'; 3]; 4],
        ..World::plain(1, true, rng)
    };
    let sides = world.places().flat_map(|at| [(at, 1), (at, 2)]);
    world.thin = Some(sides.filter(|_| rng.u32(..3) == 0).collect());
    let text = match format {
        Format::Posts => writers::drawing(&world, '+', 2),
        _ => writers::underscore(&world),
    };
    let ends = "start-at = [0, 0]\ngoal-at = [-1, -1]\n";
    File {
        format,
        lines: text
            .lines()
            .map(|line| (Line::Row, line.to_owned()))
            .collect(),
        settings: vec![format!("{ends}wall = \"#\""), ends.to_owned()],
    }
}

impl File {
    pub fn as_it_is(&self) -> Typo<'_> {
        Typo {
            file: self,
            lines: self.lines.clone(),
        }
    }

    /// The file with each key at each place, and with each character deleted.
    pub fn typos(&self) -> Vec<Typo<'_>> {
        let mut typos = Vec::new();
        for (index, (kind, text)) in self.lines.iter().enumerate() {
            let next = self.lines.get(index + 1);
            let mut replace = |lines: usize, kind: Line, typed: String| {
                let mut typo = self.as_it_is();
                let pieces = typed.split('\n').map(|piece| (kind, piece.to_owned()));
                typo.lines.splice(index..index + lines, pieces);
                typos.push(typo);
            };
            let keys = || KEYS.chars().map(String::from).chain([String::new()]);
            for (at, character) in text.char_indices() {
                let (head, tail) = (&text[..at], &text[at + character.len_utf8()..]);
                for key in keys() {
                    replace(1, *kind, format!("{head}{key}{character}{tail}"));
                    replace(1, *kind, format!("{head}{key}{tail}"));
                }
            }
            for key in keys() {
                replace(1, *kind, format!("{text}{key}"));
                if let Some((below, more)) = next.filter(|_| key != "\n") {
                    let kind = if *below == Line::Row { below } else { kind };
                    replace(2, *kind, format!("{text}{key}{more}"));
                }
            }
        }
        typos
    }

    /// Whether the file's writer means this symbol as a wall, or as floor.
    fn is_wall(&self, symbol: &str) -> Option<bool> {
        let Format::Blocks(spelling) = self.format else {
            return None;
        };
        let has = |list: &str| list.split(' ').any(|own| own == symbol);
        let open = symbol == spelling.floor || has(spelling.costly);
        (open || has(spelling.walls)).then_some(!open)
    }
}

impl Typo<'_> {
    pub fn text(&self) -> String {
        self.lines
            .iter()
            .map(|(_, text)| format!("{text}\n"))
            .collect()
    }

    /// Whether these are the mazes that were meant, or those that the typo has made.
    pub fn holds(&self, mazes: &[Maze]) -> bool {
        let keeps_roles = |(symbols, walls, _): &Maze| {
            let mut cells = symbols.iter().flatten().zip(walls.iter().flatten());
            cells.all(|(symbol, &wall)| self.file.is_wall(symbol).is_none_or(|meant| meant == wall))
        };
        let are = |written: Option<Vec<Cells>>| {
            written.is_some_and(|written| written.iter().eq(mazes.iter().map(|maze| &maze.0)))
        };
        mazes.iter().all(keeps_roles)
            && (are(self.mazes(false))
                || are(self.file.as_it_is().mazes(false))
                || are(self.mazes(true))
                || are(self.without_empty_rows().mazes(false)))
    }

    /// Under a size, an empty line parts nothing.
    fn without_empty_rows(&self) -> Self {
        let is_sized = |at: usize| {
            let above = self.lines[..at]
                .iter()
                .rfind(|(kind, _)| *kind != Line::Row);
            above.is_some_and(|(kind, text)| *kind == Line::Short && !text.is_empty())
        };
        let kept =
            (0..self.lines.len()).filter(|&at| !(self.lines[at].1.is_empty() && is_sized(at)));
        Self {
            file: self.file,
            lines: kept.map(|at| self.lines[at].clone()).collect(),
        }
    }

    fn mazes(&self, short_are_rows: bool) -> Option<Vec<Cells>> {
        let is_pack = self.file.settings[0].contains("several");
        let mut mazes: Vec<Vec<&str>> = vec![Vec::new()];
        for (kind, text) in &self.lines {
            let is_row = *kind == Line::Row || *kind == Line::Short && short_are_rows;
            if is_row && !text.is_empty() && !text.starts_with("//") {
                let before_comment = text.split(" //").flat_map(|text| text.split("\t//")).next();
                mazes.last_mut().unwrap().extend(before_comment);
            } else if is_pack {
                mazes.push(Vec::new());
            }
        }
        mazes.retain(|rows| !rows.concat().trim().is_empty());
        let grid = |rows: &Vec<&str>| match self.file.format {
            Format::Blocks(spelling) if spelling.floor.trim().is_empty() => {
                padded(rows, spelling.width())
            }
            Format::Blocks(spelling) => (1..8).find_map(|cols| {
                let cells: Cells = rows
                    .iter()
                    .map(|row| row_cells(row, spelling, cols))
                    .collect::<Option<_>>()?;
                cells.iter().all(|row| row.len() == cols).then_some(cells)
            }),
            Format::Posts => Some(thin(rows, [2, 3], 1)),
            Format::Underscore => Some(thin(rows, [1, 2], 0)),
        };
        mazes.iter().map(grid).collect()
    }
}

fn row_cells(row: &str, spelling: Spelling, cols: usize) -> Option<Vec<String>> {
    let [before, gap, after] = spelling.frame;
    let row = if before.trim().is_empty() {
        row.strip_prefix(before)?
    } else {
        row.trim_start().strip_prefix(before.trim())?
    };
    let row = match after.trim().trim_end_matches(',') {
        "" => row,
        after => row
            .trim_end_matches([' ', '\t', ',', ';'])
            .strip_suffix(after)?,
    };
    let characters = || row.split_inclusive(|_| true);
    let is_even = gap.is_empty()
        || gap == " "
            && characters()
                .skip(1)
                .step_by(2)
                .all(|between| between == " ");
    let cells: Vec<&str> = if is_even && characters().count().div_ceil(gap.len() + 1) == cols {
        // A blank that is typed over a cell is that cell.
        characters()
            .step_by(gap.len() + 1)
            .map(|cell| if cell == "\t" { " " } else { cell })
            .collect()
    } else if gap.is_empty() {
        row.trim().split_inclusive(|_| true).collect()
    } else if spelling.is_array() {
        row.split([',', ' ', '\t'])
            .filter(|cell| !cell.is_empty())
            .collect()
    } else if gap.trim().is_empty() {
        row.trim_end_matches([',', ';'])
            .split_whitespace()
            .collect()
    } else {
        let row = if after != "," { row } else { row.trim_end() };
        let cells = row
            .trim_end_matches(|mark| ",;".contains(mark) || gap.trim() == "|" && mark == '|')
            .split(gap.trim())
            .skip_while(|cell| cell.is_empty());
        cells
            .map(|cell| if cell == " " { cell } else { cell.trim() })
            .collect()
    };
    let symbol = |cell: &str| {
        cell.trim_end_matches('_')
            .parse::<f64>()
            .map_or(cell.to_owned(), |number| (number + 0.0).to_string())
    };
    Some(cells.into_iter().map(symbol).collect())
}

/// Rows whose floor is blank, without the blank rows and columns round them.
fn padded(rows: &[&str], width: usize) -> Option<Cells> {
    let inked = |row: &&str| !row.trim().is_empty();
    let rows = &rows[rows.iter().position(inked)?..=rows.iter().rposition(inked)?];
    let indents = rows
        .iter()
        .copied()
        .filter(inked)
        .map(|row| row.len() - row.trim_start().len());
    let left = indents.min()?;
    let right = rows
        .iter()
        .map(|row| row.trim_end().chars().count())
        .max()?;
    let cell = |row: &str, col: usize| {
        let mut ink: Vec<char> = row
            .trim_end()
            .chars()
            .skip(col)
            .take(width)
            .filter(|&c| c != ' ')
            .collect();
        ink.dedup();
        if ink.is_empty() {
            " ".to_owned()
        } else {
            String::from_iter(ink)
        }
    };
    let row = |row: &&str| {
        (left..right)
            .step_by(width)
            .map(|col| cell(row, col))
            .collect()
    };
    Some(rows.iter().map(row).collect())
}

/// `pitch` is the lines and the characters of a cell, and `floor` the lines from a cell to the wall below it.
fn thin(lines: &[&str], pitch: [usize; 2], floor: usize) -> Cells {
    let at = |line: usize, column: usize| {
        lines
            .get(line)
            .and_then(|line| line.chars().nth(column))
            .unwrap_or(' ')
    };
    let (rows, cols) = ((lines.len() - 1) / pitch[0], 3);
    let cell = |row: usize, col: usize| {
        let (line, left) = (1 + row * pitch[0], col * pitch[1]);
        let mark = (1..pitch[1])
            .map(|inside| at(line, left + inside))
            .find(|&mark| mark != ' ' && floor > 0);
        let below = row + 1 < rows && "-_".contains(at(line + floor, left + 1));
        let right = col + 1 < cols && at(line, left + pitch[1]) == '|';
        let wall = |is: bool, mark: &'static str| if is { mark } else { "" };
        format!(
            "{}{}{}",
            mark.unwrap_or(' '),
            wall(below, "_"),
            wall(right, "|")
        )
    };
    (0..rows)
        .map(|row| (0..cols).map(|col| cell(row, col)).collect())
        .collect()
}
