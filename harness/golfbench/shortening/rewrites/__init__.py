"""The catalogue of rewrites. Each proposes edits, and promises nothing: the search measures and screens them."""

from . import blind, classes, control, idioms, inlining, names, structure, values
from .rewrite import CATALOGUE, Rewrite, Risk

__all__ = [
    "CATALOGUE",
    "Rewrite",
    "Risk",
    "blind",
    "classes",
    "control",
    "idioms",
    "inlining",
    "names",
    "structure",
    "values",
]
