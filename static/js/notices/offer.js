// Offers notices to someone who waits at a table by turns. Its markup is fetched only then.

import { find, findAs } from "../lib/dom.js";
import { fetchPage } from "../lib/fetch.js";
import { Choices } from "./choices.js";

const RETRY_MS = 15_000;
const place = find("#notice-offer");

async function offer() {
  const parts = (await fetchPage(place.dataset.url ?? ""))?.querySelector("#notice-parts");
  if (!parts) {
    setTimeout(offer, RETRY_MS);
    return;
  }
  place.append(parts);
  const sheet = findAs("dialog", HTMLDialogElement, place);
  const explain = () => sheet.open || sheet.showModal();
  find("[data-change]", place).addEventListener("click", explain);
  // A modal dialog that is hidden with its panel would leave the table deaf to taps.
  new ResizeObserver(() => place.offsetParent || sheet.close()).observe(place);
  await new Choices(place, explain).refresh();
  parts.removeAttribute("hidden");
}

offer();
