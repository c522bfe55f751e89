"""A black box over R: a score that decays by a tenth with each event, and that a win raises.

    nerode learn --exec 'python3 score.py' --kind multiplicity --field R --alphabet win,loss
"""
import json
import sys


def score(word):
    total = 0.0
    for event in word:
        total = 0.9 * total + (0.1 if event == "win" else 0.0)
    return total


for line in sys.stdin:
    values = [score(word) for word in json.loads(line)["words"]]
    print(json.dumps({"type": "answers", "values": values}), flush=True)
