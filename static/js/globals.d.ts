// What `{% words_script %}` defines before any module runs.

declare const deck: {
  cards: Record<string, import("./lib/deck.js").Face>;
  rulesets: Record<string, import("./lib/deck.js").RuleSet>;
};

declare function gettext(english: string): string;
declare function ngettext(singular: string, plural: string, count: number): string;
declare function pgettext(context: string, english: string): string;
