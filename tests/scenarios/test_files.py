"""Scenario files and pictures: nothing is lost, and what is too large is refused before it is unpacked."""

import struct
import zlib
from contextlib import suppress
from io import BytesIO

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from PIL import Image

from app.engine.errors import Refusal
from app.library import pictures, scenario_files
from app.library.catalogue import Library
from tests.support.api import refused
from tests.support.scenarios import BUNDLED, URL, Kept, a_picture


@pytest.mark.parametrize("scenario_id", BUNDLED)
def test_a_bundled_scenario_survives_export_and_import(client, scenario_id):
    imported = Kept(client, client.get(f"{URL}/{scenario_id}/export").content)
    assert imported.scenario == client.get(f"{URL}/{scenario_id}").json()["scenario"]


@pytest.mark.parametrize("game", sorted(set(BUNDLED.values())))
def test_a_file_written_by_hand_is_known_by_its_fields(library, game):
    path = min((library.games[game].folder / "scenarios").glob("*.yaml"), key=lambda each: each.stat().st_size)
    scenario, _ = scenario_files.read(library, path.read_bytes())
    assert scenario == library.scenario(scenario.id)[1]


def test_an_export_can_go_in_a_clubs_folder(client, tmp_path):
    kept = Kept(client, game="stargrunt", name="Club night").manned().edit("generate", seed="1")
    (folder := tmp_path / "stargrunt" / "scenarios").mkdir(parents=True)
    (folder / "night.yaml").write_bytes(kept.export())
    assert len(Library(tmp_path).lay_out("club-night").setup.table.features) == len(kept.scenario["table"]["features"])


@pytest.mark.parametrize("saved", [bytes, lambda text: text.decode().replace("\n", "\r\n").encode("utf-16")])
def test_an_unfinished_scenario_and_its_picture_survive_byte_for_byte(client, saved):
    kept = Kept(client, game="shadowrun").upload(a_picture()).edit("move", path="picture", to=[-2, 1.5])
    again = Kept(client, saved(kept.export()))
    assert again.export() == kept.export()
    first, second = (client.get(f"/pictures/{each.scenario['picture']['id']}") for each in (kept, again))
    assert first.content == second.content and first.headers["content-type"] == "image/webp"


_TEXT = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"), min_size=1, max_size=40)
_AWKWARD = st.sampled_from(["null", "~", "no", "a: b", " # c", "x,\xa0y", "\npicture_data: |\n", "word " * 40])


@settings(max_examples=20, deadline=None, derandomize=True)
@example(summary="-\xa0", name="null", turns=1)
@given(summary=_TEXT | _AWKWARD, name=_TEXT, turns=st.integers(1, 100))
def test_any_words_are_read_back_as_they_were_written(library, summary, name, turns):
    scenario = replace(library.scenario("powick-bridge")[1], summary=summary, name=name, turns=turns)
    assert scenario_files.read(library, scenario_files.write(library, scenario).encode()) == (scenario, None)


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.integers(0, 1500), st.integers(0, 30), st.binary(max_size=8) | st.text("[]{}:,-&*!|>'\"\n ").map(str.encode))
def test_a_damaged_file_is_refused_or_read_as_a_scenario(library, at, cut, damage):
    text = scenario_files.write(library, library.scenario("powick-bridge")[1]).encode()
    with suppress(Refusal):
        scenario, _ = scenario_files.read(library, text[:at] + damage + text[at + cut :])
        assert scenario_files.read(library, scenario_files.write(library, scenario).encode())[0] == scenario


@pytest.mark.parametrize(
    ("file", "said"),
    [
        (b"id: x\nname: " + b"[" * 5000, "nesting"),
        (b"id: &a x\nname: *a", "aliases"),
        (b"id: [" + b"1," * 150_000, "20,000 values"),
        (b"summary: " + b"x" * 1_100_000, "1,024 kB"),
        (b"# Sandtable scenario for chess\nid: x", "no game 'chess'"),
        (b"# Sandtable scenario for stargrunt\nid: x\nturn: 3", "line 3: there is no field 'turn'"),
    ],
    ids=["nested", "aliases", "values", "bytes", "game", "field"],
)
def test_a_bad_file_is_refused_with_its_cause(client, file, said):
    assert said in refused(client.post(f"{URL}/import", content=file), 422)["detail"]


def test_an_import_with_a_damaged_picture_stores_nothing(client):
    kept = Kept(client, game="portable").upload(a_picture())
    for damaged in (kept.export()[:-90], kept.export().partition(b"picture_data")[0]):
        assert "picture" in refused(client.post(f"{URL}/import", content=damaged, headers=kept.bearer), 422)["detail"]
    assert len(client.get(URL, headers=kept.bearer).json()) == 1


def test_a_photograph_is_turned_upright_shrunk_and_stripped():
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "Acme camera"
    encoded = pictures.encode(a_picture((5200, 100), "JPEG", exif=exif))
    assert encoded.pixels == Image.open(BytesIO(encoded.body)).size == (50, 2600)
    assert b"Acme" not in encoded.body


@pytest.mark.parametrize(("mode", "colour", "grey"), [("RGBA", (0, 0, 0, 0), 255), ("I;16", 0x8000, 128), ("1", 0, 0)])
def test_clear_and_deep_pictures_keep_their_look(mode, colour, grey):
    Image.new(mode, (16, 16), colour).save(out := BytesIO(), "PNG")
    shown = Image.open(BytesIO(pictures.encode(out.getvalue()).body)).convert("L")
    assert shown.getpixel((8, 8)) == pytest.approx(grey, abs=2)


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("size", [(6000, 5000), (10_000, 10_000), (60_000, 60_000), (30_000, 1)])
def test_too_many_pixels_are_refused_from_the_header_alone(size):
    small = a_picture()
    header = b"IHDR" + struct.pack(">II", *size) + small[24:29]
    with pytest.raises(Refusal, match="megapixels"):
        pictures.encode(small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:])


def test_what_is_not_a_picture_or_too_long_is_refused(client):
    kept = Kept(client, game="portable")
    assert "JPEG, PNG" in refused(kept.send("PUT", "/picture", content=b"<svg/>"), 422)["detail"]
    refused(kept.send("PUT", "/picture", content=bytes(21 * 2**20)), 413)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.sampled_from(["PNG", "JPEG", "WEBP", "GIF"]), st.integers(24, 300), st.binary(max_size=4), st.booleans())
def test_a_damaged_picture_is_refused_or_made_sound(format, at, damage, cut_short):
    raw = a_picture((24, 16), format)
    with suppress(Refusal):
        encoded = pictures.encode(raw[:at] + damage + (b"" if cut_short else raw[at + len(damage) :]))
        assert Image.open(BytesIO(encoded.body)).convert("L").size == encoded.pixels
