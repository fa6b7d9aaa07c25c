"""Turning the JSON of a native record into a class."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import fields
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

_T = TypeVar("_T", bound="DataclassInstance")


def build(cls: type[_T], record: Mapping[str, Any], **others: Any) -> _T:
    """An instance with the record's values for its fields, but for those that are given as keywords."""
    return cls(**{each.name: record[each.name] for each in fields(cls) if each.name in record} | others)
