// Between matches: the invitation, the seats, the options, and how the next match will start.

import { find, showIf } from "../../lib/dom.js";
import { amSeated } from "../state.js";
import { createFamily } from "./family.js";
import { createFullTable } from "./full-table.js";
import { setUpInvitation } from "./invitation.js";
import { createListing } from "./listing.js";
import { createOptions } from "./options.js";
import { createRemoval } from "./removal.js";
import { createRoster } from "./roster.js";
import { drawScore } from "./score.js";
import { createStart } from "./start.js";
import { createQueue } from "./waiting.js";

/** @import { Send, State } from "../protocol.js" */

/** @param {Send} send */
export function createLobby(send) {
  const removal = createRemoval(send);
  const drawQueue = createQueue(removal.remove);
  const drawListing = createListing(send);
  const parts = [
    createRoster(send, removal.remove),
    createOptions(send),
    createStart(send),
    createFullTable(send),
    createFamily(send),
    drawScore,
  ];
  setUpInvitation();

  return {
    /**
     * @param {State} state
     * @param {boolean} visible
     */
    draw(state, visible) {
      removal.draw(state);
      drawQueue(state);
      drawListing(state);
      if (!visible) return;
      showIf(find("#between"), { seated: amSeated(state) });
      for (const draw of parts) draw(state);
    },
  };
}
