"""Rewriting a module into the plain form that mypyc makes fast. No rule is touched.

mypyc leaves a decorated class as slow as Python's own. So each record loses its decorator and gets
its methods written out, and `kotx.core.native.restore` then gives it back what attrs would have.
"""

import ast
from collections.abc import Mapping
from typing import TypeVar, get_origin

import attrs

HEADER = """
import typing as _t
from mypy_extensions import mypyc_attr as _mypyc_attr
from kotx.core import native as _native
"""
CALLED_BY_USERS = {
    "Game": ("view", "apply", "resign", "undo", "clone"),
    "MonsterBot": ("choose",),
    "Racer": ("choose",),
    "Solution": ("value", "keeps", "keep"),
}
"""These check their own arguments, so that a wrong type gets kotx's error and not mypyc's."""
EXTENDED_BY_USERS = {"Step", "Component", "MonsterBot", "Racer"}
NOT_NATIVE = (BaseException, Mapping, str)

CACHED_FUNCTION = """
{name}_cache: _t.Final[dict[_t.Any, _t.Any]] = {{}}
def {name}({parameters}) -> {kind}:
    cache_key: _t.Any = ({arguments})
    if (found := {name}_cache.get(cache_key)) is None:
        if len({name}_cache) == {limit}:
            {name}_cache.clear()
        found = {name}_cache[cache_key] = _compute_{name}({arguments})
    return found
"""
CACHED_PROPERTY = """
_cached_{name}: _t.Any = None
@property
def {name}(self) -> {kind}:
    if self._cached_{name} is None:
        self._cached_{name} = self._compute_{name}()
    return self._cached_{name}
"""


def expand(source, module):
    """Return the source of a module that is already imported, for mypyc."""
    docstring, *statements = _FoldHookNames(module).visit(ast.parse(source)).body
    body = [docstring, *_parse(HEADER)]
    for node in statements:
        if isinstance(node, ast.ClassDef):
            body += [node, *_expand_class(node, getattr(module, node.name))]
        elif isinstance(node, ast.FunctionDef):
            body += _expand_function(node, getattr(module, node.name))
        else:
            body.append(_as_final(node) if _is_constant(node, module) else node)
    return ast.unparse(ast.fix_missing_locations(ast.Module(body, [])))


# Constants and caches.


class _FoldHookNames(ast.NodeTransformer):
    """Writes `OnDamage.hook` as its text, which saves a look-up in the class."""

    def __init__(self, module):
        self.names = vars(module)

    def visit_Attribute(self, node):
        owner = self.names.get(getattr(node.value, "id", None))
        if node.attr == "hook" and isinstance(owner, type):
            return ast.Constant(owner.hook)
        return self.generic_visit(node)


def _is_constant(node, module):
    name, alone = _target(node), len(getattr(node, "targets", ())) < 2
    return name and alone and name.isupper() and not isinstance(vars(module)[name], TypeVar)


def _as_final(node):
    """mypyc reads a Final name from a C variable, and any other from the module's dict."""
    kind = f"[{ast.unparse(node.annotation)}]" if isinstance(node, ast.AnnAssign) else ""
    return _parse(f"{_target(node)}: _t.Final{kind} = {ast.unparse(node.value)}")[0]


def _expand_function(node, function):
    """Write a cache out as a dict, since a call through `functools` is no native call."""
    _drop_decorator(node, "dataclass_transform")  # a compiled function can hold no attribute
    if not _drop_decorator(node, "cache"):
        return [node]
    return _with_cache(
        node,
        CACHED_FUNCTION,
        parameters=ast.unparse(node.args),
        arguments=", ".join(argument.arg for argument in node.args.args),
        limit=function.cache_parameters()["maxsize"] or -1,
    )


def _with_cache(node, template, **words):
    name, node.name = node.name, f"_compute_{node.name}"
    return [node, *_parse(template.format(name=name, kind=ast.unparse(node.returns), **words))]


def _drop_decorator(node, word):
    """Remove any decorator with this word in its name, and return True if there was one."""
    kept = [each for each in node.decorator_list if word not in ast.unparse(each)]
    had_one, node.decorator_list = kept != node.decorator_list, kept
    return had_one


# Classes.


