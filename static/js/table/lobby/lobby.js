// Between matches: the invitation, the seats, the options, and how the next match will start.

import { find, showIf } from "../../lib/dom.js";
import { mySeat } from "../state.js";
import { createFullTable } from "./full-table.js";
import { setUpInvitation } from "./invitation.js";
import { createOptions } from "./options.js";
import { createRemoval } from "./removal.js";
import { createRoster } from "./roster.js";
import { createStart } from "./start.js";

/** @import { Send, State } from "../protocol.js" */

/** @param {Send} send */
export function createLobby(send) {
  const fullTable = createFullTable(send);
  const removal = createRemoval(send);
  const parts = [
    createRoster(send, removal.remove),
    createOptions(send),
    createStart(send),
    fullTable.draw,
  ];
  setUpInvitation();

  return {
    knock: fullTable.knock,

    /**
     * @param {State} state
     * @param {boolean} visible
     */
    draw(state, visible) {
      removal.draw(state);
      if (!visible) return;
      showIf(find("#between"), { seated: Boolean(mySeat(state)) });
      for (const draw of parts) draw(state);
    },
  };
}
