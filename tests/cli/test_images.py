"""Images, ROS and Tiled maps through the program: real encoders' files, and files beside files."""

import base64
import gzip
import json
import re
import shutil
import struct
import unittest
import zlib

from harness import ROOT, SHARED, ProgramTest, needs_shared

ROBOT = ["?????????", "?...#...?", "?...#...?", "?.......?", "?????????"]
YAML = {"image": "robot.pgm", "resolution": 0.1, "origin": "[-1.5, -2.0, 0.0]", "negate": 0,
        "occupied_thresh": 0.65, "free_thresh": 0.196}
FLIPPED = 0xF000000C
TILES = [0, FLIPPED, 0, 0x80000000, 0, 0]


class MapFiles(ProgramTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "tests/cli/images", self.folder, dirs_exist_ok=True)

    def save(self, name, data):
        (self.folder / name).write_bytes(data)

    def cost(self, words, text=None):
        """The cost of a route about which there is no doubt."""
        (result,) = self.objects("solve " + words, text)
        self.assertNotIn("notes", result)
        return result["cost"]

    def costs(self, words):
        return self.objects(f"field {words} --from 0,0")[0]["costs"]


class Images(MapFiles):
    def test_every_kind(self):
        self.assertEqual(self.cost("snake16-interlaced.png"), 16)
        self.assertEqual(self.cost("room.jpg --from 1,1 --to 1,7"), 14)
        marks = "--values start=#00ff00 --values goal=#ff0000"
        for name in "coloured-marks.png", "marks.bmp", "marks.gif":
            self.assertEqual(self.cost(f"{name} {marks}"), 14, name)
        # Eight pixels to a cell: from the start's nearest corner, round the wall, to the goal's.
        self.assertAlmostEqual(self.cost(f"marks.jpg {marks}"), 25 + 41 + 25, delta=6)

    def test_a_colour_is_as_light_in_every_format(self):
        self.write("colour.ppm", "P3 3 1 255  255 255 255  255 64 64  255 255 255")
        for name in "colour.png", "colour.ppm":
            self.gridroute(f"solve {name} --threshold 138")
            self.gridroute(f"solve {name} --threshold 139", status=1)

    def test_grey_levels_as_costs(self):
        self.write("hills.pgm", "P2 3 2 1000  1 900 3  20 0 40")
        self.assertEqual(self.costs("hills.pgm --values cost=1.."),
                         [[0, 900, 903], [20, None, 943]])

    def test_a_photograph_is_turned_as_its_camera_says(self):
        jpeg = (self.folder / "room.jpg").read_bytes()
        exif = b"Exif\0\0MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 274, 3, 1, 6, 0, 0)
        segment = struct.pack(">HH", 0xFFE1, 2 + len(exif)) + exif
        self.save("turned.jpg", jpeg[:2] + segment + jpeg[2:])
        stored, shown = (
            self.objects(f"field {name} --from {corner} --margin open")[0]["costs"]
            for name, corner in (("room.jpg", "6,0"), ("turned.jpg", "0,0"))
        )
        self.assertEqual(shown, [list(row) for row in zip(*reversed(stored))])

    def test_refusals_name_flags(self):
        self.assert_error("solve marks.jpg", None, "--values start=#", "--threshold 128")
        self.assert_error("solve room.jpg --layer 2", None, "--layer cannot apply")

    def test_damage_is_reported(self):
        for name in "room.jpg", "marks.jpg", "marks.bmp", "marks.gif", "margin.png":
            self.save("cut", (self.folder / name).read_bytes()[:-24])
            self.assert_error("solve cut", None, "image is damaged")

    def test_a_small_file_that_claims_a_huge_image(self):
        gif = bytearray((self.folder / "marks.gif").read_bytes())
        self.save("huge.gif", gif[:6] + struct.pack("<HH", 16000, 16000) + gif[10:])
        self.assert_error("solve huge.gif", None, "too short for an image of 16000 x 16000")
        jpeg = (self.folder / "room.jpg").read_bytes()
        size = jpeg.index(b"\xff\xc0") + 5
        self.save("huge.jpg", jpeg[:size] + struct.pack(">HH", 20000, 20000) + jpeg[size + 4:])
        self.assert_error("solve huge.jpg", None, "the limit is", status=3)


