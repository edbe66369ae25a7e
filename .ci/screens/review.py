"""Review. What it shares with the offline page is checked in `review_page.py`."""

from browser import COMMENT, press
from playwright.sync_api import expect

from .analyse import SCHOLAR
from .app import App
from .games_of_ada import GAMES


def any_move_is_judged_and_answered(app: App) -> None:
    page, trial = app.page, app.page.locator(".trial")
    app.add_reviewed_games()
    page.locator(".games a", has_text="Bo").click()
    page.locator(".move", has_text="Nf6").click()
    expect(page.locator(".why")).to_contain_text("It allows mate in 1")
    app.restart()
    app.expect_board(f"{SCHOLAR} Nf6")
    press(page, "Back")
    app.drag_move("a7", "a6")
    expect(trial.locator("h2")).to_contain_text("3... a6 · Blunder")
    expect(trial.locator(".variation button").first).to_have_text("4. Qxf7#")
    expect(trial.locator(".score")).to_have_count(0)
    app.keys("Shift+F")
    trial.locator(".variation button").first.click()
    app.expect_board(f"{SCHOLAR} a6 Qxf7#")
    app.keys("ArrowLeft")
    app.expect_board(f"{SCHOLAR} a6")
    app.keys("Escape")
    app.expect_board(SCHOLAR)
    expect(trial).to_be_hidden()
    app.click_move("g8", "f6")
    expect(page.locator(".move[aria-current]")).to_have_text("Nf6??")
    press(page, "Try it yourself")
    app.click_move("g7", "g6")
    expect(page.locator(".review > .notes .badge")).to_have_text("✓")
    app.link("Analyse").click()
    expect(page.locator(".notation [aria-current]")).to_contain_text("Nf6")


def moves_are_typed_in_the_game_beside_it_and_in_a_puzzle(app: App) -> None:
    page = app.page
    app.add_reviewed_games()
    page.locator(".games a", has_text="Bo").click()
    app.expect_board()
    app.type(*SCHOLAR.split(), "f6")
    expect(page.locator(".entry .fault")).to_contain_text("f6")
    expect(page.locator(".move[aria-current]")).to_contain_text("Qh5")
    app.type("g6", "Qf3")
    app.expect_board(f"{SCHOLAR} g6 Qf3")
    page.set_viewport_size({"width": 340, "height": 600})
    expect(page.get_by_label("Type a move")).to_be_in_viewport(ratio=0.99)
    app.keys("Escape", "ArrowRight")
    press(page, "Try it yourself")
    app.type("a6")
    expect(page.locator(".review > .notes h2")).to_contain_text("Not a6")
    app.type("g6")
    expect(page.locator(".review > .notes .badge")).to_have_text("✓")


def a_game_is_reviewed_when_it_is_opened(app: App) -> None:
    page = app.page
    app.open("review")
    app.link("Add games").click()
    page.get_by_label("Review new games").uncheck()
    app.paste(GAMES)
    expect(page.locator(".games li", has_text="Not reviewed")).to_have_count(3)
    page.locator(".games a").last.press("Enter")
    expect(page.locator(".figures")).to_contain_text("%")
    app.keys("ArrowRight")
    expect(page.locator(".notes blockquote")).to_have_text(COMMENT)
    app.expect_no_markup()
    app.keys("End", "ArrowLeft")
    expect(page.locator(".review > .notes h2")).to_contain_text("2. g4 · Blunder")
    app.keys("3")
    expect(page.locator(".games li", has_text="Not reviewed")).to_have_count(2)
    app.keys("4")
    app.expect_board("f3 e5 g4")
    app.open("review/999")
    expect(page.locator(".empty")).to_contain_text("can't be shown")


CHECKS = (
    any_move_is_judged_and_answered,
    moves_are_typed_in_the_game_beside_it_and_in_a_puzzle,
    a_game_is_reviewed_when_it_is_opened,
)
