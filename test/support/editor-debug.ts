// Debugging from inside the extension host.
import * as vscode from "vscode";
import { until } from "./editor";

const stops = new Map<string, number>();

vscode.debug.registerDebugAdapterTrackerFactory("tautline", {
  createDebugAdapterTracker: ({ id }) => ({
    onDidSendMessage: ({ event }) => event === "stopped" && stops.set(id, (stops.get(id) ?? 0) + 1),
  }),
});

export class Debugger {
  constructor(readonly session: vscode.DebugSession) {}

  /** Resolves at the first stop. Without a configuration, it does what F5 does. */
  static async start(configuration?: object) {
    let session: vscode.DebugSession | undefined;
    const listener = vscode.debug.onDidStartDebugSession((started) => (session = started));
    const folder = vscode.workspace.workspaceFolders![0];
    if (configuration)
      await vscode.debug.startDebugging(folder, {
        type: "tautline",
        request: "launch",
        name: "test",
        ...configuration,
      });
    else await vscode.commands.executeCommand("workbench.action.debug.start");
    await until(() => session && stops.get(session.id));
    listener.dispose();
    return new Debugger(session!);
  }

  async stopAfter(action: () => unknown) {
    const before = stops.get(this.session.id)!;
    await action();
    await until(() => stops.get(this.session.id)! > before);
  }

  step(request: string) {
    return this.stopAfter(() => this.session.customRequest(request, { threadId: 1 }));
  }

  /** Undefined if the expression has no value now. */
  async value(expression: string) {
    const answer = this.session.customRequest("evaluate", { expression, context: "repl" });
    return answer.then(
      ({ result }) => Number(result),
      () => undefined,
    );
  }

  /** Waits until an expression has a value. */
  reaches(expression: string, expected: number) {
    return until(async () => (await this.value(expression)) === expected);
  }

  async topFrame() {
    return (await this.session.customRequest("stackTrace", { threadId: 1 })).stackFrames[0];
  }
}
