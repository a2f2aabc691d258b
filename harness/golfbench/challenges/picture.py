"""What a challenge's `draw` returns, and a canvas to draw it on."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

Span = str | tuple[str, str]  # Text, alone or with the name of a colour.
Point = tuple[float, float]

COLOURS = {
    "black": "#1f2328",
    "blue": "#1f6feb",
    "red": "#d1242f",
    "green": "#1a7f37",
    "yellow": "#e3b505",
    "grey": "#8c959f",
    "magenta": "#bf3989",
    "orange": "#e8710a",
    "cyan": "#54c1e8",
    "brown": "#7d2e12",
    "pale": "#e6e9ed",
    "white": "#ffffff",
}


class Canvas:
    """An SVG drawing that grows to hold what is put on it. Text is always escaped.

    `mark` names a shape, so that a `Step` can highlight it. The report's page prints `caption` below the drawing, with
    `key`, which says what each colour means.
    """

    MARGIN = 12

    def __init__(self, caption: str = "", key: Mapping[str, str] | None = None) -> None:
        self.caption = caption
        self.key = {COLOURS[colour]: meaning for colour, meaning in (key or {}).items()}
        self._shapes: list[str] = []
        self.width = self.height = 0.0

    def line(self, points: Sequence[Point], colour: str = "black", width: float = 2) -> None:
        path = " ".join(f"{x:g},{y:g}" for x, y in points)
        self._add("polyline", points, points=path, fill="none", stroke=COLOURS[colour], stroke_width=width)

    def box(self, corner: Point, size: Point, fill: str, outline: str = "", mark: str = "") -> None:
        (x, y), (width, height) = corner, size
        paint = _paint(fill, outline, mark)
        self._add("rect", [(x + width, y + height)], x=x, y=y, width=width, height=height, **paint)

    def disc(self, centre: Point, radius: float, fill: str, outline: str = "", mark: str = "") -> None:
        x, y = centre
        self._add("circle", [(x + radius, y + radius)], cx=x, cy=y, r=radius, **_paint(fill, outline, mark))

    def text(self, at: Point, words: str, colour: str = "black", size: float = 13, centred: bool = False) -> None:
        from html import escape

        x, y = at
        shown = "".join(char if char.isprintable() else "\ufffd" for char in words)
        reach = (x + len(words) * size * (0.31 if centred else 0.62), y + size / 2)
        style = {"fill": COLOURS[colour], "font_size": size, "text_anchor": "middle" if centred else "start"}
        self._add("text", [reach], escape(shown), x=x, y=y + size * 0.35, **style)

    def svg(self) -> str:
        width, height = (round(side) + 2 * self.MARGIN for side in (self.width, self.height))
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-family="monospace" stroke-linecap="round" '
            f'stroke-linejoin="round"><rect width="100%" height="100%" fill="#ffffff"/>'
            f'<g transform="translate({self.MARGIN} {self.MARGIN})">{"".join(self._shapes)}</g></svg>'
        )

    def _add(self, tag: str, reach: Sequence[Point], content: str = "", /, **attributes: object) -> None:
        from html import escape

        self.width = max([self.width, *(x for x, _ in reach)])
        self.height = max([self.height, *(y for _, y in reach)])
        values = {name: round(v, 1) if isinstance(v, float) else v for name, v in attributes.items() if v != ""}
        written = " ".join(f'{name.replace("_", "-")}="{escape(str(value))}"' for name, value in values.items())
        self._shapes.append(f"<{tag} {written}>{content}</{tag}>")


def _paint(fill: str, outline: str, mark: str) -> dict[str, str]:
    return {"fill": COLOURS[fill], "stroke": COLOURS[outline] if outline else "", "data_mark": mark}


class Step(NamedTuple):
    """One state of an interactive picture: the marks to highlight, and the index of the next state for each key."""

    lit: Sequence[str]
    caption: str
    left: int
    right: int


class Picture(NamedTuple):
    """A drawing of an input and an answer. The text must be complete without its colours."""

    text: Sequence[Span]
    canvas: Canvas | None = None
    dot: str | None = None
    walk: Sequence[Step] = ()
