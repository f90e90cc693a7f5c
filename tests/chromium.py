"""The `browser` fixture. A test module names this one in `pytest_plugins`."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright


# Not for the session: while Playwright is open, no asyncio test can run in its thread.
@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not on PATH")
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, chromium_sandbox=not as_root)
