"""The view's classes, under the name that the Python interface keeps."""

from domain.sanguosha.state.view import Delayed, Pile, SeatView, View

__all__ = ["Delayed", "Pile", "SeatView", "View"]
