import shutil

import pytest

from tests.editions.sample import FORMAT_1


@pytest.fixture
def folder(tmp_path):
    """A copy of the sample edition, to edit."""
    return shutil.copytree(FORMAT_1, tmp_path / "edición")
