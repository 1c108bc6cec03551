"""What the generated module stands on: the shared library, handles and errors."""

from __future__ import annotations

import base64
import ctypes
import dataclasses
import json
import numbers
import os
import sys
import threading
from collections import abc
from pathlib import Path
from typing import Any, ClassVar, NoReturn, TypeVar

FOLDER = Path(__file__).resolve().parent
_SUFFIX = {"win32": ".dll", "darwin": ".dylib"}.get(sys.platform, ".so")
_SIGNAL_CHECK_MILLISECONDS = 50

_Self = TypeVar("_Self", bound="Object")


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class Diagnostic:
    """One fault in a source file. Lines and columns count from 1, and are 0 if unknown."""

    severity: str
    file: str
    line: int
    column: int
    message: str
    source: str

    @staticmethod
    def _read(data: dict[str, Any]) -> Diagnostic:
        return Diagnostic(**{field.name: data[field.name] for field in dataclasses.fields(Diagnostic)})


class Error(Exception):
    """The base of this package's exceptions."""


class InvalidError(Error, ValueError):
    """The rules, options or warriors make no sense, alone or together."""


class SourceError(InvalidError):
    """A warrior does not assemble, or its script fails."""

    def __init__(self, message: str, diagnostics: abc.Iterable[Diagnostic] = ()) -> None:
        super().__init__(message)
        self.diagnostics = list(diagnostics)


def _exception(failure: dict[str, Any]) -> Exception:
    kind, message = failure["kind"], failure["message"]
    if kind == "source":
        return SourceError(message, map(Diagnostic._read, failure["diagnostics"]))
    if kind == "file":
        code = failure.get("errno", 0)
        if sys.platform == "win32":
            return OSError(0, message, failure.get("path"), code)
        return OSError(code, os.strerror(code) if code else message, failure.get("path"))
    classes: dict[str, type[Exception]] = {"type": TypeError, "value": InvalidError}
    return classes.get(kind, Error)(message)


class Record:
    """A value that is copied to and from the library."""

    __slots__ = ()

    def _write(self) -> dict[str, object]:
        raise TypeError(f"{type(self).__name__} is a result, and cannot be an argument")


class Object:
    """Something that stays in the library for as long as Python refers to it."""

    __slots__ = ("_handle",)
    _library: ClassVar[Library]
    _handle: int

    def __init__(self) -> None:
        self._handle = 0
        raise TypeError(f"only the library's functions can make a {type(self).__name__}")

    @classmethod
    def _adopt(cls: type[_Self], handle: int) -> _Self:
        self = object.__new__(cls)
        self._handle = handle
        return self

    def __repr__(self) -> str:
        name = getattr(self, "name", None)
        return f"<{type(self).__name__}>" if name is None else f"<{type(self).__name__} {name!r}>"

    def __del__(self) -> None:
        self._library.release(getattr(self, "_handle", 0))

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"a {type(self).__name__} cannot be copied or sent to another process: send its source")


def encode(data: str | bytes) -> str:
    """Return bytes as JSON holds them. Lone surrogates in text stand for bytes that are not UTF-8."""
    if isinstance(data, str):
        data = data.encode(errors="surrogateescape")
    return base64.b64encode(data).decode()


def _serialize(arguments: dict[str, object], held: list[Object]) -> bytes:
    """Return the arguments as JSON. Their objects go in held, since an iterator may be their only owner."""

    def plain(value: object) -> object:
        if isinstance(value, Object):
            held.append(value)
            return value._handle
        if isinstance(value, Record):
            return value._write()
        if isinstance(value, os.PathLike):
            return os.fsdecode(value)
        if isinstance(value, numbers.Integral):
            return int(value)
        if isinstance(value, abc.Mapping):
            return dict(value)
        if isinstance(value, abc.Iterable):
            return list(value)
        raise TypeError(f"a {type(value).__name__} cannot be an argument")

    return json.dumps(arguments, default=plain, separators=(",", ":"), allow_nan=False, check_circular=False).encode()


class _Exports:
    """The library's C functions. ctypes releases the interpreter lock around each."""

    def __init__(self, name: str) -> None:
        library = ctypes.CDLL(str(FOLDER / f"lib{name}{_SUFFIX}"))
        text, pointer, integer = ctypes.c_char_p, ctypes.c_void_p, ctypes.c_int64

        def declare(function: str, result: Any, *params: Any) -> Any:
            return ctypes.CFUNCTYPE(result, *params)((f"{name}_{function}", library))

        self.call = declare("call", pointer, text, text)
        self.start = declare("call_start", integer, text, text)
        self.wait = declare("call_wait", pointer, integer, integer)
        self.release = declare("release", None, integer)
        self.free = declare("free", None, pointer)

    def result(self, address: int) -> Any:
        try:
            reply = json.loads(ctypes.string_at(address))
        finally:
            self.free(address)
        if "error" in reply:
            raise _exception(reply["error"])
        return reply["result"]


class Library:
    """The shared library. It loads at the first call, so that a process can fork until then."""

    def __init__(self, name: str) -> None:
        self.first_calls: list[tuple[str, dict[str, object]]] = []
        self._name = name
        self._exports: _Exports | None = None
        self._loading = threading.Lock()
        self._forked = False

    def _load(self) -> _Exports:
        if self._forked:
            raise Error(
                "the library's threads do not survive a fork: use threads, which run in parallel here, "
                'or multiprocessing.get_context("spawn")'
            )
        with self._loading:
            if self._exports is None:
                exports = _Exports(self._name)
                if hasattr(os, "register_at_fork"):
                    os.register_at_fork(after_in_child=lambda: setattr(self, "_forked", True))
                for name, arguments in self.first_calls:
                    exports.result(exports.call(name.encode(), _serialize(arguments, [])))
                self._exports = exports
            return self._exports

    def call(self, name: str, arguments: dict[str, object]) -> Any:
        """Make a short call."""
        exports = self._load()
        held: list[Object] = []
        return exports.result(exports.call(name.encode(), _serialize(arguments, held)))

    def call_interruptibly(self, name: str, arguments: dict[str, object]) -> Any:
        """Make a call that an exception from a signal handler, such as KeyboardInterrupt, cancels."""
        if threading.current_thread() is not threading.main_thread():
            return self.call(name, arguments)  # signal handlers run in the main thread alone
        exports = self._load()
        held: list[Object] = []
        job = exports.start(name.encode(), _serialize(arguments, held))
        try:
            while not (reply := exports.wait(job, _SIGNAL_CHECK_MILLISECONDS)):
                pass
            return exports.result(reply)
        finally:
            exports.release(job)

    def release(self, handle: int) -> None:
        """Give up an object."""
        if self._exports is not None and not self._forked:
            self._exports.release(handle)
