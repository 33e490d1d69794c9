//! POJ 3984's sample as people save, type and paste it.

use crate::support::{POJ, POJ_ROUTE, piped};

/// The sample's rows, each between `before` and `after`, with `gap` between the cells.
fn rows(before: &str, gap: &str, after: &str) -> String {
    POJ.lines()
        .map(|line| format!("{before}{}{after}\n", line.replace(' ', gap)))
        .collect()
}

fn drawn(text: &str) -> String {
    text.replace('0', ".").replace('1', "#")
}

#[track_caller]
fn all_are_the_sample(flags: &str, texts: &[String]) {
    let failures: Vec<String> = texts
        .iter()
        .map(|text| (text, piped(&format!("solve {flags}"), text)))
        .filter(|(_, ran)| ran.out != POJ_ROUTE)
        .map(|(text, ran)| format!("{text}\n{}{}", ran.out, ran.err))
        .collect();
    assert!(failures.is_empty(), "{}", failures.join("\n======\n"));
}

#[test]
fn separators_and_numbers_may_be_spelt_in_any_usual_way() {
    let numbered = |gap: &str| -> String {
        POJ.lines()
            .enumerate()
            .map(|(number, line)| format!("{number}{gap}{}\n", line.replace(' ', gap)))
            .collect()
    };
    all_are_the_sample(
        "",
        &[
            rows("", ", ", ""),
            rows("", " , ", " "),
            rows("  ", "   ", "\t"),
            rows("\t", " ", ""),
            rows("", "，", ""),
            rows("", "，", "").replace('0', "０").replace('1', "１"),
            rows("", "\u{3000}", ""),
            rows("", "|", ""),
            rows("| ", " | ", " |"),
            rows(",", ",", ",,"),
            rows("", ",\t", ","),
            rows("", "; ", ";"),
            rows("'", "','", "'"),
            rows("", ";", "").replace('0', "0,0").replace('1', "1,0"),
            rows("", " ", "").replace('0', "0.").replace('1', "1."),
            rows("", ",", "").replace('0', "0x00").replace('1', "0x01"),
            POJ.replace('\n', "\r"),
            POJ.replace('\n', "\r\r\n"),
            format!("sep=;\n{}", rows("", ";", "")),
            format!(",0,1,2,3,4\n{}", numbered(",")),
            format!("0,1,2,3,4\n{}", rows("", ",", "")),
            format!("   0  1  2  3  4\n{}", numbered("  ")),
            format!("\"V1\",\"V2\",\"V3\",\"V4\",\"V5\"\n{}", rows("", ",", "")),
            format!("c0,c1,c2,c3,c4\n{}", rows("", ",", "")),
            format!("Level 1,,,,\n{}The end.,,,,\n", rows("", ",", "")),
            format!("\"\",\"V1\",\"V2\",\"V3\",\"V4\",\"V5\"\n{}", numbered(",")),
            format!(",one,two,three,four,five\n{}", numbered(",")),
            format!("A,B,C,D,E\n{}", rows("", ",", "")),
        ],
    );
}

#[test]
fn titles_comments_and_sizes_are_not_rows() {
    let packed = rows("", "", "");
    let characters = drawn(&rows("", "", ""));
    let mut texts = Vec::new();
    for grid in [POJ, &rows("", ",", ""), &packed, &characters] {
        for above in [
            "Sample Input",
            "Maze 1:",
            "Level 10 (5x5)",
            "// by 0 and 1",
            "/* a\n0 1 */",
            "5 5",
            "5x5",
            "5",
            "5,5",
        ] {
            texts.push(format!("{above}\n{grid}"));
        }
        for above in [
            "迷宫问题",
            "Лабиринт 1",
            "My maze\n=======",
            "1\n5 5",
            "rows: 5\ncols: 5",
            "Maze [easy]",
            "Bob's maze",
        ] {
            texts.push(format!("{above}\n\n{grid}"));
        }
        texts.extend([
            format!("```text\n{grid}```\n"),
            format!("{grid}\nThe end.\n"),
            grid.replace('\n', " // row\n"),
        ]);
    }
    texts.extend([
        format!("# walls are 1\n{POJ}# done\n"),
        format!("% saved by Octave\n{POJ}"),
        POJ.replacen('\n', "  # the top row\n", 1),
        format!("# The first level\n{characters}"),
        format!("; a comment\n{characters}"),
    ]);
    all_are_the_sample("", &texts);
}

