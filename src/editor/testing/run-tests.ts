import * as vscode from "vscode";
import { messageOf } from "../../base/errors";
import type { Span } from "../../base/splices";
import type { LaunchArguments } from "../../debug/launch";
import { describeOutcome, nameTick } from "../../expect/outcome";
import { openSceneDocument } from "../documents/open";
import { rangeOf } from "../documents/text";
import type { Services } from "../services";
import type { TestTree } from "./test-tree";

/** Where an expectation first fails. */
export interface Failure {
  readonly item: vscode.TestItem;
  readonly uri: vscode.Uri;
  /** "frame 66". */
  readonly moment: string;
  readonly startAt: LaunchArguments["startAt"];
  /** False once the text has changed. */
  isCurrent(): boolean;
}

const sentence = (text: string): string => text[0].toUpperCase() + text.slice(1);

/** Runs each scene of a request once, in a worker. Returns the failures, in order. */
export async function runTests(
  controller: vscode.TestController,
  tree: TestTree,
  services: Services,
  request: vscode.TestRunRequest,
): Promise<Failure[]> {
  const { include = [...controller.items].map(([, file]) => file), exclude = [] } = request;
  const isIn = (list: readonly vscode.TestItem[], item: vscode.TestItem): boolean =>
    list.some((one) => one === item || one === item.parent);
  const isAsked = (item: vscode.TestItem): boolean => isIn(include, item) && !isIn(exclude, item);
  const files = new Set(include.map((item) => item.parent ?? item));
  const askedIn = (file: vscode.TestItem): vscode.TestItem[] =>
    [...file.children].map(([, item]) => item).filter(isAsked);

  const run = controller.createTestRun(request);
  const cancel = new AbortController();
  run.token.onCancellationRequested(() => cancel.abort());
  for (const item of [...files].flatMap(askedIn)) run.enqueued(item);
  const failures: Failure[] = [];
  for (const file of files) {
    if (!file.uri || cancel.signal.aborted || askedIn(file).length === 0) continue;
    try {
      failures.push(...(await testScene(file.uri)));
    } catch (error) {
      if (!cancel.signal.aborted)
        for (const item of askedIn(file)) run.errored(item, new vscode.TestMessage(messageOf(error)));
    }
  }
  run.end();
  return failures;

  async function testScene(uri: vscode.Uri): Promise<Failure[]> {
    const document = await openSceneDocument(uri);
    const { scene, diagnostics } = await services.documents.ready(document);
    const at = (text: string, span: Span): vscode.TestMessage =>
      Object.assign(new vscode.TestMessage(text), {
        location: new vscode.Location(uri, rangeOf(document, span)),
      });

    if (!scene) {
      const [error] = diagnostics.filter(({ severity }) => severity === "error");
      const file = controller.items.get(uri.toString());
      for (const item of file ? askedIn(file) : [])
        run.errored(item, at(`The scene has an error: ${error.message}`, error));
      return [];
    }
    const asked = [...(await tree.itemsFor(uri, scene.text)).entries()].filter(([, item]) => isAsked(item));
    for (const [, item] of asked) run.started(item);
    const { text, format, files: named, model } = scene;
    const only = asked.map(([place]) => place);
    const outcomes = await services.platform.runJob(
      "test",
      { text, format, files: named, only },
      cancel.signal,
    );

    return asked.flatMap(([place, item]) => {
      const [written, outcome] = [scene.expect[place], outcomes[place]];
      const warning = diagnostics.find(
        ({ start, severity }) => severity === "warning" && start >= written.start && start < written.end,
      );
      const said = outcome
        ? describeOutcome(model, outcome)
        : `cannot be judged: ${warning?.message.replace("this is ignored: ", "")}`;
      run.appendOutput(
        `${item.parent?.label}: ${item.label} ${said}`.replace(/\p{Cc}/gu, " ") + "\r\n",
        undefined,
        item,
      );
      if (outcome?.status === "passed") run.passed(item);
      else if (outcome?.status !== "failed") run.errored(item, at(sentence(said), written));
      if (outcome?.status !== "failed") return [];
      run.failed(item, at(sentence(said), written));
      const { tick } = outcome;
      return {
        item,
        uri,
        moment: nameTick(model, tick),
        startAt: model.world ? { frame: tick } : { pass: tick },
        isCurrent: () => document.getText() === text,
      };
    });
  }
}
