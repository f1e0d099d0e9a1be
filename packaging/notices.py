"""Prints the licence notices of the fonts and crates in a build for the target triples that are its arguments.

It reads only what cargo has fetched, and fails on a crate for which it can give no licence text.
"""

import json
import re
import subprocess
import sys
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
LICENCE_FILE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)
NOT_BUILT = {"benches", "examples", "tests"}
# For crates that ship no text, in order of choice.
STANDARD_TEXTS = {
    "Apache-2.0": ROOT / "LICENSE-APACHE",
    "MIT": ROOT / "packaging/licences/MIT.txt",
    "BSL-1.0": ROOT / "packaging/licences/BSL-1.0.txt",
}
# The crate of egui's own fonts, whose licences lie beside them.
FONT_CRATE = "epaint_default_fonts"

Crate = dict[str, Any]


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], cwd=ROOT, encoding="utf-8")


def linked_crates(triples: list[str]) -> list[Crate]:
    targets = [f"--target={triple}" for triple in triples]
    tree = cargo("tree", "--edges=normal,no-proc-macro", "--prefix=none", *targets)
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    crates = json.loads(cargo("metadata", "--format-version=1"))["packages"]
    return [crate for crate in crates if crate["source"] and (crate["name"], f"v{crate['version']}") in linked]


def is_licence(path: Path) -> bool:
    return bool(LICENCE_FILE.match(path.name)) and path.suffix != ".rs" and NOT_BUILT.isdisjoint(path.parts)


def standard_text(crate: Crate) -> Path:
    # Of "(A OR B) AND C", only A and B are choices. The rest has no text here, unless it is the fonts'.
    choices, *others = (crate["license"] or "").split(" AND ")
    offered = re.split(r" OR |/", choices.strip("()"))
    for name, path in STANDARD_TEXTS.items():
        if name in offered and (not others or crate["name"] == FONT_CRATE):
            return path
    sys.exit(f"{crate['name']} ships no licence text, and packaging/licences has none for {crate['license']}")


def notices(triples: list[str]) -> Iterator[tuple[str, Path]]:
    """Each thing in the build, with each file that holds terms for it."""
    for path in sorted((ROOT / "assets/fonts").glob("LICENSE-*.txt")):
        yield f"The font {path.stem.removeprefix('LICENSE-')}", path
    for crate in linked_crates(triples):
        folder = Path(crate["manifest_path"]).parent
        name = f"{crate['name']} {crate['version']}"
        if crate["name"] == FONT_CRATE:
            for path in sorted(folder.glob("fonts/*.txt")):
                yield f"The fonts in {name}: {path.name}", path
        shipped = [
            path for path in sorted(folder.rglob("*")) if path.is_file() and is_licence(path.relative_to(folder))
        ]
        authors = ", ".join(re.sub(r" *<.*>", "", author) for author in crate["authors"]) or "its authors"
        for path in shipped or [standard_text(crate)]:
            yield f"{name} ({crate['license']}), by {authors}. Source: {crate['repository'] or 'crates.io'}", path


def main() -> None:
    holders: defaultdict[str, list[str]] = defaultdict(list)
    for holder, path in notices(sys.argv[1:]):
        holders[path.read_text(encoding="utf-8", errors="replace").strip("\n")].append(holder)
    parts = ["Riposte holds these fonts and crates, unchanged. NOTICES-RUST.html covers Rust's standard library."]
    for text, names in holders.items():
        lines = (textwrap.fill(name, 100, subsequent_indent="  ", break_on_hyphens=False) for name in names)
        parts.append("\n".join(["=" * 100, *lines, "-" * 100, text]))
    sys.stdout.buffer.write("\n\n".join(parts).encode() + b"\n")


if __name__ == "__main__":
    main()
