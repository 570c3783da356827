import * as vscode from "vscode";
import { exists, folderOf } from "../documents/uris";
import { writeFile } from "../scenes/save";
import type { Services } from "../services";
import { chooseFolder, requireText, shipped, textAt } from "../teaching/files";

/** A file of examples/games, and the package that it imports. */
const STARTERS = [
  { label: "matter-js", file: "matter.mjs", needs: "matter-js" },
  { label: "planck", file: "planck.mjs", needs: "planck" },
  { label: "Rapier 2D", file: "rapier2d.mjs", needs: "@dimforge/rapier2d-compat" },
  { label: "Rapier 3D", file: "rapier3d.mjs", needs: "@dimforge/rapier3d-compat" },
];
const OWN_ENGINE = { label: "An engine of your own", description: "needs no package", file: "own.mjs" };
const MOST_PROJECTS = 20;

interface Choice extends vscode.QuickPickItem {
  readonly file: string;
  readonly folder: vscode.Uri;
  /** The command that gets its engine, if the folder lacks that. */
  readonly install?: string;
}

/** The engines that a folder, or a project inside it, has installed or lists in its package.json. */
async function enginesIn(root: vscode.Uri): Promise<Choice[]> {
  const pattern = new vscode.RelativePattern(root, "*/**/package.json");
  const inner = await vscode.workspace.findFiles(pattern, "**/{node_modules,.*}/**", MOST_PROJECTS);
  const found: Choice[] = [];
  for (const folder of [root, ...inner.map(folderOf)]) {
    const manifest = await textAt(vscode.Uri.joinPath(folder, "package.json"));
    const description = folder === root ? "" : `in ${vscode.workspace.asRelativePath(folder)}`;
    for (const { label, file, needs } of STARTERS) {
      const installed = await exists(vscode.Uri.joinPath(folder, "node_modules", needs));
      if (installed || manifest?.includes(`"${needs}":`)) found.push({ label, description, file, folder });
    }
  }
  return found;
}

async function chooseStarter(folder: vscode.Uri): Promise<Choice | undefined> {
  const found = await enginesIn(folder);
  if (found.length === 1) return found[0];
  const missing = (found.length > 0 ? [] : STARTERS).map(({ label, file, needs }) => {
    const install = `npm install ${needs}`;
    return { label, description: `needs ${install}`, file, folder, install };
  });
  return vscode.window.showQuickPick([...found, { ...OWN_ENGINE, folder }, ...missing], {
    title: "New Game",
    placeHolder: found.length > 0 ? "For which engine?" : "This folder has no physics engine. Choose one",
  });
}

/** Writes a starter under the first name that is free. It runs nothing. */
export async function newGame(services: Services, target?: unknown): Promise<void> {
  const root = await chooseFolder("A folder for the game", target);
  const choice = root && (await chooseStarter(root));
  for (let count = 1; choice; count++) {
    const uri = vscode.Uri.joinPath(choice.folder, count === 1 ? "game.mjs" : `game-${count}.mjs`);
    if ((await exists(uri)) || (await textAt(uri)) !== null) continue;
    await writeFile(services, uri, await requireText(shipped(services, "examples", "games", choice.file)));
    await vscode.window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.One, preview: false });
    if (choice.install)
      void vscode.window.showInformationMessage(`Run "${choice.install}" in its folder first.`);
    return;
  }
}
