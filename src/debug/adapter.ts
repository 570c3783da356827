import type { DebugProtocol } from "@vscode/debugprotocol";
import { messageOf } from "../base/errors";
import { LineIndex } from "../base/lines";
import { ExpressionError } from "../expressions/value";
import { EXCEPTION_FILTERS } from "../session/breakpoints/filters";
import type { Controller } from "../session/controller";
import type { SessionEvent, Stop } from "../session/events";
import { startOfFrame } from "../solver/cursor";
import { DEFAULT_FRAMES } from "../timeline/boundaries";
import { checkArguments } from "./arguments";
import { BreakpointRequests } from "./breakpoint-requests";
import { CAPABILITIES } from "./capabilities";
import { DebugConsole } from "./console";
import { dataBreakpointInfo } from "./data-breakpoints";
import { complete, evaluate } from "./evaluate";
import {
  LAUNCHED_TRACE,
  describeErrors,
  describeResult,
  leadWithTrace,
  startCursor,
  type LaunchArguments,
} from "./launch";
import { stackFrames, startOfLevel } from "./stack";
import { StopReports, THREAD_ID } from "./stop-reports";
import { Debuggee, RequestError, type Client, type OpenTarget } from "./target";
import { Variables } from "./variables";

/** How long a client may take to send `launch`, before it is taken to be waiting for `initialized`. */
const LAUNCH_WAIT_MS = 100;

/** Returns the response's body. `then` takes what must not happen before the response has gone. */
type Handler = (args: never, then: (action: () => void) => void) => unknown;

/** The Debug Adapter Protocol over one session. Requests are answered in the order that they came. */
export class DebugAdapter {
  private seq = 1;
  private answering: Promise<void> = Promise.resolve();
  private client: Client = {};
  private launchArguments: LaunchArguments = {};
  private launched: Debuggee | null = null;
  private stops?: StopReports;
  private configured = false;
  private announced = false;
  private urgent = 0;
  private unsubscribe?: () => void;
  private launchTimer?: ReturnType<typeof setTimeout>;

  private readonly variables = new Variables();
  private readonly console = new DebugConsole(
    (output) => this.event("output", { category: "stdout", output }),
    () => this.launched?.session.revision?.scene.game !== undefined,
  );
  private readonly breakpoints = new BreakpointRequests((breakpoint) =>
    this.event("breakpoint", { reason: "changed", breakpoint }),
  );

  constructor(
    private readonly open: OpenTarget,
    private readonly send: (message: DebugProtocol.ProtocolMessage) => void,
  ) {}

  handle(message: DebugProtocol.ProtocolMessage): void {
    if (message.type !== "request") return;
    const request = message as DebugProtocol.Request;
    const urgent = ["pause", "terminate", "disconnect"].includes(request.command);
    if (urgent) this.urgent++;
    this.makeWay();
    this.answering = this.answering.then(async () => {
      if (urgent) this.urgent--;
      await this.answer(request);
      this.makeWay();
    });
  }

  /** The client has gone. Resolves when what it had asked has been answered. */
  hangUp(): Promise<void> {
    this.urgent++;
    this.makeWay();
    return this.answering;
  }

  /** Requests that wait for a long seek must not hold up the one that ends it. */
  private makeWay(): void {
    if (this.urgent > 0) this.launched?.session.controller.hurry();
  }

  /** Writes to the client's debug console. */
  tell(text: string): void {
    this.event("output", { category: "console", output: `${text}\n` });
  }

  dispose(): void {
    const { launched } = this;
    this.launched = null;
    clearTimeout(this.launchTimer);
    this.console.flush();
    this.unsubscribe?.();
    launched?.session.controller.pause("view");
    launched?.session.breakpoints.dropDebuggerOnly();
    if (this.launchArguments.trace) launched?.session.loader.removeRun(LAUNCHED_TRACE);
    launched?.target.close();
  }

  private get debuggee(): Debuggee {
    if (!this.launched) throw new RequestError("No scene has been launched.");
    return this.launched;
  }

