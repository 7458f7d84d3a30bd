import cv2
import pytest

from companion.dice_vision import Reader


@pytest.fixture(scope="session")
def reader():
    return Reader()


@pytest.fixture(autouse=True, scope="session")
def _one_thread():
    """OpenCV's pool only slows down tests that run side by side."""
    cv2.setNumThreads(1)
