"""Discord's limits on a message and a form, counted at their strictest: an emoji is two characters."""

from bot.render.forms import modal_of
from bot.render.messages import render
from bot.render.pictures import Drawing
from tests.support import exercised


def length(text):
    return len((text or "").encode("utf-16-le")) // 2


def assert_message_fits(embed, view=None, content=None):
    buttons = view.children if view else []
    title, body, footer = map(length, (embed.title, embed.description, embed.footer.text))
    assert title <= 256 and body <= 4096 and footer <= 2048 and 0 < title + body + footer <= 6000
    assert length(content) <= 2000
    assert len({button.custom_id for button in buttons}) == len(buttons) <= 25
    assert all(0 < length(button.label) <= 80 and length(button.custom_id) <= 100 for button in buttons)
    exercised.note_buttons("offered", *(button.custom_id for button in buttons))


def assert_page_fits(page):
    assert_message_fits(page.embed, page.view, page.new().get("content"))
    assert len(page.pings) <= 100 and length(page.alt) <= 1024


def assert_form_fits(modal):
    assert (
        length(modal["title"]) <= 45 and length(modal["custom_id"]) <= 100 and len(modal["components"]) <= 5
    )
    for label in modal["components"]:
        control = label["component"]
        assert length(label["label"]) <= 45 and length(label.get("description")) <= 100
        assert length(control.get("value")) <= 4000 and len(control.get("options", ())) <= 25
        assert all(
            length(o["label"]) <= 100 and length(o["value"]) <= 100 for o in control.get("options", ())
        )


def assert_fits(report, state):
    for page in render(report, state, 1 << 62, Drawing(b"png", []) if report.picture else None):
        assert_page_fits(page)
    if report.form:
        assert_form_fits(modal_of(report.form, state).to_dict())
