//! Damaged files give a map or an error, and never a panic.

use gridways_core::Limits;
use gridways_io::{GeoTag, Meaning, ReadOptions};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::npy::npy;
use crate::png::{GREY, PALETTE, png};
use crate::tiff::any_tiff;
use crate::tiff_writer::{Tiff, UNSIGNED};
use crate::{read, seeded};

fn tagged_tiff() -> impl Strategy<Value = Vec<u8>> {
    (any_tiff(), any::<bool>()).prop_map(|(mut tiff, is_masked)| {
        tiff.bands.iter_mut().for_each(|band| band.truncate(tiff.cols * 2));
        let (big_endian, big_tiff) = (tiff.big_endian, tiff.big_tiff);
        let mask = Tiff::new(tiff.cols, UNSIGNED, 1, &vec![1; tiff.bands[0].len()]);
        tiff.next =
            is_masked.then(|| Tiff { big_endian, big_tiff, ..mask.with_short(254, 4) }.into());
        tiff.with_text(42113, "-3.40282e+38")
            .with_text(42112, r#"<Item sample="0" role="scale">2</Item>"#)
            .with(33550, GeoTag::Doubles(vec![1.0; 3]))
            .with(33922, GeoTag::Doubles(vec![0.0; 6]))
            .with(34735, GeoTag::Shorts(vec![1, 1, 0, 1, 2048, 0, 1, 4326]))
            .bytes()
    })
}

fn valid_file() -> impl Strategy<Value = Vec<u8>> {
    let others = vec![
        npy("'<f4'", false, "(2, 3)", &[0; 24]),
        npy("'>i2'", true, "(2, 2, 3)", &[0; 24]),
        png((2, 2), (16, GREY, true), &[&[0, 1], &[0, 2], &[0, 3, 0, 4]], &[]),
        png((1, 3), (2, PALETTE, false), &[&[0x10]], &[(b"PLTE", &[0, 0, 0, 9, 9, 9])]),
    ];
    prop_oneof![3 => tagged_tiff(), 1 => any_tiff().prop_map(|tiff| tiff.bytes()), 1 => select(others)]
}

fn options(meaning: Meaning) -> ReadOptions {
    let limits = Limits::new().max_memory(1 << 20);
    ReadOptions { meaning, band: Some(1), limits, ..ReadOptions::default() }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn changed_bytes_never_panic(
        mut bytes in valid_file(),
        changes in prop::collection::vec((any::<Index>(), prop_oneof![any::<u8>(), 0..4u8, Just(255)]), 1..5),
        meaning in select(vec![Meaning::Walls, Meaning::Numbers, Meaning::Any]),
    ) {
        for (at, byte) in changes {
            *at.get_mut(&mut bytes) = byte;
        }
        if let Err(error) = read(&bytes, &options(meaning)) {
            prop_assert!(error.to_string().starts_with("sample"), "{error}");
        }
    }

    #[test]
    fn a_truncated_file_is_refused(bytes in valid_file(), length in any::<Index>()) {
        let kept = 8 + length.index(bytes.len() - 8);
        let error = read(&bytes[..kept], &options(Meaning::Numbers)).unwrap_err();
        prop_assert!(error.to_string().contains("truncated"), "{error}");
    }
}
