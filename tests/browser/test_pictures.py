"""What can be seen. The pictures are left in target/pictures, to be looked at."""

import subprocess
from pathlib import Path
from typing import Literal

import pytest
import zxingcpp
from classroom import PROGRAM, Classroom
from conftest import Devices
from PIL import Image
from playwright.sync_api import expect
from student import LAPTOP, PHONES, PROJECTOR, TABLET, Device
from terminal_picture import DARK, LIGHT, Theme, draw

PICTURES = PROGRAM.parents[1] / "pictures"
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
    wall = devices.take(PROJECTOR, scheme)
    wall.page.goto(room.projector_link())
    [link] = scan(wall.sees("0 students here").picture())
    assert wall.page.url == f"{room.page}/"
    for words in wall.page.locator(".large").all():
        assert words.evaluate(
            "it => it.offsetHeight < 2 * parseFloat(getComputedStyle(it).fontSize)"
        )
    devices.take().join(link, "ada")
    wall.page.reload()
    wall.sees("1 student here")


def test_the_wall_looks_the_same_after_a_vote(room: Classroom, devices: Devices) -> None:
    wall = devices.take(PROJECTOR)
    wall.page.goto(room.projector_link())
    ada, teacher = devices.take().join(room.link, "ada"), room.console()
    before = wall.sees("1 student").settles().page.locator("main svg").bounding_box()
    teacher.press("v\r")
    ada.sees("Your vote").tap("Vote").sees("You voted")
    teacher.press("\r")
    wall.sees("Votes").settles()
    teacher.press("ff")
    assert wall.sees("Join the class").settles().page.locator("main svg").bounding_box() == before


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


def test_the_wall_has_large_type_in_any_alphabet(room: Classroom, devices: Devices) -> None:
    wall = devices.take(PROJECTOR)
    wall.page.goto(room.projector_link())
    teacher = room.console().press("v\r")
    for message in ["Élèves, réfléchissez", "Думайте", "فكروا جيدا"]:
        teacher.press(f"m{message}\r")
        words = wall.sees(message).page.locator(".large").filter(has_text=message)
        assert (
            words.evaluate("it => parseFloat(getComputedStyle(it).fontSize)")
            > PROJECTOR.height / 16
        )
        expect(wall.page.locator(".board")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("scheme", SCHEMES)
def test_each_device_has_round_chips_that_fill_its_window(
    room: Classroom, devices: Devices, scheme: Literal["dark", "light"]
) -> None:
    students = {
        it: devices.take(it, scheme).join(room.link, it.name) for it in [*PHONES, TABLET, LAPTOP]
    }
    students[PROJECTOR] = devices.take(PROJECTOR, scheme)
    students[PROJECTOR].page.goto(room.projector_link())

    def photograph(device: Device, name: str) -> None:
        students[device].settles().page.screenshot(
            path=PICTURES / f"{device.name}-{scheme}-{name}.png"
        )

    teacher = room.console().press("v\r")
    for device, student in students.items():
        student.sees("Your vote|voted")
        chip, board = (student.page.locator(it).first for it in [".chip", ".board"])
        assert chip.evaluate("it => it.offsetWidth === it.offsetHeight && it.offsetWidth >= 44")
        assert chip.evaluate("it => getComputedStyle(it, '::before').borderRadius") == "50%"
        box = board.bounding_box()
        assert box and max(box["width"] / device.width, box["height"] / device.height) > 0.45
        photograph(device, "vote")
    teacher.press("z").sees("xor").press("kkk\r")
    for device, student in students.items():
        student.sees("Quiz")
        photograph(device, "quiz")
