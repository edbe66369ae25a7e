"""What the checks in a browser share: starting Chromium, and using and reading a board."""

import io
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

import chess.pgn
from playwright.sync_api import Browser, Locator, Page, sync_playwright

# Without these, Chromium calls home.
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# Texts that would run if they were taken for markup.
NAME = "</noscript></script><img src=x onerror=alert(1)>' onfocus='alert(2) &amp;"
COMMENT = "<script>alert(4)</script> <a href=javascript:alert(5)>look</a> &lt;"
FINGER = 44


@contextmanager
def chromium() -> Iterator[Browser]:
    program = shutil.which("chromium")
    assert program, "chromium is not on the PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


def read_games(text: str) -> list[chess.pgn.Game]:
    source = io.StringIO(text)
    games = list(iter(lambda: chess.pgn.read_game(source), None))
    assert not any(game.errors for game in games)
    return games


def square_label(board: chess.Board, one: chess.Square) -> str:
    name, piece = chess.square_name(one), board.piece_at(one)
    if not piece:
        return name
    return f"{name}, {chess.COLOR_NAMES[piece.color]} {chess.piece_name(piece.piece_type)}"


def check_board(page: Page, board: chess.Board) -> None:
    """Both the squares' labels and the pictures, by where they stand, show the position."""
    cells = page.locator(".stage [data-square]").evaluate_all(
        "all => all.map(one => one.ariaLabel)"
    )
    expected = {square_label(board, one) for one in board.piece_map()}
    assert {label for label in cells if "," in label} == expected, board.fen()
    pictures = page.locator(".stage .pieces > *").evaluate_all(
        """all => all.map(one => {
            const [x, y = 0] = one.style.translate.split(" ").map(part => parseFloat(part) / 100);
            return [8 * y + x, one.firstChild.classList[1], one.querySelector("use").href.baseVal[1]];
        })"""
    )
    names = {letter: chess.piece_name(chess.PIECE_SYMBOLS.index(letter)) for letter in "pnbrqk"}
    drawn = [f"{cells[cell][:2]}, {color} {names[letter]}" for cell, color, letter in pictures]
    assert sorted(drawn) == sorted(expected), board.fen()


def square(page: Page, name: str) -> Locator:
    return page.locator(f".stage [data-square={name}]")


def move(page: Page, origin: str, target: str) -> None:
    for name in origin, target:
        square(page, name).click()


def press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name, exact=True).click()


def check_targets(page: Page, width: int) -> None:
    assert page.evaluate("document.documentElement.scrollWidth") == width
    small = page.locator("a[href], button, summary").evaluate_all(
        """(all, least) => all.filter(one => {
            const { width, height } = one.getBoundingClientRect();
            return one.checkVisibility() && Math.min(width, height) < least - 0.5;
        }).map(one => one.outerHTML)""",
        FINGER,
    )
    assert not small, small
