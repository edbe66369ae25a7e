"""Takes each screen of `banyan gui` through its job in headless Chromium, by mouse and by keyboard.
Each check has a server and a data folder of its own, and most kill the server on the way.

Usage: python .ci/app_screens.py ENGINE [WORD]    With a word, only the checks so named.
"""

import sys

from browser import chromium
from playwright.sync_api import expect
from screens import analyse, games, layout, play, report, review, train
from screens.app import PATIENCE, running


def main() -> None:
    engine, word = sys.argv[1], "".join(sys.argv[2:])
    modules = play, analyse, games, review, train, report, layout
    checks = {f"{one.__name__}.{check.__name__}": check for one in modules for check in one.CHECKS}
    chosen = [name for name in checks if word in name]
    assert chosen, f"no check has {word} in its name"
    expect.set_options(timeout=PATIENCE)
    with chromium() as browser:
        for name in chosen:
            with running(engine, browser) as app:
                checks[name](app)
            print(f"ok: {name}", flush=True)


if __name__ == "__main__":
    main()
