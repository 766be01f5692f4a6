"""Rewriting a module into the plain form that mypyc makes fast. No rule is touched.

mypyc leaves a decorated class as slow as Python's own. So each record loses its decorator and gets
its methods written out, and `kotx.core.native.restore` then gives it back what attrs would have.
A feature of attrs that is not written out here fails the build.
"""

import ast
import inspect
from collections.abc import Mapping
from typing import TypeVar

import attrs

HEADER = """
import typing as _t
import attrs as _attrs
from mypy_extensions import mypyc_attr as _mypyc_attr
from kotx.core import native as _native
_NOT_GIVEN: _t.Final[_t.Any] = _attrs.NOTHING
"""
CALLED_BY_USERS = {
    "Game": ("view", "apply", "resign", "undo", "clone"),
    "MonsterBot": ("choose",),
    "Offer": ("__init__",),
    "Racer": ("choose",),
    "Solution": ("value", "keeps", "keep"),
}
"""kotx checks the arguments of these, so that a wrong type gets kotx's error and not mypyc's."""
EXTENDED_BY_USERS = {"Step", "Component", "MonsterBot", "Situation", "Racer"}
RETURNED_BY_USERS = {"Step", "Sale", "Gain"}
"""These hold any value, which kotx checks. Hooks' records are steps too, but keep their types."""
NOT_NATIVE = (BaseException, Mapping, str)
SUPPORTED = {
    "step": set(),
    "attrs.define": {"weakref_slot", "eq", "kw_only"},
    "attrs.frozen": {"weakref_slot", "eq", "kw_only"},
    "attrs.field": {"default", "factory", "converter", "init", "repr", "eq", "hash", "metadata"},
}
"""What may make a record or a field, and with which options."""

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
EQUALITY = """
def __eq__(self, other: object) -> _t.Any:
    if isinstance(other, {name}) and type(other) is type(self):
        return {same}
    return NotImplemented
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
    if unsupported := ", ".join(_unsupported(node, cls)):
        raise NotImplementedError(f"{cls.__module__}.{node.name}: cannot compile {unsupported}")
    node.body = [line for line in node.body if _target(line) != "__slots__"]
    if issubclass(cls, tuple):
        restored["types"] = kinds
    elif issubclass(cls, NOT_NATIVE):
        node.decorator_list.append(_expression("_mypyc_attr(native_class=False)"))
    else:
        extended = bases & EXTENDED_BY_USERS or cls.__name__ == "Plain"
        extensible = _expression("_mypyc_attr(allow_interpreted_subclasses=True)")
        node.decorator_list = [extensible] if extended else []
        unchecked = bases & RETURNED_BY_USERS and not bases & {"Trigger", "Moment"}
        if "__attrs_attrs__" in vars(cls):
            restored |= _expand_record(node, cls, kinds, unchecked)
            restored["tag"] = cls.tag if "Step" in bases else None
        if unchecked:
            _hold_any_value(node)
        node.body = [new for line in node.body for new in _expand_member(line, cls)]
    arguments = ", ".join(f"{key}={value!r}" for key, value in restored.items())
    return _parse(f"_native.restore({node.name}, globals(), {arguments})")


def _unsupported(node, cls):
    """Yield each thing that a class asks for, and that the compiled class would not do."""
    values = (getattr(line, "value", None) for line in node.body)
    calls = [value for value in values if value and ast.unparse(value).startswith("attrs.")]
    for call in (*node.decorator_list, *calls):
        name = ast.unparse(getattr(call, "func", call))
        if name not in SUPPORTED:
            yield name
        options = (option.arg for option in getattr(call, "keywords", ()))
        yield from (option for option in options if option not in SUPPORTED.get(name, ()))
    if not attrs.has(cls):
        return
    yield from (name for name in vars(cls) if name.startswith("__attrs_") and "init" in name)
    methods = {line.name for line in node.body if isinstance(line, ast.FunctionDef)}
    yield from methods & {"__init__", "__eq__", "__hash__", "__repr__", "__reduce__"}
    for field in attrs.fields(cls):
        features = {
            "validator": field.validator,
            "alias": field.alias != field.name,
            "comparison key": field.eq_key,
            "repr function": callable(field.repr),
            "default made from self": getattr(field.default, "takes_self", False),
            "converter": field.converter and not (_is_frozen(cls) and callable(field.converter)),
        }
        yield from (f"the {name} of {field.name}" for name, used in features.items() if used)


def _is_frozen(cls):
    return cls.__setattr__.__name__ == "_frozen_setattrs"


def _hold_any_value(node):
    """Let a step hold what a plugin gives it, so that the game refuses a wrong type, and not mypyc.

    Its own methods, which run after that check, still read each field as the declared type.
    """
    kinds = {}
    for line in node.body:
        is_field = isinstance(line, ast.AnnAssign) and not line.value
        if is_field and "ClassVar" not in (kind := ast.unparse(line.annotation)):
            kinds[_target(line)], line.annotation = kind, _expression("_t.Any")
    for line in node.body:
        if isinstance(line, ast.FunctionDef) and not line.name.startswith("__"):
            _CastFields(kinds).visit(line)


class _CastFields(ast.NodeTransformer):
    def __init__(self, kinds):
        # mypy cannot narrow a cast, so a union stays as it is.
        self.kinds = {name: kind for name, kind in kinds.items() if "|" not in kind}

    def visit_Attribute(self, node):
        is_read = isinstance(node.ctx, ast.Load) and getattr(node.value, "id", None) == "self"
        if is_read and node.attr in self.kinds:
            return _expression(f"_t.cast({self.kinds[node.attr]!r}, self.{node.attr})")
        return self.generic_visit(node)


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
    return any(
        "ClassVar" in str(kinds[name]) or base.__name__ == "Component"
        for base in cls.__mro__[1:]
        if name in (kinds := inspect.get_annotations(base))
    )


def _expand_record(node, cls, kinds, unchecked):
    """Replace a record's fields with an `__init__`, and return what `restore` needs of them."""
    own = [field.name for field in attrs.fields(cls) if not field.inherited]
    declaration = "\n".join(ast.unparse(line) for line in node.body if _target(line) in own)
    frozen = _is_frozen(cls)
    node.body = [line for line in node.body if _target(line) not in own]
    node.body += [] if frozen else _parse("\n".join(f"{name}: {kinds[name]}" for name in own))
    final = dict.fromkeys(kinds, "_t.Any") if unchecked else kinds
    node.body += _parse(_init(cls, final if frozen else {}, unchecked))
    node.body += _parse(_comparisons(cls, frozen)) if "__eq__" in vars(cls) else []
    return {
        "types": kinds,
        "fields": declaration,
        "positional": cls.__match_args__,
        "kw_only": any(field.kw_only for field in attrs.fields(cls)),
        "frozen": frozen,
    }


