import { trackOffset } from "../../base/splices";
import { covers, findAny, nameOfAny, writtenItem, type AnyItem } from "../../model/contact-ids";
import { Health } from "../../solver/outcome";
import type { SearchOptions } from "../../timeline/search";
import type { SceneDocument } from "../document";
import type { Events, Stop } from "../events";
import type { SessionHost } from "../host";
import { firstEntryFrom, traceOffset } from "../offsets";
import { bind, type Breakpoint, type DataRequest, type NamedRequest, type SourceRequest } from "./breakpoint";
import { FILTER_TRIGGERS } from "./filter-triggers";
import { EXCEPTION_FILTERS, FILTER_NAMES, type ExceptionFilter } from "./filters";
import { watchFor } from "./watch";

const DEFAULT_FILTERS = FILTER_NAMES.filter((name) => EXCEPTION_FILTERS[name].default);

/** A session's breakpoints and exception filters. Each `set` replaces the list of its sort. */
export class Breakpoints {
  source: readonly Breakpoint<SourceRequest>[] = [];
  named: readonly Breakpoint<NamedRequest>[] = [];
  data: readonly Breakpoint<DataRequest>[] = [];
  /** Counts up with every change, so that play can take it in. */
  version = 0;

  /** Those whose line held nothing. Their line numbers mean nothing in a later text. */
  private readonly refused = new WeakSet<Breakpoint>();
  private filters: readonly ExceptionFilter[] = DEFAULT_FILTERS;

  constructor(
    private readonly document: SceneDocument,
    private readonly events: Events,
    private readonly host: Pick<SessionHost, "toggleBreakpoint">,
  ) {}

  get all(): readonly Breakpoint[] {
    return [...this.source, ...this.named, ...this.data];
  }

  /** Whether Continue has something to run to, other than a fault. */
  get canStop(): boolean {
    return (
      this.sound.some(({ binding }) => !binding?.logMessage) ||
      this.filters.some((name) => name in FILTER_TRIGGERS)
    );
  }

  /** Positions are in the newest text. With one of a game's files, only that file's breakpoints are replaced. */
  setSource(requests: readonly SourceRequest[], file?: string): readonly Breakpoint<SourceRequest>[] {
    const of = file === undefined ? undefined : { file, text: this.document.gameLines.textOf(file) };
    const created = this.create(requests.map((request) => ({ ...request, of })));
    this.source = [...this.source.filter(({ request }) => of && request.of?.file !== file), ...created];
    this.rebind();
    return created;
  }

  setNamed(requests: readonly NamedRequest[]): readonly Breakpoint<NamedRequest>[] {
    this.named = this.create(requests, this.named);
    this.rebind();
    return this.named;
  }

  setData(requests: readonly DataRequest[]): readonly Breakpoint<DataRequest>[] {
    this.data = this.create(requests, this.data);
    this.rebind();
    return this.data;
  }

  setFilters(filters: readonly ExceptionFilter[]): void {
    this.filters = filters;
    this.version++;
  }

  /** What only a debugger can set goes when it does. */
  dropDebuggerOnly(): void {
    this.setFilters(DEFAULT_FILTERS);
    this.setData([]);
  }

  /** From a right click in the view. */
  toggle(item: AnyItem): void {
    const { host, document } = this;
    const { revision } = document;
    if (!revision) return;
    const { source, model } = revision.scene;
    const entry = source.entries[source.entryOf(writtenItem(model, item))];
    // A contact's breakpoint may be written with its sides the other way round, or for all its points.
    const written = this.named.find(
      ({ binding }) =>
        item.sort === "contact" &&
        binding?.item.sort === "contact" &&
        covers(model, binding.item.index, item.index),
    );
    const id = written?.request.id ?? nameOfAny(model, item);
    const hasOwnLine =
      item.sort !== "contact" &&
      entry.sort !== "builder" &&
      !revision.scene.game &&
      revision.scene.text === document.text;
    if (host.toggleBreakpoint) return host.toggleBreakpoint(hasOwnLine ? { span: entry } : { id });
    const others = this.named.map(({ request }) => request).filter((request) => request.id !== id);
    this.setNamed(others.length < this.named.length ? others : [...others, { id }]);
  }

  /** Finds every breakpoint's item in the current revision. */
  rebind(): void {
    const { revision } = this.document;
    for (const breakpoint of this.all) {
      const { request } = breakpoint;
      if (revision && breakpoint.key === null) {
        if ("line" in request) {
          breakpoint.key = this.refused.has(breakpoint) ? null : this.keyAt(request);
          if (revision.scene.text === this.document.text) this.refused.add(breakpoint);
        } else {
          const item = findAny(revision.scene.model, request.id);
          breakpoint.key = item && revision.keys.keyOf(item);
        }
      }
      bind(breakpoint, revision);
    }
    this.version++;
    this.events.emit({ type: "breakpoints" });
  }

  /** What the view marks. A breakpoint on a whole builder marks nothing. */
  markedItems(): AnyItem[] {
    return this.sound.flatMap(({ binding }) => (binding?.count === 1 ? [binding.item] : []));
  }

  /** A step runs past breakpoints, but still tells what its logpoints say. Both stop for a fault, unless they start `from` it. */
  searchOptions(heed: "all" | "logs", from: Stop | null): SearchOptions<Stop> {
    const breakpoints = this.sound.filter(({ binding }) => heed === "all" || binding?.logMessage);
    return {
      faults: [
        ...(this.filters.includes("diverged") ? [Health.runaway] : []),
        ...(this.filters.includes("nan") ? [Health.nonFinite] : []),
      ],
      pastFault: from?.filter === "nan" || from?.filter === "diverged",
      watch: watchFor(breakpoints, heed === "all" ? this.filters : []) ?? undefined,
      log: (text) => this.events.emit({ type: "output", text }),
    };
  }

  private get sound(): readonly Breakpoint[] {
    return this.all.filter(({ problem }) => problem === null);
  }

  /** One that is sent again under the same id keeps its item, though that item's default id may have shifted. */
  private create<Request extends SourceRequest | NamedRequest>(
    requests: readonly Request[],
    previous: readonly Breakpoint<NamedRequest>[] = [],
  ): Breakpoint<Request>[] {
    return requests.map((request) => {
      const same = previous.find((old) => "id" in request && old.request.id === request.id && old.binding);
      return { id: request.breakpointId ?? 0, request, key: same?.key ?? null, binding: null, problem: null };
    });
  }

  /** The entry that holds the position or starts later on its line. With a column past them all, the line's last. */
  keyAt({ line, column = 0 }: SourceRequest): string | null {
    const { document } = this;
    const { revision, lines } = document;
    if (!revision || revision.scene.game || line >= lines.lineCount) return null;
    const { source, text } = revision.scene;
    const [lineStart, offset, lineEnd] = [0, column, Infinity].map((at) => {
      const written = lines.offsetAt(line, at);
      return traceOffset(document.text, text, written) ?? trackOffset(document.text, text, written);
    });
    const place = firstEntryFrom(source, offset);
    const startsOnLine = (at: number): boolean =>
      source.entries[at]?.start >= lineStart && source.entries[at].start < lineEnd;
    // On a line like `}, {` the entry that starts there is the one meant.
    if (column === 0 && !startsOnLine(place) && startsOnLine(place + 1))
      return revision.keys.keyOfEntry(place + 1);
    if (source.entries[place]?.start < lineEnd) return revision.keys.keyOfEntry(place);
    return source.entries[place - 1]?.end > lineStart ? revision.keys.keyOfEntry(place - 1) : null;
  }
}