class Ros(MapFiles):
    TRIP = "maps/robot.yaml --from 1,3 --to 1,5"

    def robot(self, greys=(254, 0, 205), **changes):
        (self.folder / "maps").mkdir(exist_ok=True)
        pixels = bytes(greys[".#?".index(cell)] for cell in "".join(ROBOT))
        self.save("maps/robot.pgm", b"P5\n# CREATOR: saver\n9 5\n255\n" + pixels)
        settings = {**YAML, **changes}.items()
        self.write("maps/robot.yaml", "".join(f"{k}: {v}\n" for k, v in settings if v is not None))

    def test_thresholds_and_modes(self):
        for greys, changes in (
            ((254, 0, 205), {}), ((0, 255, 50), {"negate": "true"}),
            ((200, 100, 150), {"free_thresh": 0.3, "occupied_thresh": 0.5}),
            ((0, 100, 101), {"mode": "raw"}),
        ):
            self.robot(greys, **changes)
            self.assertEqual(self.cost(self.TRIP), 6, changes)
            self.assertEqual(self.cost(self.TRIP + " --unknown open"), 4, changes)
            self.assertEqual(self.cost(self.TRIP + " --breaks 1"), 2, changes)

    def test_the_grey_that_savers_write_is_unknown(self):
        self.robot(free_thresh=0.25)
        for trip in self.TRIP, self.TRIP.replace("yaml", "pgm"):
            self.assertEqual(self.cost(trip), 6)
            self.assertEqual(self.cost(trip + " --values open=205"), 4)

    def test_metres(self):
        self.robot()
        trip = "solve maps/robot.yaml --coordinates metres --from -1.12,-1.61 --to=-0.95,-1.65"
        (result,) = self.objects(trip)
        self.assertEqual((result["path"][0], result["points"][0]), ([1, 3], [-1.15, -1.65]))
        self.assertIn("from -1.15,-1.65 to -0.95,-1.65\nLength:   0.600 m", self.gridroute(trip)[0])
        out, _ = self.gridroute("batch maps/robot.yaml - --coordinates metres",
                                "x1,y1,x2,y2\n-1.12,-1.61,-0.95,-1.65\n")
        self.assertEqual(out, "-1.15,-1.65 -0.95,-1.65 6\n")
        self.assert_error(trip + " --via 5,5", None, "--via: '5,5' is off the map")
        self.assert_error("solve maps/robot.pgm --coordinates metres --threshold 9", None, "YAML")

    def test_refusals(self):
        for changes, words in (
            ({"origin": "[0, 0]"}, "line 3, column 9: origin must be three numbers"),
            ({"resolution": "fine"}, "line 2, column 13: resolution must be"),
            ({"free_thresh": 0.7}, "free_thresh must be"), ({"mode": "binary"}, "mode must be"),
            ({"occupied_thresh": None}, "needs a line for occupied_thresh"),
            ({"image": "gone.pgm"}, "cannot read maps/gone.pgm"),
            ({"image": "robot.yaml"}, "is no PNG"), ({"negate": "[0"}, "the YAML is not valid"),
        ):
            self.robot(**changes)
            self.assert_error("solve " + self.TRIP, None, words)

    @needs_shared
    def test_public_maps_are_crossed_only_where_they_are_free(self):
        for name in "depot", "tb3_sandbox":
            data = (SHARED / f"maps/ros/{name}.pgm").read_bytes()
            header = re.match(rb"P5\s+(?:#.*\s+)*(\d+)\s+(\d+)\s+255\s", data)
            cols, pixels = int(header[1]), data[header.end():]
            start = divmod(pixels.index(b"\xfe" * 20), cols)
            words = f"field {SHARED}/maps/ros/{name}.yaml --from {start[0]},{start[1]}"
            costs = sum(self.objects(words)[0]["costs"], [])
            reached = [grey for grey, cost in zip(pixels, costs) if cost is not None]
            self.assertGreater(len(reached), 5000)
            self.assertGreater(min(reached), 205)


