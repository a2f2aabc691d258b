"""Proposing shorter bytes. The judge alone accepts them."""
