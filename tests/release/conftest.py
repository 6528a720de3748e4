"""These tests take the files of a release as a user gets them. .ci/release builds the files and names them here."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--file", action="append", default=[], help="a file to test, or a URL that pip can install")
    parser.addoption("--runner", help="the emulator for another platform's program: wine or qemu-aarch64")
    parser.addoption("--environment", help="where to make Python environments; PyO3 is rebuilt whenever it moves")


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if "file" in metafunc.fixturenames:
        if not (files := metafunc.config.getoption("file")):
            raise pytest.UsageError("name what to test with --file")
        metafunc.parametrize("file", files, ids=lambda file: file.rpartition("/")[2], scope="module")
