"""What the parts of the players' screen share: a view, and sizes that follow the height of the window."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tracker.engine.public import PublicFighter, PublicView
from tracker.ui import theme
from tracker.ui.map.sprites import Look, draw_look, portrait_of
from tracker.ui.painting import GRAVEST_FIRST


def state_words(fighter: PublicFighter) -> list[str]:
    """All that is said of a fighter, after the name. Room is short, so what the figures say is left out."""
    spent = [pool for pool in fighter.pools[1:] if pool.value != pool.maximum]
    pools = [f"{pool.name} {pool.value}/{pool.maximum}".replace("-", "−") for pool in (*fighter.pools[:1], *spent)]
    badges = sorted(fighter.badges, key=lambda badge: GRAVEST_FIRST.get(badge.tone, 2))
    words = ["" if pools and not fighter.out else fighter.health, *(badge.text for badge in badges), fighter.posture]
    unique = {word.lower(): word[:1].upper() + word[1:] for word in words if word}
    return [*pools, *unique.values()]


def state_of(fighter: PublicFighter) -> str:
    return " · ".join(state_words(fighter))


def unit_of(widget: QWidget) -> float:
    """The size of ordinary text in pixels: 19 on a screen 768 high."""
    window = widget.window()
    return max(9, min(window.height() / 40, window.width() / 60))


class Panel(QWidget):
    def __init__(self, view: PublicView, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.view = view

    def show_view(self, view: PublicView) -> None:
        self.view = view
        self.setAccessibleDescription("\n".join(self.lines()))
        self.update()

    def lines(self) -> list[str]:
        """All that it says, for a screen reader."""
        raise NotImplementedError

    def draw(self, painter: QPainter, unit: float) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colours().well)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.draw(painter, unit_of(self))

    def sized(self, scale: float, bold: bool = False) -> QFont:
        font = theme.font(bold=bold)
        font.setPixelSize(max(1, round(unit_of(self) * scale)))
        return font

    def draw_figure(self, painter: QPainter, at: QPointF, radius: float, fighter: PublicFighter) -> None:
        look = Look(fighter.side, fighter.glyph, out=fighter.out)
        draw_look(painter, at, max(2, round(radius)), look, portrait_of(fighter.portrait, self.view.images))
