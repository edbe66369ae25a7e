"""Has `banyan review` write a page and PGN, uses the page in headless Chromium as a reader would,
and has python-chess check the boards on it and read the PGN.

Usage: python .ci/review_page.py ENGINE
"""

import io
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import chess.pgn
from playwright.sync_api import Page, expect, sync_playwright

# Without these, Chromium calls home.
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
NAME = "</noscript></script><img src=x onerror=alert(1)>' onfocus='alert(2) &amp;"
OTHER = '"><svg onload=alert(3)><!--' + "W" * 200
COMMENT = "<script>alert(4)</script> <a href=javascript:alert(5)>look</a> &lt;"
ESCAPED = OTHER.replace('"', '\\"')
# The marks that are asked about are mates in one, which any network finds.
GAMES = f"""[Event "{NAME}"]
[Date "{NAME}"]
[White "{NAME}"]
[Black "{ESCAPED}"]
[BlackElo "{NAME}"]

1. f3 {{ [%clk 0:03:00] {COMMENT} }} e5 2. g4 Qh4# 0-1

[White "__proto__"]
[Black "{NAME}"]

1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0

[FEN "r3k2r/1P6/8/8/3p4/8/4P1p1/R3K2R w KQkq - 0 1"]

1. e4 dxe3 2. O-O-O O-O 3. bxa8=N gxh1=R 4. -- Kg7 *

[Variant "Chess960"]
[FEN "1r4kr/pppppppp/8/8/8/8/PPPPPPPP/RK3R2 b FAhb - 0 9"]

9... O-O 10. O-O-O *

[FEN "8/5P1k/5K2/8/8/8/8/8 w - - 0 1"]

1. f8=B *
"""


def read_games(text: str) -> list[chess.pgn.Game]:
    source = io.StringIO(text)
    games = list(iter(lambda: chess.pgn.read_game(source), None))
    assert not any(game.errors for game in games)
    return games


def check_board(page: Page, board: chess.Board) -> None:
    labels = page.locator(".squares button").evaluate_all("all => all.map(one => one.ariaLabel)")
    expected = {
        f"{chess.square_name(square)}, {chess.COLOR_NAMES[piece.color]} "
        + chess.piece_name(piece.piece_type)
        for square, piece in board.piece_map().items()
    }
    assert {label for label in labels if "," in label} == expected, board.fen()


def open_game(page: Page, number: int) -> None:
    if page.locator("#neighbours").is_visible():
        page.get_by_role("link", name="All games").click()
    page.locator(f"#game-{number} .row").click()
    expect(page.locator("#game")).to_be_visible()


def move(page: Page, origin: str, target: str) -> None:
    for square in origin, target:
        page.locator(f"[data-square={square}]").click()


def hostile_text_stays_text(page: Page) -> None:
    expect(page.locator("#game-1 .name")).to_have_text([NAME, OTHER])
    open_game(page, 1)
    expect(page.locator("#game h1 .name")).to_have_text([NAME, OTHER])
    assert page.title() == f"{NAME} – {OTHER}"
    page.keyboard.press("ArrowRight")
    expect(page.locator("#game blockquote")).to_have_text(COMMENT)
    expect(page.locator("img, [onload], [onfocus], #game a, #game script")).to_have_count(0)


def the_index_tells_what_recurs(page: Page) -> None:
    expect(page.locator("#games .row")).to_have_count(5)
    expect(page.locator("#habits h2")).to_have_text(f"What recurs for {NAME}")
    mates = page.locator("#habits tr", has_text="Allowing mate")
    expect(mates.locator("td")).to_have_text(["2", "–", "–", "2"])
    mates.get_by_role("link", name="2").click()
    expect(page.locator(".why")).to_contain_text("It allows mate in 1: 4. Qxf7#.")


def arrow_keys_play_through_each_game(page: Page) -> None:
    for number, game in enumerate(read_games(GAMES), 1):
        open_game(page, number)
        for node in game.mainline():
            page.keyboard.press("ArrowRight")
            check_board(page, node.board())
        page.keyboard.press("Home")
        check_board(page, game.board())


