"""Django's cached loader, which also renders the constant parts of a template once a language.

Most tags in a page have only literal arguments, as `{% translate "Rules" %}` has. Each run of such
tags, with the text between them, becomes one node that remembers what it said.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from django.template import Context, Engine, Node, NodeList, Template
from django.template.base import TextNode, TokenType
from django.template.defaulttags import IfNode, LoadNode
from django.template.loaders import base, cached
from django.templatetags.i18n import BlockTranslateNode
from django.utils.translation import get_language

from core.remembering import when_addresses_change

PURE_TAGS = ("translate", "blocktranslate", "static", "url", "icon", "avatar", "card", "ornament")
"""What these say depends only on their arguments and the language."""
_LITERAL = r"""(\w+=)?("[^"]*"|'[^']*')|context|trimmed"""
_CONSTANT_TAG = re.compile(rf"({'|'.join(PURE_TAGS)})(\s+({_LITERAL}))*")


class ConstantNode(Node):
    child_nodelists = ()

    def __init__(self, nodes: list[Node]) -> None:
        self.token, self.origin = nodes[0].token, nodes[0].origin
        self._nodes = NodeList(nodes)
        self._by_language: dict[str | None, str] = {}

    def render(self, context: Context) -> str:
        language = get_language()
        if language not in self._by_language:
            self._by_language[language] = self._nodes.render(context)
        return self._by_language[language]


class _FoldingLoader(base.Loader):
    def get_template(self, template_name: str, skip: Any = None) -> Template:
        template = super().get_template(template_name, skip)
        _fold(template.nodelist)
        return template


class Loader(cached.Loader, _FoldingLoader):
    """In this order, a template is folded before it is cached."""

    def __init__(self, engine: Engine, loaders: Any) -> None:
        super().__init__(engine, loaders)
        when_addresses_change(self.reset)


def _fold(nodes: NodeList) -> None:
    folded: list[Node] = []
    for constant, group in groupby(nodes, _is_constant):
        run = [node for node in group if not isinstance(node, LoadNode)]
        if constant and not all(isinstance(node, TextNode) for node in run):
            folded.append(ConstantNode(run))
            continue
        folded += run
        for node in run:
            for inner in _inside(node):
                _fold(inner)
    nodes[:] = folded


def _is_constant(node: Node) -> bool:
    if isinstance(node, TextNode | LoadNode):
        return True
    body = node.singular if isinstance(node, BlockTranslateNode) else []
    return (
        node.token is not None
        and node.token.token_type is TokenType.BLOCK
        and _CONSTANT_TAG.fullmatch(node.token.contents) is not None
        and all(token.token_type is TokenType.TEXT for token in body)
    )


def _inside(node: Node) -> Iterator[NodeList]:
    if isinstance(node, IfNode):
        # Its `nodelist` is a copy.
        return (branch for _, branch in node.conditions_nodelists)
    return filter(None, (getattr(node, name, None) for name in node.child_nodelists))
