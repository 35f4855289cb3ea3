//! The options that say what the map is and how to read it.

use std::path::{Path, PathBuf};

use clap::Args;
use gridways_core::{Cell, Grid, Limits, Number, Result};
use gridways_io::{
    Format, Georeference, Mask, Meaning, Problem, ReadOptions, read_cells, read_contest, read_map,
};

use super::{STANDARD_INPUT, TypedCell, conflict, source};
use crate::option_values::{self, parsed};
use crate::output::{self};

const READING: &str = "Reading the map";

#[derive(Args)]
#[command(next_help_heading = "Map")]
pub struct MapOptions {
    /// A map file, or - for standard input
    #[arg(help_heading = "Arguments")]
    map: Option<PathBuf>,

    /// An open board, in place of MAP
    #[arg(long, value_name = "ROWSxCOLS", value_parser = option_values::size)]
    #[arg(allow_hyphen_values = true, conflicts_with_all = ["map", "problem"])]
    size: Option<(usize, usize)>,

    /// Read MAP as a contest input and take its rules: arcades, pipes, 17070 or downhill
    #[arg(long, value_name = "NAME", value_parser = parsed::<Problem>)]
    #[arg(conflicts_with_all = [
        "format", "wall_char", "size_line", "no_size_line", "skip_rows", "skip_cols", "band"
    ])]
    pub problem: Option<Problem>,

    /// Add a wall (repeatable)
    #[arg(long, value_name = "R,C", allow_hyphen_values = true, value_parser = parsed::<TypedCell>)]
    wall: Vec<TypedCell>,

    /// Add the walls listed in a file, a cell a line
    #[arg(long, value_name = "FILE")]
    walls: Vec<PathBuf>,

    /// Add the walls of another map of the same size
    #[arg(long, value_name = "FILE")]
    mask: Vec<PathBuf>,

    /// Make exactly these values the walls, in place of 1 (repeatable)
    #[arg(long, help_heading = READING, value_name = "V")]
    #[arg(allow_hyphen_values = true, value_parser = parsed::<Number>)]
    wall_value: Vec<Number>,

    /// Make this character a wall, besides # * X @ (repeatable)
    #[arg(long, help_heading = READING, value_name = "C")]
    wall_char: Vec<char>,

    /// characters, digits, table, movingai, esri, geotiff, npy or png [default: by content]
    #[arg(long, help_heading = READING, value_name = "NAME", value_parser = parsed::<Format>)]
    format: Option<Format>,

    /// The first line is the size, ROWS COLS or N
    #[arg(long, help_heading = READING, conflicts_with = "no_size_line")]
    size_line: bool,

    /// The first line is a row of the map
    #[arg(long, help_heading = READING)]
    no_size_line: bool,

    /// Skip N lines above a table, in place of guessing
    #[arg(long, help_heading = READING, value_name = "N")]
    #[arg(allow_negative_numbers = true, value_parser = option_values::amount)]
    skip_rows: Option<usize>,

    /// Skip N fields left of a table, in place of guessing
    #[arg(long, help_heading = READING, value_name = "N")]
    #[arg(allow_negative_numbers = true, value_parser = option_values::amount)]
    skip_cols: Option<usize>,

    /// The band of a raster that has several, from 1
    #[arg(long, help_heading = READING, value_name = "N")]
    #[arg(allow_negative_numbers = true, value_parser = option_values::positive)]
    band: Option<usize>,
}

/// The map with every added wall, wherever it came from.
pub struct Board {
    pub grid: Grid,
    pub georeference: Option<Georeference>,
    pub origin: Origin,
}

pub enum Origin {
    OpenBoard,
    Contest {
        problem: Problem,
        arcades: Vec<Cell>,
    },
    File {
        format: Format,
        no_data: Option<Number>,
        no_data_cells: u64,
        details: Vec<(&'static str, String)>,
    },
}

impl MapOptions {
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.path().into_iter().chain(self.walls.iter().chain(&self.mask).map(PathBuf::as_path))
    }

    /// What a page calls the map.
    pub fn title(&self) -> String {
        match (self.path().filter(|path| *path != STANDARD_INPUT), self.size) {
            (Some(path), _) => path.file_name().unwrap_or_default().display().to_string(),
            (None, Some((rows, cols))) => format!("open {rows}x{cols} board"),
            (None, None) => "standard input".to_owned(),
        }
    }

