"""Rendering results: for the terminal, as JSON, as Markdown and as a page. Nothing here decides a verdict."""
