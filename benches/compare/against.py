"""Times the checkout in turns with another commit, and prints both figures and their ratio."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from unittest.mock import patch

import probes
from probes import Figure, Probe
from timing import run

# This part needs 21 GB, so it runs only by name.
ON_REQUEST = "large"

# These are how a build shows that it lacks a command, a flag, a route or a key of some JSON.
FAILURES = (subprocess.CalledProcessError, json.JSONDecodeError, KeyError, OSError)


@dataclass
class Trial:
    """One build's rounds of one probe, in a folder of its own."""

    build: Path
    folder: Path
    rounds: list[list[Figure]] = field(default_factory=list)
    gap: str | None = None
    """Why there are no figures."""

    @contextmanager
    def selected(self) -> Iterator[None]:
        """Makes the build the one that commands and imports find."""
        variables = {
            "PATH": f"{self.build / 'bin'}{os.pathsep}{os.environ['PATH']}",
            "PYTHONPATH": str(self.build / "python"),
        }
        with ExitStack() as stack:
            stack.enter_context(patch.dict(os.environ, variables))
            stack.callback(os.chdir, Path.cwd())
            os.chdir(self.folder)
            yield

    def take_turn(self, probe: Probe) -> None:
        # Without this test, an installed copy of the tool would be timed in its place.
        if not (self.build / probe.needs.value).exists():
            self.gap = "absent"
        if self.gap:
            return
        try:
            with self.selected():
                if probe.prepare and not self.rounds:
                    run(probe.prepare)
                self.rounds.append(probe.take())
        except FAILURES as error:
            print(f"{self.build.name[:12]}: {probe.name}: {error!r}", file=sys.stderr)
            self.gap = "failed"

    def medians(self) -> dict[str, Figure]:
        if self.gap:
            return {}
        found = {}
        for figures in zip(*self.rounds, strict=True):
            first = figures[0]
            value = median(figure.value for figure in figures)
            found[first.name] = Figure(first.name, value, first.unit)
        return found


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def report(probe: Probe, ours: Trial, theirs: Trial) -> None:
    our_figures = ours.medians()
    their_figures = theirs.medians()
    if not our_figures and not their_figures:
        print_row(probe.name, str(ours.gap), str(theirs.gap), "")
    for name in our_figures | their_figures:
        our = our_figures.get(name)
        their = their_figures.get(name)
        print_row(
            f"{probe.name}: {name}",
            our.unit.show(our.value) if our else str(ours.gap),
            their.unit.show(their.value) if their else str(theirs.gap),
            f"{our.unit.gain(our.value, their.value):.2f}x" if our and their else "",
        )


def compare(probe: Probe, checkout: Path, other: Path, rounds: int) -> bool:
    """Prints the rows of a probe, and tells whether the checkout gave its figures."""
    with tempfile.TemporaryDirectory() as our_folder, tempfile.TemporaryDirectory() as their_folder:
        ours = Trial(checkout, Path(our_folder))
        theirs = Trial(other, Path(their_folder))
        order = [ours, theirs]
        for _ in range(1 if probe.once else rounds):
            for trial in order:
                trial.take_turn(probe)
            # Going first may help or harm, so the builds swap places.
            order.reverse()
    report(probe, ours, theirs)
    return ours.gap is None


def main() -> None:
    names = list(probes.parts([]))
    parser = argparse.ArgumentParser(prog="scripts/bench --against COMMIT", description=__doc__)
    parser.add_argument(
        "what", nargs="*", help=f"parts to run ({', '.join(names)}), and puzzle files"
    )
    parser.add_argument("--rounds", type=int, default=3, help="the turns of each build (3)")
    # scripts/bench leaves out the builds at first, to have the rest checked before it makes them.
    parser.add_argument("--builds", type=Path, nargs=2, help=argparse.SUPPRESS)
    arguments = parser.parse_intermixed_args()
    if arguments.rounds < 1:
        parser.error("there is at least one round")
    files = [Path(word).resolve() for word in arguments.what if word not in names]
    for file in files:
        if not file.is_file():
            parser.error(f"{file.name} is neither a part nor a puzzle file")
    if not arguments.builds:
        return

    checkout, other = (build.resolve() for build in arguments.builds)
    parts = probes.parts(files)
    named = [word for word in arguments.what if word in names]
    print_row("Measure", "Checkout", other.name[:7], "Ratio (over 1 is better)")
    print("|---|---|---|---|")
    measured = [
        compare(probe, checkout, other, arguments.rounds)
        for name in named or [name for name in names if name != ON_REQUEST]
        for probe in parts[name]
    ]
    if not all(measured):
        sys.exit("error: some measures of the checkout failed")


if __name__ == "__main__":
    main()
