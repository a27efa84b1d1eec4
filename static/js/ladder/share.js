// Sends a daily duel's result to friends.

import { find, findAs, onClick, setText } from "../lib/dom.js";
import { copyFrom, shareOr } from "../lib/sharing.js";

const field = findAs("#share-text", HTMLTextAreaElement);

async function copy() {
  setText(
    find("#share-outcome"),
    (await copyFrom(field))
      ? gettext("Copied. Paste it into a chat.")
      : gettext("The text is selected: copy it from there."),
  );
}

onClick("[data-share]", () => shareOr({ text: field.value }, copy));
