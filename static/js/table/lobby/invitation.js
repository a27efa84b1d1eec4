// Copying and sharing the link.

import { find, findAs, onClick, setText, showIf } from "../../lib/dom.js";
import { copyFrom, shareOr } from "../../lib/sharing.js";

const COPIED_MS = 2500;

const link = findAs("#invite-link", HTMLInputElement);
const outcome = find("#invite-outcome");
let timer = 0;

async function copy() {
  const copied = await copyFrom(link);
  const button = find("#copy");
  setText(
    outcome,
    copied
      ? gettext("Link copied. Paste it into a chat.")
      : gettext("The link is selected: copy it from there."),
  );
  if (!copied) return;
  button.focus();
  showIf(button, { fresh: false, copied: true });
  clearTimeout(timer);
  timer = setTimeout(() => showIf(button, { fresh: true, copied: false }), COPIED_MS);
}

export function setUpInvitation() {
  link.addEventListener("focus", () => link.select());
  onClick("#copy", copy);
  const text = gettext("Come and play Old Maid with me!");
  onClick("#share", () => shareOr({ text, url: link.value }, copy));
}
