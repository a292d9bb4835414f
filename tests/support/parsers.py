"""A parser that misbehaves as its file tells it to. Workers import it from here."""

import itertools
import os
import signal


def obey(content):
    match content:
        case b"crash":
            os.kill(os.getpid(), signal.SIGKILL)
        case b"hang":
            sum(itertools.repeat(0))  # Compiled code that never lets go of the GIL.
        case b"swell":
            bytearray(1 << 30)
        case b"raise":
            raise IndexError("out of range")
        case b"print":
            os.write(1, b"noise")
    return {"text": str(os.getpid())}
