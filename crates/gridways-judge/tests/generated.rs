//! The founding problems' inputs are legal, useful and the same in every release.

use std::collections::HashSet;
use std::fs;

use gridways_core::Limits;
use gridways_io::Source;
use gridways_judge::{Suite, generate, write_pack};
use gridways_question::Problem;

const PIPES: &[&str] = &["sparse", "scattered", "dense"];
/// With the least and greatest side.
const FAMILIES: [(&str, usize, usize, &[&str]); 4] = [
    ("arcades", 1, 50, &["scattered", "chain", "shuffled", "ends"]),
    ("pipes", 3, 32, PIPES),
    ("17070", 3, 16, PIPES),
    ("downhill", 1, 500, &["winding", "plateaus", "slope", "corridor", "traps"]),
];

fn built_in(name: &str) -> Problem {
    Problem::built_in(name).unwrap()
}

fn solve_strictly(problem: &str, input: &str) -> String {
    let (source, limits) =
        (Source::Bytes { name: "input", bytes: input.as_bytes() }, Limits::new());
    built_in(problem).solve_strictly(source, &limits).unwrap()
}

fn input(problem: &str, size: Option<(usize, usize)>, family: Option<&str>, seed: u64) -> String {
    generate(&built_in(problem), size, family, seed, &Limits::new()).unwrap().to_string()
}

/// FNV-1a, since the standard hasher may change.
fn fingerprint(texts: impl IntoIterator<Item = String>) -> u64 {
    let bytes = texts.into_iter().flat_map(String::into_bytes);
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

#[test]
fn every_family_is_legal_and_has_routes_at_every_size() {
    for (problem, least, most, families) in FAMILIES {
        let sides = [least, least + 1, 5, 6, 13, most.min(60), most];
        let sizes = sides.into_iter().flat_map(|rows| sides.map(|cols| (rows, cols)));
        let is_legal = |&(rows, cols): &(usize, usize)| rows == cols || least == 1;
        for &family in families {
            let (mut inputs, mut zeros) = (0, 0);
            for (rows, cols) in sizes.clone().filter(is_legal) {
                for seed in 0..if rows * cols > 1000 { 1 } else { 12 } {
                    let input = input(problem, Some((rows, cols)), Some(family), seed);
                    inputs += 1;
                    zeros += usize::from(
                        solve_strictly(problem, &input).split_whitespace().all(|it| it == "0"),
                    );
                }
            }
            // Arcades out of order can rule out every route; the other maps are built around one.
            let allowed = if problem == "arcades" { inputs / 2 } else { 0 };
            assert!(zeros <= allowed, "{problem} {family}: {zeros} of {inputs}");
        }
    }
}

#[test]
fn the_longest_corridor_uses_every_height() {
    let corridor = input("downhill", Some((500, 499)), Some("corridor"), 1);
    let heights: HashSet<&str> = corridor.split_whitespace().skip(2).collect();
    assert_eq!(heights.len(), 10_000);
}

#[test]
fn seeded_inputs_never_change() {
    let prints = FAMILIES.map(|(problem, _, most, families)| {
        let largest = Some((most.min(70), most.min(70)));
        let named = families.iter().map(|&family| input(problem, largest, Some(family), u64::MAX));
        fingerprint((0..50).map(|seed| input(problem, None, None, seed)).chain(named))
    });
    assert_eq!(
        prints,
        [5113656948727485326, 3865274639396825349, 1518624769953696366, 16482604601907587489]
    );
}

#[test]
fn packs_are_legal_mostly_have_routes_and_never_change() {
    const TESTS: usize = 99;
    let prints = FAMILIES.map(|(problem, ..)| {
        let folder = tempfile::tempdir().unwrap();
        let suite = Suite::new(&built_in(problem), 1, TESTS, &Limits::new()).unwrap();
        write_pack(&suite, folder.path(), &Limits::new()).unwrap();
        let read = |number, end| {
            fs::read_to_string(folder.path().join(format!("{number:02}.{end}"))).unwrap()
        };
        let mut zeros = 0;
        for number in 1..=TESTS {
            let answer = solve_strictly(problem, &read(number, "in"));
            assert_eq!(read(number, "out"), answer);
            zeros += usize::from(answer.split_whitespace().all(|count| count == "0"));
        }
        assert!(zeros < TESTS / 3, "{problem}: {zeros}");
        fingerprint((1..=TESTS).map(|number| read(number, "in")))
    });
    assert_eq!(
        prints,
        [16307438471377952377, 3226573650037091411, 1786379212511226464, 4233558532068505791]
    );
}
