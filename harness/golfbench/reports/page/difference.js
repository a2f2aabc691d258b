"use strict";

// The difference between two texts, by tokens, so that it stays readable on code that is one long line.

const MOST_TOKENS = 3000; // Matching is quadratic, so a longer stretch is shown as one change.
const NEAR = 2; // Changes with no more characters than this between them read better as one.

function tokensOf(text) {
  return text.match(/[\p{L}_][\p{L}\p{N}_]*|\d+|[^]/gu) ?? [];
}

// The pairs of positions in a longest common subsequence.
function matches(older, newer) {
  if (Math.max(older.length, newer.length) > MOST_TOKENS) return [];
  const longest = Array.from({ length: older.length + 1 }, () => new Uint16Array(newer.length + 1));
  for (let i = older.length - 1; i >= 0; i--) {
    for (let j = newer.length - 1; j >= 0; j--) {
      const without = Math.max(longest[i + 1][j], longest[i][j + 1]);
      longest[i][j] = older[i] === newer[j] ? longest[i + 1][j + 1] + 1 : without;
    }
  }
  const pairs = [];
  for (let i = 0, j = 0; i < older.length && j < newer.length; ) {
    if (older[i] === newer[j]) pairs.push([i++, j++]);
    else if (longest[i + 1][j] >= longest[i][j + 1]) i++;
    else j++;
  }
  return pairs;
}

// Each piece is a change, `removed` to `added`, and then the `same` text that follows it.
function difference(olderText, newerText) {
  const older = tokensOf(olderText), newer = tokensOf(newerText);
  const shortest = Math.min(older.length, newer.length);
  let head = 0, tail = 0;
  while (head < shortest && older[head] === newer[head]) head++;
  while (head + tail < shortest && older.at(-1 - tail) === newer.at(-1 - tail)) tail++;
  const [from, to] = [older, newer].map((tokens) => tokens.slice(head, tokens.length - tail));

  const pieces = [{ removed: "", added: "", same: older.slice(0, head).join("") }];
  let i = 0, j = 0;
  for (const [nextI, nextJ] of [...matches(from, to), [from.length, to.length]]) {
    const removed = from.slice(i, nextI).join(""), added = to.slice(j, nextJ).join("");
    const last = pieces.at(-1);
    if ((removed || added) && pieces.length > 1 && last.same.length <= NEAR) {
      last.removed += last.same + removed;
      last.added += last.same + added;
      last.same = "";
    } else if (removed || added) {
      pieces.push({ removed, added, same: "" });
    }
    pieces.at(-1).same += from[nextI] ?? "";
    [i, j] = [nextI + 1, nextJ + 1];
  }
  pieces.at(-1).same += older.slice(older.length - tail).join("");
  return pieces;
}
