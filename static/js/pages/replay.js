// One match, played again.

import "../history/local-time.js";
import "../replay/main.js";
