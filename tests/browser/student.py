"""Someone at the page. They read it as a screen reader does, and use it by touch."""

import io
import re
from typing import NamedTuple

from PIL import Image
from playwright.sync_api import Locator, Page, expect


class Device(NamedTuple):
    name: str
    width: int
    height: int
    pixel_ratio: float
    has_touch: bool


PHONE = Device("phone", 390, 844, 3, has_touch=True)
TABLET = Device("tablet", 820, 1180, 2, has_touch=True)
LAPTOP = Device("laptop", 1366, 768, 1.25, has_touch=False)

# On dark paper, for groups of one, two and four.
CHIP_COLOURS = [(215, 135, 0), (0, 135, 255), (215, 95, 175)]


class Student:
    def __init__(self, page: Page):
        self.page = page

    def join(self, link: str, name: str) -> "Student":
        self.page.goto(link)
        self.page.get_by_label("Your name").fill(name)
        return self.tap("Join").sees("Learn to win")

    def words(self) -> str:
        return "\n".join(self.page.locator("#text p").all_text_contents())

    def sees(self, pattern: str) -> "Student":
        """A space in the pattern also matches the end of a line."""
        expect(self.page.locator("#text")).to_contain_text(re.compile(pattern.replace(" ", " ?")))
        return self

    def is_told(self, text: str) -> "Student":
        expect(self.page.get_by_text(text)).to_be_visible()
        return self

    def is_seated(self) -> "Student":
        expect(self.page.locator("#trouble")).to_be_hidden()
        expect(self.page.locator("#cells")).to_be_visible()
        return self

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name, exact=True)

    def tap(self, *names: str) -> "Student":
        for name in names:
            if self.page.evaluate("navigator.maxTouchPoints"):
                self.button(name).tap()
            else:
                self.button(name).click()
        return self

    def slide(self, start: tuple[float, float], across: float, down: float) -> "Student":
        """Playwright's own finger can only tap."""
        screen = self.page.context.new_cdp_session(self.page)
        steps = 20
        for step in range(steps + 1):
            point = {"x": start[0] + across * step / steps, "y": start[1] + down * step / steps}
            kind = "touchMove" if step else "touchStart"
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return self

    def board(self) -> Image.Image:
        """In device pixels."""
        return Image.open(io.BytesIO(self.page.locator("#stage").screenshot())).convert("RGB")

    def last_chip(self) -> tuple[float, float]:
        """In CSS pixels: a point inside the lowest solid chip, found by looking."""
        side = 4
        board = self.board().reduce(round(side * self.page.evaluate("devicePixelRatio")))
        for y in reversed(range(board.height)):
            # The panel, on the right, has the same colours.
            for x in range(board.width // 2):
                if board.getpixel((x, y)) in CHIP_COLOURS:
                    return (x + 0.5) * side, (y + 0.5) * side
        raise AssertionError("there is no chip")
