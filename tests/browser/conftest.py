"""The fixtures. They need `cargo build`, ssh, and Chromium on the PATH or named in CHROMIUM."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

import pytest
from classroom import HOST, TIMEOUT_SECONDS, Classroom
from playwright.sync_api import Browser, expect, sync_playwright
from student import PHONE, Device, Student

FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
]


class Devices:
    """Each has storage of its own."""

    def __init__(self, browser: Browser):
        self.browser = browser
        self.faults: list[str] = []
        self.addresses: list[str] = []

    def take(
        self,
        device: Device = PHONE,
        scheme: Literal["dark", "light"] = "dark",
        motion: Literal["no-preference", "reduce"] = "no-preference",
    ) -> Student:
        context = self.browser.new_context(
            viewport={"width": device.width, "height": device.height},
            device_scale_factor=device.pixel_ratio,
            has_touch=device.has_touch,
            is_mobile=device.has_touch,
            color_scheme=scheme,
            reduced_motion=motion,
        )
        context.on("weberror", lambda fault: self.faults.append(str(fault.error)))
        context.on("request", lambda request: self.addresses.append(request.url))
        context.set_default_timeout(TIMEOUT_SECONDS * 1000)
        return Student(context.new_page())


@pytest.fixture(scope="session")
def browser() -> Iterator[Browser]:
    program = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    assert program, "install Chromium, or name it in CHROMIUM"
    expect.set_options(timeout=TIMEOUT_SECONDS * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


@pytest.fixture
def devices(browser: Browser) -> Iterator[Devices]:
    """Every test also checks that no script failed, and that nothing came from elsewhere."""
    devices = Devices(browser)
    yield devices
    for context in browser.contexts:
        context.close()
    assert devices.faults == []
    assert all(
        address.startswith((f"http://{HOST}:", "http://127.0.0.1:"))
        for address in devices.addresses
    )


@pytest.fixture
def room(tmp_path: Path) -> Iterator[Classroom]:
    classroom = Classroom(tmp_path)
    yield classroom
    classroom.close()
