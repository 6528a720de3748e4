"""Packs what has been built into the files of a release. It runs on every platform, and needs only Python and Rust."""

import argparse
import hashlib
import html
import importlib.util
import json
import re
import shutil
import subprocess
import tarfile
import tempfile
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parent.parent
WEB = ROOT / "bindings/web"
VERSION = tomllib.loads((ROOT / "Cargo.toml").read_text("utf-8"))["workspace"]["package"]["version"]
PAGE = "pentachess.html"
# npm packs a file with such a name unasked.
NOTICES = "LICENSE.third-party.txt"
PLATFORMS = {
    "x86_64-unknown-linux-gnu": "linux-x86_64",
    "aarch64-unknown-linux-gnu": "linux-aarch64",
    "aarch64-apple-darwin": "macos-aarch64",
    "x86_64-pc-windows-gnullvm": "windows-x86_64",
    "x86_64-pc-windows-msvc": "windows-x86_64",
}


class Dependency(NamedTuple):
    title: str
    licence_texts: list[str]


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout.strip()


@cache
def cargo_metadata() -> Any:
    return json.loads(output_of("cargo", "metadata", "--locked", "--format-version=1"))


def rust_docs() -> Path:
    return Path(output_of("rustc", "--print", "sysroot"), "share/doc/rust")


def licence_texts(folder: Path) -> list[str]:
    files = (file for file in sorted(folder.iterdir()) if re.match("(?i)(un)?licen[cs]e|copy|notice", file.name))
    return [file.read_text("utf-8").strip() for file in files if file.is_file()]


def standard_text(crate: Any) -> str:
    """For a crate that was published without its licence file."""
    choices = crate["license"].split(" OR ")
    if "MIT" in choices:
        holders = ", ".join(crate["authors"]) or f"the authors of {crate['name']}"
        terms = (ROOT / "LICENSE").read_text("utf-8").partition("Permission is")
        return f"MIT License\n\nCopyright (c) {holders}\n\n{''.join(terms[1:]).strip()}"
    if "BSL-1.0" in choices:
        return "The Boost Software License 1.0 asks for no notice in compiled code."
    raise SystemExit(f"the crate {crate['name']} has no licence file, and no text is known for {crate['license']}")


def crates(package: str, target: str) -> Iterator[Dependency]:
    """Those that are compiled into the package."""
    flags = ["--locked", "--edges=normal,no-proc-macro", "--prefix=none", f"--package={package}", f"--target={target}"]
    used = {tuple(line.split()[:2]) for line in output_of("cargo", "tree", *flags).splitlines()}
    for crate in cargo_metadata()["packages"]:
        if crate["source"] and (crate["name"], f"v{crate['version']}") in used:
            title = f"{crate['name']} {crate['version']} ({crate['license']}) {crate['repository'] or ''}"
            yield Dependency(
                title.strip(), licence_texts(Path(crate["manifest_path"]).parent) or [standard_text(crate)]
            )


def npm_packages() -> Iterator[Dependency]:
    """Those that the page imports, and theirs."""
    sources = "".join(file.read_text("utf-8") for file in (WEB / "page/src").rglob("*.ts*"))
    names = sorted(set(re.findall(r'from "((?:@[\w-]+/)?\w[\w-]*)(?:/[^"]*)?";', sources)) - {"pentachess"})
    for name in names:
        folder = WEB / "node_modules" / name
        manifest = json.loads((folder / "package.json").read_text("utf-8"))
        names += [needed for needed in manifest.get("dependencies", {}) if needed not in names]
        if not (texts := licence_texts(folder)):
            raise SystemExit(f"the npm package {name} has no licence file")
        yield Dependency(f"{name} {manifest['version']} ({manifest['license']})", texts)


def standard_library() -> Dependency:
    page = (rust_docs() / "COPYRIGHT-library.html").read_text("utf-8")
    seen: set[str] = set()

    def once(licence: re.Match[str]) -> str:
        words = " ".join(licence[0].split())
        is_new = words not in seen
        seen.add(words)
        return licence[0] if is_new else "(The same text as above.)"

    text = html.unescape(re.sub("<[^>]*>", "", re.sub("(?s)<pre>.*?</pre>", once, page)))
    return Dependency("Rust's standard library (MIT OR Apache-2.0)", [re.sub(r"\s*\n\s*\n\s*", "\n\n", text).strip()])


def mingw_runtime() -> Dependency:
    """Zig links its start-up code into a program for Windows."""
    zig = importlib.util.find_spec("ziglang")
    assert zig and zig.origin
    return Dependency("The MinGW-w64 runtime", licence_texts(Path(zig.origin).parent / "lib/libc/mingw"))


