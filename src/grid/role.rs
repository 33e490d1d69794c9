use super::cell::Cell;
use super::grid::{Grid, OPENED, WALL, tile};
use super::tile::{ANY_WAY, landing};

/// What the settings make of a cell. Of several roles, it is the one that comes first here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role<'a> {
    /// A door that has not been opened.
    Door {
        /// The symbol of its key, or of the first of several. Empty for a door that is linked to nothing.
        key: &'a str,
    },
    /// A wall, or outside the grid.
    Wall,
    /// The key of a door.
    Key,
    /// One of the `items`, or a thing to `collect`.
    Item,
    /// A portal.
    Portal {
        /// Where a move into it ends.
        to: Cell,
    },
    /// A cell that cannot be left in every direction.
    OneWay,
    /// Any other cell.
    Floor,
}

impl<'a> Grid<'a> {
    /// What a cell is.
    ///
    /// ```
    /// use constmaze::{Cell, Role};
    ///
    /// constmaze::maze!(mod level = [[0, 2], [3, 0]], doors = { 3 = 2 });
    ///
    /// assert_eq!(level::GRID.role(Cell::new(0, 1)), Role::Key);
    /// assert_eq!(level::GRID.role(Cell::new(1, 0)), Role::Door { key: "2" });
    /// ```
    pub const fn role(&self, cell: Cell) -> Role<'a> {
        let Some(at) = self.size.index(cell) else {
            return Role::Wall;
        };
        let tile = tile!(self, at);
        let is_wall = self.cells[at] == WALL;
        if tile.door != 0 && (is_wall || self.has_doors() && self.cells[at] & OPENED == 0) {
            Role::Door {
                key: self.key_symbol(tile.first_key(tile.door)),
            }
        } else if is_wall {
            Role::Wall
        } else if tile.key != 0 {
            Role::Key
        } else if tile.item || tile.coin != 0 {
            Role::Item
        } else if tile.portal {
            Role::Portal {
                to: self.size.cell(landing(self.specials.portals, at)),
            }
        } else if tile.exits != ANY_WAY {
            Role::OneWay
        } else {
            Role::Floor
        }
    }
}
