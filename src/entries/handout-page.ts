// An exported page: a session and its view, side by side, with no editor around them.
import { html } from "../../webview/dom";
import { mountView } from "../../webview/view";
import { applySplices } from "../base/splices";
import { readScene } from "../compile/read-scene";
import { recordedProcess } from "../game/recording";
import { jobRunner } from "../platform/jobs/run";
import { webWorker } from "../platform/jobs/web-worker";
import { exportHandout, type Question } from "../session/handouts/export-handout";
import { unpackRecording, PAGE_IDS, type PageData } from "../session/handouts/page";
import { pump } from "../session/pump";
import { Session } from "../session/session";
import { ORIGIN } from "../solver/cursor";
import { openTape } from "../solver/tape";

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

function ask({ prompt: text, value, problemWith }: Question): string | undefined {
  let answer = prompt(text, value);
  while (answer !== null && problemWith(answer)) answer = prompt(problemWith(answer) ?? text, answer);
  return answer ?? undefined;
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
      finish: pump,
      ask: async (question) => ask(question),
    }),
  runJob: jobRunner(webWorker(URL.createObjectURL(script))),
  logError: console.error,
});

function read(text: string): void {
  session.loader.textCompiled(text, readScene(text, { format: data.format, files }));
}

const { game, fileName } = data;
if (game)
  void session.games.load({ entry: fileName, files: { [fileName]: "" } }, () => recordedProcess(game));
else read(data.text);
const exported = session.document.result?.scene?.model;
if (!game) session.loader.returnTo({ cursor: ORIGIN, stepSize: "pass", drags: data.drags });
for (const [place, { title, leads, recording: packed }] of data.recordings.entries()) {
  const recording = unpackRecording(packed);
  // It cannot be recorded again here, so it stays on the scene that it was made on, whatever a student changes.
  session.loader.addRun({
    id: String(place),
    title,
    leads,
    recording,
    model: exported,
    create: (model) => openTape(model, recording.passes),
  });
}
mountView(document.body.appendChild(html("main")), session.transport());
