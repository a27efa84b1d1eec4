// The room, with what other apps add to it. A part runs only where the server wrote its markup.

import "./site.js";
import "../table/main.js";
import "../badges/earned.js";
import "../leaderboard/ranking.js";
import { isOnPage, onceShown } from "../lib/parts.js";

if (isOnPage("#join input[name=name]")) import("../lib/typed-name.js");
if (isOnPage("#start")) import("../table/lobby/lobby.js");
if (isOnPage("#notebook")) import("../ladder/duel.js");
if (isOnPage("#arrivals")) import("../tournaments/heat.js");
onceShown("#notice-offer", () => import("../notices/offer.js"));
