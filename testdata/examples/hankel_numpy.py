"""A Hankel learner in floating point, with NumPy's SVD. It speaks the line protocol (docs/protocol.md).

    nerode check --kind multiplicity --field R --exec 'python3 hankel_numpy.py' --require basis-rank

H has f(xy) in row x and column y. Each counterexample adds its prefixes to the rows, and its
suffixes to the columns. If H = U·S·Vᵀ, cut at its rank, then symbol a has the matrix S⁻¹·Uᵀ·Hₐ·V.
"""
import json
import sys

import numpy as np

THRESHOLD = 1e-10  # a singular value below this share of the largest is rounding error


class Stop(Exception):
    """The suite has ended the case."""


def send(**message):
    print(json.dumps(message), flush=True)


def ask(**message):
    send(**message)
    reply = json.loads(sys.stdin.readline())
    if reply["type"] in ("equivalent", "stop"):
        raise Stop
    return reply


def learn(alphabet):
    known, rows, columns, stuck_at = {}, [()], [()], None

    def block(middle):
        words = [row + middle + column for row in rows for column in columns]
        if new := [word for word in dict.fromkeys(words) if word not in known]:
            known.update(zip(new, ask(type="membership", words=new)["values"]))
        return np.array([known[word] for word in words], dtype=np.float64).reshape(len(rows), len(columns))

    def factor():
        u, s, vt = np.linalg.svd(block(()), full_matrices=False)
        rank = int(np.sum(s > THRESHOLD * s[0]))
        return u[:, :rank].T / s[:rank, None], vt[:rank].T

    while True:
        h = block(())
        left, right = factor()
        send(type="basis", rows=rows, columns=columns)
        word = tuple(ask(type="equivalence", hypothesis={
            "format": "nerode/1", "kind": "multiplicity", "field": "R", "alphabet": alphabet,
            "initial": (h[0] @ right).tolist(),
            "matrices": {a: (left @ block((a,)) @ right).tolist() for a in alphabet},
            "final": (left @ h[:, 0]).tolist(),
        })["word"])
        cuts = range(len(word) + 1)
        rows = list(dict.fromkeys(rows + [word[:i] for i in cuts]))
        columns = list(dict.fromkeys(columns + [word[i:] for i in cuts]))
        if len(factor()[0]) == len(left) != stuck_at:  # the cuts need not raise the rank, but then these do
            stuck_at = len(left)
            columns = list(dict.fromkeys(columns + [(a,) + column for a in word for column in columns]))


while line := sys.stdin.readline():
    try:
        learn(json.loads(line)["alphabet"])
    except Stop:
        pass
