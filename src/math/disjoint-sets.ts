/** Union-find: sets of nodes, each named by one of its members. */
export class DisjointSets {
  private readonly parent: Int32Array;

  constructor(count: number) {
    this.parent = new Int32Array(count).map((_, node) => node);
  }

  find(node: number): number {
    const { parent } = this;
    let at = node;
    while (parent[at] !== at) at = parent[at] = parent[parent[at]];
    return at;
  }

  union(a: number, b: number): void {
    this.parent[this.find(b)] = this.find(a);
  }
}