class Tiled(MapFiles):
    def tmx(self, data, head='orientation="orthogonal"', size='width="3" height="2"'):
        self.write("a.tmx", f'<?xml version="1.0"?>\n<map {head}><group>'
                   f'<layer name="walls" {size}>{data}</layer></group></map>')

    def tmj(self, *layers, **more):
        layers = [{"type": "tilelayer", "width": 3, "height": 2, **layer} for layer in layers]
        self.write("a.tmj", json.dumps({"layers": layers, "orientation": "isometric", **more}))

    def test_every_encoding(self):
        packed = struct.pack("<6I", *TILES)
        for name, pack in ("", bytes), ("zlib", zlib.compress), ("gzip", gzip.compress):
            text = base64.b64encode(pack(packed)).decode()
            self.tmx(f'<data encoding="base64" compression="{name}">\n  {text}\n </data>')
            self.tmj({"data": text, "encoding": "base64", "compression": name})
            self.assert_tiles("a.tmx", "a.tmj")
        self.tmx(f'<data encoding="csv">\n0,{FLIPPED},0,\n0,0,0\n</data>')
        self.tmj({"data": TILES})
        self.assert_tiles("a.tmx", "a.tmj")
        self.tmx(f'<data><tile/><tile gid="{FLIPPED}"/>{"<tile/>" * 4}</data>')
        self.write("a.csv", f"-1,{FLIPPED - 2 ** 32},-1\n-1,-1,-1\n")
        self.assert_tiles("a.tmx", "a.csv --format tiled")
        self.assertEqual(self.costs("a.csv --values open=-1,12")[0], [0, 1, 2])

    def assert_tiles(self, *names):
        for name in names:
            self.assertEqual(self.cost(f"{name} --to 0,2"), 4)
            self.assertEqual(self.cost(f"{name} --to 0,2 --values open=12"), 2)

    def test_layers(self):
        self.tmj({"name": "ground", "data": [7] * 6}, {"name": "walls", "data": TILES})
        self.assertEqual(self.cost("a.tmj --to 0,2"), 4)
        self.assert_error("solve a.tmj --layer wall", None, "no layer is called 'wall'")
        self.assertEqual(self.cost("a.tmj --to 0,2 --layer walls"), 4)
        both = "a.tmj --to 0,2 --layer walls --layer ground"
        self.assertEqual(self.cost(both + " --values cost=7"), 28)

    def test_a_tileset_lies_beside_its_map(self):
        self.tmj({"data": [1, 2, 1, 1, 1, 1]},
                 tilesets=[{"firstgid": 1, "source": "../sets/a.tsx"}])
        for folder in "maps", "sets":
            (self.folder / folder).mkdir()
        (self.folder / "a.tmj").rename(self.folder / "maps/a.tmj")
        self.assert_error("solve maps/a.tmj", None, "the tileset '../sets/a.tsx' cannot be read")
        self.save("sets/a.tsx", '<tileset><tile id="1" type="solid"/></tileset>'.encode("utf-16"))
        self.assertEqual(self.cost("maps/a.tmj --to 0,2"), 4)

    def test_refusals(self):
        for more, words in (({"orientation": "staggered"}, "'staggered'"),
                            ({"infinite": True}, "infinite")):
            self.tmj({"data": TILES}, **more)
            self.assert_error("solve a.tmj", None, words)
        for layer, words in (({"data": "AAAA", "compression": "zstd"}, "'zstd' is not supported"),
                             ({"data": [0] * 5}, "it has 5 tiles"), ({}, "'data' not found"),
                             ({"data": [0.5] * 6}, "not a whole number")):
            self.tmj(layer)
            self.assert_error("solve a.tmj", None, words)
        bomb = base64.b64encode(zlib.compress(bytes(1 << 24))).decode()
        data = f'<data encoding="base64" compression="zlib">{bomb}</data>'
        self.tmx(data)
        self.assert_error("solve a.tmx", None, "longer than the layer")
        self.tmx(data, size='width="100000" height="100000"')
        self.assert_error("solve a.tmx", None, "pass the limit", status=3)
        self.tmx("<data>")
        self.assert_error("solve a.tmx", None, "line 2", "the XML is not valid")

    @needs_shared
    def test_public_maps(self):
        self.assertEqual(self.cost(f"{SHARED}/maps/tiled/simple_map.tmx --from 0,15 --to 15,0"), 30)
        path = SHARED / "maps/tiled/ultimate_test_v1.5.tmj"
        (layer,) = [x for x in json.loads(path.read_text())["layers"] if x["name"] == "Main Layer"]
        free = sum(self.costs(f"{path} --layer 'Main Layer'"), [])
        self.assertFalse(any(tile for tile, cost in zip(layer["data"], free) if cost is not None))
        self.assertGreater(sum(cost is not None for cost in free), 100)


if __name__ == "__main__":
    unittest.main()
