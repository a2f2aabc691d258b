"""The Levenshtein distance between two words."""


def edit_distance(source: str, target: str) -> int:
    previous = list(range(len(target) + 1))
    for row, source_letter in enumerate(source, start=1):
        current = [row]
        for column, target_letter in enumerate(target, start=1):
            deletion = previous[column] + 1
            insertion = current[column - 1] + 1
            substitution = previous[column - 1] + (0 if source_letter == target_letter else 1)
            current.append(min(deletion, insertion, substitution))
        previous = current
    return previous[-1]
