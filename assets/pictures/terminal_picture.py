"""Draws a terminal's screen. It needs the DejaVu Sans Mono fonts."""

from typing import NamedTuple

import pyte
from PIL import Image, ImageDraw, ImageFont

CELL_WIDTH, CELL_HEIGHT = 10, 20
REGULAR = ImageFont.truetype("DejaVuSansMono.ttf", 16)
BOLD = ImageFont.truetype("DejaVuSansMono-Bold.ttf", 16)

# Blocks are drawn as rectangles, in eighths of a cell, because a font leaves seams between them.
BLOCKS = {chr(0x2580 + rise): [(0, 8 - rise, 8, 8)] for rise in range(1, 9)}
QUARTERS = [(0, 0, 4, 4), (4, 0, 8, 4), (0, 4, 4, 8), (4, 4, 8, 8)]
for mask, block in enumerate("▘▝▀▖▌▞▛▗▚▐▜▄▙▟", start=1):
    BLOCKS[block] = [quarter for bit, quarter in enumerate(QUARTERS) if mask >> bit & 1]


class Theme(NamedTuple):
    paper: str
    ink: str


DARK = Theme("#14161b", "#dcdfe4")
LIGHT = Theme("#ffffff", "#22252b")


def draw_cell(
    pen: ImageDraw.ImageDraw, cell: pyte.screens.Char, x: int, y: int, theme: Theme
) -> None:
    ink = theme.ink if cell.fg == "default" else f"#{cell.fg}"
    paper = theme.paper if cell.bg == "default" else f"#{cell.bg}"
    if cell.reverse:
        ink, paper = paper, ink
    if paper != theme.paper:
        pen.rectangle((x, y, x + CELL_WIDTH - 1, y + CELL_HEIGHT - 1), fill=paper)
    for left, top, right, bottom in BLOCKS.get(cell.data, []):
        top_left = (x + left * CELL_WIDTH // 8, y + top * CELL_HEIGHT // 8)
        bottom_right = (x + right * CELL_WIDTH // 8 - 1, y + bottom * CELL_HEIGHT // 8 - 1)
        pen.rectangle((top_left, bottom_right), fill=ink)
    if cell.data not in BLOCKS and cell.data != " ":
        pen.text((x, y), cell.data, font=BOLD if cell.bold else REGULAR, fill=ink)


def draw(screen: pyte.Screen, theme: Theme) -> Image.Image:
    size = (screen.columns * CELL_WIDTH, screen.lines * CELL_HEIGHT)
    picture = Image.new("RGB", size, theme.paper)
    pen = ImageDraw.Draw(picture)
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell = screen.buffer[row][column]
            draw_cell(pen, cell, column * CELL_WIDTH, row * CELL_HEIGHT, theme)
    return picture
