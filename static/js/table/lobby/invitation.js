// Copying and sharing the link. On plain http, as on a home network, browsers offer neither the
// clipboard nor the share sheet, so each has an older way to fall back on.

import { find, findAs, onClick, setText, showIf } from "../../lib/dom.js";

const COPIED_MS = 2500;

const link = findAs("#invite-link", HTMLInputElement);
const outcome = find("#invite-outcome");
let timer = 0;

async function copyLink() {
  try {
    await navigator.clipboard.writeText(link.value);
    return true;
  } catch {
    link.focus();
    link.setSelectionRange(0, link.value.length);
    return document.execCommand("copy");
  }
}

async function copy() {
  const copied = await copyLink();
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

async function share() {
  try {
    // Optional: api.Navigator.share
    await navigator.share({ text: gettext("Come and play Old Maid with me!"), url: link.value });
  } catch (error) {
    const cancelled = error instanceof DOMException && error.name === "AbortError";
    if (!cancelled) await copy();
  }
}

export function setUpInvitation() {
  link.addEventListener("focus", () => link.select());
  onClick("#copy", copy);
  onClick("#share", share);
}
