// The server writes times in UTC. This moves each into the viewer's own zone.

import { dateFormat } from "../lib/dates.js";
import { findAll } from "../lib/dom.js";

const DAY = dateFormat({ dateStyle: "medium" });
const MINUTE = dateFormat({ dateStyle: "medium", timeStyle: "short" });

for (const time of findAll("time[data-local]")) {
  const format = time.dataset.local === "day" ? DAY : MINUTE;
  time.textContent = format.format(new Date(time.getAttribute("datetime") ?? ""));
}
