//! Pictures in files and in a terminal.

mod common;

use std::io::Cursor;

use common::routes_on;
use gridways_core::{Best, ErrorKind, Grid, Limits, Piece, Place, Routes, Rules, Slope};
use gridways_draw::{
    Field, FieldFormat, Numbers, Quantity, RouteFormat, Scene, Terminal, terminal_routes,
    write_routes,
};

const WALL: [u8; 3] = [0x7d, 0x88, 0x96];

/// The width, the height and the pixels.
fn decoded(bytes: Vec<u8>) -> (u32, u32, Vec<[u8; 3]>) {
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    (frame.width, frame.height, pixels.as_chunks().0.to_vec())
}

fn shares<'a>(routes: &'a Routes, heat: &'a [f64]) -> Field<'a> {
    Field::new(Scene::new(routes, None), Numbers::Floats(heat), Quantity::Share)
}

fn heat_picture(routes: &Routes, log: bool) -> (u32, u32, Vec<[u8; 3]>) {
    let (mut bytes, heat) = (Cursor::new(Vec::new()), routes.heatmap().unwrap());
    shares(routes, &heat).log(log).write(&mut bytes, FieldFormat::Png).unwrap();
    decoded(bytes.into_inner())
}

fn route_file(routes: &Routes, format: RouteFormat, count: usize) -> Vec<u8> {
    let (mut bytes, some) = (Vec::new(), routes.iter().unwrap().take(count).collect::<Vec<_>>());
    write_routes(&mut bytes, format, &Scene::new(routes, None), &some).unwrap();
    bytes
}

fn first_route_as_text(routes: &Routes, width: usize) -> String {
    let first: Vec<_> = routes.iter().unwrap().take(1).collect();
    terminal_routes(&Scene::new(routes, None), &first, Terminal::new(width, false))
}

#[test]
fn patches_of_starts_are_outlined_and_lines_of_them_marked() {
    let key = |starts| {
        let routes = Routes::new(&Grid::open(40, 40).unwrap(), &Rules::new().start_where(starts));
        String::from_utf8(route_file(&routes.unwrap(), RouteFormat::Svg, 1)).unwrap()
    };
    assert!(key("i < 4 and j < 5").contains(">edge of the starts<"));
    for starts in ["i == 0", "i + j == 0", "(i + j) % 2 == 0", "i < 30"] {
        assert!(key(starts).contains(">start<"), "{starts}");
    }
}

#[test]
fn any_shape_of_map_gives_a_picture_of_a_usable_size() {
    for (rows, cols) in [(1, 1), (1, 7), (9, 1), (2, 30_000), (30_000, 3), (37, 61)] {
        let routes = Routes::new(&Grid::open(rows, cols).unwrap(), &Rules::new()).unwrap();
        let of_routes = |count| decoded(route_file(&routes, RouteFormat::Png, count));
        for (width, height, _) in [heat_picture(&routes, true), of_routes(0), of_routes(11)] {
            assert!((300..3000).contains(&width), "{rows}x{cols} is {width} wide");
            assert!((150..3200).contains(&height), "{rows}x{cols} is {height} high");
        }
        let text = shares(&routes, &routes.heatmap().unwrap()).drawn(Terminal::new(60, false))
            + &first_route_as_text(&routes, 60);
        assert!(text.lines().all(|line| line.chars().count() <= 60), "{text}");
        assert!(text.lines().count() < 260);
    }
}

#[test]
fn walls_take_their_share_of_the_picture() {
    let wall_pixels = |map| {
        let (_, _, pixels) = heat_picture(&routes_on(map, Rules::new()), false);
        pixels.iter().filter(|&&pixel| pixel == WALL).count() / (70 * 70)
    };
    assert_eq!([wall_pixels("... ... ..."), wall_pixels("..# ... ##.")], [0, 3]);
}

#[test]
fn extreme_heights_are_drawn() {
    let heights = (0..400).map(|i| [f64::MAX, -f64::MAX, 0.0, f64::INFINITY, f64::NAN][i % 7 % 5]);
    let grid = Grid::from_values(20, 20, heights.collect()).unwrap();
    let rules = Rules::new().heights(Slope::Downhill).start(Place::All).goal(Place::DeadEnds);
    let (_, _, pixels) = heat_picture(&Routes::new(&grid, &rules).unwrap(), true);
    assert!(pixels.contains(&WALL));
}

#[test]
fn svg_has_a_line_for_each_route_and_names_its_markers() {
    let routes = routes_on("..... ..#.. ..... .....", Rules::new().checkpoints([(2, 2)]));
    let svg = String::from_utf8(route_file(&routes, RouteFormat::Svg, 12)).unwrap();
    assert_eq!(svg.matches("stroke='#c8283c'").count(), 12);
    for label in ["12 of 17 routes", "start", "goal", "checkpoint", "wall"] {
        assert!(svg.contains(&format!(">{label}</text>")), "{label}");
    }
}

