import { once } from "node:events";
import { createServer } from "node:net";
import { createInterface } from "node:readline";

/** The test's end of the line to the driver extension, which calls in each time the window loads. */
export class DriverLink {
  #server = createServer((socket) => this.#accept(socket));
  #socket;
  #pending = new Map();
  #lastId = 0;

  async listen() {
    await once(this.#server.listen(0, "127.0.0.1").unref(), "listening");
    return this.#server.address().port;
  }

  nextConnection() {
    return once(this.#server, "connection", { signal: AbortSignal.timeout(100_000) });
  }

  call(fn, argument) {
    const id = ++this.#lastId;
    this.#socket.write(`${JSON.stringify({ id, source: String(fn), argument })}\n`);
    return new Promise((resolve, reject) => this.#pending.set(id, { resolve, reject }));
  }

  #accept(socket) {
    this.#socket = socket.unref();
    const lines = createInterface({ input: socket });
    // A reload resets the old connection, which is no fault.
    lines.on("error", () => {});
    lines.on("line", (line) => {
      const { id, result, error } = JSON.parse(line);
      const { resolve, reject } = this.#pending.get(id);
      this.#pending.delete(id);
      if (error) reject(new Error(error));
      else resolve(result);
    });
  }
}
