"""Leaves out of a page the style rules that nothing on it can match, and the words that its model never needs."""

import re
from functools import lru_cache

from rcssmin import cssmin  # type: ignore[import-untyped]

from ..model import Model

_RULE = re.compile(r"([^{}]+)(\{[^{}]*\})")
_EMPTY_BLOCK = re.compile(r"@[^{}]+\{\}")
_SELECTOR_COMMA = re.compile(r",(?![^(]*\))")
_BRACKETS = re.compile(r"\(.*\)|\[[^\]]*\]")
_PICTURE = re.compile(r":is\(img,canvas[^)]*\)")  # A picture, or what a widget draws in its place.

_MOST_RANKED = 5  # ui/sections/result.js shows so many outcomes before it offers the rest.
_MOST_STEPS = 40  # ui/sections/why.js gives so many answers a step of their own.

_SCORE_WORDS = {"result.top_score", "result.score", "view.score", "view.scores", "view.score_shares"}


def find_unused_words(model: Model) -> set[str]:
    """Return the keys of the words that the shared scripts name, but can never show for this model."""
    idle = set() if model.scored else set(_SCORE_WORDS)
    if model.priors_from != "assumed":
        idle.add("result.assumed")
    if all(predictor.family != "prose" for predictor in model.predictors):
        idle.add("form.unread_text")
    if not any(predictor.is_numeric for predictor in model.predictors):
        idle.add("why.measured")
    if len(model.outcomes) <= _MOST_RANKED and not model.groups.names:
        idle |= {"result.all", "result.fewer"}
    if len(model.predictors) <= _MOST_STEPS:
        idle.add("why.others")
    return idle


def find_classes(markup: str, script: str) -> frozenset[str]:
    """Return the classes in a page's markup, and the words that its script quotes, which it may add as classes.

    A script must therefore spell a class in full, or its rules are left out. Any image counts as a `picture`.
    """
    lists = set(re.findall(r' class="([^"]*)"', markup))
    if "<img" in markup:
        lists.add("picture")
    return _find_quoted_words(script).union(*map(str.split, lists))


@lru_cache(maxsize=64)
def _find_quoted_words(script: str) -> frozenset[str]:
    return frozenset(" ".join(re.findall(r'"(?=([\w -]+)")', script)).split())


@lru_cache(maxsize=512)  # Models of one kind have the same classes, so a site prunes each stylesheet only a few times.
def prune_style(source: str, classes: frozenset[str]) -> str:
    """Return a built-in stylesheet without the selectors that need any other class than these."""

    def can_match(selector: str) -> bool:
        selector = _PICTURE.sub(".picture", selector)
        # A class in brackets, as in `:not(.ready)` or `:is(.a, .b)`, may not be needed.
        return all(name in classes for name in re.findall(r"\.([\w-]+)", _BRACKETS.sub("", selector)))

    def prune_rule(rule: re.Match[str]) -> str:
        selectors = ",".join(filter(can_match, _SELECTOR_COMMA.split(rule[1])))
        return selectors and selectors + rule[2]

    return _EMPTY_BLOCK.sub("", _RULE.sub(prune_rule, cssmin(source)))
