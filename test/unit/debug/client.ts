import { onTestFinished } from "vitest";
import { DebugAdapter } from "../../../src/debug/adapter";
import { openSession } from "../session/open-session";

/** A debugger's side of the protocol. `send` takes requests to the adapter, whose messages go to `receive`. */
export class Client {
  events = [];
  capabilities: object = { supportsInvalidatedEvent: true };
  private seq = 0;
  private responses = new Map();
  private listeners = new Set<() => void>();

  constructor(
    private send,
    public path = "/scenes/test.scene.json",
  ) {}

  receive(message) {
    if (message.type === "response") this.responses.get(message.request_seq)(message);
    else this.events.push(message);
    for (const listener of [...this.listeners]) listener();
  }

  request(command, args = {}) {
    return new Promise<any>((resolve, reject) => {
      this.responses.set(++this.seq, ({ success, body, message }) =>
        success ? resolve(body) : reject(new Error(message)),
      );
      this.send({ type: "request", seq: this.seq, command, arguments: args });
    });
  }

  /** Takes the first event of this name from those not yet taken, waiting for one if need be. */
  event(name) {
    return new Promise<any>((resolve) => {
      const look = () => {
        const place = this.events.findIndex(({ event }) => event === name);
        if (place < 0) return;
        this.listeners.delete(look);
        resolve(this.events.splice(place, 1)[0].body);
      };
      this.listeners.add(look);
      look();
    });
  }

  /** Takes all that has been printed. */
  output(category = "stdout") {
    const isOutput = ({ event, body }) => event === "output" && body.category === category;
    const lines = this.events.filter(isOutput).map(({ body }) => body.output.trimEnd());
    this.events = this.events.filter((event) => !isOutput(event));
    return lines;
  }

  async launch(args = {}, configure = async () => {}) {
    await this.request("initialize", { adapterID: "tautline", ...this.capabilities });
    await this.request("launch", { program: this.path, ...args });
    await this.event("initialized");
    await configure();
    return this.go("configurationDone");
  }

  /** Sends a request and waits for the stop that it leads to. */
  async go(command, args = {}) {
    await this.request(command, { threadId: 1, ...args });
    return this.event("stopped");
  }

  async evaluate(expression) {
    return (await this.request("evaluate", { expression, context: "repl" })).result;
  }

  async stack() {
    return (await this.request("stackTrace", { threadId: 1 })).stackFrames;
  }

  /** "frame.pass:next", with the counts of what is finished. */
  async place() {
    const [top] = await this.stack();
    return `${await this.evaluate("frame")}.${await this.evaluate("pass")}:${top.name.split(":")[0]}`;
  }

  /** The places of the next so many stops. */
  async places(command, count) {
    const places = [];
    while (places.length < count) {
      await this.go(command);
      places.push(await this.place());
    }
    return places;
  }

  async scope(name, paging = {}) {
    const { scopes } = await this.request("scopes", { frameId: 1 });
    const { variablesReference } = scopes.find((scope) => scope.name === name);
    return (await this.request("variables", { variablesReference, ...paging })).variables;
  }

  async setBreakpoints(...breakpoints) {
    return (await this.request("setBreakpoints", { source: { path: this.path }, breakpoints })).breakpoints;
  }
}

/** A client of an adapter in this process, not yet launched. */
export async function connect(text) {
  return connectTo(await openSession(text));
}

export function connectTo(opened, path?) {
  const client = new Client((message) => adapter.handle(message), path);
  const target = {
    session: opened.session,
    path: client.path,
    isSameFile: (path) => path === client.path,
    close() {},
  };
  const adapter = new DebugAdapter(
    async () => target,
    (message) => client.receive(JSON.parse(JSON.stringify(message))),
  );
  onTestFinished(() => {
    adapter.dispose();
    opened.session.dispose();
    if (opened.failures.length > 0) throw opened.failures[0];
  });
  return { client, ...opened };
}

export async function launch(text, args = {}) {
  const connected = await connect(text);
  await connected.client.launch(args);
  return connected;
}

export const valuesOf = (variables) => Object.fromEntries(variables.map(({ name, value }) => [name, value]));
