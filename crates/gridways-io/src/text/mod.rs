//! The text formats, and the parts that every reader of text shares.

mod body;
mod cells;
mod encoding;
mod fields;
mod lines;
mod numbers;
mod packing;
mod value;

pub(crate) use body::{Body, read_body};
pub(crate) use cells::Cells;
pub(crate) use fields::{is_blank, is_space, words};
pub(crate) use lines::{Line, Lines};
pub(crate) use packing::{Packed, Packer};
pub(crate) use value::{Value, plain};

pub(crate) fn read_map(_: Lines, _: &crate::ReadOptions) -> gridways::Result<crate::Map> {
    Err(crate::errors::invalid("text maps cannot be read yet"))
}
