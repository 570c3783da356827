import type { Sliced } from "../../scene/slices";
import { defaultTicks } from "../../timeline/default-length";
import type { Session } from "../session";
import { passesCsv } from "./csv";
import { handoutPage, readPageAssets } from "./page";

export interface HandoutTools {
  readAsset(name: string): Promise<string>;
  /** Does long work to its end. */
  finish(work: Sliced<string>): Promise<string | undefined> | string;
}

/** Makes a handout of a session's scene, and has its host save it. A table goes as far as the run has been. */
export async function exportHandout(
  session: Session,
  format: "csv" | "html",
  tools: HandoutTools,
): Promise<void> {
  const { revision, fileName, editing, host } = session;
  if (!revision) return;
  const { scene, runs } = revision;
  const content =
    format === "html"
      ? handoutPage(scene, fileName, await readPageAssets(tools.readAsset))
      : await tools.finish(passesCsv(runs.main, runs.main.furthest || defaultTicks(scene.model)));
  if (content !== undefined) await host.save?.(`${editing.stem}.${format}`, content);
}
