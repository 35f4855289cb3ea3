//! CSV without a header.

use std::io::{self, Write};

use gridways_core::Count;

use super::decimal::push_decimal;

/// Writes a heat map of `cols` columns, to 9 significant digits.
pub fn write_heat_csv(out: &mut dyn Write, cols: usize, heat: &[f64]) -> io::Result<()> {
    let mut line = Vec::new();
    for row in heat.chunks(cols) {
        line.clear();
        for &value in row {
            push_decimal(&mut line, value);
            line.push(b',');
        }
        line.pop();
        line.push(b'\n');
        out.write_all(&line)?;
    }
    Ok(())
}

/// Writes exact counts in `cols` columns.
pub fn write_counts_csv(out: &mut dyn Write, cols: usize, counts: &[Count]) -> io::Result<()> {
    for (count, position) in counts.iter().zip(1usize..) {
        write!(out, "{count}{}", if position.is_multiple_of(cols) { '\n' } else { ',' })?;
    }
    Ok(())
}