#[test]
fn array_literals_may_come_from_any_usual_language() {
    let braces = rows("  {", ", ", "},");
    let squares = rows("  [", ", ", "],");
    all_are_the_sample(
        "",
        &[
            format!("int maze[5][5] = {{\n\n{}}};", rows("\t", ", ", ",\n")),
            format!(
                "#include <stdint.h>\n#define N 5\nstatic const uint8_t maze[N][N] = {{\n{braces}}};"
            ),
            format!("int maze[][5] = {{ /* top */\n{braces}}};"),
            format!(
                "int maze[5][5] = {{{}}};",
                rows("", ",", ",").replace('\n', "")
            ),
            format!(
                "const uint8_t maze[25] PROGMEM = {{\n{}}};",
                rows("  ", ", ", ",")
            ),
            format!("std::vector<std::vector<int>> maze{{\n{braces}}};"),
            format!("std::array<std::array<int, 5>, 5> maze = {{{{\n{braces}}}}};"),
            format!("private static final int[][] MAZE = new int[][] {{\n{braces}}};"),
            format!("int[,] maze = new int[5, 5] {{\n{braces}}};"),
            format!("maze := [5][5]int{{\n{braces}}}"),
            format!("local maze = {{\n{braces}}}"),
            format!(
                "pub static MAZE: &[&[u8]] = &[\n{}];",
                rows("  &[", ", ", "],")
            ),
            format!(
                "const MAZE: &[&str] = &[\n{}];",
                drawn(&rows("  \"", "", "\","))
            ),
            format!("let maze = vec![\n{}];", rows("  vec![", ", ", "],")),
            format!("export const maze: number[][] = [\n{squares}];"),
            format!("import numpy as np\n\nmaze = np.array([\n{squares}], dtype=np.uint8)"),
            format!(
                "array([{}])",
                rows("       [", ", ", "],").trim().trim_end_matches(',')
            ),
            format!("maze = (\n{})", rows("  (", ", ", "),")),
            format!("maze = [  # 1 is a wall\n{squares}]"),
            format!("{{\"name\": \"one\", \"width\": 5, \"grid\": [\n{squares}]}}"),
            format!("[\n{}]", rows("  [\n    ", ",\n    ", "\n  ],")),
            format!(
                "maze = [{}];",
                rows("", " ", ";")
                    .replace('\n', " ")
                    .trim_end_matches([' ', ';'])
            ),
            format!(
                "val maze = arrayOf(\n{})",
                rows("  intArrayOf(", ", ", "),")
            ),
            rows("[", ", ", "]"),
            rows("{", ",", "},"),
            format!("maze = [\n{}]", rows("  \"", "", "\",")),
            format!(
                "char maze[5][6] = {{\n{}}};",
                drawn(&rows("  \"", "", "\","))
            ),
            format!("maze = [\n{}]", drawn(&rows("  ['", "', '", "'],"))),
            format!("maze = \"\"\"\n{}\"\"\"", drawn(&rows("", "", ""))),
        ],
    );
}

#[test]
fn any_legend_can_be_declared() {
    let with = |floor: &str, wall: &str, gap: &str| {
        rows("", gap, "")
            .chars()
            .map(|cell| match cell {
                '0' => floor.to_owned(),
                '1' => wall.to_owned(),
                other => other.to_string(),
            })
            .collect::<String>()
    };
    all_are_the_sample(
        "--wall X",
        &[
            with("O", "X", ""),
            with("-", "X", " "),
            with("_", "X", ","),
            with("o", "X", ""),
        ],
    );
    all_are_the_sample("--wall *", &[with(".", "*", ""), with("-", "*", "")]);
    all_are_the_sample("--floor ⬜", &[with("⬜", "⬛", ""), with("⬜", "🧱", " ")]);
    all_are_the_sample(
        "--floor -1",
        &[with("-1", "0", ","), with("-1", "217", ",")],
    );
    all_are_the_sample(
        "--wall 255",
        &[with("0", "255", " "), with("0", "255", "\t")],
    );
    all_are_the_sample(
        "--wall W --floor F",
        &[with("F", "W", ""), with("F", "W", ",")],
    );
    all_are_the_sample(
        "--wall wall",
        &[with("path", "wall", ","), with("path", "wall", " ")],
    );
    all_are_the_sample("--wall TRUE", &[with("FALSE", "TRUE", ",")]);
    all_are_the_sample(
        "--wall True",
        &[format!(
            "[\n{}]",
            with("False", "True", ", ")
                .lines()
                .map(|row| format!("[{row}],\n"))
                .collect::<String>()
        )],
    );
}