def a_mark_has_arrows_and_a_line(page: Page) -> None:
    open_game(page, 2)
    width = page.locator(".plot").evaluate("plot => plot.clientWidth")
    page.locator(".plot").click(position={"x": width * 6 / 7, "y": 80})
    expect(page.locator(".move[aria-current]")).to_have_text("Nf6 ??")
    expect(page.locator(".arrows .head")).to_have_class(["head played", "head better"])

    board = read_games(GAMES)[1].end().board()
    board.pop()
    board.pop()
    first, second = page.locator(".better button").all_inner_texts()[:2]
    page.locator(".better button").first.click()
    for name in first, second:
        board.push_san(name.split()[-1])
        check_board(page, board)
        page.keyboard.press("ArrowRight")
    page.keyboard.press("Escape")
    expect(page.locator(".arrows .head")).to_have_count(2)


def a_mistake_can_be_tried_again(page: Page) -> None:
    open_game(page, 2)
    page.locator(".move", has_text="Nf6").click()
    best = page.locator(".better button").first.get_attribute("data-move")
    assert best
    page.get_by_role("button", name="Try it yourself").click()
    expect(page.locator(".better")).to_have_count(0)
    move(page, "g8", "f6")
    expect(page.locator(".notes")).to_contain_text("Nf6 is the move that was played")
    move(page, "a7", "a6")
    expect(page.locator(".notes")).to_contain_text("There is better than a6")
    page.locator(f"[data-square={best[:2]}]").drag_to(page.locator(f"[data-square={best[2:]}]"))
    expect(page.locator(".notes h2")).to_contain_text("is best")

    # A rook mates in two here, and a queen stalemates.
    open_game(page, 5)
    page.get_by_role("button", name="Practise white's mistakes").click()
    for promotion, answer in ("f8=Q", "There is better than f8=Q"), ("f8=R", "✓ f8=R"):
        move(page, "f7", "f8")
        page.get_by_role("button", name=promotion).click()
        expect(page.locator(".notes")).to_contain_text(answer)


def it_fits_a_phone_in_light_and_dark(page: Page) -> None:
    page.set_viewport_size({"width": 340, "height": 700})
    background = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(background)
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(background) != light
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    open_game(page, 1)
    page.get_by_role("button", name="Next mark").click()
    assert page.evaluate("document.documentElement.scrollWidth") == 340


def check_page(path: Path) -> None:
    chromium = shutil.which("chromium")
    assert chromium, "chromium is not on the PATH"
    faults: list[str] = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        page = browser.new_page()
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda message: faults.append(message.text))
        page.on("dialog", lambda dialog: sys.exit(f"a script in the games ran: {dialog.message}"))
        page.on("request", lambda request: faults.append(request.url))
        for check in (
            hostile_text_stays_text,
            the_index_tells_what_recurs,
            arrow_keys_play_through_each_game,
            a_mark_has_arrows_and_a_line,
            a_mistake_can_be_tried_again,
            it_fits_a_phone_in_light_and_dark,
        ):
            page.goto(path.as_uri())
            check(page)
            assert set(faults) == {path.as_uri()}, faults
            print(f"ok: {check.__name__}")

        page = browser.new_page(java_script_enabled=False)
        page.goto(path.as_uri())
        reason = page.locator("#game-1 .why").last
        expect(reason).to_be_visible()
        assert reason.inner_text().startswith("It allows mate in 1")
        expect(page.locator("img")).to_have_count(0)
        print("ok: it reads without scripts")


def check_pgn(path: Path) -> None:
    games = read_games(path.read_text(encoding="utf-8"))
    for game, original in zip(games, read_games(GAMES)):
        assert list(game.mainline_moves()) == list(original.mainline_moves())
    first, second, blunder, mate = games[0].mainline()
    assert first.clock() == 180 and COMMENT in " ".join(" ".join(first.comments).split())
    assert first.eval() and not mate.eval()
    score = blunder.eval()
    assert score and score.white().mate() == -1 and blunder.nags == {chess.pgn.NAG_BLUNDER}
    assert len(second.variations) == 2 and len(games) == 5
    print("ok: python-chess reads the PGN")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        games, page, pgn = (Path(folder, name) for name in ("in.pgn", "out.html", "out.pgn"))
        games.write_text(GAMES, encoding="utf-8")
        options = ["--nodes", "20000", "--html", str(page), "--pgn", str(pgn)]
        subprocess.run([sys.argv[1], "review", games, *options], check=True, stdout=subprocess.PIPE)
        check_pgn(pgn)
        check_page(page)


if __name__ == "__main__":
    main()
