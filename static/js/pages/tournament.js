// A tournament's own page.

import "../tournaments/page.js";
import { isOnPage } from "../lib/parts.js";

if (isOnPage("#controls")) import("../tournaments/organiser.js");
