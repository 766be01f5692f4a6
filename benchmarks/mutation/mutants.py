"""Small faults to plant, one at a time, in a Python module or in a pack file."""

import ast
import re
from collections.abc import Iterator
from copy import copy
from typing import NamedTuple

OPERATORS = {
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.Lt: [ast.LtE, ast.NotEq],
    ast.LtE: [ast.Lt, ast.Eq],
    ast.Gt: [ast.GtE, ast.NotEq],
    ast.GtE: [ast.Gt, ast.Eq],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.Mod: [ast.FloorDiv],
}
FUNCTIONS = {"min": "max", "max": "min", "any": "all", "all": "any"}
TYPES = ("annotation", "returns")
FIGURES = {
    r"(?<== )-?\d+": lambda old: [str(int(old) - 1), str(int(old) + 1)],
    r"(?<== )true": lambda old: ["false"],
    r'(?:(?<=face = ")|(?<=per = ")|(?<=add = \["))\w+': lambda old: ["energy"],
    r'(?<=play = ")[\w-]+': lambda old: ["any-time"],
}


class Mutant(NamedTuple):
    name: str
    """Has no line number, so that it outlasts edits elsewhere in the file."""
    text: str
    """The whole file."""
    lines: range | None
    """One of these must run for the fault to matter. None if it acts as the file loads."""
    card: str = ""
    """The id of the card whose figure it changes, if any."""


def in_pack(text: str) -> Iterator[Mutant]:
    for pattern, changes in FIGURES.items():
        for found in re.finditer(pattern, text):
            before, after = text[: found.start()], text[found.end() :]
            table = re.findall(r"^\[+(.*?)\]+$(?:\nname = (.*))?", before, re.M) or [("",)]
            place = " ".join((*table[-1], before.rpartition("\n")[2].strip())).strip()
            card = "-".join(re.findall(r"\w+", table[-1][-1].lower().replace("'", "")))
            is_card = "evolutions" in place or "curses" in place
            for new in changes(found[0]):
                name = f"{place} {found[0]} => {new}"
                yield Mutant(name, before + new + after, None, card * is_card)


def in_module(text: str) -> Iterator[Mutant]:
    source = text.encode()  # a node's columns count bytes
    starts = [0, *(found.end() for found in re.finditer(b"\n", source))]
    tree = ast.parse(text)
    tests = {node.test for node in ast.walk(tree) if isinstance(node, ast.If)}
    for node, scope, lines in _walk(tree):
        forced = ["True", "False"] if node in tests else []
        for new in dict.fromkeys([*map(ast.unparse, _changes(node)), *forced]):
            start = starts[node.lineno - 1] + node.col_offset
            end = starts[node.end_lineno - 1] + node.end_col_offset
            patch = f"({new})" if isinstance(node, ast.expr) else new
            mutated = source[:start].decode() + patch + source[end:].decode()
            line = text.splitlines()[node.lineno - 1].strip()
            yield Mutant(f"{scope}: {ast.unparse(node)} => {new}  [{line}]", mutated, lines)


def _walk(node, scope="", lines=None, in_function=False):
    """Each node but types and f-strings, with its function and its statement's lines."""
    if in_function and isinstance(node, ast.stmt):
        lines = range(node.lineno, node.end_lineno + 1)
    yield node, scope, lines
    is_function = isinstance(node, ast.FunctionDef)
    scope = node.name if is_function else scope
    for field, value in ast.iter_fields(node):
        inside = in_function or (is_function and field == "body")
        for child in value if isinstance(value, list) else [value]:
            if field in TYPES or isinstance(child, ast.JoinedStr):
                continue
            if isinstance(child, ast.AST):
                yield from _walk(child, scope, lines, inside)


def _changes(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.Compare(ops=[op, *rest]):
            yield from (_with(node, ops=[new(), *rest]) for new in OPERATORS[type(op)])
        case ast.BinOp(op=op) | ast.AugAssign(op=op):
            yield from (_with(node, op=new()) for new in OPERATORS.get(type(op), ()))
        case ast.BoolOp(values=values):
            yield from (_with(node, values=rest) for rest in _one_fewer(values))
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.IfExp(body=body, orelse=orelse):
            yield from (body, orelse)
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value)):
            yield from (ast.Constant(value - 1), ast.Constant(value + 1))
        case ast.Name(id=name) if name in FUNCTIONS:
            yield ast.Name(FUNCTIONS[name])
        case ast.Call(keywords=keywords):
            yield from (_with(node, keywords=rest) for rest in _one_fewer(keywords))
        case ast.Tuple(elts=items, ctx=ast.Load()) if _is_sequence(items):
            yield from (_with(node, elts=rest) for rest in _one_fewer(items))
        case ast.Expr(value=ast.Yield() | ast.YieldFrom()):
            yield ast.Expr(ast.YieldFrom(ast.Tuple([])))
        case ast.Expr(value=ast.Call()) | ast.Assign(targets=[ast.Attribute() | ast.Subscript()]):
            yield ast.Pass()
        case ast.Raise() | ast.Return(value=None):
            yield ast.Pass()


def _is_sequence(items: list[ast.expr]) -> bool:
    """Dropping a field from a record would only crash."""
    words = all(isinstance(item, ast.Constant) for item in items)
    return words or any(isinstance(item, ast.Starred) for item in items)


def _one_fewer(items: list) -> Iterator[list]:
    return (items[:n] + items[n + 1 :] for n in range(len(items)))


def _with(node: ast.AST, **fields: object) -> ast.AST:
    changed = copy(node)
    vars(changed).update(fields)
    return changed
