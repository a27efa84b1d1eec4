// A tournament's table on the projector.

import { find } from "../lib/dom.js";
import { noteWatched } from "../table/state.js";
import { watchTable } from "../table/watchers.js";
import { moveOnAfterTheResult } from "./moving-on.js";

const projectorUrl = find("#tournament-title").dataset.projectorUrl ?? "";

watchTable((state, view) => {
  noteWatched(state);
  moveOnAfterTheResult(projectorUrl, state, view);
});
