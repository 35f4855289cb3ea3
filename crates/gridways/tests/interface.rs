//! The released interface. A change that makes this file fail to compile breaks users' programs.

use std::ops::ControlFlow;

use gridways::{
    Approx, Best, Cell, Count, Direction, Error, ErrorKind, Grid, Limits, Margin, Move, Number,
    Offset, Piece, Place, Result, RouteIter, Routes, Rules, Slope, Split, State, Visits,
};

type Route = Vec<Cell>;
type Parts<T, K = usize> = Result<Vec<(K, T)>>;

#[test]
fn queries_keep_their_signatures() {
    fn shareable<T: Send + Sync + 'static>() {}
    shareable::<(Grid, Rules, Piece, Limits, Routes, RouteIter, Error, Count, Approx)>();

    let routes: Routes = Routes::new(&Grid::open(2, 2).unwrap(), &Rules::new()).unwrap();
    let _: fn(&Grid, &Rules, Limits) -> Result<Routes> = Routes::with_limits;
    let _: fn(&Routes, u64) -> Result<u64> = Routes::count_mod;
    let _: fn(&Routes, Split) -> Parts<Count> = Routes::count_by;
    let _: fn(&Routes, Split, u64) -> Parts<u64> = Routes::count_by_mod;
    let _: fn(&Routes, Split) -> Parts<Approx> = Routes::count_by_approx;
    let _: fn(&Routes) -> Result<Option<f64>> = Routes::best;
    let _: fn(&Routes) -> Result<()> = Routes::require_route;
    let _: fn(&Routes) -> Result<RouteIter> = Routes::iter;
    let _: fn(&Routes, &Count) -> Result<RouteIter> = Routes::iter_from;
    let _: fn(&Routes, &Count) -> Result<Option<Route>> = Routes::get;
    let _: fn(&Routes, &[Cell]) -> Result<Count> = Routes::rank;
    let _: fn(&Routes, usize, u64) -> Result<Vec<Route>> = Routes::sample;
    let _: fn(&Routes) -> Result<Route> = Routes::central;
    let _: fn(&Routes) -> Result<Vec<f64>> = Routes::heatmap;
    let _: fn(&Routes) -> Result<Vec<Count>> = Routes::visit_counts;
    let _: (&Grid, &Piece, &[Cell]) = (routes.grid(), routes.piece(), routes.checkpoints());

    assert!(routes.starts().all(|cell| routes.is_start(cell) && !routes.is_goal(cell)));
    assert_eq!(routes.goals().collect::<Vec<_>>(), [Cell { row: 1, col: 1 }]);
    let (count, approx): (Count, Approx) =
        (routes.count().unwrap(), routes.count_approx().unwrap());
    assert_eq!((count.to_u64(), count.is_zero()), (Some(2), false));
    assert_eq!(Count::from_le_bytes(&count.to_le_bytes()), "2".parse().unwrap());
    assert_eq!((approx.to_string(), approx.to_f64()), ("2.000000000e+0".into(), 2.0));
    assert!((approx.log10() - 2f64.log10()).abs() < 1e-15);
}

#[test]
fn the_model_keeps_its_builders() {
    let mut grid = Grid::from_values(2, 2, vec![4u8, 3, 2, 1]).unwrap();
    grid.add_walls_of(&Grid::from_fn(2, 2, |cell| cell == Cell::new(0, 1)).unwrap()).unwrap();
    grid.add_walls_at_value(9);
    assert_eq!(grid.add_wall((2, 0)).unwrap_err().kind(), ErrorKind::OffMap);
    assert_eq!((grid.rows(), grid.cols(), grid.wall_count()), (2, 2, 1));
    assert_eq!(grid.value_range(), grid.value(Cell::new(1, 1)).zip(Some(Number::from(4u8))));
    assert!(grid.is_open(Cell::new(1, 0)));

    let down: Offset = (1, 0);
    let moves = [Move::by(down).to("only").clear([down]), Move::by((0, 1))];
    let piece =
        Piece::new("only", [State::new("only", moves).covering([]).finishing(true)]).unwrap();
    let state = &piece.states()[piece.start()];
    let first = &state.moves()[0];
    assert_eq!((state.name(), state.body(), state.may_finish()), ("only", &[][..], true));
    assert_eq!(
        (first.offset(), first.next_state(), first.clearance()),
        (down, Some("only"), &[down][..])
    );
    assert_eq!(Piece::from_offsets([(0, 1), down]).unwrap(), Piece::right_down());
    let named = [
        Piece::right_down_diagonal(),
        Piece::four(),
        Piece::eight(),
        Piece::king(),
        Piece::knight(),
        Piece::pipe(),
    ];
    assert_eq!(
        named,
        ["right-down-diagonal", "four", "eight", "king", "knight", "pipe"]
            .map(|name| name.parse().unwrap())
    );

    let rules = Rules::new().piece(piece).start(Place::Highest).goal((1, 1)).stop_at_goal(true);
    let downhill = rules
        .clone()
        .heights(Slope::Downhill)
        .max_change(2)
        .checkpoints([(1, 0)])
        .visits(Visits::All);
    let cheapest = rules.best(Best::Cheapest).cost_scale(0.5).via([(1, 0)]);
    let limits =
        Limits::new().threads(1).max_memory(1 << 20).watch(|_: f64| ControlFlow::Continue(()));
    for rules in [downhill, cheapest] {
        assert_eq!(
            Routes::with_limits(&grid, &rules, limits.clone()).unwrap().count().unwrap(),
            1.into()
        );
    }
}

