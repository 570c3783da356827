import { parse, type Node } from "acorn";
import { transform } from "sucrase";
import { ProblemError } from "../problem";

/** The name under which compiled code reports each test of a loop's condition: `(line, value) => value`. */
export const LOOP_HOOK = "__tautlineLoop";

const LOOPS = ["WhileStatement", "DoWhileStatement", "ForStatement"];

interface Loop extends Node {
  readonly test: Node | null;
  readonly body: Node;
}

/** Turns JavaScript or TypeScript into the body of a CommonJS module, line for line. */
export function compile(file: string, source: string): string {
  try {
    const text = source.replace(/^\uFEFF/, "").replace(/^#!/, "//");
    const isJavaScript = /\.[mc]?js$/i.test(file);
    const { code } = transform(text, {
      transforms: isJavaScript ? ["imports"] : ["typescript", "imports"],
      disableESTransforms: true,
    });
    // Sucrase lets some errors through, and the engine would report those without a line.
    const program = parse(code, { ecmaVersion: "latest", locations: true, allowReturnOutsideFunction: true });
    return watchLoops(code, program);
  } catch (error) {
    const { message, loc } = error as Error & { loc?: { line: number } };
    throw new ProblemError({
      message: `syntax error: ${message.replace(/ \(\d+:\d+\)$/, "")}`,
      source: { file },
      line: loc?.line,
    });
  }
}

function watchLoops(code: string, program: Node): string {
  const insertions: { at: number; text: string }[] = [];
  const visit = (value: unknown): void => {
    if (typeof value !== "object" || value === null) return;
    Object.values(value).forEach(visit);
    const { type, test, body, loc } = value as Loop;
    if (!LOOPS.includes(type)) return;
    const call = `${LOOP_HOOK}(${loc?.start.line}, (`;
    if (test) insertions.push({ at: test.start, text: call }, { at: test.end, text: "))" });
    else insertions.push({ at: body.start, text: `{${call}true));` }, { at: body.end, text: "}" });
  };
  visit(program);

  let done = 0;
  const pieces = insertions
    .sort((a, b) => a.at - b.at)
    .map(({ at, text }) => code.slice(done, (done = at)) + text);
  return pieces.join("") + code.slice(done);
}
