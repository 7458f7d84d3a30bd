"""The introduction, and the rule behind each step."""

from companion.screens.rules._help import RulePage
from companion.screens.rules._introduction import Introduction

__all__ = ["Introduction", "RulePage"]
