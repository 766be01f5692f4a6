"""Cases that say what the rules are, and the runner that holds an engine to them."""

from kotx.conformance.case import Case, Choice, Turn
from kotx.conformance.case_files import bundled_cases, load_cases, read_cases
from kotx.conformance.judge import check

__all__ = ["Case", "Choice", "Turn", "bundled_cases", "check", "load_cases", "read_cases"]
