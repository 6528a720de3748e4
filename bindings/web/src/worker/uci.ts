// The Worker as a GUI sees it: lines of UCI in and out. The session reads the commands; they are looked at here only
// to decide which files to fetch, and how long to wait for them.

import { UciSession } from "../../build/core_bg.js";
import { toBytes } from "../arguments.js";
import type { Definitions } from "../messages.js";
import type { Exports } from "../module.js";
import { messageOf, type Port } from "../platform.js";
import type { DataFile, DataFiles } from "./data.js";
import { Jobs, patienceFor } from "./jobs.js";

/** `eval` is no job and cannot be suspended, so it is held back, for at most this long, until its network is here. */
const EVAL_PATIENCE_MS = 1000;

function patienceOf(go: string): number {
  const clocks = Array.from(go.matchAll(/\b[wb]time\s+(-?\d+)/gi), ([, remaining]) => Number(remaining));
  return patienceFor(/\bmovetime\b/i.test(go), clocks);
}

/** `variant` is for a GUI that has never heard of variants, and in which only the file's name can be changed. */
export function serveUci(exports: Exports, files: DataFiles, port: Port<unknown, string>, variant: string | null) {
  const session = UciSession.open();
  const jobs = new Jobs(exports, files, {
    emit: port.post,
    onMissing(file) {
      if (file.problem) port.post(`info string ERROR: ${file.problem}`);
      port.post(`info string ${files.consequenceOf(file)}`);
    },
    afterJob: () => session.poll(),
  });
  let network: DataFile | undefined = files.network(55);

  async function send(line: string): Promise<void> {
    const name = /\bUCI_Variant\s+value\s+(\S+)/i.exec(line)?.[1];
    const number = name === undefined ? undefined : session.networkOf(name);
    if (number !== undefined) network = number > 0 ? files.network(number) : undefined;
    if (number) void network?.fetch();
    if (/^\s*(stop|quit)\b/i.test(line)) jobs.setPatience(0);
    if (/^\s*go\b/i.test(line)) jobs.setPatience(patienceOf(line));
    if (/^\s*eval\b/i.test(line) && network && !network.bytes) {
      await Promise.race([network.fetch(), new Promise((resolve) => setTimeout(resolve, EVAL_PATIENCE_MS))]);
    }
    session.send(line);
  }

  function define({ variants }: Definitions): void {
    let bytes: Uint8Array;
    try {
      bytes = toBytes("variants", variants);
    } catch (error) {
      return port.post(`info string ERROR: ${messageOf(error)}`);
    }
    session.define(bytes);
  }

  let sent = variant ? send(`setoption name UCI_Variant value ${variant}`) : Promise.resolve();
  return async (message: string | Definitions): Promise<void> => {
    const answers = (typeof message === "string" ? message.split(/\r?\n/) : [message]).map((part) => {
      sent = sent.then(() => (typeof part === "string" ? send(part) : define(part)));
      return sent.then(() => jobs.run());
    });
    await Promise.all(answers);
    if (session.isOver()) port.close();
  };
}
