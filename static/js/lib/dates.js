/**
 * In the page's language, with the digits of the cards: older browsers give Arabic its own.
 * @param {Intl.DateTimeFormatOptions} options
 */
export const dateFormat = (options) =>
  new Intl.DateTimeFormat(document.documentElement.lang, { ...options, numberingSystem: "latn" });
