"""A black box for nerode learn --exec: does Python's float() accept the word?"""
import json
import sys


def accepts(word):
    try:
        float("".join(word))
    except ValueError:
        return False
    return True


for line in sys.stdin:
    print(json.dumps({"type": "answers", "values": [accepts(word) for word in json.loads(line)["words"]]}), flush=True)
