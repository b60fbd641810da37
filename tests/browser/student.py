"""Someone at the page. They find its controls by their names, and use them by touch."""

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


PHONE = Device("phone", 390, 664, 2, has_touch=True)
SMALL_PHONE = Device("small-phone", 320, 454, 2, has_touch=True)
SIDEWAYS_PHONE = Device("sideways-phone", 568, 280, 2, has_touch=True)
TABLET = Device("tablet", 820, 1180, 1, has_touch=True)
LAPTOP = Device("laptop", 1366, 768, 1.25, has_touch=False)
PROJECTOR = Device("projector", 1280, 720, 1, has_touch=False)
PHONES = [PHONE, SMALL_PHONE, SIDEWAYS_PHONE]
FINGER = 44
STILLNESS = """() => new Promise((settled) => {
    let timer = setTimeout(settled, 350);
    const watcher = new MutationObserver(() => {
        clearTimeout(timer);
        timer = setTimeout(() => settled(watcher.disconnect()), 350);
    });
    watcher.observe(document.body, { subtree: true, childList: true, characterData: true });
})"""
LAG = """(time) => {
    window.sendAtOnce ??= WebSocket.prototype.send;
    WebSocket.prototype.send = function (text) {
        setTimeout(() => sendAtOnce.call(this, text), time);
    };
}"""


class Student:
    def __init__(self, page: Page):
        self.page = page
        self.seat = page.locator("#seat")

    def join(self, link: str, name: str) -> "Student":
        self.page.goto(link)
        self.page.get_by_label("Your name").fill(name)
        return self.tap("Join").sees("Learn to win")

    def words(self) -> str:
        return " ".join(self.seat.inner_text().split())

    def sees(self, pattern: str) -> "Student":
        expect(self.seat).to_contain_text(
            re.compile(pattern.replace(" ", r"\s+"), re.DOTALL), use_inner_text=True
        )
        return self

    def settles(self) -> "Student":
        """Waits until the page has been still for a moment."""
        self.page.evaluate(STILLNESS)
        return self

    def lags(self, milliseconds: int) -> "Student":
        """From now on, what the page sends is held up on its way."""
        self.page.evaluate(LAG, milliseconds)
        return self

    def is_told(self, text: str) -> "Student":
        expect(self.page.get_by_text(text)).to_be_in_viewport()
        return self

    def is_seated(self) -> "Student":
        expect(self.page.locator("#trouble")).to_be_hidden()
        expect(self.page.locator(".screen")).to_be_visible()
        return self

    def button(self, name: str) -> Locator:
        """A piece's name may end with the number that it shows."""
        return self.page.get_by_role(
            "button", name=re.compile(rf"^{re.escape(name)}(, showing .*)?$")
        )

    def touch(self, control: Locator) -> "Student":
        if self.page.evaluate("navigator.maxTouchPoints"):
            control.tap()
        else:
            control.click()
        return self

    def tap(self, *names: str) -> "Student":
        for name in names:
            self.touch(self.button(name))
        return self

    def open(self, *names: str) -> "Student":
        """Taps the entries of menus, which have more words after their names."""
        for name in names:
            title = self.page.get_by_text(name, exact=True)
            self.touch(self.page.locator(".entry").filter(has=title))
        return self

    def more(self, name: str) -> "Student":
        self.tap("More")
        return self.touch(
            self.page.get_by_role("dialog").get_by_role("button", name=name, exact=True)
        )

    def type(self, text: str) -> "Student":
        """As a phone's keyboard does, which names no keys."""
        self.touch(self.page.locator("input[data-active]"))
        self.page.keyboard.insert_text(text)
        return self

    def slide(self, start: tuple[float, float], end: tuple[float, float]) -> "Student":
        """Playwright's own finger can only tap."""
        screen = self.page.context.new_cdp_session(self.page)
        steps = 20
        for step in range(steps + 1):
            x, y = (
                near + (far - near) * step / steps for near, far in zip(start, end, strict=True)
            )
            kind = "touchMove" if step else "touchStart"
            screen.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            )
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        # A tap straight after a quick slide only stops the fling.
        return self.settles()

    def middle_of(self, name: str) -> tuple[float, float]:
        box = self.button(name).bounding_box()
        assert box
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def picture(self) -> Image.Image:
        return Image.open(io.BytesIO(self.page.screenshot())).convert("RGB")
