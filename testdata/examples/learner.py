"""A small DFA learner that speaks Nerode's line protocol (docs/protocol.md).

    nerode check --kind dfa --exec 'python3 learner.py'

It is L*, with every suffix of a counterexample as a new column.
"""
import json
import sys


class Stop(Exception):
    """The suite has ended the case."""


def ask(**message):
    print(json.dumps(message), flush=True)
    reply = json.loads(sys.stdin.readline())
    if reply["type"] in ("equivalent", "stop"):
        raise Stop
    return reply


def learn(alphabet):
    known, access, suffixes = {}, [()], [()]

    def row(prefix):
        if words := [prefix + suffix for suffix in suffixes if prefix + suffix not in known]:
            known.update(zip(words, ask(type="membership", words=words)["values"]))
        return tuple(known[prefix + suffix] for suffix in suffixes)

    while True:
        states = {row(prefix): state for state, prefix in enumerate(access)}
        transitions = []
        for prefix in access:  # which grows until the table is closed
            for symbol in alphabet:
                successor = prefix + (symbol,)
                if row(successor) not in states:
                    states[row(successor)] = len(access)
                    access.append(successor)
            transitions.append([states[row(prefix + (symbol,))] for symbol in alphabet])
        word = tuple(ask(type="equivalence", hypothesis={
            "format": "nerode/1", "kind": "dfa", "alphabet": alphabet, "start": 0, "transitions": transitions,
            "accepting": [state for state, prefix in enumerate(access) if known[prefix]],
        })["word"])
        suffixes += [word[i:] for i in range(len(word)) if word[i:] not in suffixes]


while line := sys.stdin.readline():
    try:
        learn(json.loads(line)["alphabet"])
    except Stop:
        pass
