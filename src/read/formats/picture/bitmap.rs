//! A picture in two tones, and what can be measured on it.

/// The least share of each side of a border that is wall, in hundredths.
const BORDER_SIDE: usize = 40;
/// The least share of the whole border that is wall, in hundredths.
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
    pub fn new(width: usize, dark: Vec<bool>) -> Self {
        Self {
            width,
            height: dark.len() / width,
            dark,
        }
    }
    pub fn row(&self, y: usize) -> &[bool] {
        &self.dark[y * self.width..][..self.width]
    }

    /// The x and y at which a border begins, and what is inside its margin. Without a border, light at the edge is floor.
    /// Lines that are drawn one by one leave no `corners`.
    pub fn without_margin(&self, corners: bool) -> Option<([usize; 2], Self)> {
        let inked = || (0..self.height).filter(|&y| self.row(y).contains(&true));
        let (top, bottom) = inked().next().zip(inked().next_back())?;
        let lefts = inked().filter_map(|y| self.row(y).iter().position(|&dark| dark));
        let rights = inked().filter_map(|y| self.row(y).iter().rposition(|&dark| dark));
        let (left, right): (usize, usize) = lefts.min().zip(rights.max())?;
        let (width, height) = (right + 1 - left, bottom + 1 - top);
        let margins: [usize; 4] = [top, left, self.height - 1 - bottom, self.width - 1 - right];
        let margins: usize = margins.iter().filter(|&&margin| margin > 0).count();
        // A maze that fills the picture but for one side may as well be a grid with a corridor there.
        if margins < 4 && (margins < 2 || width.min(height) <= SMALL_MAZE) {
            return None;
        }
        let rows = (top..=bottom).map(|y| &self.row(y)[left..=right]);
        let inner: Self = Self::new(width, Vec::from_iter(rows).concat());
        let corners: usize = usize::from(corners) * if margins == 4 { 2 } else { 4 };
        inner.has_border(corners).then_some(([left, top], inner))
    }

    /// Whether walls run round the picture's edge, through at least so many of its corners.
    pub fn has_border(&self, corners: usize) -> bool {
        let (width, height): (usize, usize) = (self.width, self.height);
        let (xs, ys) = ([0, width - 1], [0, height - 1]);
        let across: [usize; 2] = ys.map(|y| self.row(y).iter().filter(|&&dark| dark).count());
        let down: [usize; 2] = xs.map(|x| (0..height).filter(|&y| self.row(y)[x]).count());
        let at_corners = ys.iter().flat_map(|&y| xs.map(|x| self.row(y)[x]));
        100 * across[0].min(across[1]) >= BORDER_SIDE * width
            && 100 * down[0].min(down[1]) >= BORDER_SIDE * height
            && 100 * across.iter().chain(&down).sum::<usize>()
                >= BORDER_WHOLE * 2 * (width + height)
            && at_corners.filter(|&dark| dark).count() >= corners
            && self.edges().iter().all(|edges| edges.len() >= BORDER_BANDS)
    }

    /// Each x at which a column differs from the one before it, and each such y. The far edges count too.
    pub fn edges(&self) -> [Vec<usize>; 2] {
        let (width, dark): (usize, &[bool]) = (self.width, &self.dark);
        let rows = (1..self.height).filter(|&y| self.row(y) != self.row(y - 1));
        let mut rows: Vec<usize> = rows.collect();
        let differs = |&x: &usize| {
            let mut distinct = rows.iter().chain([&0]);
            distinct.any(|&y| dark[y * width + x] != dark[y * width + x - 1])
        };
        let columns: Vec<usize> = (1..width).filter(differs).chain([width]).collect();
        rows.push(self.height);
        [columns, rows]
    }

    /// Whether a fair share of the gaps between walls are one cell wide, as they are where this is the maze's own scale.
    pub fn has_narrow_gaps(&self, scale: usize) -> bool {
        let rows = (0..self.height).step_by(self.height / COUNTED_ROWS * 2 + 1);
        let runs = rows.flat_map(|y| self.row(y).split(|&dark| dark));
        let gaps = runs.filter(|run| (1..self.width).contains(&run.len()));
        gaps.clone().filter(|gap| gap.len() == scale).count() * NARROW_SHARE >= gaps.count()
    }

    /// Whether any run of this tone, across or down, is one cell long.
    pub fn has_single(&self, dark: bool, scale: usize) -> bool {
        let is = |x: usize, y: usize| x < self.width && y < self.height && self.row(y)[x] == dark;
        let single = |x: usize, y: usize| {
            is(x, y)
                && (!is(x.wrapping_sub(scale), y) && !is(x + scale, y)
                    || !is(x, y.wrapping_sub(scale)) && !is(x, y + scale))
        };
        let has_one = |y: usize| (0..self.width).step_by(scale).any(|x| single(x, y));
        (0..self.height).step_by(scale).any(has_one)
    }
}