def _expand_class(node, cls):
    """Edit a class in place, and return the statements that must follow it."""
    bases = {base.__name__ for base in cls.__mro__}
    kinds = {_target(x): ast.unparse(x.annotation) for x in node.body if hasattr(x, "annotation")}
    restored = {"doc": cls.__doc__}
    node.body = [line for line in node.body if _target(line) != "__slots__"]
    if issubclass(cls, tuple):
        restored["types"] = kinds
    elif issubclass(cls, NOT_NATIVE):
        node.decorator_list.append(_expression("_mypyc_attr(native_class=False)"))
    else:
        extended = bases & EXTENDED_BY_USERS or cls.__name__ == "Plain"
        extensible = _expression("_mypyc_attr(allow_interpreted_subclasses=True)")
        node.decorator_list = [extensible] if extended else []
        if "__attrs_attrs__" in vars(cls):
            restored |= _expand_record(node, cls, kinds)
            restored["tag"] = cls.tag if "Step" in bases else None
        node.body = [new for line in node.body for new in _expand_member(line, cls)]
    arguments = ", ".join(f"{key}={value!r}" for key, value in restored.items())
    return _parse(f"_native.restore({node.name}, globals(), {arguments})")


def _expand_member(line, cls):
    name = _target(line)
    if name and line.value and _stays_on_the_class(name, cls):
        return _parse(f"{name}: _t.ClassVar[_t.Any] = {ast.unparse(line.value)}")
    if isinstance(line, ast.FunctionDef) and _drop_decorator(line, "cached_property"):
        return _with_cache(line, CACHED_PROPERTY)  # mypyc would compute it anew each time
    if isinstance(line, ast.FunctionDef) and line.name in CALLED_BY_USERS.get(cls.__name__, ()):
        for argument in (*line.args.args[1:], *line.args.kwonlyargs):
            argument.annotation = _expression("_t.Any")
    return [line]


def _stays_on_the_class(name, cls):
    """mypyc moves a value to the instances unless it is a ClassVar, even if its base's is one."""
    bases = [base for base in cls.__mro__[1:] if name in vars(base).get("__annotations__", ())]
    return any(
        "ClassVar" in str(base.__annotations__[name]) or base.__name__ == "Component"
        for base in bases
    )


def _expand_record(node, cls, kinds):
    """Replace a record's fields with an `__init__`, and return what `restore` needs of them."""
    own = [field.name for field in attrs.fields(cls) if not field.inherited]
    declaration = "\n".join(ast.unparse(line) for line in node.body if _target(line) in own)
    frozen = cls.__setattr__ is not object.__setattr__ and cls.__hash__ is not None
    node.body = [line for line in node.body if _target(line) not in own]
    node.body += [] if frozen else _parse("\n".join(f"{name}: {kinds[name]}" for name in own))
    node.body += _parse(_init(cls, kinds if frozen else {}))
    node.body += _parse(_comparisons(cls, frozen)) if "__eq__" in vars(cls) else []
    return {"fields": declaration, "kw_only": any(field.kw_only for field in attrs.fields(cls))}


def _init(cls, final):
    """Return the source of a record's `__init__`. `final` has a frozen one's field types."""
    parameters, lines = ["self"], []
    for field in attrs.fields(cls):
        name, required = field.name, field.default is attrs.NOTHING
        constant = isinstance(field.default, int | str | None) or field.default == ()
        value = name if field.init else repr(field.default)
        if field.converter:
            value = f"_native.field_value(self, {name!r}, {name})"
        elif not (constant or required):
            value = f"_native.field_value(self, {name!r}, None) if {name} is None else {name}"
        elif get_origin(field.type) is tuple and hasattr(cls, "lapses"):
            value = f"tuple({name})"  # a plugin may give a step a list
        if field.init:
            kind = field.type.__name__ if field.type in (int, bool, str) else "_t.Any"
            default = "" if required else f" = {field.default if constant else None!r}"
            parameters += ["*"] * (field.kw_only and "*" not in parameters)
            parameters.append(f"{name}: {kind}{default}")
        if field.init or not required:
            lines.append(f"self.{name}{f': _t.Final[{final[name]}]' if final else ''} = {value}")
    return f"def __init__({', '.join(parameters)}) -> None: {'; '.join(lines) or 'pass'}"


def _comparisons(cls, frozen):
    """Return the source of a record's `__eq__`, and of a frozen one's `__hash__`."""
    fields = [field for field in attrs.fields(cls) if field.eq]
    same = [f"isinstance(other, {cls.__name__})", "type(other) is type(self)"]
    same += [f"self.{field.name} == other.{field.name}" for field in fields]
    hashed = "".join(f"self.{field.name}, " for field in fields if field.hash is not False)
    source = f"def __eq__(self, other: object) -> bool: return {' and '.join(same)}"
    return source + f"\ndef __hash__(self) -> int: return hash(({hashed}))" * frozen


def _target(line):
    if isinstance(line, ast.AnnAssign):
        return line.target.id
    return getattr(line.targets[0], "id", None) if isinstance(line, ast.Assign) else None


def _parse(source):
    return ast.parse(source).body


def _expression(source):
    return ast.parse(source, mode="eval").body
