"""One seat's picture of a game, and its forecasts. The only door from the game to a player."""

from pbem.view.forecast import Forecast, Foreseen, Plan, forecast
from pbem.view.frames import Frame
from pbem.view.view import View, view_from, view_of

__all__ = [
    "Forecast",
    "Foreseen",
    "Frame",
    "Plan",
    "View",
    "forecast",
    "view_from",
    "view_of",
]
