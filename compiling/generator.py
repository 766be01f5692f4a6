"""Writing the generator's arithmetic out as C, from its source in kotx/core/chance.py.

Its product has 128 bits. mypyc leaves that to Python's integers, for a ninth of a simple turn.
"""

import ast
from pathlib import Path

from mypyc.ir.ops import ERR_MAGIC
from mypyc.ir.rtypes import int_rprimitive
from mypyc.primitives.registry import function_op

SIGNS = {ast.Add: "+", ast.Mult: "*", ast.BitAnd: "&", ast.BitXor: "^", ast.RShift: ">>"}
FUNCTION = """
typedef unsigned __int128 wide;

static inline wide low_64_bits(CPyTagged n) {{
    if (CPyTagged_CheckShort(n)) return (uint64_t)CPyTagged_ShortAsSsize_t(n);
    return PyLong_AsUnsignedLongLongMask(CPyTagged_LongAsObject(n));
}}

static CPyTagged generate(CPyTagged first, CPyTagged second) {{
    wide {0} = low_64_bits(first), {1} = low_64_bits(second);
    {body}
    if (result <= CPY_TAGGED_MAX) return CPyTagged_ShortFromSsize_t(result);
    return (CPyTagged)PyLong_FromUnsignedLongLong(result) | CPY_INT_TAG;  /* NULL is the error */
}}
"""
"""Only the low 64 bits of each argument count, and the result has no more."""


def call_in_c(function):
    """Have mypyc call the C function wherever the source calls this one."""
    name = f"{function.__module__}.{function.__name__}"
    function_op(name, [int_rprimitive] * 2, int_rprimitive, "generate", ERR_MAGIC)


def add_to_module(function, folder):
    """Put the C function at the top of the file that mypyc wrote for this one's module."""
    path = Path(folder, f"__native_{function.__module__.replace('.', '___')}.c")
    includes, _, rest = path.read_text("utf-8").partition("\n\n")
    path.write_text(f"{includes}\n{as_c(function)}\n{rest}", "utf-8")


def as_c(function):
    """Return the C for a function of two integers, which has only assignments and a `return`."""
    module = ast.parse(Path(function.__code__.co_filename).read_text("utf-8"))
    (node,) = (each for each in module.body if getattr(each, "name", "") == function.__name__)
    lines = []
    for line in node.body[1:]:  # after the docstring
        name = "result" if isinstance(line, ast.Return) else line.targets[0].id
        lines.append(f"wide {name} = {_expression(line.value, function.__globals__)};")
    return FUNCTION.format(*(each.arg for each in node.args.args), body="\n    ".join(lines))


def _expression(node, names):
    match node:
        case ast.BinOp(left, sign, right) if type(sign) in SIGNS:
            return f"({_expression(left, names)} {SIGNS[type(sign)]} {_expression(right, names)})"
        case ast.Name(name):
            return f"{names[name]}ULL" if name.isupper() else name
        case ast.Constant(int(number)):
            return f"{number}ULL"
    raise NotImplementedError(f"cannot write {ast.unparse(node)} as C")
