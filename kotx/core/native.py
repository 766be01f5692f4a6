"""All that the compiled build needs as it runs. compiling/expand.py is the other half."""

import sys
from collections.abc import Callable
from functools import cached_property
from textwrap import indent
from typing import Any, TypeVar, cast, get_type_hints

import attrs

T = TypeVar("T")
_MARKS: dict[tuple[object, str], object] = {}
_DECLARATIONS: dict[type, "_Fields"] = {}


def mark(function: Callable[..., Any], name: str, value: object) -> None:
    """Set an attribute on a function. A compiled method can hold none, so a table keeps those."""
    try:
        setattr(function, name, value)
    except AttributeError:
        _MARKS[function, name] = value


def mark_of(member: Any, name: str) -> Any:
    """Return what `mark` set on a member of a class, or None."""
    is_compiled = type(member) is type(str.join)
    return _MARKS.get((member, name)) if is_compiled else getattr(member, name, None)


def is_compiled() -> bool:
    """Return True if the engine is the compiled build."""
    return not str(sys.modules["kotx.core.steps"].__file__).endswith(".py")


def define_step(cls: type[T]) -> type[T]:
    """Make an interpreted class a record. A slot would hide the field of a compiled base."""
    options: Any = {"weakref_slot": False, "eq": False, "repr": False, "getstate_setstate": False}
    record: Any = attrs.define(cls, slots=not is_compiled(), **options)
    if is_compiled():
        record.__reduce__ = _reduce
    return cast(type[T], record)


def restore(
    cls: Any,
    names: dict[str, Any],
    doc: str,
    types: dict[str, str] | None = None,
    fields: str | None = None,
    positional: tuple[str, ...] = (),
    kw_only: bool = False,
    frozen: bool = False,
    tag: str | None = None,
) -> None:
    """Give a compiled class what mypyc drops: its docstring, its types, and what attrs adds."""
    cls.__doc__ = doc
    if types:
        is_tuple = fields is None  # cattrs reads a named tuple's types, and cannot take text
        cls.__annotations__ = {n: eval(t, names) for n, t in types.items()} if is_tuple else types
    if fields is not None:
        cls.__attrs_attrs__ = _DECLARATIONS[cls] = _Fields(cls, names, fields, kw_only)
        cls.__match_args__ = positional  # type: ignore[misc]
        cls.__reduce__ = _reduce
        if sys.version_info >= (3, 13):
            cls.__replace__ = attrs.evolve
    if frozen:
        cls.__setattr__ = cls.__delattr__ = _refuse_change
    if tag:
        sys.modules["kotx.core.steps"].register(cls, tag)
    elif fields is not None:
        cls.__repr__ = _repr


def return_type(cls: type, name: str) -> Any:
    """Return the type that a method is declared to return, even a compiled one, or else Any."""
    import ast

    method = getattr(cls, name)
    try:
        if type(method) is not type(str.join):
            return get_type_hints(method).get("return", Any)
        owner = cast(Any, method).__objclass__
        written = ast.unparse(_in_source(owner, name).returns)
        return eval(written, vars(sys.modules[owner.__module__]))
    except NameError:  # such as a name that is imported only for a type checker
        return Any


def _in_source(cls: type, name: str) -> Any:
    """A compiled method has no docstring and no types, so read the source beside it."""
    import ast
    from importlib.resources import files

    source = files("kotx").joinpath(f"{cls.__module__.removeprefix('kotx.').replace('.', '/')}.py")
    classes = ast.parse(source.read_text("utf-8")).body
    members = next(
        c.body for c in classes if isinstance(c, ast.ClassDef) and c.name == cls.__name__
    )
    return next((m for m in members if isinstance(m, ast.FunctionDef) and m.name == name), None)


class _Fields:
    """A record's `__attrs_attrs__`, made from its declaration when it is first read."""

    def __init__(self, cls: type, names: dict[str, Any], declaration: str, kw_only: bool) -> None:
        self.cls, self.names, self.declaration, self.kw_only = cls, names, declaration, kw_only

    @cached_property
    def twin(self) -> Any:
        parent = _DECLARATIONS.get(self.cls.__mro__[1])
        scope = {"Base": parent.twin if parent else object}
        exec(f"class Twin(Base):\n pass\n{indent(self.declaration, ' ')}", self.names, scope)
        return attrs.define(
            scope["Twin"], init=False, repr=False, eq=False, slots=False, kw_only=self.kw_only
        )

    def __get__(self, instance: object, owner: type) -> Any:
        return self.twin.__attrs_attrs__


def field_value(record: object, name: str, given: object) -> Any:
    """Return a field's value where its default or its converter is not a constant."""
    field: Any = attrs.fields_dict(type(record))[name]  # type: ignore[arg-type]
    if given is attrs.NOTHING:
        given = field.default.factory() if hasattr(field.default, "factory") else field.default
    return field.converter(given) if field.converter else given


def _refuse_change(*_: object) -> None:
    raise attrs.exceptions.FrozenInstanceError


def _repr(record: Any) -> str:
    shown = (field.name for field in attrs.fields(type(record)) if field.repr)
    fields = ", ".join(f"{name}={getattr(record, name)!r}" for name in shown)
    return f"{type(record).__qualname__}({fields})"


def _reduce(record: Any) -> tuple[Any, ...]:
    fields = attrs.fields(type(record))
    later = [field.name for field in fields if not field.init] + ["players"]
    arguments = {field.name: getattr(record, field.name) for field in fields if field.init}
    rest = {n: getattr(record, n) for n in later if n not in arguments and hasattr(record, n)}
    return _rebuild, (type(record), arguments, rest)


def _rebuild(cls: type, arguments: dict[str, Any], rest: dict[str, Any]) -> Any:
    record = cls(**arguments)
    for name, value in rest.items():
        setattr(record, name, value)
    return record
