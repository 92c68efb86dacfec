import numpy as np
import pytest
from scipy.ndimage import gaussian_filter

from algorithms.numerics.blur import gaussian_blur


@pytest.mark.parametrize("shape", [(3, 1, 1), (2, 3, 200), (2, 64, 65), (1, 300, 129)])
@pytest.mark.parametrize("sd", [1, 4])
def test_the_blur_is_scipys_at_any_size(shape, sd):
    pictures = np.random.default_rng(0).uniform(0, 255, shape).astype(np.float32)
    assert gaussian_blur(pictures, sd) == pytest.approx(gaussian_filter(pictures, (0, sd, sd)), abs=1e-3)
