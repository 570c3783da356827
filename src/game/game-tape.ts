import { messageOf } from "../base/errors";
import { ModuleError, type ModuleSources, type Site } from "../base/user-module";
import { FLAT, SPATIAL, nodeLength, type WorldInfo } from "../engines/engine";
import { formatWhole } from "../math/format";
import type { FrameEnd } from "./game-state";
import {
  ITEM,
  type Detail,
  type GameProcess,
  type Newcomers,
  type Opening,
  type Played,
  type StartGame,
} from "./messages";

export interface TapeListener {
  /** There are new things or more passes, so the game's model is out of date. */
  grew(): void;
  /** It has ended, or has been found not to repeat itself. */
  learnt(): void;
}

export interface Ending {
  /** A whole sentence, or nothing at the end of a recording. */
  readonly text: string;
  /** Missing if the game is not to blame. */
  readonly fault?: Site & { readonly message: string };
}

/** The share of the memory that is for the work inside frames. */
const DETAIL_SHARE = 0.25;
/** What a frame costs on the heap, besides its numbers. */
const FRAME_BYTES = 64;
/** When things come, so long is spent on looking ahead for more, as each new model costs a replay. */
const LOOK_AHEAD_MS = 300;
/** The model keeps all that there have ever been. */
const MOST_THINGS = 200_000;
const CHANCE =
  /\b(Math\.random|Date\.now|new Date|performance\.now|process\.hrtime|getRandomValues|randomUUID)\b/;

/**
 * What a game has done. One process plays it, and the end of each frame is kept. The work inside a frame is kept only
 * for a while: to get it back, a second process plays the game afresh, and counts only if it matches to the bit.
 */
export class GameTape {
  readonly things = {
    nodes: [] as Newcomers["nodes"][number][],
    joints: [] as Newcomers["joints"][number][],
  };
  about: WorldInfo;
  ending: Ending | null = null;
  /** The first frame at which a second run was found to differ. 0 is the start. */
  differsAt: number | null = null;
  /** Where its text draws on chance or the clock, if it does. Such a game is played twice, to see. */
  readonly suspect?: Required<Site> & { readonly call: string };
  /** The number of the first body that was seen with another mass than it began with. */
  reshaped?: number;
  bytes: number;
  firstTask?: Detail["tasks"][number];

  private readonly ends: FrameEnd[] = [];
  private used = 0;
  /** By frame, the least recently wanted first. */
  private readonly details = new Map<number, Detail>();
  private detailBytes = 0;
  private goal = { to: 0, detailFrom: Infinity, watched: false };
  private playing?: Promise<void>;
  private replay?: { readonly process: GameProcess; frame: number };
  private replaying?: Promise<void>;
  private cannotReplay = false;
  private closed = false;

  constructor(
    readonly opening: Opening,
    private readonly sources: ModuleSources,
    private readonly process: GameProcess,
    private readonly start: StartGame,
    private readonly listener: TapeListener,
    bytes: number,
  ) {
    [this.about, this.bytes] = [opening.about, bytes];
    for (const played of [opening.start, ...(opening.recorded ?? [])]) this.append(played);
    if (opening.recorded) [this.cannotReplay, this.ending] = [true, this.ending ?? { text: "" }];
    for (const [file, text] of Object.entries(sources.files)) {
      const found = this.suspect ? null : CHANCE.exec(text);
      if (found) this.suspect = { file, line: text.slice(0, found.index).split("\n").length, call: found[0] };
    }
    if (this.suspect) void this.check();
  }

  /** How many are finished. */
  get frames(): number {
    return this.ends.length - 1;
  }

  endOf(frames: number): FrameEnd {
    return this.ends[frames];
  }

  /** Of the frame that follows so many. Null if it cannot be had, and undefined if it must be fetched. */
  detailOf(frame: number): Detail | null | undefined {
    return this.details.get(frame) ?? (this.cannotReplay && frame < this.frames ? null : undefined);
  }

  /** Says what will be fetched, so that many frames can be asked for at once. */
  aim(to: number, detailFrom: number, watched = false): void {
    this.goal = { to, detailFrom, watched };
  }

