//! NumPy's array file, version 1.0.

use std::io::{self, Write};

const MAGIC: &[u8] = b"\x93NUMPY\x01\x00";
/// Room for any two sides, and it puts the data on the 64-byte boundary that the format asks for.
const HEADER_BYTES: usize = 128 - MAGIC.len() - size_of::<u16>();

pub fn write_npy(out: &mut dyn Write, cols: usize, heat: &[f64]) -> io::Result<()> {
    let rows = heat.len() / cols;
    let header = format!("{{'descr': '<f8', 'fortran_order': False, 'shape': ({rows}, {cols}), }}");
    out.write_all(MAGIC)?;
    out.write_all(&(HEADER_BYTES as u16).to_le_bytes())?;
    writeln!(out, "{header:<0$}", HEADER_BYTES - 1)?;
    super::write_doubles(out, heat)
}
