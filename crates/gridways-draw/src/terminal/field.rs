//! A field in colours, or in shades where there are none.

use gridways_core::Cell;

use super::{MOST_LINES, Palette, Terminal, pooling_note};
use crate::Field;
use crate::colour::{Colour, FLOOR, GOAL, PAPER, START, WALL};
use crate::field::shading::Shading;
use crate::pooling::Pooling;
use crate::words::wrapped;

const SHADES: [&str; 5] = ["::", "░░", "▒▒", "▓▓", "██"];
/// More markers of one kind than this would hide the heat.
const MOST_MARKERS: usize = 12;

#[derive(Clone, Copy)]
enum Spot {
    Wall,
    Unvisited,
    /// A strength, from 0 to 1.
    Heat(f64),
    Marker(&'static str, Colour),
}

impl Field<'_> {
    /// A picture with its title and legend, pooled to fit the terminal's width.
    pub fn drawn(&self, terminal: Terminal) -> String {
        let grid = self.scene.grid();
        // A spot is two characters side by side or, where colour allows and room is short, half of one.
        let wide = Pooling::whole(grid, MOST_LINES, terminal.width / 2);
        let halved = terminal.palette != Palette::None && !wide.is_one_to_one();
        let pooling =
            if halved { Pooling::whole(grid, 2 * MOST_LINES, terminal.width) } else { wide };
        let shading = Shading::new(self, &pooling);
        let scale = &shading.scale;
        let spot = |(block, strength)| match strength {
            Some(strength) => Spot::Heat(strength),
            _ if pooling.wall_share(grid, block) >= 0.5 => Spot::Wall,
            _ => Spot::Unvisited,
        };
        let mut spots: Vec<Spot> = pooling.blocks().zip(shading.strengths()).map(spot).collect();
        let mut key = vec![(Spot::Unvisited, "none")];
        key.extend((grid.wall_count() > 0).then_some((Spot::Wall, "wall")));
        for (marker, name, cells) in markers(self) {
            if (1..=MOST_MARKERS).contains(&cells.len()) {
                cells
                    .iter()
                    .flat_map(|&cell| pooling.index_of(cell))
                    .for_each(|at| spots[at] = marker);
                key.push((marker, name));
            }
        }

        let title = self.title() + scale.remark() + &pooling_note(&pooling);
        let mut text = wrapped(&title, "", terminal.width);
        let rows: Vec<&[Spot]> = spots.chunks(pooling.cols.blocks()).collect();
        for pair in rows.chunks(if halved { 2 } else { 1 }) {
            for (col, &upper) in pair[0].iter().enumerate() {
                let lower = pair.get(1).map(|row| row[col].colour());
                text += &if halved {
                    terminal.paint("▀", upper.colour(), lower)
                } else {
                    upper.wide(terminal)
                };
            }
            text.push('\n');
        }
        let ticks = if terminal.palette == Palette::None {
            // There are too few shades for round values to get one each.
            let levels = (0..SHADES.len()).map(|shade| shade as f64 / (SHADES.len() - 1) as f64);
            levels.map(|level| (level, scale.label(level))).collect()
        } else {
            scale.ticks()
        };
        let steps =
            ticks.iter().map(|(level, label)| (Spot::Heat(scale.strength(*level)), label.as_str()));
        text + &legend(steps, terminal) + &legend(key.into_iter(), terminal)
    }
}

fn markers(field: &Field) -> [(Spot, &'static str, Vec<Cell>); 3] {
    let routes = field.scene.routes;
    let [starts, goals] = field.ends().map(|matter| if matter { MOST_MARKERS + 1 } else { 0 });
    [
        (Spot::Marker("C ", PAPER), "checkpoint", routes.checkpoints().to_vec()),
        (Spot::Marker("S ", START), "start", routes.starts().take(starts).collect()),
        (Spot::Marker("G ", GOAL), "goal", routes.goals().take(goals).collect()),
    ]
}

fn legend<'a>(items: impl Iterator<Item = (Spot, &'a str)>, terminal: Terminal) -> String {
    let (mut text, mut used) = (String::new(), 0);
    for (spot, label) in items {
        let width = label.len() + 3;
        if used > 0 {
            let fits = used + width <= terminal.width;
            text += if fits { "  " } else { "\n" };
            used = if fits { used } else { 0 };
        }
        text += &format!("{} {label}", spot.wide(terminal));
        used += width + 2;
    }
    text + "\n"
}

impl Spot {
    fn colour(self) -> Colour {
        match self {
            Self::Wall => WALL,
            Self::Unvisited => FLOOR,
            Self::Heat(level) => Colour::heat(level),
            Self::Marker(_, colour) => colour,
        }
    }

    fn wide(self, terminal: Terminal) -> String {
        let text = match self {
            Self::Marker(letter, _) => letter,
            _ if terminal.palette != Palette::None => "  ",
            Self::Wall => "##",
            Self::Unvisited => ". ",
            Self::Heat(level) => SHADES[(level * (SHADES.len() - 1) as f64).round() as usize],
        };
        terminal.paint(text, self.colour().contrasting(), Some(self.colour()))
    }
}
