"""Random socket programs for `fuzz`, each as a scenario and as a script.

They set no timer but a last one that closes everything, so Node gives each of them one order.
"""

import random

EVENTS = ["connect", "data", "end", "finish", "drain", "error", "close"]
DEFERRALS = {"tick": "process.nextTick(", "promise": "Promise.resolve().then(", "immediate": "setImmediate("}
CALLS = {name: f"{name}()" for name in ["destroy", "resetAndDestroy", "pause", "resume"]} | {
    "noDelay": "setNoDelay()",
    "allowHalfOpen": "allowHalfOpen = true",
}

Code = tuple[str, str]  # as a scenario, and as a script


def joined(parts: list[Code]) -> Code:
    return "".join(f"{part[0]}\n" for part in parts), "".join(f"{part[1]};\n" for part in parts)


class Writer:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.labels = 0

    def block(self, socket: str, depth: int, shows: str = "") -> Code:
        self.labels += 1
        value = {"": "", "data": ", String(value)", "error": ", value?.code"}[shows]
        log = f'log "{self.labels}" {shows}', f"console.log('{self.labels}'{value})"
        count = self.random.choice([0, 0, 1, 1, 2]) if depth else 0
        body = joined([log] + [self.action(socket, depth - 1) for _ in range(count)])
        return f"{{\n{body[0]}}}", f"(value) => {{\n{body[1]}}}"

    def action(self, socket: str, depth: int) -> Code:
        kind = self.random.choice(["write"] * 7 + ["end"] * 3 + ["defer"] * 7 + ["call"] * 4 + ["close"])
        if kind == "defer":
            word = self.random.choice(list(DEFERRALS))
            block = self.block(socket, depth + 1 if self.random.random() < 0.5 else depth)
            return f"{word} {block[0]}", f"{DEFERRALS[word]}{block[1]})"
        if kind == "call":
            word = self.random.choice(list(CALLS))
            return f"{word} {socket}", f"{socket}.{CALLS[word]}"
        block = self.block(socket, depth, "error") if self.random.random() < 0.6 else ("", "")
        if kind == "close":
            return f"close server {block[0]}", f"server.close({block[1]})"
        text = f'"{self.random.choice("abc")}"' if kind == "write" or self.random.random() < 0.5 else ""
        return f"{kind} {socket} {text} {block[0]}", f"{socket}.{kind}({', '.join(filter(None, [text, block[1]]))})"

    def use(self, socket: str) -> list[Code]:
        parts = [self.action(socket, 2) for _ in range(self.random.randint(0, 3))]
        for event in EVENTS:
            # Only a listener that is called once may write, or two sockets could answer each other for ever.
            for word, depth, odds in ("on", 0, 0.97 if event == "error" else 0.8), ("once", 2, 0.4):
                if self.random.random() < odds:
                    block = self.block(socket, depth, event if event in ("data", "error") else "")
                    parts.append((f"{word} {socket} {event} {block[0]}", f"{socket}.{word}('{event}', {block[1]})"))
        self.random.shuffle(parts)
        return parts

    def program(self) -> Code:
        peer = joined(self.use("peer"))
        parts = [
            ("listen as server", "const net = require('net'), server = net.createServer().listen(0)"),
            ("", "const { port } = server.address()"),
            (f"on server connection as peer {{\n{peer[0]}}}", f"server.on('connection', (peer) => {{\n{peer[1]}}})"),
            ('on server close { log "server" }', "server.on('close', () => console.log('server'))"),
        ]
        last = [("close server", "server.close()")]
        for client in ["one", "two"][: self.random.randint(1, 2)]:
            parts += [(f"connect server as {client}", f"const {client} = net.connect(port, '127.0.0.1')")]
            parts += self.use(client)
            last += [(f"destroy {client}", f"{client}.destroy()")]
        ending = joined(last)
        return joined([*parts, (f"timeout 300ms {{\n{ending[0]}}}", f"setTimeout(() => {{\n{ending[1]}}}, 300)")])
