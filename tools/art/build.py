"""Assembles the SVG files of static/art/. Run `python -m tools.art.build`.

Each element at the top level of a file in drawings/ is a part, named by its id. A built file holds
its own symbols and just the parts that they use, so the Old Maid is drawn once for all of them.
"""

import re
from collections.abc import Iterable
from pathlib import Path
from xml.etree import ElementTree

from tools.art import badges, characters, deck, faces

DRAWINGS = Path(__file__).parent / "drawings"
ART = Path(__file__).parents[2] / "static" / "art"
NAMESPACE = "http://www.w3.org/2000/svg"
NOTICE = "<!-- Built from tools/art/ by `python -m tools.art.build`. Edit it there. -->"
# Every drawing starts with this pen, whatever the page around it has set.
PEN = 'stroke="#3b2324" stroke-width="1.4" stroke-linecap="round" stroke-linejoin="round"'

POSES = ["mascot", "mascot-puzzled", "mascot-asleep"]
POSE_BOX = (-120, -86, 240, 240)

Parts = dict[str, str]


def read_parts() -> Parts:
    """Return the markup of every drawn part and every laid-out symbol, by id."""
    drawings = [path.read_text(encoding="utf-8") for path in sorted(DRAWINGS.glob("*.svg"))]
    laid_out = "".join(["<svg>", *deck.symbols(), *characters.symbols(), "</svg>"])
    parts: Parts = {}
    for source in [*drawings, laid_out]:
        for element in ElementTree.fromstring(source.replace(f' xmlns="{NAMESPACE}"', "")):
            name = element.attrib["id"]
            if name in parts:
                raise ValueError(f"Two parts have the id {name!r}.")
            parts[name] = ElementTree.tostring(element, "unicode").strip().replace(" />", "/>")
    return parts


def definitions(markup: str, parts: Parts) -> str:
    """Return a <defs> of the parts that the markup uses, directly or through other parts."""
    used: Parts = {}
    pending = [markup]
    while pending:
        for name in re.findall(r'href="#([^"]+)"', pending.pop()):
            if name not in used:
                used[name] = parts[name]
                pending.append(parts[name])
    return "\n".join(["<defs>", *(used[name] for name in sorted(used)), "</defs>"])


def sprite(symbols: Iterable[str], parts: Parts) -> str:
    body = "\n".join(symbols).replace(' viewBox="', f' {PEN} viewBox="')
    return f'<svg xmlns="{NAMESPACE}">\n{NOTICE}\n{definitions(body, parts)}\n{body}\n</svg>\n'


def picture(part: str, box: tuple[int, int, int, int], parts: Parts, pen: float = 2.4) -> str:
    """Return a file that shows one part, for use in an <img>."""
    left, top, width, height = box
    size = f'viewBox="{left} {top} {width} {height}" width="{width}" height="{height}"'
    body = f'<use href="#{part}" stroke-width="{pen}"/>'
    defs = definitions(body, parts)
    return f'<svg xmlns="{NAMESPACE}" {size} {PEN}>\n{NOTICE}\n{defs}\n{body}\n</svg>\n'


def build() -> dict[str, str]:
    """Return the text of every built file, by file name."""
    parts = read_parts()
    return {
        "badges.svg": sprite(badges.symbols(), parts),
        "cards.svg": sprite([*deck.symbols(), parts["card-back"]], parts),
        "characters.svg": sprite([*characters.symbols(), parts["bonnet"]], parts),
        "faces.svg": sprite([*faces.looks(), *faces.opponents()], parts),
        "animal-faces.svg": sprite(faces.animals(), parts),
        "logo.svg": picture("maid-winking", (-67, -83, 134, 134), parts, pen=3.4),
        **{f"{name}.svg": picture(f"pose-{name}", POSE_BOX, parts) for name in POSES},
    }


def main() -> None:
    for name, text in build().items():
        (ART / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
