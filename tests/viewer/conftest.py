import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.viewer.browsing import DESKTOP, Window

_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def browser():
    """Ends with each module, since Playwright's event loop would be in the way of other tests."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        give_up = pytest.fail if os.environ.get("PBEM_REQUIRE_TOOLS") == "1" else pytest.skip
        give_up("chromium is not on PATH")
    with sync_playwright() as playwright:
        arguments = [*_OFFLINE, "--disable-quic"]
        launched = playwright.chromium.launch(executable_path=chromium, args=arguments)
        yield launched
        launched.close()


@pytest.fixture
def visit(browser):
    """Opens a file. The test fails if a page raises, or asks for anything but a file beside it."""
    windows = []

    def open_window(path, device=DESKTOP):
        windows.append(Window(browser, path, device))
        return windows[-1]

    yield open_window
    for window in windows:
        window.page.context.close()
    assert [trouble for window in windows for trouble in window.troubles] == []
