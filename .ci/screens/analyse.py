"""Analyse."""

import json
import re
from collections.abc import Callable

from browser import COMMENT, NAME, press, read_games, square
from chess.pgn import StringExporter
from playwright.sync_api import Response, Route, expect

from .app import App

# White threatens Qxf7#.
SCHOLAR = "e4 e5 Bc4 Nc6 Qh5"


def exported(app: App) -> str:
    press(app.page, "Export")
    (game,) = read_games(app.download("Download PGN"))
    press(app.page, "Close")
    return game.accept(StringExporter(headers=False))


def saves(pattern: str) -> Callable[[Response], bool]:
    return lambda response: (
        response.request.method == "PUT"
        and bool(re.search(pattern, response.request.post_data or ""))
    )


def variations_by_mouse_survive_a_restart(app: App) -> None:
    page = app.page
    app.open("analyse")
    expect(page.locator(".variation strong")).to_have_text([re.compile(r"\d")] * 3)
    expect(page.locator(".chances span")).to_have_count(3)
    expect(page.locator(".arrows .better")).to_have_count(1)
    app.drag_move("e2", "e4")
    app.click_move("e7", "e5")
    press(page, "Back")
    app.drag_move("c7", "c5")
    expect(page.locator(".notation .line .line")).to_have_text("1... c5")
    with page.expect_response(saves("c7c5.*e7e5")):
        press(page, "Promote")
    app.restart()
    app.expect_board("e4 c5")
    assert exported(app) == "1. e4 c5 ( 1... e5 ) *"
    press(page, "Delete")
    expect(page.locator(".notation button")).to_have_count(2)
    press(page, "Undo")
    app.expect_board("e4 c5")
    page.locator(".variation button").nth(1).click()
    expect(page.locator(".notation button")).to_have_count(5)
    square(page, "a1").click(button="right")
    expect(page.locator(".arrows .sketch")).to_have_count(1)


def by_keyboard_the_threat_and_the_best_move(app: App) -> None:
    page = app.page
    app.open("analyse")
    app.type(*SCHOLAR.split())
    app.expect_board(SCHOLAR)
    app.keys("x")
    expect(page.locator(".variation button").first).to_have_text("4. Qxf7#")
    expect(page.locator(".arrows .threat")).to_have_count(1)
    app.type("nf6")
    app.expect_board(f"{SCHOLAR} Nf6")
    expect(page.locator(".figure")).to_have_text("#1")
    app.keys("Space")
    expect(page.locator(".figure")).to_have_text("1–0")
    app.keys("ArrowLeft", "ArrowLeft")
    app.type("g6")
    app.expect_board(f"{SCHOLAR} g6")
    app.keys("ArrowUp")
    app.expect_board(f"{SCHOLAR} Nf6")
    app.keys("l")
    expect(page.locator(".variation")).to_have_count(0)


def a_pasted_game_and_what_people_play(app: App) -> None:
    page = app.page
    app.open("analyse")
    press(page, "Import")
    page.locator("textarea").fill("1. e4 e5 2. Ke3")
    press(page, "Load")
    expect(page.locator("dialog .fault")).to_contain_text("Ke3")
    page.locator("textarea").fill(f'[White "{NAME}"]\n\n1. f3 {{ {COMMENT} }} e5 (1... d5) 2. g4 *')
    press(page, "Load")
    expect(page.locator(".remark")).to_have_text(COMMENT)
    app.expect_no_markup()
    app.keys("End")
    page.get_by_text("What people play here").click()
    mate = page.get_by_role("button", name="Qh4#, ")
    expect(mate).to_contain_text("%")
    expect(page.locator(".candidate .why").first).to_contain_text("mate")
    expect(page.locator(".candidate", has_text="…")).to_have_count(0)
    expect(mate.locator(".faint")).to_have_text("Fine")
    mate.click()
    app.expect_board("f3 e5 g4 Qh4#")
    page.get_by_text("Tablebases", exact=True).click()
    press(page, "Choose their folder")
    app.type("/no/such/folder")
    expect(page.locator("dialog .fault")).not_to_be_empty()


