"""Pictures and sounds, under the names that people give their files."""

import os
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from domain.games import GAMES
from infra.media import TABLE_SOUNDS, load_media
from services.cli.main import main
from services.web.assets import STATIC
from services.web.media import files_for
from tests.support.media import JPEG, filled, svg, wav
from tests.support.pack_folders import WITH_EXAMPLE, installed, packs_folder


@pytest.mark.parametrize(
    ("name", "kind", "id"),
    [
        ("caocao.png", "portrait", "caocao"),
        ("魏/曹操.JPG", "portrait", "caocao"),
        ("Cao Cao.jpeg", "portrait", "caocao"),
        ("caocao.png.png", "portrait", "caocao"),
        ("Lu\u0308_Bu.WebP", "portrait", "lvbu"),
        ("caocao.svg", "portrait", "caocao"),
        ("Art/caocao.SVG", "emblem", "caocao"),
        ("杀.MP3", "sound", "slash"),
        ("sounds/fire-slash.ogg", "sound", "fire_slash"),
        ("奸雄.m4a", "sound", "jianxiong"),
        ("Death.wav", "sound", "death"),
    ],
)
def test_a_file_is_known_by_its_name(tmp_path, name, kind, id):
    clutter = (".DS_Store", "Thumbs.db", "desktop.ini", "._caocao.png", "__MACOSX/x.png", "a.TXT")
    clutter += ("Icon\r", "ehthumbs.db", "caocao.png:Zone.Identifier")
    files = {**dict.fromkeys(clutter, b"x"), name: b"\xef\xbb\xbf" + svg()}
    media = load_media(filled(tmp_path, files))
    assert (list(media.of_operator), media.problems) == ([(kind, id)], [])


@pytest.mark.parametrize(
    ("name", "content", "says"),
    [
        ("caocoa.png", JPEG, "no general has this name; the nearest is caocao"),
        ("slash.png", JPEG, "no general has this name"),
        ("caocao.mp3", JPEG, "no card, skill or sound of the table has this name"),
        ("liubei.HEIC", JPEG, "a picture or sound must be one of .png, .jpg"),
        ("liubei.png", b"", "it is empty"),
        ("liubei.png", bytes(2**20 + 1), "it has 1025 KiB, and the most for any portrait is 1024"),
        ("art/liubei.svg", svg(" " * 2**14), "it has 17 KiB, and the most for any emblem is 16"),
        ("art/liubei.svg", b"<svg/>", "it must begin with <svg xmlns="),
        ("liubei.svg", svg().decode().encode("utf-16"), "it is not XML in UTF-8"),
        ("孙权.png", JPEG, "{folder}/sunquan.jpg is the portrait of sunquan already"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_used_is_named_and_the_rest_serve(tmp_path, name, content, says):
    media = load_media(filled(tmp_path, {"sunquan.jpg": JPEG, name: content}))
    [problem] = media.problems
    assert problem.startswith(f"{tmp_path / name}: {says.format(folder=tmp_path)}")
    assert list(media.of_operator) == [("portrait", "sunquan")]


def test_a_linked_folder_is_read_once(tmp_path):
    own = filled(tmp_path / "own", {"liubei.jpg": JPEG})
    filled(tmp_path / "elsewhere", {"caocao.jpg": JPEG})
    (tmp_path / "own/wei").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "elsewhere/back").symlink_to(own)
    media = load_media(own)
    assert ([id for _, id in media.of_operator], media.problems) == (["liubei", "caocao"], [])


def test_a_folder_that_may_not_be_read_is_named(tmp_path, monkeypatch):
    own = filled(tmp_path, {"wei/caocao.jpg": JPEG, "wu/sunquan.jpg": JPEG})
    iterdir = Path.iterdir

    # No mode keeps out root, as which the tests may run.
    def guarded(folder):
        if folder == tmp_path / "wei":
            raise PermissionError(13, "Permission denied")
        return iterdir(folder)

    monkeypatch.setattr(Path, "iterdir", guarded)
    media = load_media(own)
    assert media.problems == [f"{tmp_path / 'wei'}: Permission denied"]
    assert list(media.of_operator) == [("portrait", "sunquan")]


def test_the_command_lists_what_is_used_and_fails_on_the_rest(tmp_path):
    def run(folder):
        return CliRunner().invoke(main, ["media"], env={"SHIGUAN_MEDIA_FOLDER": str(folder)})

    in_gbk = os.fsdecode("刘备.png".encode("gbk"))
    result = run(filled(tmp_path, {"曹操.png": JPEG, in_gbk: JPEG}))
    assert result.stdout.splitlines() == [
        f"portrait of caocao: {tmp_path}/曹操.png",
        "1 in use, 1 passed over",
    ]
    assert result.exit_code == 1 and "no general has this name; it is not in UTF-8" in result.stderr
    missing = run(tmp_path / "none")
    assert missing.exit_code == 2 and "SHIGUAN_MEDIA_FOLDER: there is no folder" in missing.stderr


def test_the_operators_go_before_a_packs_and_those_before_ours(tmp_path):
    packs = packs_folder(tmp_path / "packs")
    brought = ("portraits/liubei.jpg", "portraits/caocao.jpg", "portraits/gengfu.jpg")
    filled(packs / "example", {**dict.fromkeys(brought, JPEG), "sounds/attack.wav": wav(1)})
    own = filled(tmp_path / "own", {"art/caocao.svg": svg(), "更夫.png": JPEG})
    with installed(packs):
        game = GAMES["identity"]
        files = files_for(game, game.settle(2, WITH_EXAMPLE, None), own)
        without = files_for(game, game.settle(2, {}, None), own)
    assert files["portrait", "gengfu"].path == tmp_path / "own/更夫.png"
    assert files["emblem", "caocao"].content == svg() and ("portrait", "caocao") not in files
    assert files["portrait", "liubei"].path == packs / "example/portraits/liubei.jpg"
    assert ("sound", "attack") in files
    assert {kind for kind, _ in without} == {"emblem"}


def test_every_general_that_we_ship_has_an_emblem(tmp_path):
    with installed(packs_folder(tmp_path)):
        game = GAMES["identity"]
        generals = {("emblem", each.id) for each in game.catalog(None).characters}
        assert (set(files_for(game, None, "")), load_media("").problems) == (generals, [])


def test_the_tables_sounds_are_those_that_it_synthesises():
    source = (STATIC / "js/table/synth.js").read_text("utf-8")
    synthesised = source.partition("export const SOUNDS")[2]
    assert tuple(re.findall(r"^  (\w+): ", synthesised, re.MULTILINE)) == TABLE_SOUNDS
