"""The catalogue of rewrites. Each proposes edits, which may be wrong or longer: the search measures and tests them."""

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