def what_people_play_gives_way_to_the_live_line(app: App) -> None:
    page, verdicts = app.page, app.page.locator(".candidate .faint")

    def mark_all(route: Route) -> None:
        frame = json.loads(route.fetch().text().splitlines()[-1])
        for move in frame["moves"]:
            move["review"]["judgement"] = "mistake"
        route.fulfill(body=json.dumps(frame) + "\n")

    page.route("**/api/people", mark_all)
    app.open("analyse")
    app.type("f3", "e5", "g4")
    app.expect_board("f3 e5 g4")
    page.get_by_text("What people play here").click()
    mate = page.get_by_role("button", name="Qh4#, ").locator(".faint")
    expect(mate).to_have_text("Fine")
    expect(verdicts.filter(has_text="Fine")).to_have_count(1)
    expect(page.locator(".candidate", has_text="was best")).to_have_count(0)
    press(page, "Engine")
    expect(mate).to_have_text("Mistake")


def the_editor_makes_a_position_and_refuses_an_impossible_one(app: App) -> None:
    page = app.page
    app.open("analyse/edit")
    press(page, "Clear")
    for piece, name in ("white king", "e1"), ("white rook", "h2"):
        press(page, piece)
        square(page, name).click()
    press(page, "Analyse")
    expect(page.locator(".fault")).to_contain_text("king")
    page.get_by_role("button", name="black king", exact=True).locator("span").drag_to(
        square(page, "e8")
    )
    press(page, "Move pieces")
    app.drag_move("h2", "h1")
    page.get_by_label("White O-O", exact=True).check()
    fen = "4k3/8/8/8/8/8/8/4K2R w K - 0 1"
    expect(page.get_by_label("FEN")).to_have_value(fen)
    press(page, "Analyse")
    expect(page.locator(".evaluation")).to_be_visible()
    app.click_move("e1", "g1")
    app.expect_board("O-O", fen)
    expect(square(page, "e8")).to_have_class(re.compile("movable"))
    press(page, "Set up")
    press(page, "Play from here")
    press(page, "Start the game")
    expect(page.locator(".notes h2")).to_have_text("Your move")
    app.expect_board("O-O", fen)


def the_editor_gives_no_castling_to_a_piece_that_has_left_home(app: App) -> None:
    page, fen = app.page, app.page.get_by_label("FEN")
    app.open("analyse/edit")
    fen.fill("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1")
    app.drag_move("e1", "d1")
    app.drag_move("h8", "g8")
    expect(fen).to_have_value("r3k1r1/8/8/8/8/8/8/R2K3R w q - 0 1")
    expect(page.get_by_label("White O-O", exact=True)).to_be_disabled()
    fen.fill("1r4kr/8/8/8/8/8/P7/RK3R2 w KQkq - 0 1")
    app.drag_move("a2", "a3")
    expect(fen).to_have_value("1r4kr/8/8/8/8/P7/8/RK3R2 w KQkq - 0 1")


def an_idle_tab_loses_nothing_of_another(app: App) -> None:
    page = app.page
    with page.expect_response(saves("nodes")):
        app.open("analyse")
    with page.expect_response(saves("d2d4")):
        app.type("d4")

    def add_in_another_tab(move: str) -> None:
        with page.context.new_page() as other:
            with other.expect_response(saves("nodes")):
                other.goto(f"{app.address}#analyse")
            with other.expect_response(saves(move)):
                other.keyboard.type(f"{move}\n")

    add_in_another_tab("d7d5")
    app.go("Games")
    app.go("Analyse")
    app.expect_board("d4 d5")
    add_in_another_tab("c2c4")
    # In a headless browser each tab believes that it has the focus all the time.
    page.evaluate("dispatchEvent(new Event('focus'))")
    app.expect_board("d4 d5 c4")


CHECKS = (
    variations_by_mouse_survive_a_restart,
    by_keyboard_the_threat_and_the_best_move,
    a_pasted_game_and_what_people_play,
    what_people_play_gives_way_to_the_live_line,
    the_editor_makes_a_position_and_refuses_an_impossible_one,
    the_editor_gives_no_castling_to_a_piece_that_has_left_home,
    an_idle_tab_loses_nothing_of_another,
)
