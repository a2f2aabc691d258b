"""Choosing cases, comparing, confirming and shrinking, to reach a verdict. Nothing here prints."""