  /** What to wait for before asking again, if the frame that follows so many is not here yet. */
  fetch(frame: number, withDetail: boolean): Promise<void> | undefined {
    if (frame >= this.frames) {
      const { to, detailFrom, watched } = this.goal;
      this.aim(Math.max(to, frame + 1), withDetail ? Math.min(detailFrom, frame) : detailFrom, watched);
      return this.play();
    }
    if (!withDetail) return undefined;
    const detail = this.detailOf(frame);
    if (detail) this.keep(frame, detail);
    return detail === undefined ? this.replayTo(frame + 1, frame) : undefined;
  }

  /** Has the game played so far, with no one waiting for it. */
  runAhead(to: number): void {
    this.aim(to, Infinity);
    if (!this.ending && this.frames < to) void this.play();
  }

  /** Resolves once no more frames are on their way. */
  halt(): Promise<void> | undefined {
    this.aim(0, Infinity);
    return this.playing;
  }

  /** Plays a second run up to the last frame, unless it has been found to differ. */
  async check(): Promise<void> {
    while (!this.cannotReplay && (this.replay?.frame ?? -1) < this.frames) await this.replayTo(this.frames);
  }

  close(): void {
    this.closed = this.cannotReplay = true;
    this.ending ??= { text: "The game has been closed." };
    this.process.end();
    this.replay?.process.end();
  }

  private play(): Promise<void> {
    return (this.playing ??= this.playOn().finally(() => {
      this.playing = undefined;
      if (this.suspect) void this.check();
      // The game gets on with the next frames while these are looked at.
      if (!this.ending && !this.goal.watched && this.frames < this.goal.to) void this.play();
    }));
  }

  private async playOn(): Promise<void> {
    // A past that cannot be played again is kept in detail, for as long as there is room.
    const ask = async (to: number): Promise<boolean> => {
      const detailFrom = this.suspect || this.cannotReplay ? 0 : this.goal.detailFrom;
      return this.append(await this.process.call("play", { to, detailFrom }));
    };
    const { reshaped } = this;
    let grew = false;
    try {
      grew = await ask(this.goal.to);
      const [further, due] = [2 * this.frames, performance.now() + LOOK_AHEAD_MS];
      while (grew && !this.ending && this.frames < further && performance.now() < due) await ask(further);
    } catch (error) {
      const site = error instanceof ModuleError ? error : { file: this.sources.entry, line: undefined };
      this.fail({ file: site.file, line: site.line, message: messageOf(error) });
    }
    if (this.closed) return;
    if (grew) this.listener.grew();
    if (this.ending || this.reshaped !== reshaped) this.listener.learnt();
  }

  /** Returns whether the model must grow. */
  private append({ nodes, joints, ends, details, failure }: Played): boolean {
    const { about, things } = this;
    for (const node of nodes) things.nodes.push(node);
    for (const joint of joints) things.joints.push(joint);
    for (const end of this.endsIn(ends)) this.ends.push(end);
    this.used += ends.values.byteLength + FRAME_BYTES * ends.rosters.length;
    details.forEach((detail, place) => this.keepNew(this.frames - details.length + place, detail));
    this.reshaped ??= this.findReshaped();
    if (failure) this.fail(failure);
    else if (this.used > this.bytes) {
      const size = `${formatWhole(this.bytes / 2 ** 20)} MB`;
      this.ending = {
        text: `The recording has filled its ${size} after ${formatWhole(this.frames)} frames.`,
      };
    } else if (things.nodes.length + things.joints.length > MOST_THINGS) {
      const most = `${formatWhole(MOST_THINGS)} bodies and joints`;
      this.ending = {
        text: `The recording ends after ${formatWhole(this.frames)} frames, as the game has made over ${most}.`,
      };
    }
    return nodes.length + joints.length > 0 || about !== this.about;
  }

  /** To be fixed or let go is no such change. */
  private findReshaped(): number | undefined {
    const { roster, values, at } = this.ends[this.frames];
    const length = nodeLength(this.about);
    return roster.nodes.find((number, place) => {
      const { mass } = this.things.nodes[number];
      const share =
        mass * values[at + place * length + (this.about.layout === "flat" ? FLAT : SPATIAL).inverseMass];
      return share > 0 && Math.abs(share - 1) > 1e-3;
    });
  }

  private fail(fault: Site & { readonly message: string }): void {
    const place = `${fault.file}${fault.line ? `:${fault.line}` : ""}`;
    this.ending ??= { text: `${place}: in frame ${this.frames + 1}, ${fault.message}`, fault };
  }

