"""What holds on every screen."""

from playwright.sync_api import expect

from .app import App
from .play import start

TABS = "Analyse", "Games", "Review", "Train", "Report", "Play"
SIZES = (340, 600), (844, 390), (820, 1100), (1280, 640)


def empty_screens_say_what_to_do(app: App) -> None:
    for screen in "review", "train", "report":
        app.open(screen)
        expect(app.link("Add games")).to_be_visible()
    app.keys("?")
    expect(app.page.get_by_role("dialog")).to_contain_text("Flip the board")


def nothing_sticks_out_and_the_board_is_in_sight(app: App) -> None:
    page = app.page
    app.add_reviewed_games()
    start(app, "5+0")
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        for tab in TABS:
            app.go(tab)
            assert page.evaluate("document.documentElement.scrollWidth") == width, (tab, width)
            if tab not in ("Games", "Report"):
                expect(page.locator(".stage .board")).to_be_in_viewport(ratio=0.99)


CHECKS = empty_screens_say_what_to_do, nothing_sticks_out_and_the_board_is_in_sight
