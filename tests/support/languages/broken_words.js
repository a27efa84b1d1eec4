() => {
  // A name, a link or a hash may break anywhere, and so may Japanese.
  const words = /[\p{Script=Latin}\p{Script=Arabic}]{4,}/gu;
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const broken = new Set();
  const boxOf = (text, index) => {
    const letter = new Range();
    letter.setStart(text, index);
    letter.setEnd(text, index + 1);
    return [...letter.getClientRects()].at(-1);
  };
  while (texts.nextNode()) {
    const text = texts.currentNode;
    if (text.parentElement.closest("bdi, code, [translate=no], .visually-hidden")) continue;
    for (const { 0: word, index } of text.data.matchAll(words)) {
      const [first, last] = [boxOf(text, index), boxOf(text, index + word.length - 1)];
      if (first && last && last.top - first.top > first.height / 2) broken.add(word);
    }
  }
  return [...broken];
}
