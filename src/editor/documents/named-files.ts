import type * as vscode from "vscode";
import { fetchFiles } from "../../compile/load-scene";
import type { SceneFiles } from "../../compile/scene";
import { readNamedFile } from "./named-file";
import { findPath, homeOf, watchUri } from "./uris";

/** The files that one scene names, such as its meshes: fetched once, and again when they change. */
export class NamedFiles {
  /** Replaced and never changed, since a scene keeps the files that it was read with. */
  contents: SceneFiles = new Map();
  private watchers: vscode.Disposable[] = [];
  private outdated = false;

  constructor(
    private readonly scene: vscode.Uri,
    private readonly onChange: () => void,
  ) {}

  covers(names: readonly string[]): boolean {
    return !this.outdated && names.every((name) => this.contents.has(name));
  }

  async fetch(names: readonly string[]): Promise<void> {
    const home = homeOf(this.scene);
    this.dispose();
    this.outdated = false;
    this.contents = await fetchFiles(names, async (name) => {
      if (!home) throw new Error("save the scene first, so that the path has a folder to start from");
      const uri = await findPath(home, name);
      this.watchers.push(watchUri(uri, () => this.invalidate()));
      return readNamedFile(uri, home, name);
    });
  }

  invalidate(): void {
    this.outdated = true;
    this.onChange();
  }

  dispose(): void {
    for (const watcher of this.watchers.splice(0)) watcher.dispose();
  }
}