#[test]
fn a_title_says_how_many_routes_there_are() {
    let title = |scene: Scene, routes: &[Vec<_>]| {
        let mut svg = Vec::new();
        write_routes(&mut svg, RouteFormat::Svg, &scene, routes).unwrap();
        let svg = String::from_utf8(svg).unwrap();
        svg.split_once("</text>").unwrap().0.rsplit_once('>').unwrap().1.to_owned()
    };
    let open = |rows, cols, rules| Routes::new(&Grid::open(rows, cols).unwrap(), &rules).unwrap();
    let fifteen = open(3, 5, Rules::new());
    let (scene, all) = (Scene::new(&fifteen, None), fifteen.iter().unwrap().collect::<Vec<_>>());
    assert_eq!(title(scene, &all[..10]), "10 of 15 routes");
    assert_eq!(title(scene, &all), "All 15 routes");
    assert_eq!(title(scene, &fifteen.sample(50, 1).unwrap()), "50 picks from 15 routes");
    let central =
        |routes: Routes| title(Scene::new(&routes, None).central(), &[routes.central().unwrap()]);
    assert_eq!(central(open(1, 4, Rules::new())), "The only route");
    assert_eq!(central(open(3, 5, Rules::new().weight("1/2"))), "The central one of 15 routes");
    let vast = open(96, 96, Rules::new().best(Best::Shortest));
    assert_eq!(central(vast), "The central one of about 9.1e55 shortest routes");
}

#[test]
fn pictures_keep_to_the_memory_limit() {
    let limits = Limits::new().max_memory(1 << 20);
    let routes = Routes::with_limits(&Grid::open(30, 30).unwrap(), &Rules::new(), limits).unwrap();
    let (heat, route) = (routes.heatmap().unwrap(), [routes.central().unwrap()]);
    let (mut out, scene) = (Cursor::new(Vec::new()), Scene::new(&routes, None));
    for refusal in [
        shares(&routes, &heat).write(&mut out, FieldFormat::Png).unwrap_err(),
        write_routes(&mut out, RouteFormat::Png, &scene, &route).unwrap_err(),
        write_routes(&mut out, RouteFormat::Svg, &scene, &route).unwrap_err(),
    ] {
        assert_eq!(refusal.kind(), ErrorKind::TooLarge);
        assert!(refusal.to_string().starts_with("the picture needs"), "{refusal}");
    }
}

#[test]
fn a_route_in_text_is_arrows_or_for_jumps_numbers() {
    let walk = routes_on("..#. .... #...", Rules::new().piece(Piece::right_down_diagonal()));
    assert_eq!(
        first_route_as_text(&walk, 80),
        "Route 1: 5 moves from 1,1 to 3,4\nS ↓ # .\n. → → ↓\n# . . G\n"
    );
    let jumps = Rules::new().piece(Piece::knight()).best(Best::FewestMoves);
    assert_eq!(
        first_route_as_text(&routes_on(".... .... .... ....", jumps), 80),
        "Route 1: 2 moves from 1,1 to 4,4\nS . . .\n. . 1 .\n. . . .\n. . . G\n"
    );
}

#[test]
fn a_short_route_on_a_large_map_is_shown_close_up() {
    let rules = Rules::new().start((100, 100)).goal((101, 101));
    let routes = Routes::new(&Grid::open(300, 300).unwrap(), &rules).unwrap();
    let text = first_route_as_text(&routes, 80);
    assert!(text.contains("showing 99,99 to 104,104") && text.contains(". . S ↓ . ."), "{text}");
}

#[test]
fn a_heat_map_without_colour_is_shaded() {
    let routes = routes_on("..# ... ...", Rules::new());
    let text = shares(&routes, &routes.heatmap().unwrap()).drawn(Terminal::new(80, false));
    let picture = "Share of routes through each cell\nS ▒▒##\n▒▒▓▓▒▒\n░░▒▒G \n";
    assert!(text.starts_with(picture), "{text}");
    assert!(text.contains("\n:: 0  ░░ 0.25  ▒▒ 0.5  ▓▓ 0.75  ██ 1\n"), "{text}");
}

#[test]
fn the_title_says_visits_where_a_route_can_repeat_a_cell() {
    let rules = Rules::new().best(Best::Shortest).via([(0, 2)]).goal((0, 1));
    let routes = routes_on("...", rules);
    let text = shares(&routes, &routes.heatmap().unwrap()).drawn(Terminal::new(80, false));
    assert!(text.starts_with("Visits to each cell per shortest route"), "{text}");
}
