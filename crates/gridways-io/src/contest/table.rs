//! A table of an input, which is packed as a grid from the start.

use gridways_core::{Cell, Grid, Limits, Result, Scalar};

/// Rows of numbers or of letters' codes. They may differ in length, or be none at all.
#[derive(Clone, Debug, Default)]
pub struct Table {
    pub(crate) grid: Option<Grid>,
    pub(crate) rows: usize,
    /// Empty where every row is as wide as the grid.
    pub(crate) widths: Vec<usize>,
    /// The first cell of each line, and that line.
    pub(crate) lines: Vec<(Cell, u64)>,
}

impl Table {
    /// A table that was not read from text.
    pub fn of(rows: &[impl AsRef<[i64]>], limits: &Limits) -> Result<Self> {
        let widths = rows.iter().map(|row| row.as_ref().len()).collect();
        let items = || rows.iter().flat_map(|row| row.as_ref().iter().copied());
        match items().map(u8::try_from).collect::<std::result::Result<Vec<_>, _>>() {
            Ok(bytes) => Self::padded(bytes, widths, limits),
            Err(_) => Self::padded(items().collect(), widths, limits),
        }
    }

    /// The table whose rows have `widths`, with walls where they are short.
    pub(crate) fn padded<T: Scalar + Default>(
        items: Vec<T>,
        widths: Vec<usize>,
        limits: &Limits,
    ) -> Result<Self> {
        let (rows, cols) = (widths.len(), widths.iter().copied().max().unwrap_or(0));
        if widths.iter().all(|&width| width == cols) {
            let grid = (cols > 0).then(|| Grid::from_values(rows, cols, items)).transpose()?;
            return Ok(Self { grid, rows, ..Self::default() });
        }
        let bytes = (rows as u128 * cols as u128 + items.len() as u128) * size_of::<T>() as u128;
        limits.require_memory(bytes, &format!("reading this {rows}x{cols} map"))?;
        let (mut values, mut items) = (Vec::with_capacity(rows * cols), items.into_iter());
        for &width in &widths {
            values.extend(items.by_ref().take(width));
            values.resize(values.len() + cols - width, T::default());
        }
        let mut grid = Grid::from_values(rows, cols, values)?;
        grid.add_walls_of(&Grid::from_fn(rows, cols, |cell| cell.col >= widths[cell.row])?)?;
        Ok(Self { grid: Some(grid), rows, widths, lines: Vec::new() })
    }

    /// Its items, unless there are none. A table that was read as flags has walls and no numbers.
    pub fn grid(&self) -> Option<&Grid> {
        self.grid.as_ref()
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of items in `row`.
    pub fn width(&self, row: usize) -> usize {
        self.widths.get(row).copied().unwrap_or(self.grid.as_ref().map_or(0, Grid::cols))
    }

    /// Whether all rows are equally long.
    pub fn is_even(&self) -> bool {
        self.widths.is_empty()
    }

    /// The line that holds `cell`, if that was kept.
    pub fn line(&self, cell: Cell) -> Option<u64> {
        let before = self.lines.partition_point(|&(first, _)| first <= cell);
        self.lines[..before].last().map(|&(_, line)| line)
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> u128 {
        let grid = self.grid.as_ref().map_or(0, Grid::bytes);
        grid + (size_of_val(self.widths.as_slice()) + size_of_val(self.lines.as_slice())) as u128
    }
}
