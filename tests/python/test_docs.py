"""The examples of the docstrings and the pages run."""

import doctest
import importlib
import pkgutil
import re
from pathlib import Path

import numpy as np
import pytest
from conftest import ROOT

import gridroute

MODULES = ["gridroute", *(f"gridroute.{found.name}" for found in
                          pkgutil.iter_modules(gridroute.__path__))]


def test_docstrings():
    names = {"gridroute": gridroute, "np": np, "Path": Path}
    results = [doctest.testmod(importlib.import_module(name), extraglobs=names) for name in MODULES]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 30


@pytest.mark.parametrize("page", [page for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
                                  if "```pycon" in page.read_text()], ids=lambda page: page.name)
def test_pages(page):
    Path("examples").symlink_to(ROOT / "examples")
    blocks = re.findall(r"```pycon\n(.*?)```", page.read_text(), re.DOTALL)
    test = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page.name, page.name, 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert result.failed == 0 and result.attempted > 1


def test_the_examples_of_past_releases():
    results = [doctest.testfile(str(file), module_relative=False)
               for file in ROOT.glob("tests/releases/*/python.txt")]
    assert results and all(result.failed == 0 < result.attempted for result in results)


def test_the_types_of_the_keywords_are_those_of_the_table():
    for types, is_reading in (gridroute.Options, False), (gridroute._maps.Reading, True):
        names = {name for name, for_reading, *_ in gridroute._core.keywords()
                 if for_reading == is_reading}
        assert set(types.__annotations__) == names | {"rules", "cell_size"}


def test_the_package_has_its_types_and_one_version():
    folder = Path(gridroute.__file__).parent
    assert (folder / "py.typed").exists() and (folder / "_core.pyi").exists()
    assert f'version = "{gridroute.__version__}"' in (ROOT / "pyproject.toml").read_text()
