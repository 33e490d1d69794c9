//! What each symbol means: by the settings first, then by the format's defaults.

use super::problem::{Problem, is_invisible, quoted};
use super::settings::Settings;
use super::sheet::Sheet;
use super::symbols::{Kind, is_formula_error, is_number};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Wall,
    Floor,
    Start,
    Goal,
}

#[derive(Clone, Copy)]
pub struct Legend<'a> {
    pub settings: &'a Settings,
    pub kind: Kind,
}

impl Legend<'_> {
    fn list(&self, role: Role) -> Option<&[String]> {
        match role {
            Role::Wall => &self.settings.wall,
            Role::Floor => &self.settings.floor,
            Role::Start => &self.settings.start,
            Role::Goal => &self.settings.goal,
        }
        .as_deref()
    }

    /// The keys of the settings that name a symbol, with the role that each gives it.
    fn declarations<'s>(
        &'s self,
        symbol: &'s str,
    ) -> impl Iterator<Item = (&'static str, Role)> + 's {
        let Settings {
            items,
            doors,
            costs,
            ..
        } = self.settings;
        let roles = [
            ("start", Role::Start),
            ("goal", Role::Goal),
            ("wall", Role::Wall),
            ("floor", Role::Floor),
        ];
        let floors = [
            ("items", items.iter().any(|item| item == symbol)),
            (
                "doors",
                doors
                    .iter()
                    .any(|(door, key)| door == symbol || key == symbol),
            ),
            ("costs", costs.iter().any(|(costly, _)| costly == symbol)),
        ];
        let named = roles.into_iter().filter(move |&(_, role)| {
            self.list(role)
                .is_some_and(|list| list.iter().any(|name| name == symbol))
        });
        named.chain(
            floors
                .into_iter()
                .filter(|&(_, named)| named)
                .map(|(key, _)| (key, Role::Floor)),
        )
    }

    pub fn declared(&self, symbol: &str) -> Option<Role> {
        self.declarations(symbol).next().map(|(_, role)| role)
    }

    fn by_default(&self, symbol: &str) -> Option<Role> {
        let role = match (self.kind, symbol) {
            (Kind::MovingAi, "." | "G" | "S")
            | (Kind::Pacman, " " | "." | "o" | "G" | "1" | "2" | "3" | "4") => Role::Floor,
            // Water cannot be entered from land.
            (Kind::MovingAi, "@" | "O" | "T" | "W") | (Kind::Pacman, "%") => Role::Wall,
            (Kind::Pacman, "P") => Role::Start,
            (Kind::MovingAi | Kind::Pacman, _) => return None,
            (_, "S" | "A") => Role::Start,
            (_, "G" | "E" | "F" | "B") => Role::Goal,
            (Kind::Numbers, "0")
            | (Kind::Characters | Kind::Thin | Kind::Micromouse, "." | " ") => Role::Floor,
            (Kind::Numbers, "1") | (Kind::Characters, "#" | "%" | "█") => Role::Wall,
            _ => return None,
        };
        self.list(role).is_none().then_some(role)
    }

    /// The role of a symbol that the settings or the defaults name.
    pub fn known(&self, symbol: &str) -> Option<Role> {
        match (self.kind, symbol) {
            (Kind::Picture, "#") => Some(Role::Wall),
            (Kind::Picture | Kind::Thin | Kind::Micromouse, " ") => Some(Role::Floor),
            _ => self.declared(symbol).or_else(|| self.by_default(symbol)),
        }
    }

    /// The role of any symbol: where only walls are declared the rest is floor, and the reverse.
    pub fn role(&self, symbol: &str) -> Option<Role> {
        self.known(symbol)
            .or(match (&self.settings.wall, &self.settings.floor) {
                (Some(_), None) => Some(Role::Floor),
                (None, Some(_)) => Some(Role::Wall),
                _ => None,
            })
    }

    /// The role of each of a sheet's symbols. `used` says which of them stand in the grid.
    pub fn roles(&self, sheet: &Sheet, used: &[bool], text: &str) -> Result<Vec<Role>, Problem> {
        let names = &sheet.symbols.names;
        self.refuse_joined_symbols(sheet)?;
        let mut roles = Vec::with_capacity(names.len());
        for (number, symbol) in names.iter().enumerate() {
            if !used[number] {
                roles.push(Role::Floor);
                continue;
            }
            roles.push(self.checked_role(symbol, sheet, used).map_err(|problem| {
                let at = sheet.tiles.iter().position(|&tile| tile as usize == number);
                problem.at_offset(at.and_then(|at| sheet.offset(text, at)))
            })?);
        }
        Ok(roles)
    }

    fn checked_role(&self, symbol: &str, sheet: &Sheet, used: &[bool]) -> Result<Role, Problem> {
        let mut declarations = self.declarations(symbol);
        if let Some((first, role)) = declarations.next()
            && let Some((second, _)) = declarations
                .find(|&(_, other)| other != role && (role == Role::Wall || other != Role::Floor))
        {
            return Err(Problem::new(
                format!("`{symbol}` is named by both `{first}` and `{second}`"),
                "take it out of one of them",
            ));
        }
        if symbol.contains('\u{fffd}') {
            return Err(Problem::new(
                "the grid has bytes that are not UTF-8",
                "save the file as UTF-8",
            ));
        }
        if is_formula_error(symbol) {
            return Err(Problem::new(
                format!("`{symbol}` is a spreadsheet's error"),
                "mend the formula, and export again",
            ));
        }
        if symbol == "\t" {
            return Err(Problem::new(
                "a tab stands among the cells, and its width is unknown",
                "replace it with spaces",
            ));
        }
        if symbol.is_empty() || symbol.contains(is_invisible) {
            return Err(Problem::new(
                format!("the grid has an invisible symbol, `{symbol}`"),
                "delete it",
            ));
        }
        if symbol != " " && symbol.contains([' ', ',', ';']) && symbol.len() > 1 || symbol == "..."
        {
            return Err(Problem::new(
                format!("`{symbol}` is not one cell"),
                "write out every cell, with the same separator between all of them",
            ));
        }
        match self.role(symbol) {
            Some(Role::Wall) if sheet.sides.is_some() => Err(Problem::new(
                format!("`{symbol}` would be a wall inside a cell, but this maze's walls lie between its cells"),
                "if it is floor",
            )
            .set("floor", quoted(symbol))),
            Some(role) => Ok(role),
            None => Err(self.unknown(symbol, sheet, used)),
        }
    }

    /// `wall = "#X"` would match no character, and so turn every wall into floor.
    fn refuse_joined_symbols(&self, sheet: &Sheet) -> Result<(), Problem> {
        let names = &sheet.symbols.names;
        for (key, role) in [("wall", Role::Wall), ("floor", Role::Floor)] {
            for joined in self.list(role).unwrap_or_default() {
                let parts: Vec<String> = joined.chars().map(String::from).collect();
                if parts.len() > 1
                    && !is_number(joined)
                    && !names.contains(joined)
                    && names.iter().all(|name| name.chars().count() == 1)
                    && parts.iter().any(|part| part != " " && names.contains(part))
                {
                    let problem = Problem::new(
                        format!("`{key}` names `{joined}`, but each cell is one character"),
                        "to name several symbols",
                    );
                    return Err(problem.set(key, list(parts.iter().map(String::as_str))));
                }
            }
        }
        Ok(())
    }

    fn unknown(&self, symbol: &str, sheet: &Sheet, used: &[bool]) -> Problem {
        let present = || {
            sheet
                .symbols
                .names
                .iter()
                .zip(used)
                .filter(|(_, used)| **used)
                .map(|(name, _)| name.as_str())
        };
        let cause = match self.kind {
            Kind::Numbers if is_number(symbol) => {
                format!("the number {symbol} is neither a known wall nor floor")
            }
            _ => format!("`{symbol}` is neither a known wall nor floor"),
        };
        let slip = match (self.kind, symbol) {
            (Kind::Numbers, "O" | "o") => "if the digit 0 was meant, correct it",
            (Kind::Numbers, "l" | "I" | "i") => "if the digit 1 was meant, correct it",
            _ => "if it is a slip, correct it; if its line is a title, begin that with `//`",
        };
        Problem::new(cause, slip)
            .or("to say what each symbol is (move the walls into `wall`; `start` and `goal` name marks)")
            .set("wall", list(present().filter(|name| self.role(name) == Some(Role::Wall))))
            .set("floor", list(present().filter(|name| matches!(self.role(name), None | Some(Role::Floor)))))
    }
}

fn list<'a>(symbols: impl Iterator<Item = &'a str>) -> String {
    format!(
        "[{}]",
        symbols.take(100).map(quoted).collect::<Vec<_>>().join(", ")
    )
}
