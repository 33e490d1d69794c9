//! A maze with a wall right across has no route, whatever one key does to the rest of its file.

use crate::common::shapes::Walls;
use crate::support::{read, seeded, walls};
use crate::world::World;
use crate::writers;
use constmaze::__front::level::Level;
use fastrand::Rng;
use std::ops::Range;

const KEYS: &str = " \n\t,;.#01279xXOl/\\|\"'-+_=*!%[]{}()<`PT█";

/// The symbols of floor and wall, what parts the cells, and what stands before and after each row.
type Spelling = (
    &'static str,
    &'static str,
    &'static str,
    &'static str,
    &'static str,
);

const SPELLINGS: [Spelling; 24] = [
    ("0", "1", "", "", ""),
    ("0", "1", " ", "", ""),
    ("0", "1", ",", "", ""),
    ("0", "1", ", ", "", ","),
    ("0", "1", ";", "", ""),
    ("0", "1", "\t", "", ""),
    ("0", "1", " | ", "| ", " |"),
    ("0", "1", "\",\"", "\"", "\""),
    ("0", "1", ", ", "[", "],"),
    ("0", "1", ", ", "{", "},"),
    ("-1", "17", ",", "", ""),
    (".", "#", "", "", ""),
    (".", "#", "", "  ", ""),
    (".", "#", " ", "", ""),
    (".", "#", "  ", "", ""),
    (".", "#", ",", "", ""),
    (".", "#", "|", "", ""),
    (".", "#", "", "\"", "\","),
    (" ", "#", "", "", ""),
    (" ", "#", "", "  ", ""),
    (" ", "%", "", "", ""),
    ("  ", "██", "", "", ""),
    ("O", "X", "", "", ""),
    ("⬜", "⬛", " ", "", ""),
];

/// A file, the bytes that hold its wall, and the settings under which it is read.
struct Sealed {
    text: String,
    wall: Vec<Range<usize>>,
    legends: Vec<String>,
}

/// Open corners, parted by a whole row or a whole column of walls.
fn sealed_blocks((floor, wall, gap, before, after): Spelling, rng: &mut Rng) -> (Sealed, Walls) {
    let (rows, cols) = (rng.usize(3..6), rng.usize(3..6));
    let barrier = if rng.bool() {
        (rng.usize(1..rows - 1), cols)
    } else {
        (rows, rng.usize(1..cols - 1))
    };
    let marked = !floor.contains(['0', '1']) && (floor.trim().is_empty() || rng.bool());
    let listed = after.len() > 1 && after.ends_with(',');
    let mut text = if listed {
        "maze = [\n"
    } else {
        ["", "", "Level one\n", "// a note\n"][rng.usize(..4)]
    }
    .to_owned();
    let mut spans = Vec::new();
    let mut grid = vec![Vec::new(); rows];
    for (row, line) in grid.iter_mut().enumerate() {
        text += before;
        for col in 0..cols {
            let end = [((0, 0), "S"), ((rows - 1, cols - 1), "G")]
                .into_iter()
                .find(|end| end.0 == (row, col));
            let in_barrier = row == barrier.0 || col == barrier.1;
            // Without a wall in an odd column, blanks would be separators.
            let odd = floor == " " && (row, col) == (0, 1);
            line.push(in_barrier || odd || end.is_none() && rng.u32(..5) == 0);
            let cell = match end {
                Some((_, mark)) if marked => {
                    format!("{mark:0$}", if floor == "  " { 2 } else { 1 })
                }
                _ => if line[col] { wall } else { floor }.to_owned(),
            };
            text += if col > 0 { gap } else { "" };
            if in_barrier {
                let start = spans
                    .pop_if(|_| row == barrier.0)
                    .map_or(text.len(), |span: Range<usize>| span.start);
                spans.push(start..text.len() + cell.len());
            }
            text += &cell;
        }
        text = text + after + "\n";
    }
    text += if listed { "]\n" } else { "" };
    let symbol = |cell: &str| {
        if cell.is_ascii() && cell != "  " {
            cell.to_owned()
        } else {
            cell.chars().take(1).collect()
        }
    };
    let [wall, floor] = [("wall", wall), ("floor", floor)]
        .map(|(key, cell)| format!("{key} = {:?}\n", symbol(cell)));
    let legends = vec![String::new(), wall.clone(), floor.clone(), wall + &floor];
    (
        Sealed {
            text,
            wall: spans,
            legends,
        },
        grid,
    )
}

