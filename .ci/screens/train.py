"""Train."""

from browser import press, read_games
from playwright.sync_api import expect

from .analyse import SCHOLAR
from .app import App
from .games_of_ada import BACK_RANK


def open_kind(app: App, kind: str) -> None:
    app.add_reviewed_games()
    app.go("Train")
    menu = app.page.get_by_label("Kind")
    menu.select_option(label=menu.locator("option", has_text=kind).inner_text())


def a_wrong_try_is_refuted_and_the_schedule_survives_a_restart(app: App) -> None:
    page, counts = app.page, app.page.locator(".counts dd")
    open_kind(app, "Allowing mate")
    app.expect_board(SCHOLAR)
    expect(counts).to_have_text(["0", "2", "2"])
    app.drag_move("a7", "a6")
    app.expect_board(f"{SCHOLAR} a6 Qxf7#")
    expect(page.locator(".source")).to_contain_text("minute")
    press(page, "Try again")
    app.click_move("g7", "g6")
    expect(page.locator(".notes .badge")).to_have_text("✓")
    press(page, "Show why")
    expect(page.locator(".why")).to_contain_text("It allows mate in 1")
    app.restart()
    expect(counts.nth(1)).to_have_text("1")
    assert len(read_games(app.download("Export"))) == 2


def by_keyboard_until_nothing_is_due(app: App) -> None:
    page = app.page
    open_kind(app, "Missing mate")
    expect(page.locator(".counts dd")).to_have_text(["0", "1", "1"])
    press(page, "Skip")
    press(page, "Back to those I skipped")
    app.expect_board("", BACK_RANK)
    app.type("Ra9")
    expect(page.locator(".entry .fault")).to_contain_text("Ra9")
    app.type("Rxa8")
    expect(page.locator(".notes h2")).to_contain_text("Rxa8# is best")
    app.keys("Enter")
    expect(page.locator(".empty")).to_contain_text("The next position is due in")


CHECKS = (
    a_wrong_try_is_refuted_and_the_schedule_survives_a_restart,
    by_keyboard_until_nothing_is_due,
)
