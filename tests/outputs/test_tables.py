"""Tables and corridors, as other tools read them and work them out."""

import io
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import rasterio
from PIL import Image
from rasterio.transform import Affine
from skimage.graph import MCP_Geometric

ROOT = Path(__file__).parents[2]
UTM = Affine(30, 0, 412_345.5, 0, -30, 4_812_345.25)
CHEAPEST = "costs.tif --cheapest --from 3,4 --from 20,2 --to 37,55"


@pytest.fixture
def costs(tmp_path):
    """Fractional costs, with holes that cut off one corner. A hole is -1, for scikit-image."""
    rng = np.random.default_rng(3)
    cells = np.where(rng.random((40, 60)) < 0.15, -1, rng.uniform(0.1, 50, (40, 60)))
    cells[[2, 19, 36], [3, 1, 54]] = 1
    cells[:2, -2:], cells[0, -1] = -1, 1
    layout = {"height": 40, "width": 60, "count": 1, "dtype": "float64", "nodata": -1}
    with rasterio.open(tmp_path / "costs.tif", "w", crs=32612, transform=UTM, **layout) as file:
        file.write(cells, 1)
    return cells


def distances(costs, starts, moves="king"):
    found, _ = MCP_Geometric(costs, fully_connected=moves == "king").find_costs(starts)
    return np.where(np.isinf(found), np.nan, found)


def of_csv(text):
    return np.genfromtxt(io.StringIO(text), delimiter=",")


@pytest.mark.parametrize("moves", ["four", "king"])
def test_best_values_agree_with_scikit_image(gridways, costs, moves):
    forward, backward = (
        distances(costs, [(2, 3), (19, 1)], moves),
        distances(costs, [(36, 54)], moves),
    )
    assert np.isnan(forward[0, -1]) and np.isfinite(forward).mean() > 0.8
    for command, expected in [
        ("table --best", forward),
        ("table --best --backward", backward),
        ("corridor", forward + backward - forward[36, 54]),
    ]:
        found = of_csv(gridways(f"{command} {CHEAPEST} --moves {moves}"))
        np.testing.assert_allclose(found, expected, rtol=1e-12, atol=1e-9)


@pytest.mark.parametrize(
    "command",
    [
        f"table {CHEAPEST} --best",
        f"corridor {CHEAPEST} --moves king --within 10%",
        "table costs.tif --downhill --moves king --from all",
        "table costs.tif --downhill --moves king --from all --odds (prev.value-value)/length",
        "table costs.tif --from 3,4 --least sum(round(-value)) --best",
    ],
)
def test_every_format_holds_the_same_numbers(gridways, costs, tmp_path, command):
    printed = gridways(command)
    expected = of_csv(printed)
    assert np.isfinite(expected).sum() > 100
    for extension in "csv", "npy", "tif", "asc", "png":
        assert gridways(f"{command} -o out.{extension}") == ""
    assert (tmp_path / "out.csv").read_text() == printed
    cells = json.loads(gridways(f"{command} --json"))["cells"]
    np.testing.assert_array_equal(np.array(cells, object).astype(float), expected)
    np.testing.assert_allclose(np.load(tmp_path / "out.npy"), expected, rtol=1e-9)
    for name in "out.tif", "out.asc":
        with rasterio.Env(AAIGRID_DATATYPE="Float64"), rasterio.open(tmp_path / name) as raster:
            assert (raster.crs.to_epsg(), raster.transform) == (32612, UTM)
            found = raster.read(1, masked=True).astype(float).filled(np.nan)
        np.testing.assert_allclose(found, np.where(costs < 0, np.nan, expected), rtol=1e-9)
    with Image.open(tmp_path / "out.png") as picture:
        assert len(picture.getcolors(2**24)) > 100


def test_geojson_carries_length_and_cost(gridways, costs, tmp_path):
    rules = f"{CHEAPEST} --moves king --cost-scale 1000"
    gridways(f"central {rules} -o route.geojson")
    route = json.loads((tmp_path / "route.geojson").read_text())["features"][0]
    metres = np.hypot(*np.diff(route["geometry"]["coordinates"], axis=0).T).sum()
    assert route["properties"]["length"] == pytest.approx(metres / 30)
    assert route["properties"]["cost"] == float(gridways(f"count {rules} --best"))


def test_the_guides_maps_are_what_its_script_makes(tmp_path):
    folder = ROOT / "examples/terrain"
    subprocess.run([sys.executable, folder / "make.py", tmp_path], check=True)
    made = {path.name: path.read_text() for path in tmp_path.iterdir()}
    assert made == {path.name: path.read_text() for path in folder.glob("*.asc")}
    assert len(made) == 3
