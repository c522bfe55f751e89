"""A black box for nerode learn --exec: the transactions of a Redis server on loopback.

    python3 redis_transactions.py PORT

It overwrites the key nerode-test, so give it a server of its own. An output is the kind of a reply.
"""
import json
import socket
import sys

COMMANDS = {
    "multi": "MULTI",
    "exec": "EXEC",
    "discard": "DISCARD",
    "watch": "WATCH nerode-test",
    "set": "SET nerode-test 1",
    "typo": "SET",
}


def reply(lines):
    """Reads one reply, and names its kind."""
    line = lines.readline().decode().strip()
    if line == "*-1":
        return "aborted"
    if line.startswith("*"):
        for _ in range(int(line[1:])):
            reply(lines)
        return "done"
    return line[1:].split()[0]


def run(word):
    """A new connection is the reset."""
    with socket.create_connection(("127.0.0.1", int(sys.argv[1]))) as server:
        server.sendall("".join(COMMANDS[symbol] + "\r\n" for symbol in word).encode())
        lines = server.makefile("rb")
        return [reply(lines) for _ in word]


for message in sys.stdin:
    print(json.dumps({"type": "answers", "values": [run(word) for word in json.loads(message)["words"]]}), flush=True)
