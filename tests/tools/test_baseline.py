"""Without the commit that speed is measured against, a benchmark says why, and goes on."""

import subprocess

import pytest

from benchmarks import baseline


@pytest.mark.parametrize(
    ("state", "said"),
    [("archive", "no git history"), ("shallow", "--unshallow"), ("no git", "not installed")],
)
def test_it_names_what_is_missing(state, said, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(baseline, "TODAY", tmp_path)
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    if state == "shallow":
        subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    if state == "no git":
        monkeypatch.setenv("PATH", str(tmp_path))
    with baseline.baseline_tree() as tree:
        assert tree is None
    assert said in capsys.readouterr().out
