// A character drawn large, in layers that css/table/face.css moves. tools/art/faces.py lays them out.

import { characterArt, spriteArt } from "./art.js";
import { element, setProperties } from "./dom.js";
import { fill } from "./phrase.js";

/** @type {Record<string, string>} */
const LOOKS = {
  calm: gettext("%(name)s stays calm."),
  smile: gettext("%(name)s smiles."),
  worry: gettext("%(name)s looks worried."),
  surprise: gettext("%(name)s looks surprised."),
  twitch: gettext("%(name)s twitches."),
  left: gettext("%(name)s glances left."),
  right: gettext("%(name)s glances right."),
};

/** @param {string} look */
const lookArt = (look) => spriteArt("faces", `look-${look}`, "bust__look");

/**
 * At rest, and sized by its `inline-size`.
 * @param {string} avatar A seat's: "bot-pip" or "avatar-fox".
 */
export function createFace(avatar) {
  const sprite = avatar.startsWith("bot-") ? "faces" : "animalFaces";
  /** @param {string} name */
  const layer = (name) => spriteArt(sprite, `${avatar}-${name}`, `bust__${name}`);
  const features = element(
    "span",
    "bust__features",
    lookArt("rest"),
    spriteArt("faces", "pupils", "bust__pupils"),
    layer("rest"),
    layer("trim"),
  );
  const bonnet = characterArt("bonnet", "bust__bonnet");
  return element("span", "bust", element("span", "bust__head", layer("bare"), bonnet, features));
}

/**
 * @param {HTMLElement} face
 * @param {string | null} look An answer, a reaction, "poker" for no more answers, or null to rest.
 */
export function wear(face, look) {
  // A look that is worn twice running is played twice. Resting and "poker" only last.
  if (look === (face.dataset.look ?? null) && (!look || look === "poker")) return;
  face.querySelector(".bust__look")?.replaceWith(lookArt(look ?? "rest"));
  delete face.dataset.look;
  if (!look) return;
  // Measuring makes the browser drop the last look's animations.
  face.getBoundingClientRect();
  face.dataset.look = look;
}

/**
 * @param {HTMLElement} face
 * @param {number | null} x Where the finger is, from -1 at the left to 1 at the right.
 */
export function watch(face, x) {
  setProperties(face, { "gaze-x": x ?? 0, "gaze-y": x === null ? 0 : 1 });
}

/** @param {string} look */
export const lookIcon = (look) => spriteArt("faces", `icon-${look}`, "look-icon");

/**
 * @param {string} look
 * @param {string} name
 */
export const lookInWords = (look, name) => fill(LOOKS[look], { name });
