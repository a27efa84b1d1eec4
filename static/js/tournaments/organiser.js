// The organiser's buttons. Each is a form; this shows those that apply, and fills in their fields.

import {
  element,
  find,
  findAll,
  findAs,
  fromTemplate,
  onClick,
  setText,
  showIf,
  syncChildren,
} from "../lib/dom.js";
import { fill, labelWithName } from "../lib/phrase.js";
import { setUpInvitation } from "../table/lobby/invitation.js";
import { nameOfTable } from "./boards.js";
import { drawPeople } from "./faces.js";
import { cameFrom, root, watchContest } from "./follow.js";
import { describeAsking } from "./sentences.js";

/** @import { Contest } from "./protocol.js" */

/** @param {string} name */
const field = (name) => findAs(`input[name=${name}]`, HTMLInputElement);

/** @param {Contest} contest */
function drawRemoved({ removed }) {
  const create = () => fromTemplate("#removed-template");
  syncChildren(find("#removed"), removed, ({ id }) => String(id), create).forEach((row, index) => {
    const { id, name } = removed[index];
    const readmit = findAs("[name=entrant]", HTMLButtonElement, row);
    readmit.value = row.dataset.entrant = String(id);
    labelWithName(readmit, fill(gettext("Let back in: %(name)s"), { name }));
    setText(find("bdi", row), name);
  });
}

const ticks = () => findAll("#claimants input").filter((it) => it instanceof HTMLInputElement);

/**
 * A claim comes unticked, so that one that arrives under a finger is not approved unseen.
 * @param {Contest} contest
 */
function drawClaims(contest) {
  drawPeople(find("#claimants"), contest.claims, "#claimant-template", (item, { id }) => {
    findAs("input", HTMLInputElement, item).value = String(id);
  });
  setText(find("#claims-news"), describeAsking(contest));
  showIf(root, { claims: contest.claims.length > 0, "several-claims": contest.claims.length > 1 });
}

/**
 * @param {string} list
 * @param {(item: HTMLElement) => void} act Given the item whose button was pressed.
 */
function onItemButton(list, act) {
  find(list).addEventListener("click", ({ target }) => {
    const item = target instanceof Element && target.closest("button[type=button]")?.closest("li");
    if (item) act(item);
  });
}

const entrantSheet = findAs("#entrant", HTMLDialogElement);
const endingSheet = findAs("#ending", HTMLDialogElement);
const goingOnSheet = findAs("#going-on", HTMLDialogElement);
let shown = /** @type {Contest | null} */ (null);

setUpInvitation();
for (const form of cameFrom ? findAll("form[method=post]") : []) {
  form.append(Object.assign(element("input"), { type: "hidden", name: "from", value: cameFrom }));
}
onItemButton(".contest__side", (row) => {
  const name = find("bdi", row).textContent ?? "";
  setText(find("bdi", entrantSheet), name);
  field("new_name").value = name;
  field("entrant").value = row.dataset.entrant ?? "";
  entrantSheet.showModal();
});
onItemButton("#tables", ({ dataset }) => {
  const heat = shown?.tables.find(({ code }) => code === dataset.code);
  if (!shown || !heat) return;
  field("table").value = heat.code;
  setText(find("#ending-title"), nameOfTable(shown, heat));
  endingSheet.showModal();
});
onClick("#tick-all", () => {
  for (const tick of ticks()) tick.checked = true;
});
onClick("#spare-table", () => endingSheet.close());
onClick("#ask-to-go-on", () => goingOnSheet.showModal());
onClick("#keep-waiting", () => goingOnSheet.close());

watchContest((contest) => {
  shown = contest;
  const { phase, playing, paused, waiting, door_open: doorOpen } = contest;
  const running = phase === "rounds" || phase === "final";
  const entering = phase === "entry" || phase === "rounds";
  field("stage").value = String(contest.stage);
  drawRemoved(contest);
  drawClaims(contest);
  for (const row of findAll("#standings li, #series li, #removed li")) {
    const name = find("bdi", row).textContent ?? "";
    const tool = find(".tool", row);
    const renames = !contest.made_up_names;
    const label = renames ? gettext("Rename or remove %(name)s") : gettext("Remove %(name)s");
    labelWithName(tool, fill(label, { name }));
    tool.hidden = !renames && (phase === "finished" || Boolean(row.closest("#removed")));
  }
  const ending = contest.tables.find(({ code }) => code === field("table").value);
  if (ending?.status !== "playing") endingSheet.close();
  if (!waiting) goingOnSheet.close();
  showIf(root, {
    inviting: phase === "entry" && doorOpen,
    "can-begin": phase === "entry",
    "in-a-break": running && !playing && !paused && !waiting,
    "can-pause": running && !paused && !waiting,
    paused,
    waiting,
    "can-close-door": entering && doorOpen,
    "can-open-door": entering && !doorOpen,
    "can-go-again": phase === "finished" && !contest.sequel,
    removed: contest.removed.length > 0 && phase !== "finished",
  });
});