#[test]
fn formulas_keep_their_builders() {
    let grid = Grid::from_values(2, 3, vec![1, 2, 3, 4, 5, 6]).unwrap();
    let routes = |rules: Rules| Routes::new(&grid, &rules).unwrap();
    let count = |rules: Rules| routes(rules).count().unwrap().to_u64().unwrap();
    let rules = Rules::new;
    // The three routes sum to 12, 14 and 16.
    assert_eq!(count(rules().only_where("(row, col) != (1, 0)")), 2);
    assert_eq!(count(rules().start_where("value == 2").goal_where(String::from("i == 1"))), 3);
    assert_eq!(count(rules().allow("dc or j > 0").fence((0, 2), Cell::new(1, 2))), 1);
    assert_eq!(count(rules().constant("k", "2 * 2").require("sum(value) % k == 0")), 2);
    assert_eq!(count(rules().start(Place::Border).steps(1..=2)), 5);
    assert_eq!(count(rules().layer("twin", &grid).weight("twin")), 36 + 60 + 120);
    let scores: Option<Vec<i64>> =
        routes(rules().least("turns, sum(value)")).best_scores().unwrap();
    assert_eq!(scores, Some(vec![1, 12]));
    assert_eq!(routes(rules().most("sum(value)")).best().unwrap(), Some(16.0));

    let chance = routes(rules().goal((1, 1)).odds("1 + 2 * dr"));
    assert!(!chance.has_whole_weights() && !chance.count_approx().unwrap().is_zero());
    assert_eq!(chance.count_approx().unwrap().to_f64(), 15.0 / 16.0);
    assert_eq!(chance.count().unwrap_err().kind(), ErrorKind::Conflict);
    assert_eq!(chance.visit_counts_approx().unwrap()[3].to_f64(), 0.75);

    let _: fn(&Routes, &str) -> Parts<Count, i64> = Routes::count_by_formula;
    let _: fn(&Routes, &str) -> Parts<Approx, i64> = Routes::count_by_formula_approx;
    let parts: Vec<(i64, u64)> = routes(rules()).count_by_formula_mod("-turns", 5).unwrap();
    assert_eq!(parts, [(-2, 1), (-1, 2)]);
    let mistake = Routes::new(&grid, &rules().allow("valeu")).unwrap_err();
    assert_eq!(mistake.kind(), ErrorKind::Invalid);
}

#[test]
fn pieces_slide_and_stay() {
    let moves = [Move::by((0, 1)).sliding(), Move::stay()];
    assert_eq!(moves.each_ref().map(Move::slides), [true, false]);
    let piece = Piece::new("any", [State::new("any", moves)]).unwrap();
    assert_eq!(piece, "right* stay".parse().unwrap());
    let named = ["rook", "bishop", "queen"].map(|name| name.parse().unwrap());
    assert_eq!([Piece::rook(), Piece::bishop(), Piece::queen()], named);
}

#[test]
fn tables_and_corridors_give_a_number_for_each_cell() {
    let grid = Grid::from_values(2, 3, vec![1, 2, 3, 4, 5, 6]).unwrap();
    let routes = Routes::new(&grid, &Rules::new()).unwrap();
    let _: fn(&Routes, Direction) -> Result<Vec<Count>> = Routes::table;
    let _: fn(&Routes, Direction) -> Result<Vec<Approx>> = Routes::table_approx;
    assert_eq!(routes.table_mod(Direction::Backward, 3).unwrap(), [0u64, 2, 1, 1, 1, 1]);
    assert_eq!(routes.corridor().unwrap_err().kind(), ErrorKind::Conflict);

    let least = Routes::new(&grid, &Rules::new().least("sum(value)")).unwrap();
    assert_eq!(least.best_table(Direction::Forward).unwrap(), [1f64, 3., 6., 5., 8., 12.]);
    assert_eq!(least.corridor().unwrap(), [0f64, 0., 0., 4., 2., 0.]);
    for margin in [Margin::Amount(2.0), Margin::Percent(25.0)] {
        let cells: Vec<f64> = least.corridor_within(margin).unwrap();
        assert!(cells[3].is_nan() && cells[4] == 2.0, "{cells:?}");
    }
}

