import { find } from "../lib/dom.js";
import { Choices } from "./choices.js";

new Choices(find("#notice-choices")).refresh();
