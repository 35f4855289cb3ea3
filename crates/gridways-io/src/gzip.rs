//! Gzipped content, as `gzip` itself reads it.

use std::io::{self, BufRead, Read};

use flate2::bufread::GzDecoder;

pub(crate) const SIGNATURE: [u8; 2] = [0x1f, 0x8b];

/// Any number of members, each perhaps followed by the zeros that pad it to a whole block.
pub(crate) struct Members<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Members<R> {
    pub fn new(source: R) -> Self {
        Self(Some(GzDecoder::new(source)))
    }
}

impl<R: BufRead> Read for Members<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let count = member.read(out)?;
            if count > 0 || out.is_empty() {
                return Ok(count);
            }
            let goes_on = skip_zeros(member.get_mut())?;
            self.0 = self.0.take().filter(|_| goes_on).map(|old| GzDecoder::new(old.into_inner()));
        }
        Ok(0)
    }
}

/// Whether anything follows them.
fn skip_zeros(source: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let ahead = source.fill_buf()?;
        match ahead.iter().take_while(|&&byte| byte == 0).count() {
            0 => return Ok(!ahead.is_empty()),
            zeros => source.consume(zeros),
        }
    }
}
