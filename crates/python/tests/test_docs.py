"""The commands and the code of the README and the docs, run as they are written.

Each page runs from top to bottom in a folder of its own. A block is left out if its fence has the
word `long`. A block fenced as `text output` is what the block before it must print.
"""

import os
import pathlib
import re
import subprocess
import sys

import pytest

ROOT = pathlib.Path(__file__).parents[3]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FENCE = re.compile(r"^```(?P<words>[^\n]*)\n(?P<code>.*?)^```$", re.MULTILINE | re.DOTALL)
SHOWN_ONLY = {"text", "json", "sql"}


def blocks(page):
    return [(found["words"].split(), found["code"]) for found in FENCE.finditer(page.read_text())]


def is_run(words):
    return "long" not in words and words[0] not in SHOWN_ONLY


def without_timing(text):
    """Some output, but for progress, times, rates and compressed sizes, which may vary."""
    lines = (re.sub(r"^(wrote .*): [\d.]+ \w+ in .*", r"\1", line) for line in text.splitlines())
    lines = (line for line in lines if not re.match(r"[A-Z]\w+ing: ", line))
    return "\n".join(line.rstrip() for line in lines).strip("\n")


def shell(code, _):
    return ["bash", "-e", "-o", "pipefail", "-c", code]


def python(code, folder):
    (folder / "example.py").write_text(code)
    return [sys.executable, "example.py"]


def rust(code, folder):
    """The library is the one that the binary was built from."""
    library = pathlib.Path(os.environ["FLEETGEN_LIBRARY"])
    main = f"fn main() -> Result<(), Box<dyn std::error::Error>> {{\n{code}Ok(())\n}}"
    (folder / "example.rs").write_text(main)
    libraries = ["-L", library.parent, "--extern", f"fleetgen={library}"]
    build = ["rustc", "--edition=2024", "--deny=warnings", *libraries, "example.rs"]
    subprocess.run(build, check=True, cwd=folder)
    return ["./example"]


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if any(is_run(words) for words, _ in blocks(page))],
    ids=lambda page: page.name,
)
def test_the_examples_run(page, tmp_path):
    for name in ["benches", "data", "docs"]:
        (tmp_path / name).symlink_to(ROOT / name)
    (tmp_path / "scripts").mkdir()
    for script in ROOT.glob("scripts/sample_*"):
        (tmp_path / "scripts" / script.name).symlink_to(script)
    # The script would build a release. Here it stands for the binary that has been built.
    (tmp_path / "scripts/fleetgen").symlink_to(os.environ["FLEETGEN"])
    for words, code in blocks(page):
        if is_run(words):
            command = {"sh": shell, "python": python, "rust": rust}[words[0]](code, tmp_path)
            streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
            done = subprocess.run(command, cwd=tmp_path, text=True, **streams)
            assert done.returncode == 0, f"{code}\n{done.stdout}"
        elif "output" in words:
            assert without_timing(done.stdout) == without_timing(code)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_within_the_project_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
