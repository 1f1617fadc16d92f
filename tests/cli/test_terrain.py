"""Heights, and the files of a GIS. GDAL makes the inputs, and reads the outputs."""

import json
import math
import shlex
import shutil
import subprocess
import unittest

from harness import ROOT, ProgramTest

HEIGHTS = [[-20, 5, 40, 90], [0, 10, -9999, 60], [5, 12, 30, 45]]
HIKE = "--pace tobler --diagonal sixteen"


def esri_grid(rows, x=500000, y=5200000, size=30):
    return (f"ncols {len(rows[0])}\nnrows {len(rows)}\nxllcorner {x}\nyllcorner {y}\n"
            f"cellsize {size}\nNODATA_value -9999\n"
            + "".join(" ".join(map(str, row)) + "\n" for row in rows))


def tobler(length, rise):
    return length * 0.6 * math.exp(3.5 * abs(rise / length + 0.05))


class TerrainTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("dem.asc", esri_grid(HEIGHTS))

    def cost(self, command):
        return self.objects("solve " + command)[0]["cost"]

    def hours(self, name, flags=""):
        return self.objects(f"field {name} --heights {name} {HIKE} {flags}")[0]["costs"]


class Heights(TerrainTest):
    def test_a_step_costs_what_the_formula_says(self):
        self.write("row.csv", "-3,4,1\n")
        self.write("costs.txt", "S2G\n")
        alone = "row.csv --heights ./row.csv"
        self.assertEqual(self.cost(alone), 2)
        self.assertEqual(self.cost(f"{alone} --climb-cost 0.5 --cell-size 10"), 23.5)
        self.assertEqual(self.cost(f"{alone} --climb-cost 2 --from 0,2 --to 0,0"), 8)
        self.assertAlmostEqual(
            self.cost("costs.txt --heights row.csv --pace tobler --cell-size 20 --step-cost 1.5"),
            1.5 * (2 * tobler(20, 7) + tobler(20, -3)))
        self.assertEqual(self.cost(f"{alone} --max-slope 0.7 --cell-size 10"), 20)
        out, _ = self.gridroute(f"solve {alone} --max-slope 0.69 --cell-size 10", status=1)
        self.assertIn("reachable without --max-slope", out)

    def test_a_long_step_pays_the_mean_of_four_open_cells(self):
        self.write("costs.csv", "1.5,2,9\n9,3,4\n")
        self.assertAlmostEqual(self.cost("costs.csv --diagonal sixteen"), 10.5 / 4 * math.sqrt(5))
        self.assertEqual(self.solved("--diagonal sixteen", "S#./..G")["cost"], 3)

    def test_every_kind_of_table_gives_the_same_field(self):
        expected = self.hours("dem.asc")
        self.assertIsNone(expected[1][2])
        body = [[str(height).replace("-9999", "nan") for height in row] for row in HEIGHTS]
        self.write("dem.csv", "\ufeff" + "".join(",".join(row) + "\r\n" for row in body))
        self.write("dem.json", str(HEIGHTS))
        self.assertEqual(self.hours("dem.csv", "--cell-size 30"), expected)
        self.assertEqual(self.hours("dem.json", "--cell-size 30 --values solid=-9999"), expected)
        self.write("dem.grass", "north: 90\nsouth: 0\neast: 120\nwest: 0\nrows: 3\ncols: 4\n"
                   + "".join(" ".join(row).replace("nan", "*") + "\n" for row in body))
        self.assertEqual(self.hours("dem.grass"), expected)
        self.write("counts.csv", "0,1,2,3\n4,5,6,7\n8,9,10,11\n")
        self.write("costs.txt", "S...\n....\n...G\n")
        self.assertEqual(self.cost("costs.txt --heights counts.csv --climb-cost 1"), 16)
        self.write("dem.pgm", "P2 3 1 1000 0 700 300\n")
        self.assertEqual(self.cost("dem.pgm --heights dem.pgm --climb-cost 1"), 702)

    def test_degrees_are_measured_in_metres_row_by_row(self):
        self.write("globe.asc", esri_grid([[0, 0]] * 61, x=10, y=-0.5, size=1))
        self.write("globe.prj", 'GEOGCS["WGS 84",UNIT["Degree",0.0174532925199433]]')
        trip = "globe.asc --heights globe.asc --coordinates map"
        # The lengths of a degree on the ellipsoid.
        for ends, metres in (("10.5,0 --to 11.5,0", 111319), ("10.5,60 --to 11.5,60", 55800),
                             ("10.5,59 --to 10.5,60", 111404)):
            self.assertAlmostEqual(self.cost(f"{trip} --from {ends}"), metres, delta=1)
        self.write("dms.txt",
                   "north: 60:30N\nsouth: 59:30N\neast: 1W\nwest: 3W\nrows: 1\ncols: 2\n0 0")
        self.assertAlmostEqual(self.cost("dms.txt --heights dms.txt"), 55800, delta=1)

    def test_what_cannot_be_heights_is_refused_with_its_cause(self):
        self.write("small.csv", "1,2\n3,4\n")
        self.write("moved.asc", esri_grid(HEIGHTS, x=500015))
        self.write("coarse.asc", esri_grid(HEIGHTS, size=31))
        self.write("costs.asc", esri_grid([[2] * 4] * 3))
        self.write("marks.txt", "1234\n12S4\n1234\n")
        for name, cause in (("small.csv", "their size is 2 x 2"), ("moved.asc", "500015,5200000"),
                            ("coarse.asc", "31 by 31"), ("marks.txt", "'S' is no height")):
            self.assert_error(f"solve costs.asc --heights {name}", None, name, cause)
        self.write("fine.asc", esri_grid(HEIGHTS, x=7, y=46, size=0.001))
        self.assert_error("solve fine.asc --heights fine.asc", None, "degrees", "--cell-size")
        self.assertEqual(self.cost("fine.asc --heights fine.asc --cell-size 2"), 10)
        self.assert_error("solve marks.txt --to 0,0 -o a.geojson", None, "says where it lies")
        self.assert_error("field costs.asc --heights dem.asc -o dem.asc", None, "dem.asc")
        self.assertEqual((self.folder / "dem.asc").read_text(), esri_grid(HEIGHTS))

    def test_pictures_show_the_relief_and_the_profile(self):
        hills = ROOT / "examples/maps/hills.asc"
        self.gridroute(f"solve {hills} --heights {hills} {HIKE} -o a.svg -o a.html")
        for name in "a.svg", "a.html":
            picture = (self.folder / name).read_text()
            self.assertIn("relief, lit from the top left", picture)
            self.assertRegex(picture, r"Height along the route · rises \d+ · falls \d+")
            self.assertNotIn(">jump<", picture)
        self.assertIn("right-down-right", picture)

    def test_every_long_step_can_be_drawn(self):
        corners = "0,1 0,3 1,4 3,4 4,3 4,1 3,0 1,0".split()
        tour = " ".join(f"--via {corner} --via 2,2" for corner in corners)
        self.write("open.txt", ".....\n" * 5)
        out, _ = self.gridroute(
            f"solve open.txt --from 2,2 {tour} --diagonal sixteen --draw -o a.html -o a.png")
        self.assertIn(f"cost {16 * math.sqrt(5):.3f}, 16 steps", out)