#[cfg(feature = "read")]
mod reading {
    use gridways::{Format, Map, MapReader, Meaning, read_piece, read_piece_bytes};

    use super::*;

    #[test]
    fn a_reader_keeps_its_options() {
        let reader = MapReader::new()
            .format(Format::Table)
            .meaning(Meaning::Numbers)
            .wall_value(7)
            .wall_char('~');
        let reader = reader.size_line(true).skip_rows(1).skip_cols(0).band(1).limits(Limits::new());
        let map: Map = reader.read_bytes(b"1 1\n1 2\n9 7").unwrap();
        assert_eq!((map.grid().value((0, 0)), map.grid().is_open((0, 1))), (Some(9.into()), false));
        let refusal = MapReader::new().read_bytes(b"9 7\n8 6\n").unwrap_err();
        assert_eq!(refusal.kind(), ErrorKind::Invalid);
        let refusal = MapReader::new().read_bytes(b"9 7 5").unwrap_err().to_string();
        assert!(refusal.contains("`meaning(Meaning::Numbers)`, or name the walls"), "{refusal}");
    }

    #[test]
    fn letters_are_values_for_formulas() {
        let map = MapReader::new().format(Format::Letters).meaning(Meaning::Numbers);
        let map = map.read_bytes(b"ab\ncd").unwrap();
        let routes = Routes::new(map.grid(), &Rules::new().allow("value != 'b'")).unwrap();
        assert_eq!(routes.count().unwrap(), 1.into());
    }

    #[test]
    fn a_map_says_what_its_file_did() {
        let text = "ncols 2 nrows 1 xllcorner 5 yllcorner 6 cellsize 2 nodata_value -1\n-1 4";
        let map = MapReader::new().meaning(Meaning::Any).read_bytes(text.as_bytes()).unwrap();
        assert_eq!((map.format(), map.no_data()), (Format::Esri, Some(Number::from(-1))));
        assert_eq!(
            (map.geotransform(), map.epsg()),
            (Some([5., 2., 0., 8., 0., -2.]), None::<u32>)
        );
        let notes: Vec<String> = MapReader::new().read_bytes(b"Title\n0,1").unwrap().notes();
        assert!(notes[0].contains("Title"));
    }

    #[test]
    fn files_give_markers_and_pieces() {
        let folder = tempfile::tempdir().unwrap();
        let (map, piece) = (folder.path().join("map.txt"), folder.path().join("piece.toml"));
        assert_eq!(MapReader::new().read(&map).unwrap_err().kind(), ErrorKind::Io);
        let moves = b"[states.a]\nmoves = [{ by = [0, -1] }, { by = [-1, 0] }]";
        std::fs::write(&map, "G..\n..S\n").and(std::fs::write(&piece, moves)).unwrap();
        let (map, piece) = (MapReader::new().read(map).unwrap(), read_piece(piece).unwrap());
        assert_eq!(piece, read_piece_bytes(moves).unwrap());
        let routes = Routes::new(map.grid(), &Rules::new().piece(piece)).unwrap();
        assert_eq!(routes.starts().collect::<Vec<_>>(), [Cell::new(1, 2)]);
        assert_eq!(routes.count().unwrap(), 3.into());
    }

    #[test]
    fn problems_come_by_name_path_or_text() {
        use gridways::Problem;
        assert!(Problem::built_in_names().any(|name: &'static str| name == "cses-1638"));
        let arcades: Problem = Problem::built_in("1513").unwrap();
        assert_eq!(arcades.solve("21 21 0").unwrap(), "563905\n");
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("mine.toml");
        assert_eq!(Problem::read(&path).unwrap_err().kind(), ErrorKind::Io);
        std::fs::write(&path, arcades.text()).unwrap();
        let exact = Problem::read(path).unwrap().exact().limits(Limits::new());
        assert_eq!(exact.solve(b"21 21 0").unwrap(), "137846528820\n");
        assert_eq!(exact.clone().modulus(1000).solve("21 21 0").unwrap(), "820\n");
        assert_eq!(exact.modulus(0).solve("1 1 0").unwrap_err().kind(), ErrorKind::Invalid);
        let strict = Problem::from_text(arcades.text()).unwrap().strict(true);
        assert_eq!(strict.solve("51 1 0").unwrap_err().kind(), ErrorKind::Invalid);
        let routes: Routes = arcades.routes("3 3 1\n2 3").unwrap();
        assert_eq!(routes.checkpoints(), [Cell::new(1, 2)]);
    }
}
