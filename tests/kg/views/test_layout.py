import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

from kg.views.layout import islands, smoothed


def gaps(places, radii):
    return (squareform(pdist(places)) - radii - radii[:, None])[np.triu_indices(len(radii), 1)]


@pytest.mark.parametrize("count", [1, 2, 3, 40, 600])
@pytest.mark.parametrize("spread", [0, 1])
def test_no_circles_overlap_and_each_lies_in_its_region(count, spread):
    random = np.random.default_rng(count)
    radii = 2.5 + random.pareto(2, count).clip(max=30)
    layout = islands(spread * random.normal(size=(count, 16)), np.zeros(count), radii)
    assert (gaps(layout.places, radii) > 0).all() and (gaps(layout.centres, layout.radii) > 0).all()
    from_centre = np.linalg.norm(layout.places - layout.centres[layout.region], axis=1)
    assert (from_centre + radii < layout.radii[layout.region]).all()


def test_tied_primitives_lie_near_each_other_even_if_their_vectors_are_noise():
    random = np.random.default_rng(0)
    family = np.arange(400) % 10
    ties = np.array(
        [(row, other) for row in range(400) for other in random.choice(np.flatnonzero(family == family[row]), 6)]
    )
    vectors = smoothed(random.normal(size=(400, 64)), ties)
    places = islands(vectors, np.zeros(400), np.full(400, 4.0)).places
    distance, kin = pdist(places), pdist(family[:, None]) == 0
    assert distance[kin].mean() < distance[~kin].mean() / 2
    assert (places == islands(vectors, np.zeros(400), np.full(400, 4.0)).places).all()


def test_negative_regions_lie_to_the_left():
    polarities = np.repeat([-0.8, 0, 0.8], 100)
    vectors = np.random.default_rng(0).normal(size=(300, 64)) / 8
    x = islands(vectors, polarities, np.full(300, 4.0)).places[:, 0]
    assert x[:100].mean() < x[100:200].mean() < x[200:].mean()
