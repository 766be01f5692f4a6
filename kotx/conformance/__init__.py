"""Test cases for the rules, and a runner that checks any engine against them."""

from kotx.conformance.case import Case, Choice, Turn
from kotx.conformance.case_files import bundled_cases, load_cases, read_cases
from kotx.conformance.causes import Cause, find_causes
from kotx.conformance.certifying import Interrupted, certify
from kotx.conformance.protocol import Message, Unsupported
from kotx.conformance.reports import explain
from kotx.conformance.results import Result, Run, Verdict, check
from kotx.conformance.script import Adapter, Script

__all__ = [
    "Adapter",
    "Case",
    "Cause",
    "Choice",
    "Interrupted",
    "Message",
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
    "find_causes",
    "load_cases",
    "read_cases",
]
