/** Disjoint sets of nodes, each named by one of its members. */
export class Groups {
  private readonly parent: Int32Array;

  constructor(count: number) {
    this.parent = new Int32Array(count).map((_, node) => node);
  }

  of(node: number): number {
    const { parent } = this;
    let at = node;
    while (parent[at] !== at) at = parent[at] = parent[parent[at]];
    return at;
  }

  join(a: number, b: number): void {
    this.parent[this.of(b)] = this.of(a);
  }
}
