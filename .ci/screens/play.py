"""Play."""

import re

from browser import press, square
from playwright.sync_api import Route, expect

from .app import App
from .games_of_ada import BACK_RANK

# After 1. b7 Black has only Kg8, and then a new queen or rook mates.
LADDER = "7k/2R5/1P6/8/8/8/8/K7 w - - 0 1"


def start(app: App, *choices: str, fen: str = "") -> None:
    app.open("play/new")
    for name in *choices, *(["Position"] if fen else []):
        app.page.get_by_label(name, exact=True).check()
    if fen:
        app.page.get_by_label("FEN").fill(fen)
    press(app.page, "Start the game")
    expect(app.page.locator(".play .notes header h2")).to_have_text("Your move")


def by_mouse_through_a_restart_to_the_review(app: App) -> None:
    page = app.page
    start(app, "Classic", fen=LADDER)
    app.drag_move("b6", "b7")
    app.expect_board("b7 Kg8", LADDER)
    app.restart()
    app.expect_board("b7 Kg8", LADDER)
    expect(page.locator(".seat .name")).to_have_text(["Banyan (depth 3)", "You"])
    press(page, "Hint")
    expect(page.locator(".notes")).to_contain_text(re.compile("would play b8=[QR]#"))
    expect(page.locator(".arrows .better")).to_have_count(1)
    app.click_move("b7", "b8")
    press(page, "b8=R#")
    expect(page.locator(".notes")).to_contain_text("you win")
    app.link("Full review").click()
    expect(page.locator(".review .figures")).to_contain_text("%")
    expect(page.locator(".review .move")).to_have_text(
        [re.compile(san) for san in ("b7", "Kg8", "b8=R#")]
    )


def the_review_comes_to_the_final_position(app: App) -> None:
    page, notes = app.page, app.page.locator(".notes")
    start(app, fen=BACK_RANK)
    app.type("Rb1")
    expect(page.locator(".move")).to_have_count(2)
    board = page.locator(".stage .board").bounding_box()
    press(page, "Resign")
    expect(notes).to_contain_text(re.compile(r"Accuracy: you \d+%, Banyan \d+%"))
    expect(page.locator(".move[aria-current]")).to_have_class(re.compile("black"))
    assert page.locator(".stage .board").bounding_box() == board
    expect(page.locator(".move").first).to_have_text("Rb1??")
    page.locator(".graph").click()
    expect(notes).to_contain_text("Rxa8#")
    app.expect_board("Rb1", BACK_RANK)
    press(page, "Take back")
    expect(notes.locator("header h2")).to_contain_text("Your move")
    expect(page.locator(".graph, .move .badge")).to_have_count(0)


def by_keyboard_with_advice_and_a_take_back(app: App) -> None:
    page = app.page
    start(app, fen=LADDER)
    app.type("Qh5")
    expect(page.locator(".entry .fault")).to_contain_text("Qh5")
    app.type("Rc8+")
    expect(page.locator(".move")).to_have_count(2)
    app.keys("w")
    expect(page.locator(".notes header h2")).to_contain_text("1. Rc8+")
    app.expect_board("Rc8+", LADDER)
    app.keys("u")
    app.expect_board("", LADDER)
    # From e2, where the board's cursor starts, to b6 and b7.
    page.locator(".stage [tabindex='0']").focus()
    app.keys(*["ArrowUp"] * 4, *["ArrowLeft"] * 3, "Enter", "ArrowUp", "Enter")
    app.expect_board("b7 Kg8", LADDER)
    app.keys("Enter", "ArrowUp", "Enter", "q")
    app.expect_board("b7 Kg8 b8=Q#", LADDER)
    expect(page.locator(".notes header h2")).to_contain_text("1–0")
    app.keys("Home")
    app.expect_board("", LADDER)


def a_premove_is_played_when_the_answer_comes(app: App) -> None:
    held: list[Route] = []
    app.page.route("**/api/play/reply", lambda route: held.append(route))
    start(app, fen=LADDER)
    with app.page.expect_request("**/api/play/reply"):
        app.click_move("b6", "b7")
    app.drag_move("b7", "b8")
    expect(app.page.locator(".planned")).to_have_count(2)
    held[0].continue_()
    app.expect_board("b7 Kg8 b8=Q#", LADDER)


def a_finger_can_choose_a_promotion(app: App) -> None:
    start(app, fen="7k/1PR5/8/8/8/8/8/K7 w - - 0 1")
    assert app.page.context.browser
    with app.page.context.browser.new_context(is_mobile=True, has_touch=True) as phone:
        page = phone.new_page()
        page.goto(app.page.url)
        for name in "b7", "b8":
            square(page, name).tap()
        page.get_by_role("button", name="b8=R#").tap()
        expect(page.locator(".move")).to_have_text("b8=R#")


def chess960_as_black_until_resigning(app: App) -> None:
    page = app.page
    start(app, "Black", "Chess960", "15+10")
    expect(page.locator(".move")).to_have_count(1)
    expect(page.locator(".stage [data-square]").first).to_have_attribute("data-square", "h1")
    expect(page.locator(".clock")).to_have_text([re.compile("^1[45]:")] * 2)
    square(page, "e7").drag_to(square(page, "e5"))
    expect(page.locator(".move")).to_have_count(3)
    press(page, "Resign")
    expect(page.locator(".notes header h2")).to_have_text("Game over, 1–0")
    app.go("Games")
    expect(page.locator(".games .lost")).to_have_text("1–0")


def the_flag_falls(app: App) -> None:
    page = app.page
    app.open("play")
    page.get_by_label("Other").check()
    page.get_by_label("Minutes").fill("0.05")
    page.get_by_label("Seconds a move").fill("0")
    page.get_by_label("Position").check()
    page.get_by_label("FEN").fill("8/8/8/8/8/8/8/K7 w - - 0 1")
    app.keys("Enter")
    expect(page.locator(".fault")).to_contain_text("king")
    page.get_by_label("Standard").check()
    press(page, "Start the game")
    app.click_move("e2", "e4")
    expect(page.locator(".notes header h2")).to_have_text("Game over, 0–1")
    expect(page.locator(".clock").last).to_have_text("0:00.0")


def a_second_tab_follows_the_game(app: App) -> None:
    start(app, fen=LADDER)
    other = app.page.context.new_page()
    other.goto(app.page.url)
    expect(other.locator(".notes header h2")).to_have_text("Your move")
    other.keyboard.type("b7\n")
    app.expect_board("b7 Kg8", LADDER)


CHECKS = (
    by_mouse_through_a_restart_to_the_review,
    the_review_comes_to_the_final_position,
    by_keyboard_with_advice_and_a_take_back,
    a_premove_is_played_when_the_answer_comes,
    a_finger_can_choose_a_promotion,
    chess960_as_black_until_resigning,
    the_flag_falls,
    a_second_tab_follows_the_game,
)
