"""A real IPython kernel, in which a cell that hangs or crashes spoils nothing but itself."""

import os
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from queue import Empty
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, Self

import psutil
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager

from lazytree.course.lessons import CourseError

MOST_BYTES = 2 * 2**30
_TICK = 0.25  # seconds between looks at a running cell
_TO_START, _TO_STOP = 120, 3  # seconds; the second is for a cell that has been interrupted

_OPTIONS = [
    "--HistoryManager.enabled=False",
    "--InteractiveShell.xmode=Minimal",  # Nobody reads the tracebacks, and they are slow to make.
    "--IPKernelApp.extensions=lazytree.course.examiner",
]
# A "%pip install" left over from a hosted notebook must not change the teacher's Python.
_ENVIRONMENT = {"PIP_DRY_RUN": "1", "PIP_NO_INDEX": "1", "PYTHONHASHSEED": "0"}


class Fault(NamedTuple):
    """What went wrong in a cell, in words that follow "The cell"."""

    words: str
    stopped: bool = False  # It hung or crashed, so it is not worth running again.


class CalledOffError(Exception):
    """The marking has been stopped before this notebook was done."""


class Kernel:
    """Runs cells in a new folder that holds `files`, with this same Python.

    Their outputs are never collected, so a cell may print as much as it likes. `told` has the
    latest of each kind of thing that the examiner has said.
    """

    def __init__(
        self, files: Mapping[str, bytes], seconds: float, is_called_off: Callable[[], bool]
    ) -> None:
        self.told: dict[str, Any] = {}
        self._files, self._seconds, self._is_called_off = files, seconds, is_called_off
        self._folders = ExitStack()
        self._history: list[str] = []
        self._manager: AsyncKernelManager | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        with self._folders:
            await self._end()

    async def run(self, source: str, *, remember: bool = True) -> Fault | None:
        """Run a cell. After a crash, a new kernel first runs the remembered cells again."""
        while self._manager is None:
            await self._start()
            for place, earlier in enumerate(self._history):
                await self._execute(earlier)
                if self._manager is None:
                    del self._history[place]
                    break
        fault = await self._execute(source)
        if remember and self._manager is not None:
            self._history.append(source)
        return fault

    async def _start(self) -> None:
        """Each start has new folders, since the notebook may have spoilt the last ones."""
        temporary = TemporaryDirectory(ignore_cleanup_errors=True)
        private = Path(self._folders.enter_context(temporary))
        (folder := private / "work").mkdir()
        for name, data in self._files.items():
            (folder / name).write_bytes(data)
        sockets = {} if os.name == "nt" else {"transport": "ipc", "ip": f"{private}/socket"}
        self._manager = AsyncKernelManager(
            kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),
            connection_file=str(private / "connection.json"),
            **sockets,
        )
        await self._manager.start_kernel(
            extra_arguments=_OPTIONS,
            cwd=folder,
            env={**os.environ, **_ENVIRONMENT, "IPYTHONDIR": str(private)},
            stdout=DEVNULL,
            stderr=DEVNULL,
        )
        self._client = self._manager.client()
        self._client.start_channels(iopub=False, stdin=False, hb=False, control=False)
        # On Windows, the process that was started may be only a launcher for the real one.
        self._client.execute("", user_expressions={"id": "__import__('os').getpid()"})
        for _ in range(int(_TO_START / _TICK)):
            if reply := await self._reply():
                found = reply["user_expressions"]["id"]["data"]["text/plain"]
                self._process = psutil.Process(int(found))
                return
            if not await self._manager.is_alive():
                break
        raise CourseError("no kernel would start. Try: python -m ipykernel --version")

    async def _execute(self, source: str) -> Fault | None:
        self._client.execute(source, allow_stdin=False, stop_on_error=False)
        try:
            return await self._watch(self._seconds)
        except TimeoutError:
            await self._interrupt()
            words = f"was still running after {self._seconds:g} seconds"
        except MemoryError:
            await self._end()
            words = f"needed more than {MOST_BYTES / 2**30:g} GB of memory"
        except psutil.Error:
            await self._end()
            words = "made Python stop"
        return Fault(words, stopped=True)

    async def _watch(self, seconds: float) -> Fault | None:
        """Wait for a cell. Its own work and sleep count as time, but not a wait for a busy core."""
        worked = sum(self._process.cpu_times()[:2])
        while not (reply := await self._reply()):
            if self._process.status() == psutil.STATUS_ZOMBIE:
                raise psutil.ZombieProcess(self._process.pid)
            if self._process.memory_info().rss > MOST_BYTES:
                raise MemoryError
            before, worked = worked, sum(self._process.cpu_times()[:2])
            seconds -= worked - before or _TICK
            if seconds <= 0:
                raise TimeoutError
        self.told |= {key: each[key] for each in reply.get("payload", ()) for key in each}
        if reply["status"] == "ok":
            return None
        return Fault(f"raised {reply.get('ename')}: {reply.get('evalue', ''):.300}")

    async def _reply(self) -> dict[str, Any] | None:
        if self._is_called_off():
            raise CalledOffError
        with suppress(Empty):
            return dict((await self._client.get_shell_msg(timeout=_TICK))["content"])
        return None

    async def _interrupt(self) -> None:
        """Press the stop button, as the student would. If that is ignored, end the kernel."""
        assert self._manager is not None
        await self._manager.interrupt_kernel()
        try:
            await self._watch(_TO_STOP)
        except (TimeoutError, MemoryError, psutil.Error):
            await self._end()

    async def _end(self) -> None:
        manager, self._manager = self._manager, None
        if hasattr(self, "_client"):
            self._client.shell_channel.stop()
        if manager is not None and manager.has_kernel:
            await manager.shutdown_kernel(now=True)
