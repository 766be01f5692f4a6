"""Test cases for the rules, and a runner that checks any engine against them."""

from kotx.conformance.case import Case, Choice, Turn
from kotx.conformance.case_files import bundled_cases, load_cases, read_cases
from kotx.conformance.protocol import Unsupported
from kotx.conformance.reports import explain
from kotx.conformance.results import Result, Run, Verdict, check
from kotx.conformance.runner import Interrupted, certify
from kotx.conformance.script import Adapter, Script

__all__ = [
    "Adapter",
    "Case",
    "Choice",
    "Interrupted",
    "Result",
    "Run",
    "Script",
    "Turn",
    "Unsupported",
    "Verdict",
    "bundled_cases",
    "certify",
    "check",
    "explain",
    "load_cases",
    "read_cases",
]
