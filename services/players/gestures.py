"""Quick phrases, and things to throw at a seat. Their keys and words are the web client's."""

from domain.kernel.texts import Language
from domain.match.room import Room
from infra.chat import Saying
from services.errors import Invalid
from services.web.texts import area_texts


def gesture_saying(
    room: Room, author_id: str, gesture: str, target: int | None, language: Language
) -> Saying:
    """With a `text` in `language`, for clients that know no gestures."""
    phrases, throws = _words("gesture.say.", language), _words("gesture.throw.", language)
    if gesture in phrases:
        if target is not None:
            raise Invalid("bad_message", "a phrase takes no `target`")
        return Saying(phrases[gesture], gesture)
    if gesture not in throws:
        raise Invalid("bad_message", f"a gesture is one of: {', '.join([*phrases, *throws])}")
    own_seat = seat_of(room, author_id)
    if own_seat is None:
        raise Invalid("bad_message", "nothing can be thrown until the seats are drawn")
    if target is None or target == own_seat or not 1 <= target <= len(room.members):
        raise Invalid("bad_message", "a throw takes a `target`: another seat at this table")
    seat = area_texts("table_gestures")["gesture.seat"][language].format(n=target)
    return Saying(throws[gesture].format(target=seat), gesture, target)


def seat_of(room: Room, player_id: str) -> int | None:
    return None if room.status in ("open", "cancelled") else room.seat_held_by(player_id)


def _words(prefix: str, language: Language) -> dict[str, str]:
    texts = area_texts("table_gestures").items()
    return {
        key.removeprefix(prefix): text[language] for key, text in texts if key.startswith(prefix)
    }
