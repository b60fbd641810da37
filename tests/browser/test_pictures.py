"""What can be seen. The pictures are left in target/pictures, to be looked at."""

import subprocess
from itertools import groupby
from pathlib import Path
from typing import Literal

import pytest
import zxingcpp
from classroom import PROGRAM, Classroom
from conftest import Devices
from PIL import Image
from student import LAPTOP, PHONE, TABLET, Device, Student
from terminal_picture import DARK, LIGHT, Theme, draw

PICTURES = PROGRAM.parents[1] / "pictures"
FINGER = 44
SCHEMES = ["dark", "light"]


def scan(picture: Image.Image) -> list[str]:
    """Only a code that is dark on light counts, as for many phones."""
    return [code.text for code in zxingcpp.read_barcodes(picture, try_invert=False)]


@pytest.mark.parametrize("size", [(80, 24), (160, 48)])
@pytest.mark.parametrize("theme", [DARK, LIGHT], ids=SCHEMES)
def test_the_projectors_code_can_be_scanned_from_a_terminal(
    room: Classroom, size: tuple[int, int], theme: Theme
) -> None:
    wall = room.serve("--projector", size).sees("? help")
    assert scan(draw(wall.screen, theme)) == [room.link]


@pytest.mark.parametrize("scheme", SCHEMES)
def test_a_browsers_projector_hides_its_key_and_its_code_lets_a_phone_in(
    room: Classroom, devices: Devices, scheme: Literal["dark", "light"]
) -> None:
    wall = devices.take(LAPTOP, scheme)
    wall.page.goto(room.projector_link())
    [link] = scan(wall.sees("0 students here").board())
    assert wall.page.url == f"{room.page}/"
    devices.take().join(link, "ada")
    wall.page.reload()
    wall.sees("1 student here")


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_slips_print_eight_to_a_page_and_a_scanned_one_opens_its_seat(
    room: Classroom, devices: Devices, tmp_path: Path, paper: str
) -> None:
    names = [f"María del Carmen García Fernández {number}" for number in range(1, 21)]
    (tmp_path / "list.csv").write_text("\n".join(["Name", *names]), encoding="utf-8")
    room.run("--roster", str(tmp_path / "list.csv"))
    printer = devices.take(LAPTOP).page
    printer.set_content(room.run("--slips", "--web-host", room.page))
    printer.pdf(path=tmp_path / "slips.pdf", format=paper)
    subprocess.run(["pdftoppm", "-r", "200", "-png", "slips.pdf", "page"], cwd=tmp_path, check=True)
    pages = [Image.open(path) for path in sorted(tmp_path.glob("page*.png"))]
    PICTURES.mkdir(exist_ok=True)
    pages[0].save(PICTURES / f"slips-{paper}.png")
    links = [scan(page) for page in pages]
    assert [len(set(some)) for some in links] == [8, 8, 4]

    student = devices.take()
    student.page.goto(links[0][0])
    student.sees(r"nimsum\s+María del Carmen").sees("Learn to win")
    assert student.page.url == f"{room.page}/"


def assert_buttons_fit_a_finger(student: Student, device: Device) -> None:
    buttons = student.page.locator("#keys button, #main button, #more").all()
    assert len(buttons) > 2
    for button in buttons:
        box = button.bounding_box()
        assert box and min(box["width"], box["height"]) >= FINGER
        assert box["x"] + box["width"] <= device.width
        assert box["y"] + box["height"] <= device.height


def assert_chips_have_no_seams(board: Image.Image) -> None:
    """The most common colour after the paper's is a chip's. Its shades would be blur or seams."""
    counts = sorted(board.getcolors(board.width * board.height) or [], reverse=True)
    (_, paper), (_, chip) = counts[:2]
    edges = 0
    for y in range(0, board.height, 5):
        runs = groupby(board.getpixel((x, y)) for x in range(board.width))
        widths = [(colour, len(list(run))) for colour, run in runs]
        for index, (colour, width) in enumerate(widths[:-1]):
            # No stroke of a letter is as wide.
            if colour == chip and width > board.width // 40:
                after, gap = widths[index + 1]
                assert after == paper and gap > 2, y
                edges += 1
    assert edges > 20


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("device", [PHONE, TABLET, LAPTOP], ids=lambda device: device.name)
def test_chips_are_crisp_and_buttons_fit_a_finger(
    room: Classroom, devices: Devices, device: Device, scheme: Literal["dark", "light"]
) -> None:
    ada = devices.take(device, scheme).join(room.link, "ada")
    teacher = room.console().press("v\r")
    ada.sees("Your vote").tap("Left more").sees("Take 2")
    ada.page.screenshot(path=PICTURES / f"{device.name}-{scheme}-vote.png")
    assert_chips_have_no_seams(ada.board())
    assert_buttons_fit_a_finger(ada, device)
    teacher.press("z").sees("xor").press("jj\r")
    ada.sees("Question 1 of 10")
    ada.page.screenshot(path=PICTURES / f"{device.name}-{scheme}-quiz.png")
    assert_buttons_fit_a_finger(ada, device)