  private readonly handlers: Record<string, Handler> = {
    initialize: (client: Client) => {
      this.client = client;
      this.launchTimer = setTimeout(() => this.announce(), LAUNCH_WAIT_MS);
      return CAPABILITIES;
    },
    launch: async (args: LaunchArguments, then) => {
      await this.launch(args);
      then(() => (this.configured ? this.begin() : this.announce()));
    },
    configurationDone: (_, then) => {
      if (!this.configured) then(() => this.begin());
      this.configured = true;
    },
    restart: async (args: { arguments?: LaunchArguments }, then) => {
      const { program } = args.arguments ?? {};
      if (program && program !== this.launchArguments.program && !this.debuggee.target.isSameFile(program)) {
        throw new RequestError("A restart keeps its scene. Launch again to debug another.");
      }
      const { trace } = args.arguments ?? this.launchArguments;
      if (trace !== undefined) await leadWithTrace(this.debuggee.target, trace, (text) => this.tell(text));
      else if (this.launchArguments.trace) this.debuggee.session.loader.removeRun(LAUNCHED_TRACE);
      startCursor(args.arguments ?? {});
      this.launchArguments = args.arguments ?? this.launchArguments;
      await this.debuggee.target.refresh?.();
      then(() => this.start(false));
    },
    terminate: (_, then) => {
      this.dispose();
      then(() => this.event("terminated"));
    },
    disconnect: () => this.dispose(),
    threads: () => ({ threads: [{ id: THREAD_ID, name: "Solver" }] }),

    next: this.controlling((controller) => controller.step("pass", "debugger")),
    stepIn: this.controlling((controller) => controller.step("projection", "debugger")),
    stepOut: this.controlling((controller) => controller.step("frame", "debugger")),
    stepBack: this.controlling((controller) => controller.stepBack("debugger")),
    continue: this.controlling((controller) => controller.continue(false, "debugger"), {
      allThreadsContinued: true,
    }),
    reverseContinue: this.controlling((controller) => controller.continue(true, "debugger")),
    pause: this.controlling((controller) => controller.pause("debugger")),
    restartFrame: async ({ frameId }: DebugProtocol.RestartFrameArguments, then) => {
      const { controller } = this.debuggee.session;
      const cursor = startOfLevel((await this.debuggee.atRest()).state, frameId);
      then(() => controller.seek(cursor, "debugger"));
    },

    setBreakpoints: (args: DebugProtocol.SetBreakpointsArguments) => this.breakpoints.setSource(args),
    setFunctionBreakpoints: (args: DebugProtocol.SetFunctionBreakpointsArguments) =>
      this.breakpoints.setNamed(args),
    setDataBreakpoints: (args: DebugProtocol.SetDataBreakpointsArguments) => this.breakpoints.setData(args),
    setExceptionBreakpoints: (args: DebugProtocol.SetExceptionBreakpointsArguments) =>
      this.breakpoints.setFilters(args),
    breakpointLocations: (args: DebugProtocol.BreakpointLocationsArguments) => ({
      breakpoints: this.breakpoints.locations(args),
    }),
    dataBreakpointInfo: async ({
      variablesReference = 0,
      name,
    }: DebugProtocol.DataBreakpointInfoArguments) => {
      const { revision, state } = await this.debuggee.atRest();
      return dataBreakpointInfo(state.model, this.variables.itemOf(revision, variablesReference), name);
    },

    stackTrace: async ({ startFrame = 0, levels }: DebugProtocol.StackTraceArguments) => {
      const frames = stackFrames(this.debuggee, await this.debuggee.atRest());
      return {
        stackFrames: frames.slice(startFrame, levels ? startFrame + levels : undefined),
        totalFrames: frames.length,
      };
    },
    scopes: async () => ({ scopes: this.variables.scopes((await this.debuggee.atRest()).state) }),
    variables: async (args: DebugProtocol.VariablesArguments) => ({
      variables: this.variables.list(await this.debuggee.atRest(), args, this.client),
    }),
    evaluate: async (args: DebugProtocol.EvaluateArguments) =>
      evaluate(await this.debuggee.atRest(), args, this.variables),
    completions: async ({ text, line, column }: DebugProtocol.CompletionsArguments) => {
      const { base } = this.debuggee;
      const caret = new LineIndex(text).offsetAt((line ?? base.line) - base.line, column - base.column);
      return { targets: complete(await this.debuggee.atRest(), text.slice(0, caret)) };
    },
    source: () => ({ content: this.debuggee.session.document.text }),
    exceptionInfo: () => {
      const { filter, notice } = this.debuggee.session.controller.lastStop ?? {};
      return {
        exceptionId: filter ? EXCEPTION_FILTERS[filter].label : "Stopped",
        description: notice?.text,
        breakMode: "always",
      };
    },
  };

