// The organiser's buttons. Each is a form; this shows those that apply, and fills in their fields.

import { element, find, findAll, findAs, onClick, setText, showIf, syncChildren } from "../lib/dom.js";
import { fill, phrase, write } from "../lib/phrase.js";
import { setUpInvitation } from "../table/lobby/invitation.js";
import { nameOfTable } from "./boards.js";
import { cameFrom, root, watchContest } from "./follow.js";

/** @import { Contest } from "./protocol.js" */

/** @param {string} name */
const field = (name) => findAs(`input[name=${name}]`, HTMLInputElement);

/** @param {{id: number, name: string}} entrant */
function readmitButton(entrant) {
  const label = write(element("span"), phrase(gettext("Let %(name)s back in"), { name: entrant }));
  const button = element("button", "button", label);
  return Object.assign(button, { name: "entrant", value: String(entrant.id) });
}

/**
 * @param {string} list
 * @param {(item: HTMLElement) => void} act Given the item whose button was pressed.
 */
function onItemButton(list, act) {
  find(list).addEventListener("click", ({ target }) => {
    const item = target instanceof Element && target.closest("button")?.closest("li");
    if (item) act(item);
  });
}

const entrantSheet = findAs("#entrant", HTMLDialogElement);
const endingSheet = findAs("#ending", HTMLDialogElement);
let shown = /** @type {Contest | null} */ (null);

setUpInvitation();
for (const form of cameFrom ? findAll("form[method=post]") : []) {
  form.append(Object.assign(element("input"), { type: "hidden", name: "from", value: cameFrom }));
}
onItemButton("#standings", (row) => {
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
onClick("#spare-table", () => endingSheet.close());

watchContest((contest) => {
  shown = contest;
  const { phase, playing, paused, door_open: doorOpen } = contest;
  const running = phase === "rounds" || phase === "final";
  const entering = phase === "entry" || phase === "rounds";
  field("stage").value = String(contest.stage);
  for (const row of findAll("#standings li")) {
    const name = find("bdi", row).textContent ?? "";
    const label = fill(gettext("Rename or remove %(name)s"), { name });
    find("button", row).setAttribute("aria-label", label);
  }
  const ending = contest.tables.find(({ code }) => code === field("table").value);
  if (ending?.status !== "playing") endingSheet.close();
  syncChildren(find("#removed"), contest.removed, ({ id }) => String(id), readmitButton);
  showIf(root, {
    inviting: phase === "entry" && doorOpen,
    "can-begin": phase === "entry",
    "in-a-break": running && !playing && !paused,
    "can-pause": running && !paused,
    paused,
    "can-close-door": entering && doorOpen,
    "can-open-door": entering && !doorOpen,
    "can-go-again": phase === "finished" && !contest.sequel,
    removed: contest.removed.length > 0 && phase !== "finished",
  });
});
