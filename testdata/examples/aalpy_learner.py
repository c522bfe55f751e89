"""AALpy behind Nerode's line protocol (docs/protocol.md), for the kinds dfa, mealy and moore.

    nerode check --kind dfa --exec 'python3 aalpy_learner.py lstar'

    Arguments                         Flags of nerode check
    lstar, kv or lsharp
    the same, followed by w or wp     (the learner tests its own hypotheses)
    rpni                              --role passive
    w or wp                           --role tester
    bisimilar                         --role equivalence, and for DFAs --complete
    minimize                          --role minimizer --complete
    dot                               --role minimizer --waive minimal-result

A learner also takes its keyword arguments: lstar cex_processing=None cache_and_non_det_check=False, or
rpni algorithm=classic. With "rpni sorted", RPNI gets its sample in the order of the alphabet.
"""
import json
import sys
import tempfile
from pathlib import Path

import aalpy
from aalpy.learning_algs import run_KV, run_Lsharp, run_Lstar, run_RPNI
from aalpy.oracles import WMethodEqOracle, WpMethodEqOracle

LEARNERS = {"lstar": run_Lstar, "kv": run_KV, "lsharp": run_Lsharp}
TESTERS = {"w": WMethodEqOracle, "wp": WpMethodEqOracle}
CONSTANTS = {"None": None, "True": True, "False": False}


class Stop(Exception):
    """The suite has ended the case."""


def send(**message):
    print(json.dumps(message), file=sys.__stdout__, flush=True)


def ask(**message):
    send(**message)
    reply = json.loads(sys.stdin.buffer.readline())
    if reply["type"] == "stop":
        raise Stop
    return reply


class Target(aalpy.SUL):
    """The suite's target. Learners ask it whole words, and testers reset and step it."""

    def __init__(self, kind):
        super().__init__()
        self.kind = kind
        self.word = []

    def query(self, word):
        """Returns the output after each symbol, or that of the start state for the empty word."""
        if not word:
            return [None if self.kind == "mealy" else self.value(word)]
        if self.kind == "mealy":
            return self.value(word)
        return self.value(word, prefixes=True)[1:]

    def value(self, word, **options):
        return ask(type="membership", words=[word], **options)["values"][0]

    def pre(self):
        self.word = []

    def post(self):
        pass

    def step(self, letter):
        if letter is None:  # asks for the current output
            return self.query(self.word)[-1]
        self.word.append(letter)
        value = self.value(self.word)
        return value[-1] if self.kind == "mealy" else value


class Teacher(aalpy.Oracle):
    """The suite's answers to equivalence queries."""

    def __init__(self, alphabet, target):
        super().__init__(alphabet, target)
        self.kind = target.kind

    def find_cex(self, hypothesis):
        reply = ask(type="equivalence", hypothesis=encode(hypothesis, self.kind, self.alphabet))
        return tuple(reply["word"]) if reply["type"] == "counterexample" else None


def reachable(machine):
    states = [machine.initial_state]
    seen = set(states)
    for state in states:
        for successor in state.transitions.values():
            if successor not in seen:
                seen.add(successor)
                states.append(successor)
    return states


def encode(machine, kind, alphabet):
    """Returns the reachable part of a machine in nerode/1."""

    def row(cells, convert):
        # The DOT reader turns a label of digits into an int.
        cells = {str(symbol): convert(cell) for symbol, cell in cells.items()}
        return [cells.get(symbol) for symbol in alphabet]

    states = reachable(machine)
    index = {state: i for i, state in enumerate(states)}
    encoded = {"format": "nerode/1", "kind": kind, "alphabet": alphabet, "start": 0}
    encoded["transitions"] = [row(state.transitions, index.get) for state in states]
    if kind == "dfa":
        encoded["accepting"] = [index[state] for state in states if state.is_accepting]
    elif kind == "moore":
        encoded["outputs"] = [str(state.output) for state in states]
    else:
        encoded["outputs"] = [row(state.output_fun, str) for state in states]
    return encoded


