// An exported page: a session and its view, side by side, with no editor around them.
import { html } from "../../webview/dom";
import { mountView } from "../../webview/view";
import "../../webview/handout/handout.css";
import { jobRunner } from "../platform/jobs/run";
import { webWorker } from "../platform/jobs/web-worker";
import { readScene } from "../scene/read-scene";
import { applySplices } from "../scene/splices";
import { exportHandout } from "../session/handouts/export-handout";
import { PAGE_IDS, type PageData } from "../session/handouts/page";
import { inSlices } from "../session/in-slices";
import { Session } from "../session/session";

const textOf = (id: string): string => document.getElementById(id)?.textContent ?? "";
const data = JSON.parse(textOf(PAGE_IDS.data)) as PageData;
const files = new Map(data.files);
const script = new Blob([textOf(PAGE_IDS.script)], { type: "text/javascript" });

function download(name: string, content: string | Uint8Array): void {
  const href = URL.createObjectURL(new Blob([content as BlobPart]));
  html("a", { href, download: name }).click();
  // The download has only been asked for, and still needs the address.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Students may change the order, the passes or the mistakes. Only the page's copy changes: a reload undoes it.
const session: Session = new Session(data.fileName, {
  async applyEdit(base, splices) {
    if (base !== session.document.text) return false;
    read(applySplices(base, splices));
    return true;
  },
  confirm: async (question) => confirm(question),
  save: async (name, content) => download(name, content),
  exportHandout: (format) =>
    exportHandout(session, format, {
      readAsset: async (name) => textOf(name.endsWith(".css") ? PAGE_IDS.style : PAGE_IDS.script),
      finish: (work) => inSlices(work, () => true),
    }),
  runJob: jobRunner(webWorker(URL.createObjectURL(script))),
  logError: console.error,
});

function read(text: string): void {
  session.document.setReading(text, readScene(text, { format: data.format, files }));
}

read(data.text);
const description = session.document.result?.scene?.model.description;
const head = html("header", { class: "handout-head" }, html("h1", {}, document.title));
if (description) head.append(html("p", {}, description));
const root = html("main");
document.body.append(head, root);
mountView(root, session.transport());