  private endsIn({ values, rosters }: Played["ends"]): FrameEnd[] {
    let at = 0;
    return rosters.map((roster) => {
      const end = { roster, values, at };
      at += this.lengthOf(end);
      return end;
    });
  }

  /** How many numbers it has. */
  lengthOf({ roster }: FrameEnd): number {
    return roster.nodes.length * nodeLength(this.about) + roster.joints.length * this.about.jointLength;
  }

  /** A game may raise its iterations as it runs. */
  private keepNew(frame: number, detail: Detail): void {
    const { items, tasks } = detail;
    const most: number[] = [];
    for (let row = 0; row < items.length; row += ITEM.length)
      most[items[row + ITEM.role]] = Math.max(most[items[row + ITEM.role]] ?? 0, items[row + ITEM.pass] + 1);
    const { stages } = this.about;
    if (stages.some(({ role, passes = 1 }) => most[role] > passes)) {
      const grown = stages.map((stage) =>
        most[stage.role] > (stage.passes ?? 1) ? { ...stage, passes: most[stage.role] } : stage,
      );
      this.about = { ...this.about, stages: grown };
    }
    this.firstTask ??= tasks[0];
    this.keep(frame, detail);
  }

  private keep(frame: number, detail: Detail): void {
    const { details } = this;
    const forget = (old: number): void => {
      this.detailBytes -= bytesOf(details.get(old));
      details.delete(old);
    };
    forget(frame);
    for (const old of details.keys()) {
      if (this.detailBytes <= DETAIL_SHARE * this.bytes || details.size < 2) break;
      forget(old);
    }
    details.set(frame, detail);
    this.detailBytes += bytesOf(detail);
  }

  /** One answer's worth of the way. With `wanted`, the frames around that one are kept in detail. */
  private replayTo(to: number, wanted?: number): Promise<void> {
    return (this.replaying ??= this.replayOn(to, wanted).finally(() => (this.replaying = undefined)));
  }

  private async replayOn(to: number, wanted = Infinity): Promise<void> {
    const { about } = this;
    try {
      if (!this.replay || this.replay.frame > wanted) {
        this.replay?.process.end();
        this.replay = { process: this.start(() => {}), frame: -1 };
        this.compare((await this.replay.process.call("open", this.sources)).start);
      } else {
        const { process, frame } = this.replay;
        // Half of the room, going by the frames that have been kept. Without one, a guess.
        const each = this.detailBytes / this.details.size || 100 * 8 * this.lengthOf(this.ends[0]);
        const span = Math.max(2, Math.floor((DETAIL_SHARE * this.bytes) / 2 / each));
        const further =
          this.goal.watched && wanted < Infinity ? Math.min(this.goal.to, this.frames, frame + span) : 0;
        this.compare(
          await process.call("play", {
            to: Math.max(to, further),
            detailFrom: wanted - Math.min(span, MOST_BEHIND),
          }),
        );
      }
    } catch {
      if (!this.closed) this.differ();
    }
    if (about !== this.about && !this.closed) this.listener.grew();
  }

  private compare({ ends, details, failure }: Played): void {
    const { replay } = this;
    if (!replay) return;
    const again = this.endsIn(ends);
    for (const [place, end] of again.entries()) {
      const known = this.ends[replay.frame + 1];
      const length = this.lengthOf(end);
      let same = length === this.lengthOf(known);
      for (let i = 0; same && i < length; i++)
        same = Object.is(end.values[end.at + i], known.values[known.at + i]);
      if (!same) return this.differ();
      const detail = details[place - (again.length - details.length)] as Detail | undefined;
      if (detail) this.keepNew(replay.frame, detail);
      replay.frame++;
    }
    if (failure) this.differ();
  }

  private differ(): void {
    this.differsAt = (this.replay?.frame ?? -1) + 1;
    this.cannotReplay = true;
    this.replay?.process.end();
    this.listener.learnt();
  }
}

/** Watching is slow, so a replay watches no more frames than these before the one that is wanted. */
const MOST_BEHIND = 600;

function bytesOf(detail?: Detail): number {
  return detail ? detail.items.byteLength + detail.changes.byteLength + 16 * FRAME_BYTES : 0;
}
