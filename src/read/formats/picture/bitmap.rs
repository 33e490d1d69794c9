//! A picture in two tones, and what can be measured on it.

/// The least share of each side of a border that is wall, in hundredths.
const BORDER_SIDE: usize = 40;
/// The same for the border as a whole.
const BORDER_WHOLE: usize = 75;
/// A border has at least this many different bands each way: itself twice, and what it holds.
const BORDER_BANDS: usize = 3;
/// A margin on only some sides is trusted only around a maze of more pixels than this.
const SMALL_MAZE: usize = 32;
/// At the true scale, at least one gap in this many is one cell wide.
const NARROW_SHARE: usize = 50;
/// The most rows on which gaps are counted.
const COUNTED_ROWS: usize = 256;

/// Which pixels are dark.
pub struct Bitmap {
    pub width: usize,
    pub height: usize,
    pub dark: Vec<bool>,
}

impl Bitmap {
    pub fn row(&self, y: usize) -> &[bool] {
        &self.dark[y * self.width..][..self.width]
    }

    /// The x and y at which a border begins, and what is inside its margin. Without a border, light at the edge is floor.
    /// Lines that are drawn one by one leave no `corners`.
    pub fn without_margin(&self, corners: bool) -> Option<([usize; 2], Self)> {
        let inked = || (0..self.height).filter(|&y| self.row(y).contains(&true));
        let (top, bottom) = inked().next().zip(inked().next_back())?;
        let left = inked()
            .filter_map(|y| self.row(y).iter().position(|&dark| dark))
            .min()
            .unwrap_or(0);
        let right = inked()
            .filter_map(|y| self.row(y).iter().rposition(|&dark| dark))
            .max()
            .unwrap_or(0);
        let (width, height) = (right + 1 - left, bottom + 1 - top);
        let margins = [top, left, self.height - 1 - bottom, self.width - 1 - right]
            .into_iter()
            .filter(|&margin| margin > 0)
            .count();
        // A maze that fills the picture but for one side may as well be a grid with a corridor there.
        if margins < 4 && (margins < 2 || width.min(height) <= SMALL_MAZE) {
            return None;
        }
        let dark = (top..=bottom)
            .map(|y| &self.row(y)[left..=right])
            .collect::<Vec<_>>()
            .concat();
        let inner = Self {
            width,
            height,
            dark,
        };
        inner
            .has_border(usize::from(corners) * if margins == 4 { 2 } else { 4 })
            .then_some(([left, top], inner))
    }

    /// Whether walls run round the picture's edge, through at least so many of its corners.
    pub fn has_border(&self, corners: usize) -> bool {
        let (xs, ys) = ([0, self.width - 1], [0, self.height - 1]);
        let across = ys.map(|y| (self.row(y).iter().filter(|&&dark| dark).count(), self.width));
        let down = xs.map(|x| {
            (
                (0..self.height).filter(|&y| self.row(y)[x]).count(),
                self.height,
            )
        });
        let sides = [across, down].concat();
        let bands = || {
            let (columns, rows) = self.edges();
            columns.len().min(rows.len())
        };
        sides
            .iter()
            .all(|&(dark, all)| 100 * dark >= BORDER_SIDE * all)
            && 100 * sides.iter().map(|side| side.0).sum::<usize>()
                >= BORDER_WHOLE * 2 * (self.width + self.height)
            && ys
                .iter()
                .flat_map(|&y| xs.map(|x| self.row(y)[x]))
                .filter(|&dark| dark)
                .count()
                >= corners
            && bands() >= BORDER_BANDS
    }

    /// Each x at which a column differs from the one before it, and each such y. The far edges count too.
    pub fn edges(&self) -> (Vec<usize>, Vec<usize>) {
        let mut rows: Vec<usize> = (1..self.height)
            .filter(|&y| self.row(y) != self.row(y - 1))
            .collect();
        let differs = |x: usize| {
            rows.iter()
                .chain([&0])
                .any(|&y| self.dark[y * self.width + x] != self.dark[y * self.width + x - 1])
        };
        let columns = (1..self.width)
            .filter(|&x| differs(x))
            .chain([self.width])
            .collect();
        rows.push(self.height);
        (columns, rows)
    }

    /// Whether a fair share of the gaps between walls are one cell wide, as they are where this is the maze's own scale.
    pub fn has_narrow_gaps(&self, scale: usize) -> bool {
        let runs = (0..self.height)
            .step_by(self.height / COUNTED_ROWS * 2 + 1)
            .flat_map(|y| self.row(y).split(|&dark| dark))
            .map(<[bool]>::len);
        let (narrow, all) = runs
            .filter(|&len| len > 0 && len < self.width)
            .fold((0, 0), |(narrow, all), len| {
                (narrow + usize::from(len == scale), all + 1)
            });
        narrow * NARROW_SHARE >= all
    }

    /// Whether any run of this tone, across or down, is one cell long.
    pub fn has_single(&self, dark: bool, scale: usize) -> bool {
        let is = |x: usize, y: usize| x < self.width && y < self.height && self.row(y)[x] == dark;
        let single = |x: usize, y: usize| {
            is(x, y)
                && (!is(x.wrapping_sub(scale), y) && !is(x + scale, y)
                    || !is(x, y.wrapping_sub(scale)) && !is(x, y + scale))
        };
        (0..self.height)
            .step_by(scale)
            .any(|y| (0..self.width).step_by(scale).any(|x| single(x, y)))
    }
}