def notices(*dependencies: Dependency) -> bytes:
    """Each text stands once, under the names of all that share it."""
    titles = defaultdict(list)
    for dependency in (*dependencies, standard_library()):
        for text in dependency.licence_texts:
            titles[text].append(dependency.title)
    rule = "=" * 80
    sections = [f"{rule}\n" + "\n".join(names) + f"\n{rule}\n\n{text}\n" for text, names in titles.items()]
    preface = (
        "pentachess includes this software unchanged. The source of each crate is at the address beside its name.\n"
    )
    return "\n".join([preface, *sections]).encode()


def pack(folder: Path, name: str, files: dict[str, bytes], *, as_zip: bool) -> None:
    """Writes an archive that unpacks into one folder, and prints its path."""

    def neutral(entry: tarfile.TarInfo) -> tarfile.TarInfo:
        entry.mode = 0o755 if entry.isdir() or entry.name.endswith("/pentachess") else 0o644
        entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "", ""
        return entry

    with tempfile.TemporaryDirectory() as stage:
        for relative, content in files.items():
            path = Path(stage, name, relative)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        if as_zip:
            print(shutil.make_archive(str(folder / name), "zip", stage, name))
        else:
            with tarfile.open(folder / f"{name}.tar.gz", "w:gz") as archive:
                archive.add(Path(stage, name), name, filter=neutral)
            print(archive.name)


def archive(folder: Path, target: str) -> None:
    """Packs the program for a target, with the page that is in the folder."""
    is_windows = "windows" in target
    program = "pentachess.exe" if is_windows else "pentachess"
    runtime = [mingw_runtime()] if target.endswith("gnullvm") else []
    texts = {
        "README.txt": (ROOT / ".ci/guide.txt").read_bytes(),
        "LICENSE.txt": (ROOT / "LICENSE").read_bytes(),
        NOTICES: notices(*crates("pentachess", target), *runtime),
    }
    built = Path(cargo_metadata()["target_directory"], target, "release", program)
    files = {program: built.read_bytes(), PAGE: (folder / PAGE).read_bytes(), **texts}
    pack(folder, f"pentachess-{VERSION}-{PLATFORMS[target]}", files, as_zip=is_windows)


def web(folder: Path) -> None:
    """Packs the npm package, the page as one file, and the site."""
    dist, licence = WEB / "dist", (ROOT / "LICENSE").read_bytes()
    engine = list(crates("pentachess-web", "wasm32-unknown-unknown"))
    (WEB / NOTICES).write_bytes(notices(*engine))
    output_of("npm", "pack", "--silent", WEB, "--pack-destination", folder)
    (WEB / NOTICES).unlink()

    # The one file gets passed on alone, so it carries its notices inside.
    page_notices = notices(*npm_packages(), *engine)
    comment = re.sub(rb"(?<=--)(?=!?>)|(?<=<!)(?=--)", b" ", licence + b"\n" + page_notices)
    (folder / PAGE).write_bytes((dist / PAGE).read_bytes() + b"<!--\n" + comment + b"-->\n")

    public = [file.name for file in (WEB / "page/public").iterdir()]
    assets = [f"assets/{file.name}" for file in (dist / "assets").iterdir()]
    site = {name: (dist / name).read_bytes() for name in ["index.html", "offline.js", *public, *assets]}
    pack(folder, f"pentachess-{VERSION}-site", {**site, "LICENSE.txt": licence, NOTICES: page_notices}, as_zip=True)


def wheel_notices() -> None:
    """Writes the notices for this machine's wheel where maturin will find them."""
    host = output_of("rustc", "--print", "host-tuple")
    (ROOT / "bindings/python" / NOTICES).write_bytes(notices(*crates("pentachess-python", host)))


def checksums(folder: Path) -> None:
    """Writes SHA256SUMS, for `sha256sum --check`."""
    files = sorted([*folder.glob(f"pentachess-{VERSION}[-.]*"), *folder.glob(PAGE)])
    lines = "".join(f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}\n" for file in files)
    (folder / "SHA256SUMS").write_bytes(lines.encode())
    print(lines, end="")


def check_tag(tag: str) -> None:
    """Fails unless the tag names the version."""
    if tag != f"v{VERSION}":
        raise SystemExit(f"the tag is {tag}, but Cargo.toml has the version {VERSION}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    for function, parameters in [
        (archive, ["folder", "target"]),
        (web, ["folder"]),
        (wheel_notices, []),
        (checksums, ["folder"]),
        (check_tag, ["tag"]),
    ]:
        command = commands.add_parser(function.__name__.replace("_", "-"), help=function.__doc__)
        command.set_defaults(function=function)
        for name in parameters:
            command.add_argument(name, type=(lambda path: Path(path).resolve()) if name == "folder" else str)
    arguments = vars(parser.parse_args())
    arguments.pop("function")(**arguments)


if __name__ == "__main__":
    main()
