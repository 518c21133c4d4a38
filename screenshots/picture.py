"""Draws a terminal's screen. Like a terminal, it draws blocks and lines without a font."""

import unicodedata
from collections.abc import Iterator
from io import BytesIO
from xml.sax.saxutils import escape

import numpy as np
import pyte
import resvg_py
from PIL import Image

WIDTH, HEIGHT, MARGIN = 10, 20, 16
FONT = "DejaVu Sans Mono, Menlo, Consolas, monospace"

QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
LOWER_EIGHTHS, LEFT_EIGHTHS = " ▁▂▃▄▅▆▇", " ▏▎▍▌▋▊▉"
EDGES = {"▔": (0, 0, 1, 0.125), "▕": (0.875, 0, 0.125, 1)}
DIAGONALS = {"╲": [(0, 1)], "╱": [(1, 0)], "╳": [(0, 1), (1, 0)]}
"""For each stroke, how far to the right it meets the top and the bottom."""
ARMS: dict[str, list[tuple[float, float]]] = {
    "LEFT": [(0, 0.5)],
    "RIGHT": [(1, 0.5)],
    "UP": [(0.5, 0)],
    "DOWN": [(0.5, 1)],
    "HORIZONTAL": [(0, 0.5), (1, 0.5)],
    "VERTICAL": [(0.5, 0), (0.5, 1)],
}


def to_png(svg: str, zoom: float = 1) -> bytes:
    return bytes(resvg_py.svg_to_bytes(svg_string=svg, zoom=zoom))


def to_gif(svgs: list[str], frame_seconds: float) -> bytes:
    """All frames share one palette, so that each stores only what has changed."""
    frames = [Image.open(BytesIO(to_png(svg))).convert("RGB") for svg in svgs]
    samples = frames[:: len(frames) // 12]
    sheet = Image.fromarray(np.concatenate(samples))
    palette = sheet.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    gif = BytesIO()
    first.save(gif, "GIF", append_images=rest, duration=1000 * frame_seconds, loop=0)
    return gif.getvalue()


def to_svg(screen: pyte.Screen, corner: int) -> str:
    width, height = screen.columns * WIDTH + 2 * MARGIN, screen.lines * HEIGHT + 2 * MARGIN
    cells = [
        (x, y, screen.buffer[y][x]) for y in range(screen.lines) for x in range(screen.columns)
    ]
    frame = colour(screen.buffer[screen.lines // 2][0].bg, "000000")
    papers = (rectangle(x, y, 1, 1, colour(cell.bg, "000000")) for x, y, cell in cells)
    glyphs = (shape for x, y, cell in cells for shape in draw(x, y, cell))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'font-family="{FONT}" font-size="16" text-anchor="middle">'
        f'<rect width="{width}" height="{height}" rx="{corner}" fill="{frame}"/>'
        f'<g transform="translate({MARGIN} {MARGIN})">{"".join(papers)}{"".join(glyphs)}</g></svg>'
    )


def colour(value: str, default: str) -> str:
    return f"#{default if value == 'default' else value}"


def rectangle(x: float, y: float, width: float, height: float, fill: str) -> str:
    return (
        f'<rect x="{x * WIDTH}" y="{y * HEIGHT}" width="{width * WIDTH}" '
        f'height="{height * HEIGHT}" fill="{fill}" shape-rendering="crispEdges"/>'
    )


def draw(x: int, y: int, cell: pyte.screens.Char) -> Iterator[str]:
    char, ink = cell.data, colour(cell.fg, "ffffff")
    if cell.underscore:
        yield rectangle(x, y + 0.85, 1, 0.05, ink)
    if not char.strip():
        return
    if char in QUADRANTS:
        for bit in range(4):
            if QUADRANTS.index(char) >> bit & 1:
                yield rectangle(x + bit % 2 / 2, y + bit // 2 / 2, 0.5, 0.5, ink)
    elif char in LOWER_EIGHTHS:
        filled = LOWER_EIGHTHS.index(char) / 8
        yield rectangle(x, y + 1 - filled, 1, filled, ink)
    elif char in LEFT_EIGHTHS:
        yield rectangle(x, y, LEFT_EIGHTHS.index(char) / 8, 1, ink)
    elif char in EDGES:
        left, top, width, height = EDGES[char]
        yield rectangle(x + left, y + top, width, height, ink)
    elif char in DIAGONALS:
        for start, end in DIAGONALS[char]:
            path = f"M{(x + start) * WIDTH} {y * HEIGHT}L{(x + end) * WIDTH} {(y + 1) * HEIGHT}"
            yield f'<path d="{path}" stroke="{ink}" stroke-width="1.6"/>'
    elif (name := unicodedata.name(char[0], "")).startswith("BOX"):
        yield box_line(x, y, name, ink)
    else:
        weight = "bold" if cell.bold else "normal"
        yield (
            f'<text x="{(x + 0.5) * WIDTH}" y="{(y + 0.76) * HEIGHT}" fill="{ink}" '
            f'font-weight="{weight}">{escape(char)}</text>'
        )


def box_line(x: int, y: int, name: str, ink: str) -> str:
    """A box-drawing character's Unicode name lists its arms."""
    centre = f"{(x + 0.5) * WIDTH} {(y + 0.5) * HEIGHT}"
    ends = [
        f"{(x + right) * WIDTH} {(y + down) * HEIGHT}"
        for word in name.split()
        for right, down in ARMS.get(word, ())
    ]
    bend = "Q" if "ARC" in name else "L"
    path = "".join(f"M{ends[0]}{bend}{centre} {end}" for end in ends[1:] or ends)
    dashes = ' stroke-dasharray="5 5"' if "DASH" in name else ""
    thickness = 2.6 if "HEAVY" in name else 1.2
    return f'<path d="{path}" fill="none" stroke="{ink}" stroke-width="{thickness}"{dashes}/>'
