// What every page runs. A page that shares a module with these imports this file, in its place.

import "../lib/taps.js";
import "../lib/send-once.js";
import "../lib/every-page.js";
