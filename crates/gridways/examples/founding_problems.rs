//! The three founding problems, each a preset of the one model. Cells count from 0.

use gridways::{Grid, Result, Routes, Rules, Split};

fn main() -> Result<()> {
    let city = Routes::new(&Grid::open(3, 3)?, &Rules::arcades([(1, 1), (2, 1)]))?;
    for (arcades, routes) in city.count_by_mod(Split::Checkpoints, 1_000_007)? {
        println!("routes through {arcades} arcades: {routes}");
    }

    let house = Routes::new(&Grid::open(22, 22)?, &Rules::pipes())?;
    println!("ways to push the pipe: {}", house.count()?);

    let heights =
        [[50, 45, 37, 32, 30], [35, 50, 40, 20, 25], [30, 30, 25, 17, 28], [27, 24, 22, 15, 10]];
    let hill = Routes::new(&Grid::from_values(4, 5, heights.concat())?, &Rules::downhill())?;
    println!("ways down the hill: {}", hill.count()?);
    Ok(())
}