def decode(encoded):
    """Returns AALpy's machine for one in nerode/1, with its states in the same order."""
    kind = encoded["kind"]
    rows = encoded["transitions"]
    if kind == "dfa":
        machine_class = aalpy.Dfa
        states = [aalpy.DfaState(f"s{q}", q in encoded["accepting"]) for q in range(len(rows))]
    elif kind == "moore":
        machine_class = aalpy.MooreMachine
        states = [aalpy.MooreState(f"s{q}", output) for q, output in enumerate(encoded["outputs"])]
    else:
        machine_class = aalpy.MealyMachine
        states = [aalpy.MealyState(f"s{q}") for q in range(len(rows))]
    for q, state in enumerate(states):
        for i, symbol in enumerate(encoded["alphabet"]):
            if rows[q][i] is None:
                continue
            state.transitions[symbol] = states[rows[q][i]]
            if kind == "mealy":
                state.output_fun[symbol] = encoded["outputs"][q][i]
    return machine_class(states[encoded["start"]], states)


def send_result(machine, start):
    send(type="result", hypothesis=encode(machine, start["kind"], start["alphabet"]))


def send_witness(word):
    if word is None:
        send(type="equivalent")
    else:
        send(type="counterexample", word=word)


def new_tester(name, start, target):
    return TESTERS[name](start["alphabet"], target, start["max_states"])


def learn(start, learner, tester=None, **options):
    target = Target(start["kind"])
    oracle = new_tester(tester, start, target) if tester else Teacher(start["alphabet"], target)
    machine = LEARNERS[learner](start["alphabet"], target, oracle, start["kind"], print_level=0, **options)
    if tester:
        send_result(machine, start)


def learn_from_sample(start, order=None, **options):
    pairs = [(tuple(word), value) for word, value in zip(start["words"], start["values"])]
    if start["kind"] == "mealy":  # AALpy wants every prefix, with its last output
        pairs = [(word[: i + 1], output) for word, outputs in pairs for i, output in enumerate(outputs)]
    if order == "sorted":  # AALpy orders symbols as the sample first has them
        rank = {symbol: i for i, symbol in enumerate(start["alphabet"])}
        pairs.sort(key=lambda pair: [rank[symbol] for symbol in pair[0]])
    sys.setrecursionlimit(10_000)  # or the classic algorithm crashes on a word of 190 symbols
    send_result(run_RPNI(pairs, start["kind"], print_info=False, **options), start)


def test(start, tester):
    hypothesis = decode(start["automaton"])
    hypothesis.states = reachable(hypothesis)
    hypothesis.minimize()  # the testers need a minimal hypothesis, and the access words that this computes
    send_witness(new_tester(tester, start, Target(start["kind"])).find_cex(hypothesis))


def round_trip(machine, kind):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model.dot")
        aalpy.save_automaton_to_file(machine, path)
        return aalpy.load_automaton_from_file(path, kind)


def solve(start, name="lstar", *arguments, **options):
    role = start.get("role", "learner")
    if role == "learner" and name in LEARNERS:
        learn(start, name, *arguments, **options)
    elif role == "passive" and name == "rpni":
        learn_from_sample(start, *arguments, **options)
    elif role == "tester" and name in TESTERS:
        test(start, name)
    elif role == "equivalence" and name == "bisimilar":
        send_witness(aalpy.bisimilar(decode(start["automaton"]), decode(start["other"]), return_cex=True))
    elif role == "minimizer" and name == "minimize":
        machine = decode(start["automaton"])
        machine.minimize()
        send_result(machine, start)
    elif role == "minimizer" and name == "dot":
        send_result(round_trip(decode(start["automaton"]), start["kind"]), start)
    else:
        sys.exit(f"{__doc__}\n{name} does not play the role {role}")


def main():
    sys.stdout = sys.stderr  # AALpy prints, and standard output is for the protocol
    names = [argument for argument in sys.argv[1:] if "=" not in argument]
    pairs = [argument.split("=", 1) for argument in sys.argv[1:] if "=" in argument]
    options = {key: CONSTANTS.get(value, value) for key, value in pairs}
    while line := sys.stdin.buffer.readline():
        try:
            solve(json.loads(line), *names, **options)
        except Stop:
            pass


if __name__ == "__main__":
    main()
