// The server writes times in UTC. This moves each into the viewer's own zone.

import { findAll } from "../lib/dom.js";

const { lang } = document.documentElement;
const DAY = new Intl.DateTimeFormat(lang, { dateStyle: "medium" });
const MINUTE = new Intl.DateTimeFormat(lang, { dateStyle: "medium", timeStyle: "short" });

for (const time of findAll("time[data-local]")) {
  const format = time.dataset.local === "day" ? DAY : MINUTE;
  time.textContent = format.format(new Date(time.getAttribute("datetime") ?? ""));
}
