//! A case is a folder under `tests/ui` with a maze, a stub of the same name, and the stub's `.stderr`.
//!
//! Cases have no build script, so the real generator runs here. `TRYBUILD=overwrite` writes the snapshots.

use constmaze::build::Builder;
use std::fs;

#[test]
fn a_maze_that_breaks_a_rule_does_not_compile() {
    for entry in fs::read_dir("tests/ui").unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() && name != "generated" {
            Builder::new()
                .folder(entry.path())
                .output(format!("tests/ui/generated/{name}.rs"))
                .generate()
                .unwrap();
        }
    }
    let cases = trybuild::TestCases::new();
    cases.pass("tests/ui/pass_*.rs");
    cases.compile_fail("tests/ui/fail_*.rs");
}
