"""Say whether the brackets in a text are balanced."""

PARTNERS = {")": "(", "]": "[", "}": "{"}


def is_balanced(text: str) -> bool:
    opened = []
    for character in text:
        if character in PARTNERS.values():
            opened.append(character)
        elif character in PARTNERS:
            if len(opened) == 0:
                return False
            if opened.pop() != PARTNERS[character]:
                return False
    return len(opened) == 0
