"""The links of a Markdown page, and the anchors that GitHub gives its headings."""

import re
from collections import Counter
from functools import cache
from itertools import pairwise

from markdown_it import MarkdownIt


@cache
def _tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def links_in(page):
    """Its links and pictures that stay within the project."""
    found = []
    for token in (each for block in _tokens(page) for each in [block, *(block.children or [])]):
        if token.type.startswith("html"):
            found += re.findall(r'(?:src|href)="([^"]+)"', token.content)
        else:
            found += [token.attrs[name] for name in ("href", "src") if name in token.attrs]
    return [link for link in found if not re.match(r"[a-z]+:", link)]


def target_of(page, link):
    path = link.partition("#")[0]
    return (page.parent / path if path else page).resolve()


def anchors_in(page):
    headings = Counter(
        re.sub(r"[^\w -]", "", "".join(part.content for part in words.children).lower())
        for opening, words in pairwise(_tokens(page))
        if opening.type == "heading_open"
    )
    return {
        heading.replace(" ", "-") + (f"-{repeat}" if repeat else "")
        for heading, count in headings.items()
        for repeat in range(count)
    }


def broken_links(page):
    def leads_somewhere(link):
        target, anchor = target_of(page, link), link.partition("#")[2]
        return target.exists() and (not anchor or anchor in anchors_in(target))

    return [link for link in links_in(page) if not leads_somewhere(link)]
