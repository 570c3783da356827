import { writeFile } from "node:fs/promises";
import { basename } from "node:path";
import type { Command } from "commander";
import { codeOf, fileProblem } from "../base/errors";
import { nearest, quote } from "../base/words";
import type { Context } from "./context";
import { Exit, Status } from "./exit";
import { isGameFile } from "./game-file";
import { printable } from "./print";
import { fileError } from "./scene-file";

const FIRST = `{
  "version": 1,
  "title": "A load on a chain",
  // Passes are the solver's iterations.
  // With fewer, the chain stretches more.
  "solver": { "passes": 8, "substeps": 2 },
  "world": { "gravity": [0, -9.81], "drag": 0.5 },
  "builders": [
    { "type": "chain", "id": "chain",
      "from": [0, 0], "to": [4, 0],
      "links": 20, "endMass": 10 }
  ],
  // "tautline test" checks this.
  "expect": ["strain < 0.1"]
}
`;

/** The starters in examples/games, by the name that asks for each. */
const GAMES = ["matter", "planck", "rapier2d", "rapier3d", "own"];

export function addNewCommand(program: Command, context: Context): void {
  program
    .command("new")
    .description("write a first scene, or a copy of an example, to a new file")
    .argument("[name]", "an example, or the .scene.json file for a first scene (default: first.scene.json)")
    .option("-o, --output <file>", "the file to write, or - for standard output")
    .option("--list", "list the examples")
    .action(async (name = "first.scene.json", flags: { output?: string; list?: boolean }) => {
      const examples = await listExamples(context);
      if (flags.list) return context.out(await describeAll(examples, context));
      const { file, text } = await choose(name as string, examples, context);
      const { output = file } = flags;
      if (output === "-") return context.write(text);
      if (isGameFile(output) !== isGameFile(file) || /\.(pwe|obj)$/i.test(output)) {
        const [what, ending] = isGameFile(file) ? ["game", ".mjs"] : ["scene", ".scene.json"];
        throw new Exit(Status.usage, `error: this is a ${what}, so ${output} should end in ${ending}`);
      }
      await writeFile(output, text, { flag: "wx" }).catch((error: unknown) => {
        if (codeOf(error) === "EEXIST")
          throw fileError(output, "it exists already, and was left as it is; name another file with -o");
        const problem = codeOf(error) === "ENOENT" ? "its folder does not exist" : fileProblem(error);
        throw fileError(output, `cannot write it: ${problem}`);
      });
      const typed = /[^\w./-]/.test(output) ? `"${output}"` : output;
      const needed = packageOf(text);
      const install = needed ? `npm install ${needed} && ` : "";
      context.out(printable(`Wrote ${output}. Next, try: ${install}tautline explain ${typed}`));
    });
}

/** Each example's path in the folder of examples, by its name. */
async function listExamples({ platform }: Context): Promise<Map<string, string>> {
  const scenes = (await platform.readAsset("examples.txt")).split("\n");
  const paths = [...scenes, ...GAMES.map((name) => `games/${name}.mjs`)];
  return new Map(paths.map((path) => [basename(path).split(".")[0], path]));
}

const read = (path: string, { platform }: Context): Promise<string> =>
  platform.readAsset(`../examples/${path}`);

const packageOf = (text: string): string | undefined => /^import .* from "(.*)"/m.exec(text)?.[1];

async function choose(
  name: string,
  examples: ReadonlyMap<string, string>,
  context: Context,
): Promise<{ file: string; text: string }> {
  const path = examples.get(name) ?? [...examples.values()].find((each) => basename(each) === name);
  if (path) return { file: basename(path), text: await read(path, context) };
  if (/\.json$/i.test(name)) return { file: name, text: FIRST };
  const meant = nearest(name, [...examples.keys()]);
  const advice = meant ? `did you mean ${quote(meant)}?` : '"tautline new --list" shows them.';
  throw new Exit(
    Status.usage,
    `error: there is no example ${quote(name)}; ${advice} A first scene's name ends in .scene.json.`,
  );
}

async function describeAll(examples: ReadonlyMap<string, string>, context: Context): Promise<string> {
  const lines = [...examples].map(async ([name, path]) => {
    const text = await read(path, context);
    const title = /"title": "(.*?)"/.exec(text)?.[1] ?? "";
    const engine = packageOf(text) ?? "an engine of your own";
    return `${name.padEnd(18)} ${isGameFile(path) ? `A game for ${engine}` : title}`;
  });
  return (await Promise.all(lines)).join("\n");
}
