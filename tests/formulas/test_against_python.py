"""The formula evaluator against Python's own, on seeded random formulas."""

import ast
import math
import random
import re
import subprocess
from pathlib import Path

import pytest

FUNCTIONS = {name: getattr(math, name) for name in ["floor", "ceil", "sqrt", "exp", "log"]} | {
    function.__name__: function for function in [abs, min, max, round, len]
}

# A capital stands for a part: Whole, Real, any Number, Index, List of wholes, Table of lists.
# Parts get parentheses only half the time, so that precedence is tested too.
GRAMMAR = {
    "W": "W + W; W - W; W * W; W // W; W % W; W ** I; W & W; W | W; W ^ y; W << I; W >> I; -W; +W; "
    "abs(W); min(W, W); max(W, W, W); W and W; W or W; (not N); (W if N else W); N < N; N <= N; "
    "N == N; N != N; N > N >= N; round(N); floor(N); ceil(N); L[I]; len(L); len(T); (N in L); "
    "(N not in L); (L == L); (L != L); (L in T); (T == T); (not W if W else not W and W)",
    "R": "R + N; N - R; R * N; N / N; R // N; N % R; R ** I; N ** R; -R; abs(R); sqrt(N); exp(N); "
    "log(N); log(N, N); min(R, R); (R if N else R); (R and R); (R or R); [R, R][I]",
    "L": "[W]; [W, W]; [x, W, W]; []; (L if N else L); T[I]",
    "T": "[L, L]; [L, L, L]; (T if N else T)",
    "I": "W % 3; W % 2 - 1; W < W",
}
LEAVES = {
    "W": "x; x; y; y; 0; 1; 2; 3; 7; 10; 0x1f; 1_000; True; False",
    "R": "r; r; 0.5; 2.; .1; 1e-3; 2.5E2",
    "L": "[1, 2]; [0]; [x, y]; [3, -1, 2]",
    "T": "[[1, 2], [0], [3, -1, 2]]; [[0, 1], [2, 2]]; [[x, y], [1, 2]]",
    "I": "0; 1; -1; 2",
}


def expand(rng, part, depth):
    if part == "N":
        return expand(rng, rng.choice("WWR"), depth)
    choices = LEAVES if depth == 0 or rng.random() < 0.2 else GRAMMAR
    template = rng.choice(choices[part].split("; "))
    text = re.sub(r"\b[WRNILT]\b", lambda found: expand(rng, found[0], depth - 1), template)
    return f"({text})" if part == "I" or rng.random() < 0.5 else text


class Differs(Exception):
    """The language means to differ from Python here."""


def checked(value):
    if isinstance(value, complex) or (isinstance(value, float) and not math.isfinite(value)):
        raise ArithmeticError
    if isinstance(value, int) and not -(2**63) <= value < 2**63:
        raise Differs  # It is an overflow, unless this part is constant.
    return value


def power(base, exponent):
    are_whole = isinstance(base, int) and isinstance(exponent, int)
    if are_whole and (exponent < 0 or (exponent > 64 and abs(base) > 1)):
        raise Differs
    return base**exponent


def shift(value, count):
    if count > 64:
        raise Differs
    return value << count


class Checked(ast.NodeTransformer):
    """Has Python look at the result of each operation."""

    def call(self, name, *arguments):
        return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])

    def visit_BinOp(self, node):
        self.generic_visit(node)
        guarded = {ast.Pow: "power", ast.LShift: "shift"}.get(type(node.op))
        return self.call("checked", self.call(guarded, node.left, node.right) if guarded else node)

    def visit_Call(self, node):
        return self.call("checked", self.generic_visit(node))

    visit_UnaryOp = visit_Call


def python(text, values):
    """Python's result, or None for an error."""
    tree = ast.fix_missing_locations(Checked().visit(ast.parse(text, mode="eval")))
    names = FUNCTIONS | values | {"checked": checked, "power": power, "shift": shift}
    try:
        return eval(compile(tree, "formula", "eval"), names)
    except (ArithmeticError, IndexError, ValueError, TypeError):
        return None


def gridways(cases):
    lines = "".join(f"{v['x']} {v['y']} {v['r']!r} {text}\n" for text, v in cases)
    command = ["cargo", "run", "--quiet", "-p", "gridways-formula", "--example", "evaluate"]
    done = subprocess.run(
        command,
        input=lines,
        stdout=subprocess.PIPE,
        text=True,
        check=True,
        cwd=Path(__file__).parent,
    )
    return done.stdout.splitlines()


def compare(cases):
    """How many cases agreed on a number, and how many on an error."""
    numbers = errors = 0
    for (text, values), answer in zip(cases, gridways(cases), strict=True):
        if answer.startswith("mistake"):
            # Without parentheses, a part can land where its kind is refused.
            assert re.search(r"must be whole|1000 bits|`\^`", answer), (text, answer)
            continue
        try:
            expected = python(text, values)
        except Differs:
            continue
        if expected is None:
            assert answer.startswith("fault"), (text, values, answer)
            errors += 1
        else:
            assert not answer.startswith("fault"), (text, values, answer, expected)
            assert ast.literal_eval(answer) == expected, (text, values, answer, expected)
            numbers += 1
    return numbers, errors


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize("seed", range(3))
def test_random_formulas(seed):
    rng = random.Random(seed)
    cases = [
        (
            expand(rng, "N", rng.randint(1, 4)),
            {"x": rng.randint(-3, 5), "y": rng.randint(-20, 20), "r": rng.randint(-12, 12) / 4},
        )
        for _ in range(6000)
    ]
    numbers, errors = compare(cases)
    assert numbers > 3500 and errors > 300


def test_each_operator_near_the_ends_of_its_range():
    rng = random.Random(0)

    def whole():
        near = rng.choice([0, 2**31, 2**53, 2**63, rng.getrandbits(63)]) + rng.randint(-3, 3)
        return max(-(2**63), min(rng.choice([near, -near]), 2**63 - 1))

    cases = []
    for operator in ["+", "-", "*", "/", "//", "%", "&", "|", "<", "<=", "==", ">"] * 300:
        x, y = whole(), whole()
        values = {"x": x, "y": y, "r": rng.choice([float(x), y / 3, rng.uniform(-1, 1)])}
        cases += [(f"x {operator} y", values), (f"({x}) {operator} ({y})", values)]
        if operator not in "&|":
            cases += [(f"x {operator} r", values), (f"r {operator} y", values)]
    numbers, errors = compare(cases)
    assert numbers > 12000 and errors > 0
