() => {
  const attributes = ["alt", "aria-description", "aria-label", "placeholder", "title"];
  const texts = [...document.querySelectorAll("title, body *")]
    .filter((each) => each.translate && !each.matches("script, textarea"))
    .flatMap((each) => [
      ...attributes.map((name) => each.getAttribute(name) ?? ""),
      ...[...each.childNodes].filter((node) => node instanceof Text).map((node) => node.data),
    ]);
  return [...new Set(texts.filter((text) => /\p{Script=Cyrillic}/u.test(text)))];
}
