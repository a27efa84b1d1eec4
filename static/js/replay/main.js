import { find, showIf } from "../lib/dom.js";
import { checkDeal } from "./fairness.js";
import { readScript } from "./script.js";
import { Stage } from "./stage.js";
import { Transport } from "./transport.js";

const script = readScript();
const stage = new Stage(script);
new Transport(script.scenes, (step, onward) => stage.show(step, onward));
showIf(find("#fairness"), { [checkDeal(script.deal)]: true });
