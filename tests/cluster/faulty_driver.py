"""`lexsem` with one fault built in: faulty_driver.py FAULT ARGUMENTS...

The fault is "task", or NAME:N to kill this process as it calls that function for the Nth time.
"""

import itertools
import os
import signal
import sys

from pyspark import TaskContext

from lexsem import storage
from lexsem.cli import main
from lexsem.spark import counting, job, publish, session
from lexsem.store.output import Output

OWNERS = {
    "collect": session,
    "checked_step": job.CorpusJob,
    "prepare": Output,
    "move": storage,
    "_write_delta": publish,
    "commit": Output,
    "write_bytes": storage,
    "_settle": Output,
    "tidy": Output,
}


class FailingReader(counting._Reader):
    def __call__(self, task):
        yield from super().__call__(task)
        if TaskContext.get().attemptNumber() == 0:
            raise OSError("the task fails after it has yielded its rows")


def kill_at(name, call):
    original, calls = getattr(OWNERS[name], name), itertools.count(1)

    def doomed(*arguments):
        if next(calls) == int(call):
            os.kill(os.getpid(), signal.SIGKILL)
        return original(*arguments)

    setattr(OWNERS[name], name, doomed)


if __name__ == "__main__":
    if sys.argv[1] == "task":
        counting._Reader = FailingReader
    else:
        kill_at(*sys.argv[1].split(":"))
    main(sys.argv[2:])
