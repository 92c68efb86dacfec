import numpy as np

from robustlens.plots.labels import place_labels


def test_a_label_goes_where_its_own_point_is_the_nearest():
    point = np.array([[100.0, 100.0]])
    size = np.array([[40.0, 10.0]])
    rival = [130.0, 110.0]  # 5 pixels from a label on the right, whose own point would be 8 away
    alone = place_labels(point, size, (200, 200), point)
    crowded = place_labels(point, size, (200, 200), np.array([*point, rival]))
    assert alone[0].tolist() == [128, 100]
    assert crowded[0].tolist() == [72, 100]
