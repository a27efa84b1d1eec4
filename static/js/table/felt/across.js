// The other seat of a table for two, whose face is drawn large.

/** Null at a larger table, and until the felt has been drawn. */
export function faceAcross() {
  const face = document.querySelector("#rivals .bust");
  return face instanceof HTMLElement ? face : null;
}
