"""A multiplicity learner that speaks Nerode's line protocol (docs/protocol.md), and shows its basis.

    nerode check --kind multiplicity --exec 'python3 hankel.py' --require basis-rank

It is Bshouty and Kushilevitz's, over Q and GF(p). H has f(xy) in row x and column y, and each
counterexample adds a row and a column that keep H non-singular.
"""
import json
import sys
from fractions import Fraction

if hasattr(sys, "set_int_max_str_digits"):
    sys.set_int_max_str_digits(0)  # the weight of a long word can pass Python's limit of 4,300 digits


class Stop(Exception):
    """The suite has ended the case."""


def send(**message):
    print(json.dumps(message, default=str), flush=True)  # a Fraction goes as "-3/2"


def ask(**message):
    send(**message)
    reply = json.loads(sys.stdin.readline())
    if reply["type"] in ("equivalent", "stop"):
        raise Stop
    return reply


class Field:
    """Q on Fractions, or GF(p) on integers."""

    def __init__(self, name):
        self.name = name
        self.p = None if name == "Q" else int(name[len("GF("):-1])

    def parse(self, text):
        return int(text) if self.p else Fraction(text)

    def reduce(self, x):
        return x % self.p if self.p else x

    def reciprocal(self, x):
        return pow(x, -1, self.p) if self.p else 1 / Fraction(x)

    def times(self, vector, matrix):
        return [self.reduce(sum(x * y for x, y in zip(vector, column))) for column in zip(*matrix)]

    def invert(self, matrix):
        """Gauss-Jordan elimination, which turns [matrix | I] into [I | inverse]."""
        n = len(matrix)
        rows = [row + [int(i == j) for j in range(n)] for i, row in enumerate(matrix)]
        for j in range(n):
            pivot = next((i for i in range(j, n) if rows[i][j]), None)
            if pivot is None:
                raise ArithmeticError("the matrix is singular")
            rows[j], rows[pivot] = rows[pivot], rows[j]
            scale = self.reciprocal(rows[j][j])
            rows[j] = [self.reduce(scale * x) for x in rows[j]]
            for i, row in enumerate(rows):
                if i != j and row[j]:
                    rows[i] = [self.reduce(x - row[j] * y) for x, y in zip(row, rows[j])]
        return [row[n:] for row in rows]


def learn(alphabet, field):
    known, rows, columns = {}, [], []

    def f(words):
        if new := list(dict.fromkeys(word for word in words if word not in known)):
            known.update(zip(new, map(field.parse, ask(type="membership", words=new)["values"])))
        return [known[word] for word in words]

    def row(prefix):
        return f([prefix + column for column in columns])

    def first_error(word, state, matrices, h):
        """The row and column that raise the rank of H, from the first prefix whose row is mispredicted."""
        for i, symbol in enumerate(word):
            state = field.times(state, matrices[symbol])
            for column, predicted, true in zip(columns, field.times(state, h), row(word[:i + 1])):
                if predicted != true:
                    return word[:i], (symbol,) + column
        raise ValueError("the hypothesis is right on the counterexample")

    while True:
        send(type="basis", rows=rows, columns=columns)  # before solving, which fails if H is singular
        h = [row(prefix) for prefix in rows]
        inverse = field.invert(h)
        initial = field.times(row(()), inverse)
        matrices = {a: [field.times(row(prefix + (a,)), inverse) for prefix in rows] for a in alphabet}
        word = tuple(ask(type="equivalence", hypothesis={
            "format": "nerode/1", "kind": "multiplicity", "field": field.name, "alphabet": alphabet,
            "initial": initial, "matrices": matrices, "final": f(rows),
        })["word"])
        if rows:
            prefix, suffix = first_error(word, initial, matrices, h)
            rows.append(prefix)
            columns.append(suffix)
        else:  # the paper starts from the empty word and this one, which can be singular if f(empty) != 0
            rows = [()] if f([()])[0] else [(), word]
            columns = list(rows)


while line := sys.stdin.readline():
    start = json.loads(line)
    try:
        learn(start["alphabet"], Field(start["field"]))
    except Stop:
        pass
