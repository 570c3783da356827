import * as vscode from "vscode";
import type { ModuleSources } from "../../base/user-module";
import { gatherSources } from "../../platform/modules/sources";
import { baseName, folderOf, sameUri } from "../documents/uris";
import { SCRIPT_LANGUAGES } from "../games/game-document";
import type { Services } from "../services";
import { askForFile, requireText, textAt } from "./files";

export const SOLVER_DEFINITION =
  /\b(?:function\s+|const\s+|exports\.)(?:projectPass|springForce|project_pass|spring_force)\b/g;

/** A user's solver: its first file, and those that it imported when it was last read. */
export class SolverFile {
  private paths: string[] = [];

  constructor(
    readonly uri: vscode.Uri,
    private readonly services: Services,
  ) {}

  /** Every run of the code starts here, so this is where it is refused. */
  async read(): Promise<ModuleSources> {
    checkMayRun(this.services);
    const name = baseName(this.uri);
    const sources = await gatherSources(
      name,
      await requireText(this.uri),
      (path) => textAt(this.uriOf(path)),
      this.uri.scheme === "file" ? folderOf(this.uri).fsPath : undefined,
    );
    this.paths = Object.keys(sources.files);
    return sources;
  }

  uriOf(path: string): vscode.Uri {
    return path === baseName(this.uri) ? this.uri : vscode.Uri.joinPath(folderOf(this.uri), path);
  }

  includes(uri: vscode.Uri): boolean {
    return this.paths.some((path) => sameUri(this.uriOf(path), uri));
  }
}

function checkMayRun({ platform }: Services): void {
  if (!vscode.workspace.isTrusted) {
    throw new Error(
      "Your solver is code, so it runs only in a trusted workspace. Use Manage Workspace Trust.",
    );
  }
  if (platform.kind !== "node") {
    throw new Error(
      "A browser cannot limit the memory that your solver takes. Use VS Code on the desktop or with a remote, or Open Trace.",
    );
  }
}

/** The file that the command was given; else a solver on show; else the last one; else any script in front. */
export async function solverMeant(
  services: Services,
  target: unknown,
  last?: vscode.Uri,
): Promise<vscode.Uri | undefined> {
  checkMayRun(services);
  if (target instanceof vscode.Uri) return target;
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  const scripts = [...(activeTextEditor ? [activeTextEditor] : []), ...visibleTextEditors]
    .map(({ document }) => document)
    .filter(({ languageId }) => SCRIPT_LANGUAGES.includes(languageId));
  const solver = scripts.find((document) => document.getText().search(SOLVER_DEFINITION) >= 0);
  const inFront = scripts.find((document) => document === activeTextEditor?.document);
  return (
    solver?.uri ?? last ?? inFront?.uri ?? askForFile("Your solver", { Scripts: ["ts", "js", "mjs", "cjs"] })
  );
}
