//! A grid as bytes, so that it can pass to another process exactly as it is.

use super::{Cell, Grid, Values, with_values};
use crate::{Error, Result};

const VERSION: u64 = 1;
/// Each byte of a number holds seven bits, and this one if more follow.
const MORE: u8 = 0x80;

#[doc(hidden)]
impl Grid {
    pub fn pack(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for number in [VERSION, self.rows() as u64, self.cols() as u64] {
            push(&mut bytes, number);
        }
        let (starts, goals) = self.markers();
        self.push_cells(&mut bytes, self.walls().iter());
        self.push_cells(&mut bytes, self.cells_without_data());
        self.push_cells(&mut bytes, starts.iter().copied());
        self.push_cells(&mut bytes, goals.iter().copied());
        if let Some(values) = self.values() {
            bytes.push(type_code(values));
            with_values!(values, all => bytes.extend(all.iter().flat_map(|one| one.to_le_bytes())));
        }
        bytes
    }

    pub fn unpack(bytes: &[u8]) -> Result<Self> {
        unpacked(bytes)
            .ok_or_else(|| Error::invalid("this saved map is damaged or of a newer release"))
    }

    /// Each cell is its distance from the one before, and 0 ends them.
    fn push_cells(&self, bytes: &mut Vec<u8>, cells: impl Iterator<Item = Cell>) {
        let mut last = u64::MAX;
        for index in cells.map(|cell| cell.row as u64 * self.cols() as u64 + cell.col as u64) {
            if index != last {
                push(bytes, index.wrapping_sub(last));
            }
            last = index;
        }
        push(bytes, 0);
    }
}

fn push(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= u64::from(MORE) {
        bytes.push(number as u8 | MORE);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn take(bytes: &mut &[u8]) -> Option<u64> {
    let digits = bytes.split_off(..=bytes.iter().position(|byte| byte & MORE == 0)?)?;
    Some(digits.iter().rev().fold(0, |number, digit| number << 7 | u64::from(digit & !MORE)))
}

fn take_cells(bytes: &mut &[u8], cols: u64, mut keep: impl FnMut(Cell) -> bool) -> Option<()> {
    let mut index = u64::MAX;
    loop {
        match take(bytes)? {
            0 => return Some(()),
            distance => index = index.wrapping_add(distance),
        }
        keep(Cell::new((index / cols) as usize, (index % cols) as usize)).then_some(())?;
    }
}

fn unpacked(mut bytes: &[u8]) -> Option<Grid> {
    take(&mut bytes).filter(|&version| version == VERSION)?;
    let (rows, cols) = (take(&mut bytes)?, take(&mut bytes)?);
    let open = Grid::open(rows.try_into().ok()?, cols.try_into().ok()?).ok()?;
    let (mut walls, mut missing) = (open.clone(), open.clone());
    for set in [&mut walls, &mut missing] {
        take_cells(&mut bytes, cols, |cell| set.add_wall(cell).is_ok())?;
    }
    let (mut starts, mut goals) = (Vec::new(), Vec::new());
    for marked in [&mut starts, &mut goals] {
        take_cells(&mut bytes, cols, |cell| {
            marked.push(cell);
            open.contains(cell)
        })?;
    }
    let mut grid = match bytes.split_first() {
        Some((&code, numbers)) => with_numbers(&open, code, numbers)?,
        None => open,
    };
    grid.add_missing_of(&missing).and_then(|()| grid.add_walls_of(&walls)).ok()?;
    grid.set_markers(starts, goals);
    Some(grid)
}

macro_rules! type_codes {
    ($($code:literal $variant:ident $scalar:ty),*) => {
        fn type_code(values: &Values) -> u8 {
            match values {
                $(Values::$variant(_) => $code,)*
            }
        }

        fn with_numbers(like: &Grid, code: u8, bytes: &[u8]) -> Option<Grid> {
            match code {
                $($code => {
                    let (each, []) = bytes.as_chunks() else { return None };
                    let numbers = each.iter().map(|&one| <$scalar>::from_le_bytes(one)).collect();
                    Grid::from_values(like.rows(), like.cols(), numbers).ok()
                })*
                _ => None,
            }
        }
    };
}

type_codes!(0 U8 u8, 1 I8 i8, 2 U16 u16, 3 I16 i16, 4 U32 u32, 5 I32 i32, 6 U64 u64, 7 I64 i64, 8 F32 f32, 9 F64 f64);
