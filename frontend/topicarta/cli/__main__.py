"""Runs the command line as `python -m topicarta.cli`."""

from topicarta.cli import main

main(prog_name="topicarta")
