import { isSliceEnd, type Sliced } from "../../base/slices";
import { EdgeSet, type Mesh } from "../../formats/obj";
import { DisjointSets } from "../../math/disjoint-sets";
import { formatCount, formatWhole } from "../../math/format";

/** A mesh whose vertices at one position have become one. They keep the order in which they first appear. */
export interface Welded extends Mesh {
  /** What each of the file's vertices has become. */
  readonly placeOf: Int32Array;
}

/** Null if no two vertices share a position. */
export function* weld({ vertices, edges }: Mesh): Sliced<Welded | null> {
  const places = new Map<string, number>();
  const placeOf = new Int32Array(vertices.length / 3);
  const kept = new Float64Array(vertices.length);
  for (let vertex = 0; vertex < placeOf.length; vertex++) {
    const position = vertices.subarray(3 * vertex, 3 * vertex + 3);
    const key = position.join();
    placeOf[vertex] = places.get(key) ?? places.size;
    places.set(key, placeOf[vertex]);
    kept.set(position, 3 * placeOf[vertex]);
    if (isSliceEnd(vertex)) yield;
  }
  if (places.size === placeOf.length) return null;
  const distinct = new EdgeSet();
  for (let edge = 0; edge < edges.length / 2; edge++) {
    distinct.add(placeOf[edges[2 * edge]], placeOf[edges[2 * edge + 1]]);
    if (isSliceEnd(edge)) yield;
  }
  return { vertices: kept.slice(0, 3 * places.size), edges: Int32Array.from(distinct.pairs), placeOf };
}

/** What is wrong with a mesh that has seams, as exporters leave them wherever a texture or a normal breaks. */
export function describeSeams(mesh: Mesh, welded: Welded): string {
  const [before, after] = [countPieces(mesh), countPieces(welded)];
  const doubles = formatCount((mesh.vertices.length - welded.vertices.length) / 3, "vertex", "vertices");
  return before > after
    ? `the mesh is in ${formatCount(before, "piece")} that touch but share no vertex, so it falls apart; "weld": true joins them into ${formatWhole(after)}`
    : `the mesh has ${doubles} at the same position as another, so it opens there; "weld": true joins them`;
}

function countPieces({ vertices, edges }: Mesh): number {
  const groups = new DisjointSets(vertices.length / 3);
  for (let end = 0; end < edges.length; end += 2) groups.union(edges[end], edges[end + 1]);
  let count = 0;
  for (let vertex = 0; vertex < vertices.length / 3; vertex++) if (groups.find(vertex) === vertex) count++;
  return count;
}
