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
import time
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import pyte
from PIL import Image
from terminal_picture import DARK, draw

HERE = Path(__file__).resolve().parent
PROGRAM = HERE.parents[1] / "target/release/nimsum"
COLUMNS, ROWS = 100, 30
PALETTE_SIZE = 64
STARTUP_SECONDS = 5
# A frame is complete once the program has been silent for this long.
QUIET_SECONDS = 0.01
# A GIF counts in hundredths of a second, and viewers slow down anything shorter than two.
TICK_MILLISECONDS = 10
FEWEST_TICKS = 2
# The program paces its motion by the replies to this.
QUERY, REPLY = b"\x1b[c", b"\x1b[?62c"

DOWN, RIGHT, LEFT, HOME, ENTER = "\x1b[B", "\x1b[C", "\x1b[D", "\x1b[H", "\r"


class Scene(NamedTuple):
    arguments: str
    # The keys to press, each with the seconds that pass before the next.
    presses: list[tuple[str, float]]


class Frame(NamedTuple):
    picture: Image.Image
    milliseconds: int


class Output(NamedTuple):
    data: bytes
    seconds: float


HINTED_TURN = [("ttt", 1.0), (ENTER, 1.9)]
SCENES = [
    Scene(
        "play 3 4 5 --seed 1",
        [("", 2.2), (LEFT, 1.8), ("x", 2.4), ("xx", 2.0), (ENTER, 2.4), *HINTED_TURN],
    ),
    Scene(
        "play dollar 2 5 7 11 --seed 1",
        [("", 1.8), *[(RIGHT, 0.4)] * 2, (ENTER, 1.0), ("x", 1.8), ("x", 2.0), (ENTER, 2.4)],
    ),
    Scene("play hackenbush:@garden --seed 1", [("", 1.8), ("x", 1.8), *HINTED_TURN]),
    Scene("play kayles 9 --seed 1", [("", 0.8), *[(RIGHT, 0.12)] * 8, ("", 0.6), (ENTER, 2.2)]),
    Scene("ladder", [("", 1.2), (DOWN, 1.4)]),
    Scene("ladder 1 --seed 1", [("", 1.4), *[(HOME, 0.7), (ENTER, 1.9)] * 2, ("", 1.6)]),
]


def screenshot(screen: pyte.Screen) -> Image.Image:
    return draw(screen, DARK).quantize(
        PALETTE_SIZE, method=Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE
    )


def has_output(terminal: int, within_seconds: float) -> bool:
    readable, _, _ = select.select([terminal], [], [], within_seconds)
    return bool(readable)


def listen(terminal: int, seconds: float) -> Iterator[Output]:
    """Each frame that arrives in that time, with the time at which it did."""
    end = time.monotonic() + seconds
    while has_output(terminal, max(0.0, end - time.monotonic())):
        arrived, data = time.monotonic(), b""
        while has_output(terminal, QUIET_SECONDS):
            chunk = os.read(terminal, 1 << 16)
            os.write(terminal, REPLY * chunk.count(QUERY))
            data += chunk
        yield Output(data, arrived)


def play(scene: Scene, home: str) -> list[Output]:
    """All that the program writes. The last entry is empty, and gives the time of the end."""
    child, terminal = pty.fork()
    if child == 0:
        termios.tcsetwinsize(0, (ROWS, COLUMNS))
        environment = {"TERM": "xterm-256color", "NIMSUM_HOME": home}
        os.execve(PROGRAM, ["nimsum", *scene.arguments.split()], environment)
    has_output(terminal, STARTUP_SECONDS)
    outputs: list[Output] = []
    for keys, seconds in scene.presses:
        os.write(terminal, keys.encode())
        outputs.extend(listen(terminal, seconds))
    outputs.append(Output(b"", time.monotonic()))
    os.close(terminal)
    os.waitpid(child, 0)
    return outputs


def record(scene: Scene, home: str) -> Iterator[Frame]:
    """Draws only once the scene is over, since drawing is slower than the program's motion."""
    screen = pyte.Screen(COLUMNS, ROWS)
    stream = pyte.ByteStream(screen)
    for output, following in pairwise(play(scene, home)):
        stream.feed(output.data)
        ticks = round((following.seconds - output.seconds) * 1000 / TICK_MILLISECONDS)
        if ticks >= FEWEST_TICKS:
            yield Frame(screenshot(screen), ticks * TICK_MILLISECONDS)


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        frames = [frame for scene in SCENES for frame in record(scene, home)]
    first, *rest = (frame.picture for frame in frames)
    durations = [frame.milliseconds for frame in frames]
    first.save(HERE / "demo.gif", save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    main()
