"""Finds Chromium and starts it so that it can reach nothing but loopback."""

import os
import shutil

INSECURE_HOST = "insecure.test"
"""Leads to loopback, but browsers do not count it as a secure origin."""

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def launch(playwright, whole=False, flags=()):
    """Unless `whole`, it prefers the headless shell, which draws a page for a third less work."""
    names = _NAMES if whole else ("chromium-headless-shell", *_NAMES)
    found = os.environ.get("SHUTBOX_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    rules = f"MAP {INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    return playwright.chromium.launch(
        executable_path=found,  # None means Playwright's own download.
        channel="chromium" if whole else None,
        args=[f"--host-resolver-rules={rules}", "--disable-quic", "--no-proxy-server", *flags],
    )
