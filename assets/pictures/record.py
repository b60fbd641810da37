#!/usr/bin/env python3
"""Makes demo.gif by playing the real program in a pseudo-terminal.

    cargo build --release && pip install pyte pillow && assets/pictures/record.py

It needs a Unix system and the DejaVu Sans Mono fonts.
"""
import os
import pty
import select
import tempfile
import termios
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

HERE = Path(__file__).resolve().parent
PROGRAM = HERE.parents[1] / "target/release/nimsum"
COLUMNS, ROWS = 92, 26
CELL_WIDTH, CELL_HEIGHT = 10, 20
PAPER, INK = "#14161b", "#dcdfe4"
FONTS = {bold: ImageFont.truetype(f"DejaVuSansMono{'-Bold' * bold}.ttf", 16) for bold in (False, True)}

# Blocks are drawn as rectangles, in eighths of a cell, because a font leaves seams between them.
BLOCKS = {chr(0x2580 + rise): [(0, 8 - rise, 8, 8)] for rise in range(1, 9)}
QUARTERS = [(0, 0, 4, 4), (4, 0, 8, 4), (0, 4, 4, 8), (4, 4, 8, 8)]
for mask, block in enumerate("▘▝▀▖▌▞▛▗▚▐▜▄▙▟", start=1):
    BLOCKS[block] = [quarter for bit, quarter in enumerate(QUARTERS) if mask >> bit & 1]

DOWN, RIGHT, ENTER = "\x1b[B", "\x1b[C", "\r"
# Each scene is the program's arguments, then keys, each with the seconds that its frame is held.
SCENES = [
    ("play 3 4 5 --seed 1", [("", 1.6), (RIGHT, 2.4), (ENTER, 0.9), (" ", 1.2)]
     + [("ttt", 1.8), (ENTER, 0.7), (" ", 0.5)] * 4 + [("", 1.5)]),
    ("play kayles 4 9 --seed 1", [(DOWN, 0.8)] + [(RIGHT, 0.3)] * 4 + [(ENTER, 0.9), (" ", 1.6)]),
    ("play wythoff 9 6", [("", 0.8), (DOWN * 2, 0.6), (RIGHT, 2.0)]),
    ("explore nim 3 + kayles 7", [(DOWN, 1.0), (RIGHT, 0.8), (RIGHT, 2.4)]),
]


def photograph(screen):
    picture = Image.new("RGB", (COLUMNS * CELL_WIDTH, ROWS * CELL_HEIGHT), PAPER)
    pen = ImageDraw.Draw(picture)
    for row in range(ROWS):
        for column in range(COLUMNS):
            cell = screen.buffer[row][column]
            colour = INK if cell.fg == "default" else f"#{cell.fg}"
            x, y = column * CELL_WIDTH, row * CELL_HEIGHT
            for left, top, right, bottom in BLOCKS.get("█" if cell.reverse else cell.data, []):
                corners = (x + left * CELL_WIDTH // 8, y + top * CELL_HEIGHT // 8)
                corners += (x + right * CELL_WIDTH // 8 - 1, y + bottom * CELL_HEIGHT // 8 - 1)
                pen.rectangle(corners, fill=colour)
            if cell.data not in BLOCKS:
                pen.text((x, y), cell.data, font=FONTS[cell.bold], fill=PAPER if cell.reverse else colour)
    return picture.quantize(64, method=Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)


def perform(arguments, keys, home):
    child, terminal = pty.fork()
    if child == 0:
        termios.tcsetwinsize(0, (ROWS, COLUMNS))
        os.execve(PROGRAM, ["nimsum", *arguments.split()], {"TERM": "xterm-256color", "NIMSUM_HOME": home})
    screen = pyte.Screen(COLUMNS, ROWS)
    stream = pyte.ByteStream(screen)
    select.select([terminal], [], [], 5)
    for key, seconds in keys:
        os.write(terminal, key.encode())
        while select.select([terminal], [], [], 0.1)[0]:
            stream.feed(os.read(terminal, 1 << 16))
        yield photograph(screen), int(seconds * 1000)
    os.close(terminal)
    os.waitpid(child, 0)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        frames, times = zip(*(frame for scene in SCENES for frame in perform(*scene, home)))
    frames[0].save(HERE / "demo.gif", save_all=True, append_images=frames[1:], duration=times, loop=0)
