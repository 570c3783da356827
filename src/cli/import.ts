import { basename, dirname, relative, resolve, sep } from "node:path";
import type { Command } from "commander";
import { readObj } from "../scene/builders/obj";
import { sceneForMesh, toSceneText } from "../scene/convert";
import { messageOf } from "../scene/errors";
import { drain } from "../scene/slices";
import type { Context } from "./context";
import { Exit, Status } from "./exit";
import { writeOutput } from "./output-file";
import { openScene, readText } from "./scene-file";

export function addImportCommand(program: Command, context: Context): void {
  program
    .command("import")
    .description("write a scene from a joint file, an OBJ mesh, or JSON in another engine's words")
    .argument("<file>", "a .pwe, .obj or .json file")
    .requiredOption("-o, --output <file>", "the scene to write, such as chain.scene.json")
    .action(async (file: string, { output }: { output: string }) => {
      const fromOutput = (name: string): string =>
        relative(dirname(output), resolve(dirname(file), name.replaceAll("\\", "/"))).replaceAll(sep, "/");
      const inputs = [file];
      let text: string;
      if (/\.obj$/i.test(file)) {
        await checkMesh(file);
        text = sceneForMesh(fromOutput(basename(file)), basename(file).slice(0, -".obj".length));
      } else {
        const scene = await openScene(file, context);
        inputs.push(...[...scene.files.keys()].map((name) => resolve(dirname(file), name)));
        text = toSceneText(scene, fromOutput);
      }
      if (/\.(pwe|obj)$/i.test(output)) {
        throw new Exit(Status.usage, `error: import writes a scene, so ${output} should end in .scene.json`);
      }
      await writeOutput(output, text, inputs);
    });
}

async function checkMesh(file: string): Promise<void> {
  const mesh = await readText(file).then(
    (text) => drain(readObj(text)),
    (error: unknown) => ({ line: 1, column: 1, message: messageOf(error) }),
  );
  if ("message" in mesh)
    throw new Exit(Status.problem, `${file}:${mesh.line}:${mesh.column}: error: ${mesh.message}`);
}
