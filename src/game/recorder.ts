import { ModuleError } from "../base/user-module";
import { JOINT, Task, nodeLength, type Observer } from "../engines/engine";
import { Role, isInPass } from "../solver/cursor";
import {
  ITEM,
  type Detail,
  type Newcomers,
  type Opening,
  type Played,
  type PlayRequest,
  type Roster,
} from "./messages";
import type { RunningGame } from "./running-game";

/** An answer is sent after about this long, so that the host can work meanwhile. */
const ANSWER_MS = 25;

const INPUTS = new Task("beforeFrame", "The game's own beforeFrame runs.");
const FINISH = new Task("", "The engine does the rest of its step.");

type Listed = { readonly nodes: readonly object[]; readonly joints: readonly object[] };
type Change = { readonly thing: object; readonly isJoint: boolean; readonly at: number };

interface Item {
  readonly substep: number;
  readonly role: Role;
  readonly pass: number;
  readonly work: object;
  readonly changes: Change[];
  readonly listed?: Listed;
}

/** A list of numbers that grows. */
class Numbers {
  values = new Float64Array(1024);
  length = 0;

  /** Returns where they start. `values` may be another array afterwards. */
  add(count: number): number {
    if (this.length + count > this.values.length) {
      const larger = new Float64Array(2 * (this.length + count));
      larger.set(this.values);
      this.values = larger;
    }
    return (this.length += count) - count;
  }

  take(): Float64Array {
    const taken = this.values.slice(0, this.length);
    this.length = 0;
    return taken;
  }
}

/**
 * Plays a game and writes down what it sees. Things get their numbers only at the ends of frames, so that a run that
 * is watched from the inside numbers them as one that is not.
 */
export class Recorder {
  private readonly numbers = new WeakMap<object, number>();
  private readonly counts = { nodes: 0, joints: 0 };
  private listed: Listed = { nodes: [], joints: [] };
  private roster: Roster = { nodes: new Int32Array(), joints: new Int32Array() };
  private fresh = { nodes: [] as Newcomers["nodes"][number][], joints: [] as Newcomers["joints"][number][] };
  private rosters: Roster[] = [];
  private readonly ends = new Numbers();
  private readonly scratch = new Numbers();
  private readonly nodeLength: number;

  constructor(private readonly running: RunningGame) {
    this.nodeLength = nodeLength(running.driver.about);
  }

  /** With the world as it stands, as if a frame had just ended. */
  open(): Opening {
    const { driver, settings, game, unused } = this.running;
    const { dt, substeps } = settings;
    this.noteEnd();
    return {
      about: { ...driver.about, caveats: [...unused, ...(driver.about.caveats ?? [])] },
      // A game's own settings may hold what cannot be sent.
      settings: { ...JSON.parse(JSON.stringify(settings)), dt, substeps },
      hasBeforeFrame: game.beforeFrame !== undefined,
      claims: JSON.parse(JSON.stringify({ expect: game.expect, plots: game.plots })),
      start: this.answer([]),
    };
  }

  play({ to, detailFrom }: PlayRequest): Played {
    const { running } = this;
    const details: Detail[] = [];
    const due = performance.now() + ANSWER_MS;
    try {
      while (running.frame < to && performance.now() < due) {
        const items = running.driver.watchStep && running.frame >= detailFrom ? this.watchFrame() : null;
        if (!items) running.playFrame();
        this.noteEnd();
        if (items) details.push(this.pack(items));
      }
      return this.answer(details);
    } catch (error) {
      if (!(error instanceof ModuleError)) throw error;
      return {
        ...this.answer(details),
        failure: { message: error.message, file: error.file, line: error.line },
      };
    }
  }

  private answer(details: Detail[]): Played {
    const { fresh, rosters } = this;
    [this.fresh, this.rosters] = [{ nodes: [], joints: [] }, []];
    return { ...fresh, ends: { values: this.ends.take(), rosters }, details };
  }

  private noteEnd(): void {
    this.running.read(this.readEnd);
  }

  private readonly readEnd = (): void => {
    const { ends, nodeLength } = this;
    const { driver } = this.running;
    const listed = driver.list();
    const { nodes, joints } = listed;
    const { jointLength } = driver.about;
    if (!isSame(nodes, this.listed.nodes) || !isSame(joints, this.listed.joints)) {
      this.welcome(listed);
      [this.listed, this.roster] = [listed, this.rosterOf(listed)];
    }
    let at = ends.add(nodes.length * nodeLength + joints.length * jointLength);
    for (let i = 0; i < nodes.length; i++, at += nodeLength) driver.readNode(nodes[i], ends.values, at);
    ends.values.fill(NaN, at, ends.length);
    for (let i = 0; i < joints.length; i++, at += jointLength) driver.readJoint?.(joints[i], ends.values, at);
    this.rosters.push(this.roster);
  };