@unittest.skipUnless(shutil.which("gdal_translate"), "GDAL is not installed")
class WithGdal(TerrainTest):
    def gdal(self, command):
        return subprocess.run(shlex.split(command), cwd=self.folder, check=True, text=True,
                              capture_output=True).stdout

    def test_geotiffs_of_every_layout_equal_their_text(self):
        expected = self.hours("dem.asc")
        for options in ("-ot Int16 -co COMPRESS=LZW -co PREDICTOR=2 -co ENDIANNESS=BIG",
                        "-ot Int32 -co COMPRESS=PACKBITS -co BLOCKYSIZE=2 -co BIGTIFF=YES",
                        "-ot Float32 -co COMPRESS=DEFLATE -co PREDICTOR=3 -co TILED=YES",
                        "-ot Float64 -of COG -co COMPRESS=ZSTD"):
            self.gdal(f"gdal_translate -a_srs EPSG:32632 {options} dem.asc dem.tif")
            self.assertEqual(self.hours("dem.tif"), expected, options)

    def test_a_route_and_a_field_land_on_the_map(self):
        for name, options in (
            ("utm.tif", "-a_srs EPSG:32632 -a_ullr 500000 5200060 500120 5200000"),
            ("point.tif", "-a_srs EPSG:3035 -mo AREA_OR_POINT=Point"),
            ("globe.tif", "-a_srs EPSG:4326 -a_ullr -70.004 -33 -70 -33.003"),
            ("nad.tif", "-a_srs EPSG:4269 -a_ullr -100 40.003 -99.996 40"),
            ("text.asc", "-a_srs EPSG:32632"),
        ):
            with self.subTest(name):
                self.gdal(f"gdal_translate {options} dem.asc {name}")
                self.check_landing(name)

    def check_landing(self, name):
        def info(file):
            return json.loads(self.gdal(f"gdalinfo -json {file}"))

        def system(file):
            return self.gdal(f"gdalsrsinfo -o proj4 {file}")

        left, width, _, top, _, height = frame = info(name)["geoTransform"]
        ends = f"--coordinates map --from={left + 0.9 * width},{top + 0.9 * height}"
        costs = self.hours(name, f"{ends} -o field.tif -o field.asc")
        self.assertEqual(costs[0][0], 0)
        for field in "field.tif", "field.asc":
            for part, expected in zip(info(field)["geoTransform"], frame):
                self.assertAlmostEqual(part, expected, 8)
            self.assertEqual(info(field)["bands"][0]["noDataValue"], -9999)
        self.assertEqual(system("field.tif"), system(name))

        (route,) = self.objects(f"solve {name} --heights {name} {HIKE} {ends} -o route.geojson")
        self.assertEqual(system("route.geojson"), system(name))
        as_read = self.gdal("ogr2ogr -f GeoJSON /vsistdout/ route.geojson")
        (feature,) = json.loads(as_read)["features"]
        self.assertEqual(feature["properties"]["cost"], route["cost"])
        points = feature["geometry"]["coordinates"]
        self.assertEqual(len(points), len(route["path"]))
        for (x, y), (row, col) in zip(points, route["path"]):
            self.assertAlmostEqual((x - left) / width, col + 0.5, 5)
            self.assertAlmostEqual((y - top) / height, row + 0.5, 5)
        for field in "field.tif", "field.asc":
            x, y = points[-1]
            there = self.gdal(f"gdallocationinfo -valonly -geoloc {field} {x} {y}")
            self.assertAlmostEqual(float(there), route["cost"], 3)

    def test_a_frame_that_is_not_supported_is_named_where_it_is_needed(self):
        self.gdal("gdal_translate -a_srs EPSG:32632 dem.asc dem.tif")
        self.gdal("gdal_translate -of VRT dem.tif dem.vrt")
        before, _, rest = (self.folder / "dem.vrt").read_text().partition("<GeoTransform>")
        self.write("dem.vrt", before + "<GeoTransform>0,30,5,0,5,-30" + rest[rest.index("<"):])
        for making, cause in (
            ("dem.vrt", "rotated"),
            ("-a_ullr 0 0 120 90 dem.tif", "north up"),
            ("-gcp 0 0 1 9 -gcp 4 0 5 9 -gcp 0 3 1 2 dem.tif", "control points"),
        ):
            self.gdal(f"gdal_translate {making} odd.tif")
            self.assert_error("solve odd.tif --heights odd.tif", None, cause)
            sized = "odd.tif --heights odd.tif --cell-size 1"
            self.assertEqual(self.cost(sized), 5)
            self.assert_error(f"solve {sized} --coordinates map", None, cause)
            self.assert_error(f"field {sized} -o field.tif", None, cause)
        self.gdal("gdal_translate -a_srs EPSG:2263 dem.asc feet.tif")
        self.assert_error("solve feet.tif --heights feet.tif", None, "--cell-size")
        self.write("costs.asc", esri_grid([[2] * 4] * 3))
        self.gdal("gdal_translate -a_srs EPSG:32633 costs.asc costs.tif")
        self.assert_error("solve costs.tif --heights dem.tif", None, "EPSG:32632", "EPSG:32633")
