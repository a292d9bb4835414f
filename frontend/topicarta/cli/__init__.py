"""The `topicarta` command. Heavy code is imported inside commands, so `--help` is instant."""

from topicarta.cli.app import main

__all__ = ["main"]
