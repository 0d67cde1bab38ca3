"""An Arbitrator's formatted text as HTML. Only the tags named here can come of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from markupsafe import Markup, escape

from rules.core.base.prose.reading import STYLES, Block, Span, hides_its_address, runs

_AROUND = {
    "spoiler": '<span class="spoiler" tabindex="0">{}</span>',
    "s": "<s>{}</s>",
    "u": "<u>{}</u>",
    "strong": "<strong>{}</strong>",
    "em": "<em>{}</em>",
    "paragraph": "<p>{0}</p>",
    "heading": "<h{2}>{0}</h{2}>",
    "subtext": "<p><small>{0}</small></p>",
    "fence": '<p class="code">{0}</p>',
    "blockquote": "<blockquote>{0}</blockquote>",
    "bullet_list": "<ul>{0}</ul>",
    "ordered_list": '<ol start="{1}">{0}</ol>',
    "list_item": "<li>{0}</li>",
}
_LINK = Markup('<a href="{}" rel="noopener noreferrer">{}</a>')
HEADINGS_ABOVE = 3
"""The page's own levels of heading: its title, sections and chapters."""


@dataclass(frozen=True)
class ProseWriter:
    words: Callable[[Span], str]
    """What a span reads as on the page."""
    may_link: Callable[[str], bool]

    def _bare(self, span: Span) -> Markup:
        words = self.words(span)
        return Markup("<code>{}</code>").format(words) if span.kind == "code" else escape(words)

    def inline(self, spans: Sequence[Span], styles: Sequence[str] = STYLES) -> Markup:
        if not styles:
            return Markup().join(map(self._bare, spans))
        style, *inner = styles
        pieces = []
        for value, run in runs(spans, style):
            text = self.inline(run, inner)
            if value and style == "link":
                text = text if hides_its_address(run) else self._bare(Span(value, "text", {}))
                text = _LINK.format(value, text) if self.may_link(value) else text
            elif value:
                text = Markup(_AROUND[style]).format(text)
            pieces.append(text)
        return Markup().join(pieces)

    def _block(self, block: Block) -> Markup:
        line_end = Markup("\n" if block.kind == "fence" else "<br>\n")
        inside = line_end.join(map(self.inline, block.lines)) + self.blocks(block.blocks)
        return Markup(_AROUND[block.kind]).format(inside, block.number, block.number + HEADINGS_ABOVE)

    def blocks(self, blocks: list[Block]) -> Markup:
        return Markup("\n").join(map(self._block, blocks))