/// A drawing whose second row of cells has a wall under it all along.
fn sealed_drawing(underscore: bool, rng: &mut Rng) -> Sealed {
    let mut world = World {
        symbols: vec![vec!['.'; 3]; 4],
        ..World::plain(1, true, rng)
    };
    let sides = world.places().flat_map(|at| [(at, 1), (at, 2)]);
    world.thin = Some(
        sides
            .filter(|&((row, _), way)| (row, way) == (1, 1) || rng.u32(..5) == 0)
            .collect(),
    );
    let (text, line) = if underscore {
        (writers::underscore(&world), 2)
    } else {
        (writers::drawing(&world, '+', 2), 4)
    };
    let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
    let wall = start..start + text.lines().nth(line).unwrap().len();
    let ends = "start-at = [0, 0]\ngoal-at = [-1, -1]\n";
    Sealed {
        text,
        wall: vec![wall],
        legends: vec![ends.to_owned(), format!("{ends}wall = \"#\"")],
    }
}

/// The text with each key put in, put over a character, and with each character deleted.
fn slips(Sealed { text, wall, .. }: &Sealed) -> Vec<String> {
    let mut slipped = Vec::new();
    for (at, character) in text.char_indices() {
        let (head, tail) = (&text[..at], &text[at + character.len_utf8()..]);
        if !wall.iter().any(|span| span.start < at && at < span.end) {
            slipped.extend(
                KEYS.chars()
                    .map(|key| format!("{head}{key}{character}{tail}")),
            );
        }
        if !wall.iter().any(|span| span.contains(&at)) {
            slipped.extend(KEYS.chars().map(|key| format!("{head}{key}{tail}")));
            slipped.push(format!("{head}{tail}"));
        }
    }
    slipped
}

fn is_solved_in_silence(level: &Level) -> bool {
    let solved = level.with_spec(|spec| {
        let mut buffer = vec![0; spec.grid.buffer_len()];
        spec.grid
            .solve(spec.ends.start, spec.ends.goals, &mut buffer)
            .is_ok()
    });
    solved && level.warnings.is_empty()
}

/// Each set of settings that an error offers, as lines of TOML.
fn advice(error: &str) -> Vec<String> {
    let setting = |line: &str| {
        let (key, value) = line.trim().strip_prefix("--")?.split_once(" '")?;
        Some(format!("{key} = {}\n", value.strip_suffix('\'')?))
    };
    error
        .split(", pass:")
        .skip(1)
        .map(|offer| offer.lines().skip(1).map_while(setting).collect())
        .collect()
}

/// Gives the slips tried, those that were read, and the pieces of advice followed.
fn holds(sealed: &Sealed, failures: &mut Vec<String>) -> [usize; 3] {
    let mut counts = [0; 3];
    for (text, legend) in slips(sealed)
        .iter()
        .flat_map(|text| sealed.legends.iter().map(move |legend| (text, legend)))
    {
        counts[0] += 1;
        let offers = match read(text, legend) {
            Ok(level) => {
                counts[1] += 1;
                failures.extend(is_solved_in_silence(&level).then(|| format!("{legend}{text}")));
                continue;
            }
            Err(error) => advice(&error),
        };
        // One who says that there are several mazes is told of each, so that is no silence.
        for offer in offers.iter().filter(|offer| !offer.contains("several")) {
            counts[2] += 1;
            // Ends that the user places are the user's own, but the wall must still part the corners.
            let ends = if offer.contains("-at") {
                "start-at = [0, 0]\ngoal-at = [-1, -1]"
            } else {
                ""
            };
            if read(text, &format!("{legend}\n{offer}{ends}"))
                .is_ok_and(|level| is_solved_in_silence(&level))
            {
                failures.push(format!("{legend}advised: {offer}{text}"));
            }
        }
    }
    counts
}

#[test]
fn no_slip_and_no_advice_gives_a_sealed_maze_a_route_in_silence() {
    let rounds = std::env::var("CONSTMAZE_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    let rng = &mut seeded(19);
    let mut counts = [0; 3];
    let mut failures = Vec::new();
    for _ in 0..rounds {
        let mut files = vec![sealed_drawing(false, rng), sealed_drawing(true, rng)];
        for spelling in SPELLINGS {
            let (sealed, grid) = sealed_blocks(spelling, rng);
            let level = read(&sealed.text, &sealed.legends[3])
                .unwrap_or_else(|error| panic!("{}{error}", sealed.text));
            assert_eq!(
                level.with_spec(|spec| walls(&spec.grid)),
                grid,
                "{}",
                sealed.text
            );
            files.push(sealed);
        }
        for sealed in &files {
            let more = holds(sealed, &mut failures);
            counts = [0, 1, 2].map(|which| counts[which] + more[which]);
        }
    }
    println!(
        "{} slips, {} read, {} pieces of advice",
        counts[0], counts[1], counts[2]
    );
    let shown: Vec<&str> = failures
        .iter()
        .step_by(failures.len() / 40 + 1)
        .map(String::as_str)
        .collect();
    assert!(
        failures.is_empty(),
        "{} gave a route:\n{}",
        failures.len(),
        shown.join("=====\n")
    );
    assert!(
        counts[1] > counts[0] / 20 && counts[2] > counts[0] / 20,
        "{counts:?}"
    );
}
