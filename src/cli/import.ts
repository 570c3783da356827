import { basename, dirname, parse, relative, resolve, sep } from "node:path";
import type { Command } from "commander";
import { drain } from "../base/slices";
import { readScene } from "../compile/read-scene";
import { fromVerletToy, sceneForMesh, toSceneText } from "../edits/convert";
import { readObj } from "../formats/obj";
import { isVerletToy, recognise } from "../formats/recognise";
import { formatOf } from "../formats/registry";
import { importGame } from "../game/import";
import type { Context } from "./context";
import { Exit, Status } from "./exit";
import { isGameFile, pathInModule, withGame } from "./game-file";
import { inputFile, STDIN } from "./input-file";
import { writeOutput } from "./output-file";
import { printable } from "./print";
import { fileError, openText, printDiagnostics, readSceneText } from "./scene-file";

export function addImportCommand(program: Command, context: Context): void {
  program
    .command("import")
    .description("write a scene from a game, a joint file, an OBJ mesh or another program's JSON")
    .argument("<file>", "a game's module, or a .pwe, .obj or .json file, or - for standard input", inputFile)
    .requiredOption(
      "-o, --output <file>",
      "the scene to write, such as chain.scene.json, or - for standard output",
    )
    .action(async (file: string, { output }: { output: string }) => {
      if (/\.(pwe|obj)$/i.test(output) || isGameFile(output)) {
        throw new Exit(Status.usage, `error: import writes a scene, so ${output} should end in .scene.json`);
      }
      if (isGameFile(file)) return importGameFile(file, output, context);
      const beside = (name: string): string => resolve(dirname(file), name.replaceAll("\\", "/"));
      const fromOutput = (name: string): string =>
        relative(dirname(output), beside(name)).replaceAll(sep, "/");
      const text = await openText(file);
      const kind = /\.obj$/i.test(file) ? "obj" : recognise(text);
      if (kind === "obj") {
        checkMesh(file, text);
        return writeOutput(context, output, sceneForMesh(fromOutput(basename(file)), parse(file).name), [
          file,
        ]);
      }
      const format = formatOf(file, kind);
      const { scene, diagnostics } = await readSceneText(file, text, format);
      if (!scene && format === "json" && isVerletToy(text)) {
        const toy = fromVerletToy(text);
        printDiagnostics(context, file, text, toy.diagnostics);
        if (toy.text === null) throw new Exit(Status.problem);
        return writeOutput(context, output, toy.text, [file]);
      }
      printDiagnostics(context, file, text, diagnostics);
      if (!scene) throw new Exit(Status.problem);
      // A scene that is merely empty has no warning.
      if (scene.model.nodes.count === 0 && diagnostics.some(({ severity }) => severity === "warning"))
        throw fileError(file, "there is nothing to import, so no scene was written");
      const named = [...scene.files.keys()].map(beside);
      await writeOutput(context, output, toSceneText(scene, fromOutput), [file, ...named]);
    });
}

async function importGameFile(file: string, output: string, context: Context): Promise<void> {
  await withGame(file, context, async (game) => {
    if (game.things.nodes.length === 0)
      throw fileError(file, "its world starts with no bodies, so no scene was written");
    const { text, leftOut } = importGame(game);
    const inputs = Object.keys(game.sources.files).map((name) => pathInModule(file, name));
    await writeOutput(context, output, text, inputs);
    const differs = "The scene runs in Tautline's own solver, so it will not move exactly as the game does.";
    context.err(leftOut.length > 0 ? `${differs} Left out:` : differs);
    for (const item of leftOut) context.err(printable(`  - ${item}`));
    const { scene, diagnostics } = readScene(text);
    printDiagnostics(context, output, text, diagnostics);
    if (!scene) throw new Exit(Status.problem);
  });
}

function checkMesh(file: string, text: string): void {
  if (file === STDIN)
    throw fileError(file, "a scene names its mesh by a path, so save this OBJ mesh and import that file");
  const mesh = drain(readObj(text));
  if ("message" in mesh)
    throw new Exit(Status.problem, `${file}:${mesh.line}:${mesh.column}: error: ${mesh.message}`);
}
