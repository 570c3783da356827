import { lineEnd } from "../base/lines";
import { doubtAbout, numberIn } from "../base/numbers";
import { isSliceEnd, type Sliced } from "../base/slices";
import { quote } from "../base/words";
import { formatCount } from "../math/format";
import { LIMITS } from "../model/limits";
import { looksBinary } from "./recognise";

export interface Mesh {
  /** x, y, z of each vertex. */
  readonly vertices: Float64Array;
  /** Two vertices, counted from 0, for each distinct edge, in the order in which they first appear. */
  readonly edges: Int32Array;
}

/** `line` and `column` count from 1. */
export interface MeshProblem {
  readonly line: number;
  readonly column: number;
  readonly message: string;
}

/** Reads the vertices, faces and lines of a Wavefront OBJ file. Its objects and groups make one mesh. */
export function* readObj(text: string): Sliced<Mesh | MeshProblem> {
  const whole = (message: string): MeshProblem => ({ line: 1, column: 1, message });
  if (looksBinary(text)) return whole("this is a binary file, not Wavefront OBJ text");
  if (text.length > LIMITS.characters)
    return whole(`a mesh may have at most ${formatCount(LIMITS.characters, "character")}`);

  const vertices: number[] = [];
  const edges = new EdgeSet();
  // A face may name a vertex that comes later, so the highest is checked at the end.
  let highest = { vertex: -1, problem: whole("") };
  for (let at = 0, line = 1; at < text.length; line++) {
    const first = line;
    let statement = "";
    for (;;) {
      const end = lineEnd(text, at);
      statement += text.slice(at, end).split("#", 1)[0].trimEnd();
      at = end + (text.startsWith("\r\n", end) ? 2 : 1);
      if (text[end - 1] !== "\\" || !statement.endsWith("\\")) break;
      statement = `${statement.slice(0, -1)} `;
      line++;
    }
    const [keyword, ...words] = statement.replaceAll("\x1a", "").trim().toLowerCase().split(/\s+/);
    const problemAt = (word: string, message: string): MeshProblem => {
      const column = Math.max(0, ` ${statement} `.toLowerCase().replace(/\s/g, " ").indexOf(` ${word} `)) + 1;
      return { line: first, column, message };
    };

    if (keyword === "v") {
      if (words.length < 2) return problemAt(keyword, "a vertex needs x, y and z");
      for (const word of [words[0], words[1], words[2] ?? "0"]) {
        const value = /^-?[\d.]+$/.test(word) ? Number(word) : (numberIn(word) ?? NaN);
        if (!(Math.abs(value) <= LIMITS.coordinate))
          return problemAt(
            word,
            doubtAbout(word)?.cause ?? `${quote(word)} is no coordinate; write a finite number`,
          );
        vertices.push(value);
      }
    } else if (keyword === "f" || keyword === "l") {
      const least = keyword === "f" ? 3 : 2;
      if (words.length < least)
        return problemAt(keyword, `a ${keyword === "f" ? "face" : "line"} needs at least ${least} vertices`);
      const corners: number[] = [];
      for (const word of words) {
        const number = Number(word.split("/", 1)[0]);
        const vertex = number < 0 ? vertices.length / 3 + number : number - 1;
        if (!Number.isInteger(number) || vertex < 0)
          return problemAt(word, `no vertex ${quote(word)}; they count from 1, or back from -1`);
        if (vertex > highest.vertex && vertex >= vertices.length / 3)
          highest = { vertex, problem: problemAt(word, `no vertex ${number}`) };
        corners.push(vertex);
      }
      for (let corner = 1; corner < corners.length; corner++) edges.add(corners[corner - 1], corners[corner]);
      if (keyword === "f") edges.add(corners[corners.length - 1], corners[0]);
    }
    if (isSliceEnd(line)) yield;
  }
  const count = vertices.length / 3;
  if (count === 0) return whole('it has no vertices; an OBJ file has lines such as "v 0 1 0"');
  if (highest.vertex >= count) {
    return {
      ...highest.problem,
      message: `${highest.problem.message}; the file has ${formatCount(count, "vertex", "vertices")}`,
    };
  }
  return { vertices: Float64Array.from(vertices), edges: Int32Array.from(edges.pairs) };
}

/** A vertex has few edges, so each lists the higher vertices that it is joined to. */
export class EdgeSet {
  readonly pairs: number[] = [];
  private readonly joined = new Map<number, Set<number>>();

  add(a: number, b: number): void {
    const [low, high] = a < b ? [a, b] : [b, a];
    const others = this.joined.get(low) ?? new Set();
    if (a === b || others.has(high)) return;
    this.joined.set(low, others.add(high));
    this.pairs.push(a, b);
  }
}
