// People, drawn as a face and a name.

import { characterArt } from "../lib/art.js";
import { find, fromTemplate, setText, syncChildren } from "../lib/dom.js";

/** @import { Person } from "./protocol.js" */

/**
 * One child of `list` for each person, made from a template that has a portrait and a <bdi>.
 * @template {Person & {offline?: boolean, lost?: boolean}} T
 * @param {HTMLElement} list
 * @param {T[]} people
 * @param {string} template
 * @param {(item: HTMLElement, person: T, index: number) => void} drawRest
 */
export function drawPeople(list, people, template, drawRest = () => {}) {
  /** @param {T} person */
  function create({ avatar }) {
    const item = fromTemplate(template);
    const art = [characterArt(avatar, "avatar"), characterArt("bonnet", "portrait__bonnet")];
    find(".portrait", item).append(...art);
    return item;
  }
  syncChildren(list, people, ({ id, avatar }) => `${id}:${avatar}`, create).forEach((item, index) => {
    const person = people[index];
    const { classList } = find(".portrait", item);
    classList.toggle("portrait--absent", Boolean(person.offline));
    classList.toggle("portrait--bonnet", Boolean(person.lost));
    item.dataset.entrant = String(person.id);
    setText(find("bdi", item), person.name);
    drawRest(item, person, index);
  });
}
