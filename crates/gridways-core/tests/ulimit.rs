//! Under `ulimit`, work is refused and not aborted. The cap binds the whole process, so this file
//! holds one test.
#![cfg(target_os = "linux")]

use gridways_core::{Best, ErrorKind, Grid, Limits, Place, Routes, Rules};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

fn mapped(label: &str) -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix(label)).unwrap();
    1024 * line.split_whitespace().next().unwrap().parse::<u64>().unwrap()
}

#[test]
fn work_fits_in_what_the_cap_leaves_or_is_refused() {
    let ballast = std::hint::black_box(Vec::<u8>::with_capacity(1 << 30));
    let searching = Rules::new().best(Best::Shortest).goal(Place::Edge).start((5, 5));
    for (resource, label) in [(Resource::As, "VmSize:"), (Resource::Data, "VmData:")] {
        for mebibytes in [20, 200] {
            let before = getrlimit(resource);
            setrlimit(
                resource,
                Rlimit { current: Some(mapped(label) + (mebibytes << 20)), ..before },
            )
            .unwrap();
            for limits in [Limits::new(), Limits::new().threads(8).max_memory(1 << 40)] {
                let routes = |side, rules: &Rules| {
                    Routes::with_limits(&Grid::open(side, side).unwrap(), rules, limits.clone())
                        .unwrap()
                };
                assert!(routes(1000, &Rules::pipes()).count_mod(7).is_ok());
                let refusals = [
                    routes(6000, &Rules::new()).heatmap().map(drop),
                    routes(30_000, &searching).count().map(drop),
                ];
                for error in refusals.map(Result::unwrap_err) {
                    assert_eq!(error.kind(), ErrorKind::TooLarge);
                    assert!(error.to_string().contains("ulimit"), "{error}");
                }
            }
            setrlimit(resource, before).unwrap();
        }
    }
    drop(ballast);
}
