"""Variant rules, a module a family."""

from collections.abc import Mapping
from typing import Any

from gridproof.core.errors import InputError
from gridproof.puzzle.rule import Rule


def rule_from_json(data: Mapping[str, Any]) -> Rule:
    raise InputError(f"the rule {data.get('type')!r} is not supported")
