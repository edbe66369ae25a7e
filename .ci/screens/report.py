"""Report."""

from browser import press
from playwright.sync_api import expect

from .app import App


def each_figure_leads_to_its_positions(app: App) -> None:
    page = app.page
    app.add_reviewed_games()
    app.go("Report")
    app.restart()
    expect(page.locator("h1")).to_contain_text("Ada")
    expect(page.locator(".totals")).to_contain_text("1–0–2")
    expect(page.locator("figcaption")).to_have_count(4)
    # March and April have no game, and take their room all the same.
    january, february, may = (
        page.locator(".chart")
        .first.locator("button")
        .evaluate_all("all => all.map(one => one.getBoundingClientRect().x)")
    )
    assert abs((may - february) - 3 * (february - january)) < 1 < february - january
    app.expect_no_markup()
    for row in page.locator("details").all():
        row.locator("summary").click()
        expect(row.locator(".card")).to_have_count(int(row.locator("summary strong").inner_text()))
    errors = page.locator(".totals button")
    errors.click()
    expect(page.locator(".chosen .card")).to_have_count(int(errors.inner_text()))
    page.get_by_role("button", name="1180, in 1 game").press("Enter")
    page.locator(".chosen .position", has_text="Nf6").press("Enter")
    expect(page.locator(".why")).to_contain_text("It allows mate in 1: 4. Qxf7#.")
    page.go_back()
    expect(page.locator(".chosen .position", has_text="Nf6")).to_be_in_viewport()
    page.locator(".totals a", has_text="2").click()
    expect(page.locator(".games .lost")).to_have_count(2)


def it_goes_by_dates_and_by_the_players_names(app: App) -> None:
    page = app.page
    app.add_reviewed_games()
    app.keys("6")
    expect(page.locator(".totals")).to_be_visible()
    page.get_by_label("From").fill("2025-02-01")
    press(page, "Apply")
    expect(page.locator(".totals")).to_contain_text("1–0–1")
    press(page, "My names")
    page.get_by_role("checkbox", name="Ada").uncheck()
    page.get_by_role("checkbox", name="Bo").check()
    press(page, "Save")
    expect(page.locator("h1")).to_contain_text("Bo")
    expect(page.locator(".totals")).to_contain_text("1–0–0")


CHECKS = each_figure_leads_to_its_positions, it_goes_by_dates_and_by_the_players_names
