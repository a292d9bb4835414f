"""The processes under a running `topicarta serve`."""

import subprocess


def processes():
    """Each live process's parent and command line, by its id."""
    listing = subprocess.check_output(["ps", "-Aww", "-o", "pid=,ppid=,stat=,args="], text=True)
    rows = (line.split(None, 3) for line in listing.splitlines())
    return {int(pid): (int(parent), args) for pid, parent, state, args in rows if state[0] != "Z"}


def descendants(server):
    """The command line of each process under a server, by its id."""
    table, found, parents = processes(), {}, {server.process.pid}
    while children := {pid: args for pid, (parent, args) in table.items() if parent in parents}:
        found |= children
        parents = set(children)
    return found


def service_ids(server, name):
    return [pid for pid, args in descendants(server).items() if f"--quiet {name} " in args]
