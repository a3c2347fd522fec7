import pytest

from domain.kernel.texts import Phrase, Text, render

TEXTS = {
    "draw": Text("摸 {amount} 张", "{amount} {amount|card|cards}"),
    "fall": Text("{targets}阵亡", "{targets} {targets|falls|fall}"),
}


@pytest.mark.parametrize(
    ("phrase", "sentence"),
    [
        (Phrase("draw"), "0 cards"),
        (Phrase("draw", amount=1), "1 card"),
        (Phrase("draw", amount=2), "2 cards"),
        (Phrase("fall", targets=(2,)), "2 falls"),
        (Phrase("fall", targets=(1, 3)), "1, 3 fall"),
    ],
)
def test_a_plural_slot_picks_its_word_by_a_number_or_a_length(phrase, sentence):
    assert render(phrase, TEXTS, "en", str) == sentence
