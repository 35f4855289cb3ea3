//! A set of cells: a list while it is sparse, a bit a cell once that is smaller.

use std::collections::BTreeSet;

use super::Cell;

/// About what one listed cell costs.
const BITS_PER_LISTED_CELL: u64 = 256;
/// Up to here bits are used from the second cell on, for their faster lookups.
const SMALL_AREA: u64 = 1 << 24;

#[derive(Clone, Debug)]
pub(crate) struct CellSet {
    rows: usize,
    cols: usize,
    form: Form,
}

#[derive(Clone, Debug)]
enum Form {
    Listed(BTreeSet<Cell>),
    /// Each row starts a new word; column `c` is bit `c % 64`. Bits past the last column are 0.
    Bits(Vec<u64>),
}

impl CellSet {
    pub fn new(rows: usize, cols: usize) -> Self {
        Self { rows, cols, form: Form::Listed(BTreeSet::new()) }
    }

    pub fn from_words(rows: usize, cols: usize, mut words: Vec<u64>) -> Self {
        let stride = cols.div_ceil(64);
        let last_word = u64::MAX >> (stride * 64 - cols);
        words.chunks_exact_mut(stride).for_each(|row| row[stride - 1] &= last_word);
        Self { rows, cols, form: Form::Bits(words) }
    }

    #[inline]
    fn stride(&self) -> usize {
        self.cols.div_ceil(64)
    }

    /// `cell` must be on the grid.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        match &self.form {
            Form::Bits(words) => {
                words[cell.row * self.stride() + cell.col / 64] >> (cell.col % 64) & 1 == 1
            }
            Form::Listed(cells) if cells.len() <= 1 => cells.first() == Some(&cell),
            Form::Listed(cells) => cells.contains(&cell),
        }
    }

    /// `cell` must be on the grid.
    pub fn insert(&mut self, cell: Cell) {
        let stride = self.stride();
        match &mut self.form {
            Form::Bits(words) => words[cell.row * stride + cell.col / 64] |= 1 << (cell.col % 64),
            Form::Listed(cells) => {
                cells.insert(cell);
                let bits = self.rows as u64 * stride as u64 * 64;
                let worthwhile = bits <= SMALL_AREA.max(cells.len() as u64 * BITS_PER_LISTED_CELL);
                if worthwhile && cells.len() > 1 {
                    let cells = std::mem::take(cells);
                    self.form = Form::Bits(vec![0; self.rows * stride]);
                    cells.into_iter().for_each(|cell| self.insert(cell));
                }
            }
        }
    }

    /// `other` must belong to a grid of the same size.
    pub fn union_with(&mut self, other: &Self) {
        match (&mut self.form, &other.form) {
            (Form::Bits(ours), Form::Bits(theirs)) => {
                ours.iter_mut().zip(theirs).for_each(|(a, b)| *a |= b)
            }
            _ => other.iter().for_each(|cell| self.insert(cell)),
        }
    }

    pub fn len(&self) -> u64 {
        match &self.form {
            Form::Listed(cells) => cells.len() as u64,
            Form::Bits(words) => words.iter().map(|word| u64::from(word.count_ones())).sum(),
        }
    }

    /// In row-major order.
    pub fn iter(&self) -> Box<dyn Iterator<Item = Cell> + '_> {
        let stride = self.stride();
        match &self.form {
            Form::Listed(cells) => Box::new(cells.iter().copied()),
            Form::Bits(words) => {
                let filled = words.iter().enumerate().filter(|(_, word)| **word != 0);
                Box::new(filled.flat_map(move |(at, &word)| {
                    let rests = std::iter::successors(Some(word), |rest| {
                        Some(rest & (rest - 1)).filter(|&r| r != 0)
                    });
                    rests.map(move |rest| {
                        Cell::new(at / stride, at % stride * 64 + rest.trailing_zeros() as usize)
                    })
                }))
            }
        }
    }

    /// A bit for each cell of `row`, from column `first` on, that is on the grid and not in the set.
    #[inline(always)]
    pub fn absent_from<const WORDS: usize>(&self, row: usize, first: i64) -> [u64; WORDS] {
        let (first_word, shift) = (first >> 6, first & 63);
        let join = |low: u64, high: u64| low >> shift | high << 1 << (63 - shift);
        if row >= self.rows {
            return [0; WORDS];
        }
        if let Form::Bits(words) = &self.form
            && first >= 0
            && first_word as usize + WORDS < self.cols / 64
        {
            let words = &words[row * self.stride() + first_word as usize..][..=WORDS];
            return std::array::from_fn(|at| !join(words[at], words[at + 1]));
        }
        let absent_word = |at: i64| {
            let room = self.cols as i64 - at * 64;
            let held = match &self.form {
                _ if at < 0 || room <= 0 => return 0,
                Form::Bits(words) => words[row * self.stride() + at as usize],
                Form::Listed(_) => 0,
            };
            !held & u64::MAX >> (64 - room.min(64))
        };
        let mut absent: [u64; WORDS] = std::array::from_fn(|at| {
            join(absent_word(first_word + at as i64), absent_word(first_word + at as i64 + 1))
        });
        if let Form::Listed(cells) = &self.form {
            let edge = |col: i64| Cell::new(row, col.max(0) as usize);
            for cell in cells.range(edge(first)..edge(first + 64 * WORDS as i64)) {
                let bit = (cell.col as i64 - first) as usize;
                absent[bit / 64] &= !(1 << (bit % 64));
            }
        }
        absent
    }

    /// The most that the set can take once `more` cells are added.
    pub fn bytes_with(&self, more: usize) -> u128 {
        let as_bits = self.rows as u128 * self.stride() as u128 * 8;
        as_bits.min(self.bytes() + more as u128 * u128::from(BITS_PER_LISTED_CELL / 8))
    }

    pub fn bytes(&self) -> u128 {
        match &self.form {
            Form::Listed(cells) => cells.len() as u128 * u128::from(BITS_PER_LISTED_CELL / 8),
            Form::Bits(words) => words.len() as u128 * 8,
        }
    }
}
