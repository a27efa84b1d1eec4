() => {
  const attributes = ["alt", "aria-description", "aria-label", "aria-valuetext", "placeholder", "title"];
  const metas = "meta[name=description], meta[property$=title], meta[property$=description], meta[property$=alt]";
  const texts = [...document.querySelectorAll(metas)].map((meta) => meta.content);
  const visit = (node) => {
    if (node instanceof Text) return texts.push(node.data);
    if (node instanceof Element) {
      if (node.matches("script, style")) return;
      texts.push(...attributes.map((name) => node.getAttribute(name) ?? ""));
      if (node.matches("[translate=no]:not(bdi, title, [aria-label]:not(input))")) return;
      if (node.matches("input[type=text], input[type=submit]")) texts.push(node.defaultValue);
      if (node.matches("noscript")) {
        return texts.push(new DOMParser().parseFromString(node.textContent, "text/html").body.textContent);
      }
      for (const part of ["::before", "::after"]) {
        texts.push(getComputedStyle(node, part).content.match(/"[^"]*"/g)?.join("") ?? "");
      }
    }
    (node instanceof HTMLTemplateElement ? node.content : node).childNodes.forEach(visit);
  };
  visit(document.documentElement);
  // A table's code stands in titles and labels, where nothing can be marked.
  const latin = (text) => /[A-Za-z]/.test(text.replace(/\b[B-DF-HJ-NP-TV-Z3479]{6}\b/g, ""));
  return [...new Set(texts.filter(latin).map((text) => text.trim()))];
}
