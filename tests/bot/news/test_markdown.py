"""An Arbitrator's Markdown, as Discord is sent it and as the chronicle shows it."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.chronicle.markup import Wording
from bot.render.markup import markdown
from rules.core.base.prose.marks import alone, formatted, source_of
from rules.core.base.text import clean, quiet, strong
from rules.core.ledger.state import State

REL = 'rel="noopener noreferrer"'


def sent(line):
    return markdown(line, State())


def shown(line):
    return re.sub(r"</?div[^>]*>|\n", "", str(Wording([]).html(line)))


@pytest.mark.parametrize(
    ("typed", "message", "page"),
    [
        ("# Ash\n### Dust", None, "<h4>Ash</h4><h6>Dust</h6>"),
        ("**a** *b* __c__ ~~d~~", None, "<p><strong>a</strong> <em>b</em> <u>c</u> <s>d</s></p>"),
        ("one\ntwo\n\nthree", None, "<p>one<br>two</p><p>three</p>"),
        ("It was ||**Abel**||", None, '<p>It was <span class="spoiler" tabindex="0"><strong>Abel</strong></span></p>'),
        ("news\n-# small", None, "<p>news</p><p><small>small</small></p>"),
        ("- a\n  - b\nc", "- a\n  - b\n \nc", "<ul><li><p>a</p><ul><li><p>b</p></li></ul></li></ul><p>c</p>"),
        ("1. a\n  - b", "1. a\n   - b", '<ol start="1"><li><p>a</p><ul><li><p>b</p></li></ul></li></ol>'),
        ("**Note:**this, 2 * 3", "**Note:**this, 2 \\* 3", "<p><strong>Note:</strong>this, 2 * 3</p>"),
        ("3. a\n4. b", None, '<ol start="3"><li><p>a</p></li><li><p>b</p></li></ol>'),
        ("> said\nnot said", "> said\n \nnot said", "<blockquote><p>said</p></blockquote><p>not said</p>"),
        (">>> a\nb", "> a\n> b", "<blockquote><p>a<br>b</p></blockquote>"),
        ("title\n===", "title\n\\===", "<p>title<br>===</p>"),
        ("**a\nb**", "**a**\n**b**", "<p><strong>a</strong><br><strong>b</strong></p>"),
        ("[map](https://example.org/a_b)", None, f'<p><a href="https://example.org/a_b" {REL}>map</a></p>'),
        ("http://example.org.", "<http://example.org>.", f'<p><a href="http://example.org" {REL}>http://example.org</a>.</p>'),
        ("![map](https://example.org/m.png)", None, f'<p>!<a href="https://example.org/m.png" {REL}>map</a></p>'),
        ("[https://a.org](https://b.org)", "<https://b.org>", f'<p><a href="https://b.org" {REL}>https://b.org</a></p>'),
        ("[x](javascript:go)", "\\[x](javascript:go)", "<p>[x](javascript:go)</p>"),
        ("ftp://example.org", "ftp\\://example.org", "<p>ftp://example.org</p>"),
        ("<b>x</b>", "\\<b>x\\</b>", "<p>&lt;b&gt;x&lt;/b&gt;</p>"),
        ("**open ||too", "\\*\\*open \\|\\|too", "<p>**open ||too</p>"),
        ("```\n**code", "```\n**code\n```", '<p class="code">**code</p>'),
        ("<t:1767225600:D>", None, "<p>1 January 2026</p>"),
    ],
)  # fmt: skip
def test_both_read_it_as_discord_does(typed, message, page):
    assert sent(alone(typed)) == (message or typed)
    assert shown(alone(typed)) == page


def test_among_the_bots_lines_it_is_set_apart():
    assert sent(formatted("**Ash Dogs**: +500 credits")) == "> **Ash Dogs**: +500 credits\n "
    line = f"Event: {strong('Smog')}. {formatted('```' + chr(10) + 'x')} {quiet('(D6: 1)')}"
    assert sent(line) == "Event: **Smog**.\n> ```\n> x\n> ```\n \n*(D6: 1)*"


@settings(max_examples=60)
@given(st.text("a1. *_|~`#>-[]()<\\:/", max_size=14).map(clean))
def test_plain_text_is_written_out_and_read_back_the_same(plain):
    assert formatted(source_of(plain)) == plain


@pytest.mark.parametrize("sign", ["*", "[", "> ", "- ", "||", "`", "*a _b ", "[a](", "http://a.b "])
def test_a_long_run_of_signs_stays_in_proportion(sign):
    typed = alone(f"{sign * (1500 // len(sign))}x{sign[::-1] * (1500 // len(sign))}")
    assert len(sent(typed)) < 10_000 and len(shown(typed)) < 40_000
