"""Random scripts for `confirm random`. They print all that could tell one schedule of their I/O from another."""

import itertools
import random

PRELUDE = """\
const crypto = require('crypto'), dns = require('dns'), fs = require('fs'), net = require('net');
const shown = (value) => (value instanceof fs.Stats ? value.isFile() && value.size : JSON.stringify(`${value}`));
const say = (name, error, value) => console.log(name, error ? error.code : shown(value));
function now(name, call) {
  try { say(name, null, call()); } catch (error) { say(name, error); }
}
fs.writeFileSync('a', 'old');
"""

# `ends` are the two ends of two connections. None of them keeps the loop alive.
WITH_SOCKETS = """\
const ends = [];
const server = net.createServer(add).listen(0, '127.0.0.1', connect);
function connect() {
  const socket = net.connect(server.address().port, '127.0.0.1', () => add(socket));
}
function add(socket) {
  const name = `end${ends.push(socket.setNoDelay().unref()) - 1}`;
  socket.on('data', (data) => say(name, null, data)).on('error', (error) => say(name, error));
  socket.on('end', () => say(name, null, 'end'));
  if (ends.length === 2) connect();
  if (ends.length === 4) server.close(() => {}), setImmediate(main);
}
"""

FILE_CALLS = [
    "stat('{0}'",
    "access('{0}'",
    "readFile('{0}'",
    "readFile('{0}', 'utf8'",
    "writeFile('{0}', '{name}'",
    "appendFile('{0}', '{name}'",
    "unlink('{0}'",
    "rename('{0}', '{1}'",
    "copyFile('{0}', '{1}'",
    "truncate('{0}', 1",
    "mkdir('{0}'",
    "rm('{0}', {{ recursive: true }}",
]
OTHER_JOBS = ["crypto.pbkdf2('a', 'b', 1, 1, 'sha256', ", "dns.lookup('localhost', 4, "]
KINDS = {
    "files": ["file"] * 4 + ["promise", "sync", "sync", "immediate", "timeout"],
    "pool": ["job"] * 6 + ["file", "immediate", "timeout"],
    "sockets": ["job", "job", "file", "write", "write", "write", "end", "immediate", "immediate", "timeout"],
}


def generate(seed: int) -> str:
    rng, counter = random.Random(seed), itertools.count(1)
    theme = list(KINDS)[seed % len(KINDS)]

    def statement(inner: int) -> str:
        kind = rng.choice(KINDS[theme])
        name = f"{kind}{next(counter)}"
        call = rng.choice(FILE_CALLS).format(*rng.sample("aab", 1), "c", name=name)
        body, end = block(inner), f"ends[{rng.randrange(4)}]"
        callback = f"(error, value) => {{ say('{name}', error, value);\n{body}}}"
        plain = f"() => {{ say('{name}');\n{body}}}"
        return {
            "file": f"fs.{call}, {callback});",
            "promise": f"fs.promises.{call}).then((value) => [null, value], (error) => [error])"
            f".then((result) => ({callback})(...result));",
            "sync": f"now('{name}', () => fs.{call.replace('(', 'Sync(', 1)}));\n{body}",
            "job": f"{rng.choice(OTHER_JOBS)}{plain});",
            "immediate": f"setImmediate({plain});",
            "timeout": f"setTimeout({plain}, {rng.randint(1, 3)});",
            "write": f"{end}.write('{name}');\n{body}",
            "end": f"{end}.{rng.choice(['end', 'destroy'])}();\n{body}",
        }[kind]

    def block(size: int) -> str:
        text = ""
        while size:
            inner = rng.choice([0, 0, rng.randrange(size)])
            size -= inner + 1
            text += statement(inner) + "\n"
        return text

    main = f"function main() {{\n{block(rng.randint(5, 10))}}}\n"
    return PRELUDE + main + (WITH_SOCKETS if theme == "sockets" else "main();\n")