  private welcome({ nodes, joints }: Listed): void {
    const { running, numbers, counts, fresh } = this;
    const { driver } = running;
    for (const node of nodes.filter((each) => !numbers.has(each))) {
      const first = new Float64Array(this.nodeLength);
      driver.readNode(node, first, 0);
      fresh.nodes.push({ ...driver.describeNode(node), first, sites: running.sitesOf(node) });
      numbers.set(node, counts.nodes++);
    }
    for (const joint of joints.filter((each) => !numbers.has(each))) {
      const spec = driver.describeJoint(joint);
      const ends = spec.ends.map((end) => numbers.get(end) ?? -1);
      fresh.joints.push({
        ...spec,
        ends,
        keys: ends.includes(-1) ? null : spec.keys,
        sites: running.sitesOf(joint),
      });
      numbers.set(joint, counts.joints++);
    }
  }

  /** Without what came and went inside a frame. */
  private rosterOf({ nodes, joints }: Listed): Roster {
    const numbered = (things: readonly object[]): Int32Array =>
      Int32Array.from(things.flatMap((thing) => this.numbers.get(thing) ?? []));
    return { nodes: numbered(nodes), joints: numbered(joints) };
  }

  private watchFrame(): Item[] {
    const { running, scratch } = this;
    const { driver } = running;
    const items: Item[] = [];
    let substep = 0;
    const readPlainly = (node: object, out: Float64Array, at: number): void => driver.readNode(node, out, at);
    const did: Observer<object, object>["did"] = (role, pass, work, changed, read = readPlainly) => {
      const listed = changed === "all" ? driver.list() : undefined;
      const changes: Change[] = [];
      for (const thing of changed === "all" ? (listed?.nodes ?? []) : changed) {
        const at = scratch.add(this.nodeLength);
        read(thing, scratch.values, at);
        changes.push({ thing, isJoint: false, at });
      }
      for (const thing of listed?.joints ?? (work instanceof Task ? [] : [work])) {
        const at = scratch.add(JOINT.most);
        driver.readJoint?.(thing, scratch.values.fill(NaN, at, scratch.length), at);
        changes.push({ thing, isJoint: true, at });
      }
      items.push({ substep, role, pass, work, changes, listed });
    };
    scratch.length = 0;
    running.playFrame(
      (place) => {
        substep = place;
        driver.watchStep?.({ did });
        did(Role.finish, 0, FINISH, "all");
      },
      () => did(Role.events, 0, INPUTS, "all"),
    );
    // An engine may solve one island after another. They share nothing that moves, so their work can be interleaved.
    return items.sort((a, b) => a.substep - b.substep || a.role - b.role || a.pass - b.pass);
  }

  private pack(items: readonly Item[]): Detail {
    const rows: number[] = [];
    const changes = new Numbers();
    const tasks = new Map<string, number>();
    const detail = { tasks: [] as Task[], rosters: [] as Roster[] };
    const workOf = (work: object): number => {
      const number = work instanceof Task ? undefined : this.numbers.get(work);
      if (number !== undefined) return number;
      const task =
        work instanceof Task
          ? work
          : new Task("joint", "The engine solves a joint that is gone by the frame's end.");
      if (!tasks.has(task.note)) tasks.set(task.note, detail.tasks.push(task) - 1);
      return ~(tasks.get(task.note) ?? 0);
    };
    items.forEach((item, place) => {
      const { substep, role, pass, work, listed } = item;
      const first = changes.length;
      for (const { thing, isJoint, at } of item.changes) {
        const [number, length] = [this.numbers.get(thing), isJoint ? JOINT.most : this.nodeLength];
        if (number === undefined) continue;
        const to = changes.add(1 + length);
        changes.values[to] = isJoint ? ~number : number;
        for (let i = 0; i < length; i++) changes.values[to + 1 + i] = this.scratch.values[at + i];
      }
      const roster = listed ? detail.rosters.push(this.rosterOf(listed)) - 1 : -1;
      const before = items[place - 1] as Item | undefined;
      if (!isInPass(item) && before?.substep === substep && before.role === role)
        rows[rows.length - ITEM.length + ITEM.endChange] = changes.length;
      else rows.push(substep, role, pass, workOf(work), first, changes.length, roster);
    });
    return { ...detail, items: Int32Array.from(rows), changes: changes.take() };
  }
}

function isSame(a: readonly object[], b: readonly object[]): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}
