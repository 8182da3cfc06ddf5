"""Random scenarios that use every statement with a real counterpart, and that always end."""

import random
from collections.abc import Callable

CALLS = """job crypto.pbkdf2 crypto.randomBytes crypto.scrypt dns.lookup zlib.deflate zlib.gzip zlib.gunzip
    fs.close fs.fchmod fs.fchown fs.fdatasync fs.fstat fs.fsync fs.ftruncate fs.futimes fs.read fs.write"""
CALLS_THAT_CAN_FAIL = """zlib.inflate fs.access fs.appendFile fs.chmod fs.chown fs.copyFile fs.lchown fs.link fs.lstat
    fs.lutimes fs.mkdir fs.mkdtemp fs.open fs.opendir fs.readFile fs.readdir fs.readlink fs.rename fs.rm fs.rmdir
    fs.stat fs.symlink fs.truncate fs.unlink fs.utimes fs.writeFile"""
AFTER_NODE_10 = {"microtask", "fs.rm", "fs.opendir", "fs.lutimes"}
MOST_REQUESTS = 2


class Writer:
    def __init__(self, seed: int, node: int, port: int, has_times: bool) -> None:
        self.rng = random.Random(seed)
        self.node, self.port = node, port
        self.has_sockets = node > 10 and seed % 3 == 0
        self.is_module = node > 10 and self.rng.random() < 0.2
        self.takes = " takes 1..3ms" if has_times and self.chance(0.4) else ""
        self.lines = self.requests = 0
        self.names: dict[str, list[str]] = {"timer": [], "immediate": [], "socket": []}

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

    def log(self) -> str:
        self.lines += 1
        return f'log "{self.lines}"'

    def name(self, kind: str) -> str:
        if self.chance(0.5):
            return ""
        self.names[kind].append(f"{kind}{self.rng.randrange(2)}")
        return f" as {self.names[kind][-1]}"

    def block(self, size: int, awaits: bool = False, in_socket: bool = False) -> str:
        statements = [self.log()]
        while size > 0:
            inside = self.rng.randrange(size)
            size -= inside + 1
            statements.append(self.statement(inside, awaits, in_socket))
            if self.chance(0.3):
                statements.append(self.log())
        return "{\n" + "".join(f"  {line}\n" for line in "\n".join(statements).splitlines()) + "}"

    def request(self) -> str:
        self.requests += 1
        call = self.rng.choice([call for call in f"{CALLS} {CALLS_THAT_CAN_FAIL}".split() if self.exists(call)])
        if self.requests > MOST_REQUESTS:
            return "immediate"
        return call + self.takes + " fails" * (call in CALLS_THAT_CAN_FAIL.split() and self.chance(0.3))

    def exists(self, word: str) -> bool:
        return self.node > 10 or word not in AFTER_NODE_10

    def by_name(self) -> str:
        uses = [f"{verb} {name}" for name in self.names["immediate"] for verb in ("clear", "ref", "unref")]
        for name in self.names["timer"]:
            uses += [f"clear {name}", f"first time {{ refresh {name} }}"]
            uses += [f"ref {name}", f"unref {name}"] if self.node > 10 else []
        for name in self.names["socket"]:
            uses += [f'write {name} "n"', f"end {name}", f"destroy {name}", f"unref {name}", "close server"]
        return self.rng.choice(uses or [self.log()])

    def awaited(self, size: int, in_socket: bool) -> str:
        kind = self.rng.choice(["", "async", "async", "timeout 1ms", "immediate", "tick", "request"])
        if kind == "async":
            return f"await async {self.block(size, True, in_socket)}\n{self.log()}"
        return f"await {self.request() if kind == 'request' else kind}\n{self.log()}"

    def socket_action(self, size: int) -> str:
        action = self.rng.choice(['write "a"', 'write "b" {}', 'write "c" {}', "end", 'end "z"', "destroy"])
        return action.format(self.block(size, in_socket=True)) if "{}" in action else action

    def socket_block(self) -> str:
        lines = [self.socket_action(0) for _ in range(self.rng.choice([0, 0, 1, 2]))]
        for event in ("connect", "data", "end", "finish", "error", "close"):
            if self.chance(0.9):
                body = self.block(self.rng.choice([0, 0, 1, 2]), in_socket=True)
                lines.insert(self.rng.randint(0, len(lines)), f"on {event} {{ first 3 times {body} }}")
        return "{\n" + "\n".join(lines) + "\n}"

    def statement(self, size: int, awaits: bool, in_socket: bool) -> str:
        rng = self.rng
        if awaits and self.chance(0.5):
            return self.awaited(size, in_socket)
        if in_socket and self.chance(0.6):
            return self.socket_action(size)
        kinds = ["timeout"] * 3 + ["immediate", "tick", "promise", "async", "by name", "throw"] * 2
        kinds += ["interval", "microtask", "request", "busy", "repeat", "first", "try", "call", "on", "exit"]
        kind = rng.choice([kind for kind in kinds if self.exists(kind)])

        def callback() -> str:
            return self.block(size, False, in_socket)

        def inline(inside: int) -> str:
            return self.block(inside, awaits, in_socket)

        events = ["uncaughtException", "unhandledRejection", "beforeExit"] + ["exit"] * (not self.has_sockets)
        forms: dict[str, Callable[[], str]] = {
            "timeout": lambda: f"timeout {rng.choice([0, 1, 2, 3])}ms{self.name('timer')} {callback()}",
            "interval": lambda: f"interval {rng.randint(1, 2)}ms times 2{self.name('timer')} {callback()}",
            "immediate": lambda: f"immediate{self.name('immediate')} {callback()}",
            "async": lambda: f"async {self.block(size + 1, True, in_socket)}",
            "request": lambda: f"{self.request()} {callback()}",
            "by name": self.by_name,
            "throw": lambda: "first time { throw }",
            "busy": lambda: f"busy {rng.randint(1, 3)}ms",
            "repeat": lambda: f"repeat 2 {inline(min(size, 1))}",
            "first": lambda: f"first time {inline(size)} else {inline(0)}",
            "try": lambda: f"try {inline(size + 1)} catch {inline(0)}",
            "call": lambda: "call again",
            "on": lambda: f"{rng.choice(['on', 'once'])} {rng.choice(events)} {{ first 2 times {callback()} }}",
            "exit": lambda: f"first 2 times {{ }} else {{ exit {rng.randrange(3)} }}" if size else self.log(),
        }
        return forms[kind]() if kind in forms else f"{kind} {callback()}"

    def sockets(self) -> list[str]:
        events = [f"on {event} {self.block(self.rng.randrange(2))}" for event in ("listening", "close")]
        events.append(f"on connection{self.name('socket')} {self.socket_block()}")
        events += ["on connection { close }"] if self.chance(0.5) else []
        lines = ["timeout 150ms { exit 0 }", f"listen {self.port} as server {{", *events, "}"]
        lines += [f"listen {self.port} {{ on error {self.block(0)} }}"] if self.chance(0.1) else []
        for _ in range(self.rng.choice([1, 1, 2])):
            client = f"connect {self.port}{self.name('socket')} {self.socket_block()}"
            lines.append(self.rng.choice(["{}", "{}", "immediate {{ {} }}", "timeout 1ms {{ {} }}"]).format(client))
        return lines

    def scenario(self) -> str:
        lines = [f"node {self.node}"] + ["module"] * self.is_module
        lines += [f"on uncaughtException {self.block(0)}"] if self.chance(0.8) else []
        lines += ["tcp takes 0..1ms"] if self.takes else []
        lines += ["pool-size 1"] if not self.is_module and self.chance(0.1) else []
        lines += self.sockets() if self.has_sockets else []
        lines.append(self.block(2 if self.has_sockets else self.rng.randint(4, 10), self.is_module)[1:-1])
        lines.append(f"function again {{ first 2 times {self.block(2)} }}")
        return "\n".join(lines) + "\n"


def random_scenario(seed: int, node: int, port: int, has_times: bool) -> str:
    """Real Node does not keep to declared times."""
    return Writer(seed, node, port, has_times).scenario()
