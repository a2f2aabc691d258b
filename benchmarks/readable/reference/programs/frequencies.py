"""Print each word of the input with its count, the most frequent first."""

import sys
from collections import Counter


def count_words(text: str) -> Counter[str]:
    counts: Counter[str] = Counter()
    for line in text.splitlines():
        for word in line.split():
            counts[word.lower()] += 1
    return counts


def main() -> None:
    counts = count_words(sys.stdin.read())
    ranking = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    for word, count in ranking:
        print(f"{word}: {count}")


if __name__ == "__main__":
    main()