def _init(cls, final, unchecked):
    """Return the source of a record's `__init__`. `final` has a frozen one's field types."""
    parameters, lines = ["self"], []
    for field in attrs.fields(cls):
        name, required = field.name, field.default is attrs.NOTHING
        constant = isinstance(field.default, int | str | None) or field.default == ()
        default = repr(field.default) if constant else "_NOT_GIVEN"
        value = name if field.init else default
        worked_out = f"_native.field_value(self, {name!r}, {value})"
        if field.converter:
            value = worked_out
        elif not (constant or required):
            value = f"{worked_out} if {value} is _NOT_GIVEN else {value}"
        if field.init:
            is_typed = field.type in (int, bool, str) and (constant or required) and not unchecked
            kind = field.type.__name__ if is_typed else "_t.Any"
            parameters += ["*"] * (field.kw_only and "*" not in parameters)
            parameters.append(f"{name}: {kind}{'' if required else f' = {default}'}")
        if field.init or not required:
            lines.append(f"self.{name}{f': _t.Final[{final[name]}]' if final else ''} = {value}")
    return f"def __init__({', '.join(parameters)}) -> None: {'; '.join(lines) or 'pass'}"


def _comparisons(cls, frozen):
    """Return the source of a record's `__eq__`, and of a frozen one's `__hash__`."""
    fields = [field for field in attrs.fields(cls) if field.eq]
    same = " and ".join(f"self.{field.name} == other.{field.name}" for field in fields) or "True"
    hashed = "".join(f"self.{field.name}, " for field in fields if field.hash is not False)
    source = EQUALITY.format(name=cls.__name__, same=same)
    return source + f"\ndef __hash__(self) -> int: return hash(({hashed}))" * frozen


def _target(line):
    if isinstance(line, ast.AnnAssign):
        return line.target.id
    return getattr(line.targets[0], "id", None) if isinstance(line, ast.Assign) else None


def _parse(source):
    return ast.parse(source).body


def _expression(source):
    return ast.parse(source, mode="eval").body
