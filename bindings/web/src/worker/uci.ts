// The Worker as a GUI sees it: lines of UCI in and out.

import { UciSession } from "../../build/core_bg.js";
import { type Port, workerAddress } from "../platform.js";
import { Jobs, type Parts } from "./jobs.js";

export function serveUci(parts: Parts, port: Port<unknown, string>) {
  const session = UciSession.open();
  const jobs = new Jobs(parts, {
    emit: port.post,
    afterJob(tableProblem) {
      if (tableProblem) port.post(`info string ERROR: ${tableProblem}`);
      session.poll();
    },
  });
  // For a GUI that has never heard of variants, and in which only the file's name can be changed.
  const variant = new URL(workerAddress()).searchParams.get("variant");
  if (variant) session.send(`setoption name UCI_Variant value ${variant}`);
  return async (lines: string): Promise<void> => {
    for (const line of lines.split("\n")) {
      // This only decides whether to wait for the tables. The session reads the command.
      if (/\b(go|stop|quit)\b/i.test(line)) jobs.setHurry(/\b(stop|quit|[wb]time|movetime)\b/i.test(line));
      session.send(line.replace(/\r$/, ""));
    }
    await jobs.run();
    if (session.isOver()) port.close();
  };
}
