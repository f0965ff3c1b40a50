import os
import shutil

import pytest
from hypothesis import settings
from support.projects import lexloom

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.register_profile("fuzz", deadline=None, max_examples=3000, database=None)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "seeded"))
os.environ["OMP_NUM_THREADS"] = "1"  # The tests already run side by side.


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a slow fixture go to one worker, so that it is built once."""
    for item in items:
        for fixture in {"sample", "stanza_site"} & set(item.fixturenames):
            item.add_marker(pytest.mark.xdist_group(fixture))


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """A project that has run the whole sample. Tests that change it take a copy."""
    folder = tmp_path_factory.mktemp("sample") / "my prøject"
    lexloom("init", folder)
    lexloom("run", "--cores", "2", cwd=folder)
    return folder


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not chromium and not os.environ.get("LEXLOOM_REQUIRE_BROWSER"):
        pytest.skip("Chromium is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])
