"""Games."""

import random

import chess.pgn
from browser import press, read_games
from playwright.sync_api import expect

from .app import App
from .games_of_ada import GAMES

BROKEN = '\n[White "Di"]\n[Black "Ed"]\n\n1. e4 e5 2. Ke3 *\n'


def drop(app: App, text: str) -> None:
    files = app.page.evaluate_handle(
        """text => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([text], "dropped.pgn"));
            return transfer;
        }""",
        text,
    )
    app.page.dispatch_event("main", "drop", {"dataTransfer": files})


def random_games(count: int, plies: int) -> str:
    chance = random.Random(1)
    games = []
    for _ in range(count):
        board = chess.Board()
        while board.ply() < plies and not board.is_game_over():
            board.push(chance.choice(list(board.legal_moves)))
        games.append(str(chess.pgn.Game.from_board(board)))
    return "\n\n".join(games)


def games_come_in_once_by_each_way(app: App) -> None:
    page, newest = app.page, app.page.locator(".import").first
    app.open("play")
    drop(app, GAMES + BROKEN)
    expect(newest).to_contain_text("3 games added, 1 broken")
    expect(newest.locator("li")).to_contain_text("Di")
    expect(page.locator(".games li")).to_have_count(3)
    app.expect_no_markup()
    app.restart()
    press(page, "Add games")
    with page.expect_file_chooser() as opened:
        press(page, "Choose files")
    opened.value.set_files({"name": "again.pgn", "mimeType": "", "buffer": GAMES.encode("utf-16")})
    expect(newest).to_contain_text("again.pgn0 games added, 3 already here")
    for name, outcome in ("Nobody", ".fault"), ("Ada", "header:has-text('3 already here')"):
        page.get_by_label("User name").fill(name)
        app.keys("Enter")
        expect(newest.locator(outcome)).to_contain_text(name)
    expect(page.locator(".games li")).to_have_count(3)


def pasted_text_stays_until_it_is_in(app: App) -> None:
    page, text = app.page, app.page.get_by_label("PGN", exact=True)
    app.open("games")
    for slip, answer in (BROKEN, "1 broken"), ("no game", "holds no game"):
        app.paste(slip)
        expect(
            page.locator(".import").first.filter(has=page.get_by_label("Close"))
        ).to_contain_text(answer)
        expect(text).to_have_value(slip)
    app.paste(BROKEN.replace("Ke3", "Ke2"))
    expect(page.locator(".games li")).to_have_count(1)
    expect(text).to_have_value("")


def search_filter_export_and_delete_with_undo(app: App) -> None:
    page, rows = app.page, app.page.locator(".games li")
    app.add_reviewed_games()
    page.get_by_label("Outcome").select_option("Lost")
    expect(rows).to_have_count(2)
    assert [game.headers["White"] for game in read_games(app.download("Export"))] == ["Bo", "Ada"]
    assert "[%eval" in app.download("Export with notes")
    app.keys("/")
    app.type("bo")
    expect(rows).to_have_count(1)
    press(page, "Delete all")
    expect(page.get_by_text("No game matches")).to_be_visible()
    app.link("Show all games").click()
    expect(rows).to_have_count(2)
    press(page, "Delete all")
    press(page, "Delete them")
    for left in 0, 2:
        expect(rows).to_have_count(left)
        press(page, "Undo")
    expect(page.locator(".games li:has(.accuracy)")).to_have_count(3)
    rows.first.get_by_role("checkbox").press("Space")
    page.get_by_role("button", name="Delete", exact=True).press("Enter")
    expect(rows).to_have_count(2)
    app.restart()
    expect(rows).to_have_count(2)
    rows.first.get_by_role("link").press("Enter")
    expect(page.locator(".review h1 .name")).to_have_text(["Bo", "Ada"])


def reviews_go_on_after_a_restart_and_can_be_cancelled(app: App) -> None:
    page = app.page
    app.open("games")
    drop(app, random_games(300, 60))
    expect(page.locator(".import")).to_contain_text("300 games added")
    expect(page.locator(".queue")).to_contain_text("games to review")
    app.restart()
    waiting = page.locator(".queue span").inner_text()
    expect(page.locator(".queue span")).not_to_have_text(waiting)
    press(page, "Cancel reviews")
    expect(page.locator(".queue")).to_be_hidden()
    press(page, "Older")
    expect(page.locator(".list footer")).to_contain_text("51–100 of 300")
    page.get_by_label("Review", exact=True).select_option("Reviewed")
    expect(page.locator(".games li:not(:has(.accuracy))")).to_have_count(0)
    expect(page.locator(".games li").first).to_be_visible()


CHECKS = (
    games_come_in_once_by_each_way,
    pasted_text_stays_until_it_is_in,
    search_filter_export_and_delete_with_undo,
    reviews_go_on_after_a_restart_and_can_be_cancelled,
)
