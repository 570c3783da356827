import * as vscode from "vscode";
import { loadScene } from "../../compile/load-scene";
import type { Scene } from "../../compile/scene";
import { formatOf } from "../../formats/registry";
import type { Services } from "../services";
import { editableCopy, requireText, shipped } from "./files";

interface Example extends vscode.QuickPickItem {
  readonly name: string;
  readonly scene: Scene;
}

/** The list is made by the build, as a browser cannot list an extension's folders. */
async function listExamples(services: Services): Promise<Example[]> {
  const read = (name: string): Promise<string> => requireText(shipped(services, "examples", name));
  const names = (await services.platform.readAsset("examples.txt")).split("\n").filter(Boolean);
  const examples = await Promise.all(
    names.map(async (name) => {
      const { scene } = await loadScene(await read(name), formatOf(name), read);
      if (!scene) return [];
      const { title, description, world, dimension } = scene.model;
      const sort = `${world ? "moving" : "still solve"}, ${dimension}D`;
      return [{ label: title || name, description: sort, detail: description, name, scene }];
    }),
  );
  return examples.flat().sort((a, b) => a.label.localeCompare(b.label));
}

/** Opens a copy of an example, with the files that it names, beside its view. */
export async function openExample(services: Services, name?: unknown): Promise<void> {
  const examples = listExamples(services);
  const example =
    typeof name === "string"
      ? (await examples).find((each) => each.name === name)
      : await vscode.window.showQuickPick(examples, {
          title: "Open Example",
          placeHolder: "You get a copy, and may change it as you like",
          matchOnDescription: true,
          matchOnDetail: true,
        });
  if (!example) return;
  const named = [...example.scene.files].filter(
    (file): file is [string, string] => typeof file[1] === "string",
  );
  const uri = await editableCopy(services, [[example.name, example.scene.text], ...named]);
  await vscode.window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.One, preview: false });
  await vscode.commands.executeCommand("tautline.openView", uri);
}