  private controlling(action: (controller: Controller) => void, body?: object): Handler {
    return (_, then) => {
      const { controller } = this.debuggee.session;
      then(() => {
        this.stops?.expectStop();
        action(controller);
      });
      return body;
    };
  }

  private async answer({ command, seq, arguments: args }: DebugProtocol.Request): Promise<void> {
    const response = { type: "response", request_seq: seq, command };
    let after: (() => void) | undefined;
    try {
      if (!Object.hasOwn(this.handlers, command))
        throw new RequestError(`Tautline does not support "${command}".`);
      checkArguments(command, args);
      const body = await this.handlers[command]((args ?? {}) as never, (action) => (after = action));
      this.post({ ...response, success: true, body });
    } catch (error) {
      const expected = error instanceof RequestError || error instanceof ExpressionError;
      if (!expected) this.launched?.session.host.logError?.(error);
      const message = messageOf(error);
      this.post({
        ...response,
        success: false,
        message,
        body: { error: { id: 1, format: message, showUser: false } },
      });
    }
    after?.();
  }

  private async launch(args: LaunchArguments): Promise<void> {
    clearTimeout(this.launchTimer);
    if (this.launched) throw new RequestError("A scene has been launched already.");
    if (typeof args.program !== "string" || !args.program)
      throw new RequestError('Set "program" to the scene file to debug.');
    startCursor(args);
    const target = await this.open(args.program, this.client);
    const { session } = target;
    await session.document.compiled();
    session.controller.hurry();
    await session.settled();
    try {
      const errors = describeErrors(session);
      if (errors !== null) throw new RequestError(errors);
      if (args.trace !== undefined) await leadWithTrace(target, args.trace, (text) => this.tell(text));
    } catch (error) {
      for (const line of session.games.printed) this.console.log(line);
      this.console.flush();
      target.close();
      throw error;
    }
    this.launchArguments = args;
    this.launched = new Debuggee(target, this.client);
    const stops = (this.stops = new StopReports(this.launched, {
      event: (event, body): void => this.event(event, body),
      tell: (text): void => this.tell(text),
      outdated: (): void => this.variables.expire(),
    }));
    this.unsubscribe = session.events.on((event) => this.relay(event, stops));
    if (args.noDebug) session.breakpoints.setFilters([]);
    else this.breakpoints.attach(this.launched);
  }

  private announce(): void {
    if (!this.announced) this.event("initialized");
    this.announced = true;
  }

  private begin(): void {
    for (const line of this.launched?.session.games.printed ?? []) this.console.log(line);
    this.start();
  }

  private start(resumes = this.launched?.target.resumes): void {
    const { stopOnEntry = true, noDebug, startAt } = this.launchArguments;
    const session = this.launched?.session;
    if (resumes && !startAt) return session?.controller.pause("debugger");
    // A still solve ends by itself, and a moving scene never does.
    if (noDebug && session?.revision?.scene.model.world)
      session.controller.restart("debugger", true, startOfFrame(DEFAULT_FRAMES));
    else session?.controller.restart("debugger", stopOnEntry && !noDebug, startCursor(this.launchArguments));
  }

  private relay(event: SessionEvent, stops: StopReports): void {
    if (event.type === "breakpoints") this.breakpoints.reportChanges();
    if (!this.configured) return;
    if (event.type === "output") this.console.log(event.text);
    if (event.type === "stopped") this.console.flush();
    if (event.type === "stopped" && this.launchArguments.noDebug) this.finish(event.stop);
    else stops.relay(event);
  }

  private finish(stop: Stop): void {
    this.console.log(describeResult(this.debuggee.session, stop));
    this.dispose();
    this.event("terminated");
  }

  private event(event: string, body?: object): void {
    this.post({ type: "event", event, body });
  }

  private post(message: { type: string } & Record<string, unknown>): void {
    this.send({ ...message, seq: this.seq++ });
  }
}
