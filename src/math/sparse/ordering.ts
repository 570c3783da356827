/** A symmetric pattern, as sets of unknowns that are all coupled to one another. */
export type Cliques = readonly ArrayLike<number>[];

/** Unknowns in doubly linked lists, one list for each degree. */
class DegreeLists {
  private readonly head: Int32Array;
  private readonly next: Int32Array;
  private readonly previous: Int32Array;
  private readonly degree: Int32Array;
  private lowest = 0;

  constructor(size: number) {
    this.head = new Int32Array(size + 1).fill(-1);
    this.next = new Int32Array(size);
    this.previous = new Int32Array(size);
    this.degree = new Int32Array(size);
  }

  insert(unknown: number, degree: number): void {
    const capped = Math.min(degree, this.degree.length);
    const first = this.head[capped];
    this.degree[unknown] = capped;
    this.next[unknown] = first;
    this.previous[unknown] = -1;
    if (first >= 0) this.previous[first] = unknown;
    this.head[capped] = unknown;
    this.lowest = Math.min(this.lowest, capped);
  }

  remove(unknown: number): void {
    const before = this.previous[unknown];
    const after = this.next[unknown];
    if (before >= 0) this.next[before] = after;
    else this.head[this.degree[unknown]] = after;
    if (after >= 0) this.previous[after] = before;
  }

  least(): number {
    while (this.head[this.lowest] < 0) this.lowest++;
    return this.head[this.lowest];
  }
}

/**
 * An order of elimination that keeps a factor sparse: approximate minimum degree, after Amestoy, Davis and
 * Duff 1996. Eliminating an unknown merges its cliques into one, so the graph never grows. A neighbour's
 * degree is then bounded by the new clique, plus the part of each of its other cliques that lies outside it.
 *
 * Null as soon as factoring in that order would take more than `mostWork` multiplications.
 */
export function minimumDegreeOrder(size: number, given: Cliques, mostWork = Infinity): Int32Array | null {
  const members: (ArrayLike<number> | null)[] = [...given];
  const cliquesOf = Array.from({ length: size }, (): number[] => []);
  const degrees = new Float64Array(size);
  given.forEach((clique, place) => {
    for (let i = 0; i < clique.length; i++) {
      cliquesOf[clique[i]].push(place);
      degrees[clique[i]] += clique.length - 1;
    }
  });
  const lists = new DegreeLists(size);
  for (let unknown = size - 1; unknown >= 0; unknown--) lists.insert(unknown, degrees[unknown]);

  const order = new Int32Array(size);
  const mergedBy = new Int32Array(size).fill(-1);
  const countedBy = new Int32Array(given.length + size).fill(-1);
  const outside = new Int32Array(given.length + size);
  let done = 0;
  let work = 0;
  while (done < size) {
    const pivot = lists.least();
    const merged: number[] = [];
    for (const place of cliquesOf[pivot]) {
      const clique = members[place] ?? [];
      for (let i = 0; i < clique.length; i++) {
        if (mergedBy[clique[i]] !== pivot) merged.push(clique[i]);
        mergedBy[clique[i]] = pivot;
      }
      members[place] = null;
    }
    if (merged.length === 0) merged.push(pivot);

    for (const unknown of merged) {
      lists.remove(unknown);
      for (const place of cliquesOf[unknown]) {
        if (countedBy[place] !== pivot) outside[place] = members[place]?.length ?? 0;
        countedBy[place] = pivot;
        outside[place]--;
      }
    }
    // What has no neighbour outside the new clique costs no fill, and goes with the pivot.
    const kept: number[] = [];
    let left = merged.length;
    for (const unknown of merged) {
      cliquesOf[unknown] = cliquesOf[unknown].filter((place) => outside[place] > 0);
      if (cliquesOf[unknown].length > 0) kept.push(unknown);
      else {
        order[done++] = unknown;
        work += (left * --left) / 2;
      }
    }
    if (work > mostWork) return null;
    for (const unknown of kept) {
      const beyond = cliquesOf[unknown].reduce((sum, place) => sum + outside[place], 0);
      lists.insert(unknown, kept.length - 1 + beyond);
      cliquesOf[unknown].push(members.length);
    }
    members.push(kept);
  }
  return order;
}
