"""A program that is ended together with its children, however Tetrarium itself ends."""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _SUSPENDED, _EXTENDED_LIMITS, _KILL_ON_CLOSE = 0x4, 9, 0x2000
    _kernel, _native = ctypes.WinDLL("kernel32", use_last_error=True), ctypes.WinDLL("ntdll")
    _kernel.CreateJobObjectW.restype = wintypes.HANDLE

    class _Limits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, as 64-bit Windows has it."""

        _fields_ = (("times", ctypes.c_int64 * 2), ("flags", wintypes.DWORD), ("rest", ctypes.c_uint64 * 15))

    class ProcessGroup:
        """A job object. Windows ends all that is in it when its handle closes, as it does when we die."""

        def __init__(self, command: Sequence[str]) -> None:
            # It starts suspended, so that it has no child before it is in the job.
            self.process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                creationflags=_SUSPENDED | subprocess.CREATE_NO_WINDOW,
            )  # fmt: skip
            handle = wintypes.HANDLE(self.process._handle)  # type: ignore[attr-defined]
            self._job, limits = (
                wintypes.HANDLE(_kernel.CreateJobObjectW(None, None)),
                _Limits(flags=_KILL_ON_CLOSE),
            )
            if not (
                _kernel.SetInformationJobObject(
                    self._job, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
                )
                and _kernel.AssignProcessToJobObject(self._job, handle)
            ):
                error = ctypes.WinError(ctypes.get_last_error())
                self.kill()
                raise error
            _native.NtResumeProcess(handle)

        def suspend(self) -> bool:
            """Windows cannot suspend a job."""
            return False

        def resume(self) -> None:
            pass

        def kill(self) -> None:
            _kernel.CloseHandle(self._job)
            self.process.kill()
            self.process.wait()

else:
    # Its read returns when our end of the pipe closes, which even SIGKILL brings about.
    _GUARD = "import os, sys; os.read(0, 1); os.killpg(int(sys.argv[1]), 9)"

    class ProcessGroup:
        """A session of its own, and a small guard that ends it if we die first."""

        def __init__(self, command: Sequence[str]) -> None:
            self.process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                start_new_session=True,
            )  # fmt: skip
            try:
                self._guard = subprocess.Popen(
                    [sys.executable, "-I", "-S", "-c", _GUARD, str(self.process.pid)],
                    stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
                    start_new_session=True,
                )  # fmt: skip
            except BaseException:
                self._signal(signal.SIGKILL)
                raise

        def suspend(self) -> bool:
            """Gives it no processor time until `resume`, and says whether this system can do that."""
            self._signal(signal.SIGSTOP)
            return True

        def resume(self) -> None:
            self._signal(signal.SIGCONT)

        def kill(self) -> None:
            self._signal(signal.SIGKILL)
            with self._guard:
                self._guard.kill()
            self.process.kill()  # it may have left the group
            self.process.wait()

        def _signal(self, number: int) -> None:
            with suppress(
                ProcessLookupError, PermissionError
            ):  # macOS gives the second for a group of zombies
                os.killpg(self.process.pid, number)
