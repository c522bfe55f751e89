"""AALpy's learners behind Nerode's line protocol (docs/protocol.md).

    nerode check --kind dfa --exec 'python3 aalpy_learner.py lstar'
    nerode check --kind dfa --exec 'python3 aalpy_learner.py lstar wp'

The first argument is lstar or kv. With wp, AALpy tests its own hypotheses by its
Wp-method, and does not ask the suite.
"""
import json
import sys

from aalpy import SUL, Oracle, run_KV, run_Lstar
from aalpy.oracles.WpMethodEqOracle import WpMethodEqOracle


class Stop(Exception):
    """The suite has ended the case."""


def send(**message):
    print(json.dumps(message), flush=True)


def ask(**message):
    send(**message)
    reply = json.loads(sys.stdin.readline())
    if reply["type"] == "stop":
        raise Stop
    return reply


class Target(SUL):
    """The suite's target, as a system that AALpy resets and steps."""

    def __init__(self, kind):
        super().__init__()
        self.kind, self.word = kind, []

    def pre(self):
        self.word = []

    def post(self):
        pass

    def step(self, letter):
        if letter is not None:  # None asks for the output of the start state
            self.word.append(letter)
        value = ask(type="membership", words=[self.word])["values"][0]
        return (value[-1] if value else None) if self.kind == "mealy" else value


class Teacher(Oracle):
    """The suite's answers to equivalence queries."""

    def __init__(self, kind, alphabet, target):
        super().__init__(alphabet, target)
        self.kind = kind

    def find_cex(self, hypothesis):
        reply = ask(type="equivalence", hypothesis=encode(hypothesis, self.kind, self.alphabet))
        return tuple(reply["word"]) if reply["type"] == "counterexample" else None


def encode(machine, kind, alphabet):
    states = machine.states
    index = {state: i for i, state in enumerate(states)}
    encoded = {
        "format": "nerode/1", "kind": kind, "alphabet": alphabet, "start": index[machine.initial_state],
        "transitions": [[index[state.transitions[a]] for a in alphabet] for state in states],
    }
    if kind == "dfa":
        encoded["accepting"] = [index[state] for state in states if state.is_accepting]
    elif kind == "moore":
        encoded["outputs"] = [state.output for state in states]
    else:
        encoded["outputs"] = [[state.output_fun[a] for a in alphabet] for state in states]
    return encoded


def solve(start, learn, own_tests):
    kind, alphabet = start["kind"], start["alphabet"]
    target = Target(kind)
    teacher = WpMethodEqOracle(alphabet, target, start["max_states"]) if own_tests else Teacher(kind, alphabet, target)
    machine = learn(alphabet, target, teacher, kind, print_level=0)
    if own_tests:
        send(type="result", hypothesis=encode(machine, kind, alphabet))


while line := sys.stdin.readline():
    try:
        solve(json.loads(line), run_KV if "kv" in sys.argv else run_Lstar, "wp" in sys.argv)
    except Stop:
        pass
