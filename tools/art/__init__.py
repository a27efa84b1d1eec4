"""Assembles static/art/ and static/icons/ from the drawings in this package.

`icons.svg` and `hand.svg` are edited directly. The style is flat, with a warm dark outline
(#3b2324). tests/test_art.py checks the first two of its rules, and that the SVG files are current:

- Use only shapes, presentation attributes and `<use href="#id">`. Gradients, clips, masks and
  filters fail through an external `<use>` in some browsers, and inline styles are forbidden.
- Draw letters as paths, because fonts differ by device. Pictures hold no words.
- Keep a card's index in its left 30%, as no more may show in a fan.
- Give each animal an outline of its own, so that colour alone does not tell them apart.
"""
