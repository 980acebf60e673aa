"""Compiles a script once and forks for each case. The protocol is in src/exec/warm.rs."""

from __future__ import annotations

import gc
import io
import os
import struct
import sys
from types import CodeType, ModuleType

# Importing these reads no input and starts no thread, so it can be done once.
PRELOADED = frozenset(
    "array bisect collections copy dataclasses datetime decimal enum fractions functools heapq "
    "itertools json math operator pprint queue random re statistics string threading typing".split()
)
# With one of these names, output may depend on how the interpreter shuts down.
NEED_SHUTDOWN = frozenset("__del__ __import__ _thread atexit exec threading weakref".split())
# With one of these, there may be a file that only shutting down would flush.
OPEN_FILES = frozenset("_io fdopen io open".split())


def names_in(code: CodeType) -> set[str]:
    names = set(code.co_names)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            names |= names_in(constant)
    return names


def frames_left() -> int:
    try:
        return frames_left() + 1
    except RecursionError:
        return 0


def hide_frames(own: int) -> None:
    """Lets the script recurse exactly as deep as it could without this file below it."""
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit
    vars(sys).update(
        getrecursionlimit=lambda: get_limit() - own,
        setrecursionlimit=lambda limit: set_limit(min(limit + own, max(limit, 2**31 - 1))),
    )
    set_limit(get_limit() + own)


def may_have_unflushed_file() -> bool:
    # Only a frozen collector lists just what the script has made.
    return not hasattr(gc, "freeze") or any(
        type(it) in (io.BufferedWriter, io.BufferedRandom, io.FileIO) and is_open_for_writing(it)
        for it in gc.get_objects()
    )


def is_open_for_writing(file: io.IOBase) -> bool:
    try:
        return not file.closed and file.writable()
    except ValueError:
        return True


def has_children() -> bool:
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return False
    return True


def serve() -> None:
    """Returns only in a forked child, once for each case."""
    requests, replies = map(int, os.environ.pop("SHARKFUZZ_CONTROL").split())
    os.write(replies, bytes(32))
    while os.read(requests, 1):
        child = os.fork()
        if child == 0:
            os.close(requests)
            os.close(replies)
            return
        _, status, usage = os.wait4(child, 0)
        microseconds = int((usage.ru_utime + usage.ru_stime) * 1e6)
        os.write(replies, struct.pack("<4q", status, microseconds, usage.ru_maxrss, has_children()))
    os._exit(0)


def main(frames_at_top: int) -> None:
    del sys.argv[0]
    path = os.path.abspath(sys.argv[0])
    with open(path, "rb") as script:
        code = compile(script.read(), path, "exec", dont_inherit=True)
    names = names_in(code)
    for name in sorted(names & PRELOADED):
        __import__(name)
    needs_shutdown, opens_files = bool(names & NEED_SHUTDOWN), bool(names & OPEN_FILES)
    module = ModuleType("__main__")
    vars(module).update(__file__=path, __builtins__=sys.modules["builtins"])
    server = sys.modules["__main__"]
    sys.modules.update({"__main__": module, "sharkfuzz_server": server})
    hide_frames(frames_at_top - eval("frames_left()"))
    gc.collect()
    if hasattr(gc, "freeze"):
        # Otherwise each child's collector would write to every page of the server.
        gc.freeze()

    serve()
    module_count, stdout = len(sys.modules), sys.stdout
    try:
        exec(code, vars(module))
    except SystemExit as request:
        if request.code is not None and repr(request.code) != "0":
            raise
    # Shutting down takes longer than most cases, so it is skipped where it cannot matter.
    if needs_shutdown or len(sys.modules) != module_count or sys.stdout is not stdout:
        return
    if opens_files and may_have_unflushed_file():
        return
    if not stdout.closed:
        stdout.flush()
    os._exit(0)


main(frames_left())
