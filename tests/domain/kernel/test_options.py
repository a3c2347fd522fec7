import pytest

from domain.kernel.errors import BadInput
from domain.kernel.game import OptionField
from domain.kernel.options import read_options

FIELDS = (
    OptionField("pace", "one", "slow", ("slow", "fast")),
    OptionField("packs", "many", ("a",), ("a", "b", "c")),
    OptionField("lineup", "many", (), ("a", "b"), high=3),
    OptionField("offer", "number", 0, high=8),
    OptionField("redraw", "flag", False),
    OptionField("banned", "characters", ()),
)
NAMES = {"caocao": "曹操", "liubei": "刘备"}


def test_defaults_are_filled_in_as_plain_json():
    assert read_options(FIELDS, {}) == {
        "pace": "slow",
        "packs": ["a"],
        "lineup": [],
        "offer": 0,
        "redraw": False,
        "banned": [],
    }


@pytest.mark.parametrize(
    ("name", "given", "read"),
    [
        ("pace", " FAST ", "fast"),
        ("packs", "c， A,,c", ["a", "c"]),
        ("lineup", ("b", "a", "B"), ["b", "a", "b"]),
        ("offer", " 8", 8),
        ("offer", 3, 3),
        ("redraw", "On", True),
        ("redraw", 0, False),
        ("banned", "刘备, CaoCao，liubei", ["caocao", "liubei"]),
    ],
)
def test_a_value_is_read_typed_or_as_text(name, given, read):
    assert read_options(FIELDS, {f" {name.upper()} ": given}, NAMES)[name] == read


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"pase": "slow"}, "unknown option 'pase'; did you mean 'pace'?"),
        ({"pace": "fist"}, "unknown value of pace 'fist'; did you mean 'fast'?"),
        ({"pace": 1}, "option pace takes slow or fast"),
        ({"packs": None}, "the option packs is a list"),
        ({"lineup": "a,a,a,a"}, "option lineup takes a list of at most 3 character ids"),
        ({"offer": True}, "the option offer is from 0 to 8, not 'True'"),
        ({"redraw": 2}, "the option redraw is true or false, not '2'"),
        ({"banned": ["caocoa"]}, "unknown general 'caocoa'; did you mean 'caocao'?"),
    ],
)
def test_a_mistake_is_named(given, message):
    with pytest.raises(BadInput) as raised:
        read_options(FIELDS, given, NAMES)
    assert str(raised.value) == message
