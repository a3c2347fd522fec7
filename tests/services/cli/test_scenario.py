import pytest
from click.testing import CliRunner

from services.cli.main import main

SLASH = """
steps = [{ seat = 1, do = "slash" }]
seats = [{ general = "guanyu", hand = ["slash"] }, { general = "caocao" }]
expect = [{ seat = 2, hp = 3 }]
"""


def scenario(tmp_path, *options, **files):
    for name, text in files.items():
        (tmp_path / f"{name}.toml").write_text(text, encoding="utf-8")
    return CliRunner().invoke(main, ["scenario", str(tmp_path), *options])


def test_the_status_is_that_of_the_worst_file_and_every_file_is_played(tmp_path):
    assert scenario(tmp_path, good=SLASH).exit_code == 0

    failed = scenario(tmp_path, false=SLASH.replace("hp = 3", "hp = 1"))
    assert failed.exit_code == 1
    assert "false.toml\n     expect: seat 2: hp: expected 1, found 3" in failed.stdout

    unreadable = scenario(tmp_path, bad=SLASH.replace("guanyu", "guanyi"))
    assert unreadable.exit_code == 2
    assert "bad.toml: seat 1: general: unknown character 'guanyi'" in unreadable.stderr
    assert "1 passed, 1 failed, 1 could not be read" in unreadable.stdout


def test_a_missing_file_is_bad_input(tmp_path):
    result = CliRunner().invoke(main, ["scenario", str(tmp_path / "none.toml")])
    assert result.exit_code == 2
    assert "none.toml: No such file" in result.stderr


@pytest.mark.parametrize(("language", "seat"), [("zh", "2号位曹操"), ("en", "Seat 2 (Cao Cao)")])
def test_explain_speaks_both_languages(tmp_path, language, seat):
    result = scenario(tmp_path, "--explain", "--lang", language, good=SLASH)
    asked = [line for line in result.stdout.splitlines() if line.startswith("  ? ")]
    assert seat in asked[1]


def test_refusals_failures_and_totals_are_in_the_language_asked_for(tmp_path):
    false, bad = SLASH.replace("hp = 3", "hp = 1"), SLASH.replace("guanyu", "guanyi")
    result = scenario(tmp_path, "missing.toml", "--lang", "zh", false=false, bad=bad)
    assert result.exit_code == 2
    assert "expect：2号位：hp：预期为「1」，实际为「3」" in result.stdout
    assert "0 个成立，1 个不成立，2 个无法读取" in result.stdout
    assert "bad.toml: 1号位：general：没有“guanyi”这个角色" in result.stderr
    assert "missing.toml: 没有这个文件" in result.stderr
