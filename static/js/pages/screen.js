// A table on the big screen.

import "./site.js";
import "../screen/main.js";
import { isOnPage } from "../lib/parts.js";

if (isOnPage("#tournament-title")) import("../tournaments/heat-screen.js");
