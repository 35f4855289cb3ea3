"""Written files, as NumPy and GDAL read them."""

import json
import struct
from xml.etree import ElementTree

import numpy as np
import pytest
import rasterio
from rasterio.crs import CRS
from rasterio.transform import Affine, xy

FLOW = "--downhill --from highest --to dead-ends"
UTM = Affine(30, 0, 412_345.5, 0, -30, 4_812_345.25)
DEGREES = Affine(1 / 3600, 0, -105.5, 0, -1 / 1800, 40.25)
UNNAMED_CRS = "+proj=laea +lat_0=47 +lon_0=11 +ellps=GRS80 +units=m"


def write_terrain(path, crs="EPSG:32612", transform=UTM, nodata=-32768.0, **tags):
    """A slope of several strips, with one missing cell."""
    rows, cols = np.mgrid[:150, :130]
    heights = (1000 - rows - cols).astype("float32")
    heights[2, 3] = nodata
    shape = {"height": 150, "width": 130, "count": 1, "dtype": "float32"}
    with rasterio.open(path, "w", crs=crs, transform=transform, nodata=nodata, **shape) as file:
        file.write(heights, 1)
        file.update_tags(**tags)


@pytest.fixture
def read_back(gridways, tmp_path):
    """Writes a heat map of `source`, checks it against the source, and gives its no-data value."""

    def check(source, output):
        gridways(f"heatmap {source} {FLOW} -o {output}")
        gridways(f"heatmap {source} {FLOW} -o heat.npy")
        with (
            rasterio.Env(AAIGRID_DATATYPE="Float64"),
            rasterio.open(tmp_path / source) as terrain,
            rasterio.open(tmp_path / output) as heat,
        ):
            assert heat.crs == terrain.crs or heat.crs.to_dict() == terrain.crs.to_dict()
            assert heat.transform[:6] == pytest.approx(terrain.transform[:6], rel=1e-12)
            shares = heat.read(1, masked=True)
            assert np.argwhere(shares.mask).tolist() == [[2, 3]]
            np.testing.assert_allclose(shares.filled(0), np.load(tmp_path / "heat.npy"), rtol=1e-8)
            return heat.nodata

    return check


@pytest.mark.parametrize("output", ["heat.tif", "heat.asc"])
@pytest.mark.parametrize("source", ["dem.tif", "dem.asc"])
@pytest.mark.parametrize(
    ("crs", "transform"), [("EPSG:32612", UTM), ("EPSG:2154", UTM), ("EPSG:4326", DEGREES)]
)
def test_georeferencing_and_no_data_are_kept(read_back, tmp_path, source, output, crs, transform):
    write_terrain(tmp_path / source, crs, transform)
    assert read_back(source, output) == -32768


@pytest.mark.parametrize(
    "terrain",
    [
        {"crs": CRS.from_proj4(UNNAMED_CRS)},
        {"transform": Affine(28, 10, 412_345, 10, -28, 4_812_345)},
        {"AREA_OR_POINT": "Point"},
    ],
)
def test_a_geotiff_keeps_unusual_georeferencing(read_back, tmp_path, terrain):
    write_terrain(tmp_path / "dem.tif", **terrain)
    assert read_back("dem.tif", "heat.tif") == -32768


@pytest.mark.parametrize(
    ("given", "kept"), [(np.nan, np.nan), (0, -9999), (-3.4028234663852886e38,) * 2]
)
def test_no_data_changes_only_if_it_could_be_a_share(read_back, tmp_path, given, kept):
    write_terrain(tmp_path / "dem.tif", nodata=given)
    np.testing.assert_equal(read_back("dem.tif", "heat.tif"), kept)


def test_the_scale_and_offset_of_heights_are_not_given_to_shares(gridways, tmp_path):
    """With a vertical coordinate system, GDAL keeps them in the Z terms of the position."""
    write_terrain(tmp_path / "plain.tif", crs="EPSG:32612+5703")
    with rasterio.open(tmp_path / "plain.tif") as plain:
        profile, heights = plain.profile, plain.read()
    with rasterio.open(tmp_path / "dem.tif", "w", **profile) as file:
        file.scales, file.offsets = [0.5], [100]
        file.write(heights)
    assert struct.pack("=3d", 30, 30, 0.5) in (tmp_path / "dem.tif").read_bytes()
    gridways(f"heatmap dem.tif {FLOW} -o heat.tif")
    with rasterio.open(tmp_path / "heat.tif") as heat:
        assert (heat.scales, heat.offsets, heat.transform) == ((1,), (0,), UTM)


def test_a_replaced_raster_shows_no_older_overviews(gridways, tmp_path):
    write_terrain(tmp_path / "dem.tif")
    write_terrain(tmp_path / "heat.tif")
    with rasterio.Env(TIFF_USE_OVR=True), rasterio.open(tmp_path / "heat.tif", "r+") as older:
        older.build_overviews([2])
    assert (tmp_path / "heat.tif.ovr").exists()
    gridways(f"heatmap dem.tif {FLOW} -o heat.tif")
    with rasterio.open(tmp_path / "heat.tif") as heat:
        assert heat.read(1, out_shape=(75, 65)).max() <= 1


def test_csv_is_the_array_to_nine_digits(gridways, tmp_path):
    gridways("heatmap --size 40x70 --wall 5,5 -o heat.npy")
    rows = np.load(tmp_path / "heat.npy")
    expected = "".join(",".join(f"{share:.9g}" for share in row) + "\n" for row in rows)
    assert gridways("heatmap --size 40x70 --wall 5,5") == expected


def test_geojson_follows_the_printed_route(gridways, tmp_path):
    write_terrain(tmp_path / "dem.tif")
    cells = json.loads(gridways(f"central dem.tif {FLOW} --json"))["routes"][0]
    gridways(f"central dem.tif {FLOW} -o route.geojson")
    layer = json.loads((tmp_path / "route.geojson").read_text())
    assert CRS.from_user_input(layer["crs"]["properties"]["name"]).to_epsg() == 32612
    centres = [xy(UTM, row - 1, col - 1) for row, col in cells]
    np.testing.assert_allclose(layer["features"][0]["geometry"]["coordinates"], centres)


def test_svg_is_well_formed(gridways, tmp_path):
    gridways("sample --size 9x9 -n 3 --seed 1 -o routes.svg")
    labels = ElementTree.parse(tmp_path / "routes.svg").iterfind("{*}text")
    assert "3 of 12870 routes" in [label.text for label in labels]
