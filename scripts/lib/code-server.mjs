import { spawn } from "node:child_process";
import { join } from "node:path";

/**
 * Serves a profile on a free loopback port, and resolves to its address and what stops it.
 * Without a password, anyone on this machine may connect.
 */
export function startCodeServer(profile, { password, args = [] } = {}) {
  const flags = [
    "--bind-addr=127.0.0.1:0",
    `--auth=${password ? "password" : "none"}`,
    `--session-socket=${join(profile.folder, "ipc")}`,
    "--disable-telemetry",
    "--disable-update-check",
    "--disable-proxy",
  ];
  const env = { ...profile.env, PASSWORD: password };
  for (const overriding of ["PORT", "HASHED_PASSWORD", "CODE_SERVER_HOST"]) delete env[overriding];
  // A process group of its own, so that its extension hosts end with it.
  const server = spawn(profile.editor.command, [...profile.args, ...flags, ...args], { env, detached: true });

  let running = true;
  function stop() {
    if (running) process.kill(-server.pid, "SIGKILL");
    running = false;
  }
  process.prependListener("exit", stop);
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => process.exit(130));

  return new Promise((resolve, reject) => {
    let log = "";
    function read(text) {
      log += text;
      const [, url] = /listening on (http:\/\/127\.0\.0\.1:\d+)\//.exec(log) ?? [];
      if (url) resolve({ url, stop });
    }
    server.stdout.on("data", read);
    server.stderr.on("data", read);
    server.on("error", reject);
    server.on("exit", () => {
      running = false;
      reject(new Error(`code-server did not start:\n${log}`));
    });
  });
}

/** The address that opens a folder. Each entry of `paths` names a file on the server for the workbench. */
export function workbenchUrl(url, folder, paths = {}) {
  const remote = (path) => `vscode-remote://${new URL(url).host}${encodeURI(path)}`;
  const payload = Object.entries(paths).map(([key, path]) => [key, remote(path)]);
  const query = `folder=${encodeURIComponent(folder)}`;
  return `${url}/?${query}${payload.length ? `&payload=${encodeURIComponent(JSON.stringify(payload))}` : ""}`;
}
