"""Random TCP scripts for `fuzz`. Their only timers end them, so Node gives each of them one order."""

import random

EVENTS = ["connect", "data", "end", "finish", "drain", "error", "close"]
DEFERRALS = ["process.nextTick", "Promise.resolve().then", "setImmediate"]
CALLS = ["destroy()", "resetAndDestroy()", "pause()", "resume()", "setNoDelay()", "allowHalfOpen = true"]
SHOWN = {"data": ", String(value)", "error": ", value?.code"}


def joined(statements: list[str]) -> str:
    return "".join(f"{statement};\n" for statement in statements)


class Writer:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.labels = 0

    def callback(self, socket: str, depth: int, event: str = "") -> str:
        self.labels += 1
        log = f"console.log('{self.labels}'{SHOWN.get(event, '')})"
        count = self.random.choice([0, 0, 1, 1, 2]) if depth else 0
        return f"(value) => {{\n{joined([log] + [self.action(socket, depth - 1) for _ in range(count)])}}}"

    def action(self, socket: str, depth: int) -> str:
        kind = self.random.choice(["write"] * 7 + ["end"] * 3 + ["defer"] * 7 + ["call"] * 4 + ["close"])
        if kind == "defer":
            return f"{self.random.choice(DEFERRALS)}({self.callback(socket, depth + (self.random.random() < 0.5))})"
        if kind == "call":
            return f"{socket}.{self.random.choice(CALLS)}"
        done = self.callback(socket, depth, "error") if self.random.random() < 0.6 else ""
        if kind == "close":
            return f"server.close({done})"
        text = f"'{self.random.choice('abc')}'" if kind == "write" or self.random.random() < 0.5 else ""
        return f"{socket}.{kind}({', '.join(filter(None, [text, done]))})"

    def use(self, socket: str) -> list[str]:
        statements = [self.action(socket, 2) for _ in range(self.random.randint(0, 3))]
        for event in EVENTS:
            # Only a listener that is called once may write, or two sockets could answer each other for ever.
            for method, depth, odds in ("on", 0, 0.97 if event == "error" else 0.8), ("once", 2, 0.4):
                if self.random.random() < odds:
                    statements.append(f"{socket}.{method}('{event}', {self.callback(socket, depth, event)})")
        self.random.shuffle(statements)
        return statements

    def script(self) -> str:
        statements = [
            "const net = require('net'), server = net.createServer().listen(0)",
            "const { port } = server.address()",
            f"server.on('connection', (peer) => {{\n{joined(self.use('peer'))}}})",
            "server.on('close', () => console.log('server'))",
        ]
        ending = ["server.close()", "setTimeout(() => process.exit(9), 200).unref()"]
        for client in ["one", "two"][: self.random.randint(1, 2)]:
            statements += [f"const {client} = net.connect(port, '127.0.0.1')", *self.use(client)]
            ending.append(f"{client}.destroy()")
        return joined([*statements, f"setTimeout(() => {{\n{joined(ending)}}}, 300)"])