    /// A contest input comes from standard input by default, as it does for `solve`.
    fn path(&self) -> Option<&Path> {
        self.map.as_deref().or(self.problem.map(|_| Path::new(STANDARD_INPUT)))
    }

    pub fn read(&self, meaning: Meaning, limits: &Limits) -> Result<Board> {
        let options = ReadOptions {
            format: self.format,
            meaning,
            wall_values: self.wall_value.clone(),
            wall_chars: self.wall_char.clone(),
            size_line: (self.size_line || self.no_size_line).then_some(self.size_line),
            skip_rows: self.skip_rows,
            skip_cols: self.skip_cols,
            band: self.band,
            limits: limits.clone(),
        };
        let mut board = match (self.path(), self.problem, self.size) {
            (Some(path), Some(problem), _) => contest_board(problem, path, &options)?,
            (Some(path), None, _) => file_board(path, &options)?,
            (None, _, Some((rows, cols))) => Board {
                grid: Grid::open(rows, cols)?,
                georeference: None,
                origin: Origin::OpenBoard,
            },
            (None, _, None) => {
                return Err(conflict(
                    "no map is given; name a file, - for standard input, or --size ROWSxCOLS",
                ));
            }
        };
        self.add_masks(&mut board.grid, options)?;
        for typed in &self.wall {
            board.grid.add_wall(typed.on(&board.grid, "--wall")?)?;
        }
        for path in &self.walls {
            for cell in read_cells(source(path), &board.grid)? {
                board.grid.add_wall(cell)?;
            }
        }
        Ok(board)
    }

    /// The reading options describe MAP. Only where there is none do they describe the masks.
    fn add_masks(&self, grid: &mut Grid, of_map: ReadOptions) -> Result<()> {
        let (options, role) = if self.size.is_some() {
            (ReadOptions { meaning: Meaning::Walls, ..of_map }, Mask::OverBoard)
        } else {
            let ReadOptions { wall_chars, limits, .. } = of_map;
            (ReadOptions { wall_chars, limits, ..ReadOptions::default() }, Mask::OverMap)
        };
        for path in &self.mask {
            let mask = read_map(source(path), &options)
                .map_err(|error| error.reworded(|notice| role.advised(notice)).within("--mask"))?;
            for note in &mask.notes {
                output::note(
                    role.advised(note.clone()).within(format!("--mask {}", path.display())),
                );
            }
            grid.add_walls_of(&mask.grid)
                .map_err(|error| error.within(path.display().to_string()))?;
        }
        Ok(())
    }
}

fn file_board(path: &Path, options: &ReadOptions) -> Result<Board> {
    let map = read_map(source(path), options)?;
    map.notes.into_iter().for_each(output::note);
    let origin = Origin::File {
        format: map.format,
        no_data: map.no_data,
        no_data_cells: map.no_data_cells,
        details: map.details,
    };
    Ok(Board { grid: map.grid, georeference: map.georeference, origin })
}

fn contest_board(problem: Problem, path: &Path, options: &ReadOptions) -> Result<Board> {
    if problem != Problem::Downhill && !options.wall_values.is_empty() {
        return Err(conflict(format!(
            "--problem {} fixes what its numbers mean; drop --wall-value, or add walls with --wall",
            problem.name()
        )));
    }
    let mut contest = read_contest(problem, source(path), false, &options.limits)?;
    options.wall_values.iter().for_each(|&value| contest.grid.add_walls_at_value(value));
    let origin = Origin::Contest { problem, arcades: contest.arcades };
    Ok(Board { grid: contest.grid, georeference: None, origin })
}

impl Board {
    /// The least and greatest x, then the least and greatest y, of a georeferenced map.
    pub fn extent(&self) -> Option<[f64; 4]> {
        let transform = &self.georeference.as_ref()?.transform;
        let (rows, cols) = (self.grid.rows() as f64, self.grid.cols() as f64);
        let span = |axis: &[f64]| {
            let (across, down) = (cols * axis[1], rows * axis[2]);
            (axis[0] + across.min(0.0) + down.min(0.0), axis[0] + across.max(0.0) + down.max(0.0))
        };
        let ((west, east), (south, north)) = (span(&transform[..3]), span(&transform[3..]));
        Some([west, east, south, north])
    }
}
