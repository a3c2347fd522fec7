import asyncio
import gzip
import json

import pytest
from click.testing import CliRunner

from domain.replay.writer import write_replay
from infra.database import Database
from services.cli.main import main
from tests.fixtures.make import FOLDER, FORK
from tests.support.processes import shiguan
from tests.support.records import bodies_of, bot_game, rechained, sealed_match, store_match


@pytest.fixture
def sealed():
    return sealed_match(bot_game(seats=2))


@pytest.fixture
def file(tmp_path, sealed):
    path = tmp_path / "对局.jsonl"
    path.write_bytes(write_replay(sealed))
    return path


def replay(*arguments, **options):
    return CliRunner().invoke(main, ["replay", *map(str, arguments)], **options)


def test_verify_checks_files_and_receipts(file, sealed):
    receipt = sealed.entries[30].digest.hex()
    done = replay("verify", file, "--receipt", receipt)
    assert done.exit_code == 0
    assert f"ok: {sealed.length} events" in done.stdout and "events 1 to 31" in done.stdout
    assert replay("verify", file, "--receipt", "0" * 64).exit_code == 1
    assert replay("verify", file, "--receipt", "soon").exit_code == 2
    piped = replay("verify", "-", "--json", input=gzip.compress(file.read_bytes()))
    assert json.loads(piped.stdout)["ok"]


def test_verify_says_what_a_fork_has_inherited_and_from_where():
    file = FOLDER / "v8" / f"{FORK}.jsonl.gz"
    fork = json.loads(gzip.decompress(file.read_bytes()).splitlines()[0])["match"]["fork"]
    done = replay("verify", file)
    assert done.exit_code == 0
    assert f"a fork of match {fork['parent']} at its event {fork['at']}" in done.stdout
    assert f"inherited: events 1 to {fork['events']}," in done.stdout


@pytest.mark.parametrize("command", ["verify", "show", "html", "import"])
def test_an_altered_file_is_status_1_and_an_unreadable_one_2(file, command):
    sound = file.read_bytes()
    for content, status, cause in (
        (sound.replace(b'"seq":7,', b'"seq":7,"x":1,'), 1, "line 8, event 7"),
        (sound[:-30], 2, "cut off"),
        (sound.replace(b'"version":4', b'"version":9'), 2, "line 1: the file has format version 9"),
    ):
        file.write_bytes(content)
        done = replay(command, file)
        assert (done.exit_code, cause in done.output) == (status, True), done.output
    missing = replay(command, file.with_name("gone"))
    assert (missing.exit_code, "No such file" in missing.stderr) == (2, True)


def test_a_claim_of_unknown_rules_is_not_confirmed_but_can_be_read(file, sealed):
    bodies = bodies_of(sealed)
    for body in bodies:
        if body["type"] == "checkpoint":
            body["revision"] = 99
    bodies[-1]["winners"] = [1, 2]
    file.write_bytes(write_replay(rechained(sealed, bodies)))
    for command, status in (("verify", 1), ("import", 1), ("show", 0), ("html", 0)):
        done = replay(command, file)
        assert done.exit_code == status, done.output
        assert "NOT CONFIRMED" in done.output and "revision 99" in done.output


def test_show_follows_the_flag_and_then_the_locale(file):
    assert "Winners" in replay("show", file, env={"LC_ALL": "C"}).stdout
    assert "胜者" in replay("show", file, env={"LC_ALL": "zh_CN.UTF-8"}).stdout
    assert "胜者" in replay("show", file, "--lang", "ZH", env={"LC_ALL": "C"}).stdout


def test_html_writes_one_page_and_never_over_the_replay(file):
    page = file.with_suffix(".html")
    assert replay("html", file, "-o", page).exit_code == 0
    assert page.read_bytes().lower().startswith(b"<!doctype html>")
    assert replay("html", file).stdout_bytes == page.read_bytes()
    assert replay("html", file, "-o", file).exit_code == 2
    assert replay("verify", file).exit_code == 0


def test_export_import_export_gives_the_same_bytes(settings, file, sealed):
    digest = sealed.entries[-1].digest.hex()
    for said in ("imported", "already imported"):
        done = shiguan("replay", "import", file, settings=settings)
        assert (done.returncode, done.stdout) == (0, f"{said}: {digest}\n")
    again = file.with_name("again.jsonl")
    assert shiguan("replay", "export", digest, "-o", again, settings=settings).returncode == 0
    assert again.read_bytes() == file.read_bytes()


def test_audit_and_rebuild_name_the_broken_match_and_do_the_rest(settings, sealed):
    broken = sealed_match(bot_game(seats=2), id="m0")
    broken = rechained(broken, [*bodies_of(broken)[:9], {"type": "x"}, *bodies_of(broken)[9:]])

    async def fill():
        async with Database(settings) as db:
            for each in (broken, sealed):
                await store_match(db, each)

    asyncio.run(fill())
    assert (
        shiguan("audit", "https://example.org/matches/m1/audit", settings=settings).returncode == 0
    )
    unknown = shiguan("audit", "m2", settings=settings)
    assert (unknown.returncode, "no match with the id 'm2'" in unknown.stderr) == (2, True)
    for command, total in (
        (["audit"], "audited: 2, failed: 1"),
        (["projections", "rebuild"], "projected: 1,"),
    ):
        done = shiguan(*command, settings=settings)
        assert done.returncode == 1
        assert done.stdout.startswith("m0: ")
        assert "event 10: this release cannot read" in done.stdout and total in done.stdout
