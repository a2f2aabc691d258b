"""A challenge's README as HTML. Its own HTML stays text, and it loads nothing."""

from markdown_it import MarkdownIt

from ..visible import visible

MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


def rules_html(rules: str) -> str:
    tokens = MARKDOWN.parse(visible(rules, keep="\n\t"))
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = "h4"  # Below the page's own headings.
        is_on_the_web = False
        for child in token.children or []:
            if child.type == "image":
                child.type, child.content = "text", f"[picture: {child.content}]"
            if child.type == "link_open":
                is_on_the_web = str(child.attrGet("href")).startswith(("https://", "http://"))
            if child.type in ("link_open", "link_close") and not is_on_the_web:  # The page may be anywhere.
                child.tag, child.attrs = "span", {}
    html: str = MARKDOWN.renderer.render(tokens, MARKDOWN.options, {})
    return html
