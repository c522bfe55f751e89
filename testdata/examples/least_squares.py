"""A statistical learner that speaks Nerode's line protocol (docs/protocol.md), and shows its fit.

    nerode check --kind semiautomaton --exec 'python3 least_squares.py' --require error-bound

It is Angluin and Chen's. P has the distribution over states after each short suffix y, and B that after
y and a symbol. The least-squares solution Z of PZ = B rounds to that symbol's transition matrix.
"""
import json
import math
import sys
from operator import mul

ROUNDING = 1e-15  # added to the tolerance, for this program's own arithmetic
DEPENDENT = 1e-13  # a column is dependent if the earlier ones leave less than this share of its length


class Stop(Exception):
    """The suite has ended the case."""


def send(**message):
    print(json.dumps(message), flush=True)


def estimate(suffixes):
    """For each state, a column of its probabilities after the suffixes."""
    send(type="statistical", suffixes=suffixes)
    reply = json.loads(sys.stdin.readline())
    if reply["type"] == "stop":
        raise Stop
    return list(zip(*reply["values"]))


def dot(u, v):
    return math.fsum(map(mul, u, v))


def minus(u, scale, v):
    return [x - scale * y for x, y in zip(u, v)]


def factor(columns):
    """The columns of Q and the rows of R in P = QR, or None if P's columns are dependent."""
    k = len(columns)
    q, r = [], [[0.0] * k for _ in range(k)]
    for j, column in enumerate(columns):
        for _ in range(2):  # Gram-Schmidt, of which a second pass keeps Q orthogonal in floating point
            for i in range(j):
                overlap = dot(q[i], column)
                r[i][j] += overlap
                column = minus(column, overlap, q[i])
        r[j][j] = math.hypot(*column)
        if r[j][j] <= DEPENDENT * math.hypot(*columns[j]):
            return None
        q.append([x / r[j][j] for x in column])
    return q, r


def solve(r, rows):
    """The rows of X in RX = rows, by back-substitution."""
    x = list(rows)
    for i in reversed(range(len(r))):
        for j in range(i + 1, len(r)):
            x[i] = minus(x[i], r[i][j], x[j])
        x[i] = [entry / r[i][i] for entry in x[i]]
    return x


def short_words(alphabet, n):
    """All words up to the length at which there are n, or up to length n over one symbol."""
    words, level = [()], [()]
    for _ in range(n):
        level = [word + (symbol,) for word in level for symbol in alphabet]
        words += level
        if len(level) >= n:
            break
    return words


def rounded(row):
    """The one column that is above a half, or None."""
    above = [j for j, z in enumerate(row) if z > 0.5]
    return above[0] if len(above) == 1 else None


def learn(alphabet, names, tolerance):
    suffixes = short_words(alphabet, len(names))
    p = estimate(suffixes)
    states = [i for i, column in enumerate(p) if max(column) > tolerance]  # these are surely recurrent
    factors = factor([p[i] for i in states]) if states else None
    fit = {"suffixes": suffixes, "states": [names[i] for i in states], "full_rank": factors is not None}
    transitions = [[None] * len(alphabet) for _ in states]
    if factors:
        q, r = factors
        fit["solution"] = []
        for symbol in alphabet:
            b = estimate([suffix + (symbol,) for suffix in suffixes])
            # Solve RZ = transpose(Q) B. The normal equations, or a pseudoinverse times B, can lose
            # twice as many digits, which breaks the error bound at a small tolerance.
            fit["solution"].append(solve(r, [[dot(column, b[i]) for i in states] for column in q]))
        transitions = [[rounded(z[i]) for z in fit["solution"]] for i in range(len(states))]
        # An equation is off by the tolerance for B, once for each state kept, and twice for each left out.
        errors = 1 + len(states) + 2 * (len(names) - len(states))
        fit["inverse_norm"] = max(sum(map(abs, row)) for row in solve(r, q))  # of the pseudoinverse
        fit["error_bound"] = tolerance * errors * fit["inverse_norm"]
    send(type="result", fit=fit, certain=fit.get("error_bound", math.inf) < 0.5, hypothesis={
        "format": "nerode/1", "kind": "semiautomaton", "alphabet": alphabet,
        "states": fit["states"], "transitions": transitions,
    })


while line := sys.stdin.readline():
    start = json.loads(line)
    try:
        learn(start["alphabet"], start["states"], start["tolerance"] + ROUNDING)
    except Stop:
        pass
