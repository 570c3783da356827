/** A file from another engine repeats a few foreign keys many thousand times. */
const folded = new Map<string, string>();
const MOST_REMEMBERED = 2000;

/** What is left of a word without letter case and separators, so that `rest_length` meets `restLength`. */
export function fold(word: string): string {
  let result = folded.get(word);
  if (result === undefined) {
    result = word
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[\s_-]/g, "");
    if (folded.size >= MOST_REMEMBERED) folded.clear();
    folded.set(word, result);
  }
  return result;
}

const LONGEST_COMPARED = 64;

/** The first of the candidates nearest to `word`, if it is near enough to be what was meant. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  if (word.length > LONGEST_COMPARED) return undefined;
  const plain = fold(word);
  let best: string | undefined;
  let bound = Math.max(1, Math.floor(plain.length / 3)) + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - word.length) > bound + 1) continue;
    const other = fold(candidate);
    const distance = editDistance(plain, other);
    // Any one letter is a single edit from any other.
    if (distance < bound && distance < Math.max(plain.length, other.length)) {
      best = candidate;
      bound = distance;
    }
  }
  return best;
}

/** Insertions, deletions, replacements and swaps of neighbours. */
function editDistance(a: string, b: string): number {
  let older: number[] = [];
  let old = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) {
        row[j] = Math.min(row[j], older[j - 2] + 1);
      }
    }
    older = old;
    old = row;
  }
  return old[b.length];
}

const LONGEST_SHOWN = 40;

/** The user's own text, fit for one line of a message. */
export function clip(text: string): string {
  const line = text.slice(0, LONGEST_SHOWN).replace(/\p{Cc}/gu, " ");
  return text.length > LONGEST_SHOWN ? `${line}…` : line;
}

export function quote(word: string): string {
  return `"${clip(word)}"`;
}

/** `a, b or c`. */
export function listOf(words: readonly string[], conjunction = "or"): string {
  return words.length < 2
    ? words.join("")
    : `${words.slice(0, -1).join(", ")} ${conjunction} ${words.at(-1)}`;
}
