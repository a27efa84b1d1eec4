// Between matches: the invitation, the seats, the options, the score and the start. A table whose
// seats are reserved shows none of them, so its page does not run this script.

import { send } from "../main.js";
import { watchTable } from "../watchers.js";
import { createBluffSuggestion } from "./bluff-suggestion.js";
import { createFamily } from "./family.js";
import { createFullTable } from "./full-table.js";
import { setUpInvitation } from "./invitation.js";
import { createListing } from "./listing.js";
import { createKindOfPlay, createOptions } from "./options.js";
import { createRemoval } from "./removal.js";
import { createRoster } from "./roster.js";
import { drawScore } from "./score.js";
import { createStart } from "./start.js";
import { createQueue } from "./waiting.js";

const removal = createRemoval(send);
const drawQueue = createQueue(removal.remove);
const drawListing = createListing(send);
const parts = [
  createStart(send),
  createFamily(send),
  createRoster(send, removal.remove),
  createKindOfPlay(send),
  createOptions(send),
  createBluffSuggestion(send),
  createFullTable(send),
  drawScore,
];

setUpInvitation();
watchTable((state, view) => {
  removal.draw(state);
  drawQueue(state);
  drawListing(state);
  if (view !== "playing") for (const draw of parts) draw(state);
});
