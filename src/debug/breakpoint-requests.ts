import type { DebugProtocol } from "@vscode/debugprotocol";
import type { Breakpoint, BreakpointOptions } from "../session/breakpoints/breakpoint";
import { FILTER_NAMES } from "../session/breakpoints/filters";
import { firstEntryFrom } from "../session/offsets";
import { splitDataId } from "./data-breakpoints";
import type { Debuggee } from "./target";

type Answer = { breakpoints: DebugProtocol.Breakpoint[] };
type Setter = (debuggee: Debuggee) => readonly Breakpoint[] | null;

/** The client's breakpoints. Those set before the launch wait for it, and the client hears of every change. */
export class BreakpointRequests {
  private debuggee: Debuggee | null = null;
  private readonly waiting: Setter[] = [];
  /** What the client was last told, by id. */
  private readonly told = new Map<number, string>();
  private nextId = 1;

  constructor(private readonly changed: (breakpoint: DebugProtocol.Breakpoint) => void) {}

  /** The client's lists replace whatever the session had. */
  attach(debuggee: Debuggee): void {
    this.debuggee = debuggee;
    debuggee.session.breakpoints.setSource([]);
    debuggee.session.breakpoints.setNamed([]);
    for (const set of this.waiting.splice(0)) set(debuggee);
  }

  async setSource({ source, breakpoints, lines }: DebugProtocol.SetBreakpointsArguments): Promise<Answer> {
    await this.debuggee?.target.refresh?.();
    await this.debuggee?.session.settled();
    const requests = this.numbered<DebugProtocol.SourceBreakpoint>(
      breakpoints ?? lines?.map((line) => ({ line })) ?? [],
    );
    return this.set(requests, (debuggee) => {
      const { target, session, base } = debuggee;
      const file = debuggee.gameFileAt(source.path);
      if (file === undefined && !target.isSameFile(source.path ?? "")) return null;
      return session.breakpoints.setSource(
        requests.map(({ line, column, ...options }) => ({
          ...options,
          line: line - base.line,
          column: column === undefined ? undefined : column - base.column,
        })),
        file,
      );
    });
  }

  setNamed({ breakpoints }: DebugProtocol.SetFunctionBreakpointsArguments): Answer {
    const requests = this.numbered(breakpoints).map((request) => ({ ...request, id: request.name.trim() }));
    return this.set(requests, ({ session }) => session.breakpoints.setNamed(requests));
  }

  setData({ breakpoints }: DebugProtocol.SetDataBreakpointsArguments): Answer {
    const requests = this.numbered(breakpoints).map((request) => ({
      ...request,
      ...splitDataId(request.dataId),
    }));
    return this.set(requests, ({ session }) => session.breakpoints.setData(requests));
  }

  setFilters({ filters }: DebugProtocol.SetExceptionBreakpointsArguments): Answer {
    this.set([], ({ session }) => {
      session.breakpoints.setFilters(FILTER_NAMES.filter((name) => filters.includes(name)));
      return [];
    });
    return {
      breakpoints: filters.map((filter) => ({ verified: FILTER_NAMES.some((name) => name === filter) })),
    };
  }

  /** Where on these lines a breakpoint can go. */
  locations({
    source,
    line,
    endLine = line,
  }: DebugProtocol.BreakpointLocationsArguments): DebugProtocol.BreakpointLocation[] {
    const { debuggee } = this;
    const scene = debuggee?.session.revision?.scene;
    if (
      !debuggee?.target.isSameFile(source.path ?? "") ||
      scene?.text !== debuggee.session.document.text ||
      scene.game
    )
      return [];
    const { lines } = debuggee.session.document;
    const start = lines.offsetAt(line - debuggee.base.line);
    const end = lines.offsetAt(endLine - debuggee.base.line, Infinity);
    return scene.source.entries
      .slice(firstEntryFrom(scene.source, start), firstEntryFrom(scene.source, end) + 1)
      .filter((entry) => entry.start >= start && entry.start < end)
      .map((entry) => debuggee.positionOf(entry));
  }

  /** Tells the client of each breakpoint that an edit has moved, bound or left without its item. */
  reportChanges(): void {
    const { debuggee, told } = this;
    for (const breakpoint of debuggee?.session.breakpoints.all ?? []) {
      const before = told.get(breakpoint.id);
      if (before === undefined) continue;
      const described = this.describe(breakpoint);
      if (told.get(breakpoint.id) !== before) this.changed(described);
    }
  }

  private numbered<Request extends BreakpointOptions>(
    requests: readonly Request[],
  ): (Request & { breakpointId: number })[] {
    return requests.map((request) => ({ ...request, breakpointId: this.nextId++ }));
  }

  private set(requests: readonly { breakpointId: number; line?: number }[], setter: Setter): Answer {
    const set = this.debuggee && setter(this.debuggee);
    // Some clients match an answer to its request by the line, so one that is refused has its line too.
    if (set)
      return {
        breakpoints: set.map((one, place) => ({ line: requests[place].line, ...this.describe(one) })),
      };
    if (!this.debuggee) this.waiting.push(setter);
    const what = this.debuggee?.session.revision?.scene.game ? "a file of the game" : "the scene";
    const message = this.debuggee
      ? `This is not ${what} that is being debugged.`
      : "No scene is being debugged.";
    for (const { breakpointId } of requests) this.told.set(breakpointId, message);
    return {
      breakpoints: requests.map(({ breakpointId, line }) => ({
        id: breakpointId,
        line,
        verified: false,
        message,
      })),
    };
  }

  private describe({ id, request, binding, problem }: Breakpoint): DebugProtocol.Breakpoint {
    const described: DebugProtocol.Breakpoint = { id, verified: problem === null };
    if (problem !== null) described.message = `${problem[0].toUpperCase()}${problem.slice(1)}`;
    // A game's breakpoint is another debugger's too, so it stays where it was put.
    if (binding && this.debuggee && "line" in request && !request.of) {
      const { line, column } = this.debuggee.positionOf(binding.entry);
      Object.assign(
        described,
        { source: this.debuggee.source, line },
        request.column !== undefined && { column },
      );
    }
    this.told.set(id, JSON.stringify(described));
    return described;
  }
}
