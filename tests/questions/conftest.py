import pytest

from tests.support import atlas_of, naming, paper


@pytest.fixture
def make(tmp_path):
    return lambda *papers: atlas_of(tmp_path / "atlas", papers)


@pytest.fixture(scope="session")
def field(tmp_path_factory):
    """A small invented field. Tests must not change it."""
    papers = [
        paper(
            "We propose FooNet for bird tracking. It uses optical flow. "
            "FooNet lifts accuracy on BirdBench from 70.0% to 91.2%, a gain of 21.2%. Its error rate there is 8.8%.",
            "M* FooNet = proposes",
            "T bird tracking = addresses",
            "M optical flow = uses",
            "B BirdBench = evaluated_on",
            "E accuracy = measured_by",
            "E error rate = measured_by",
            "R 70.0% ; base ; accuracy ; BirdBench ; ",
            "R 91.2% ; score ; accuracy ; BirdBench ; FooNet",
            "R 21.2% ; gain ; accuracy ; BirdBench ; FooNet",
            "R 8.8% ; score ; error rate ; BirdBench ; FooNet",
            id="foo",
            title="Following birds",
            year=2024,
            venue="Venue A",
            doi="10.0000/Foo",
            url="https://example.org/foo",
        ),
        paper(
            "BarNet does bird tracking with a Kalman filter. It beats FooNet. "
            "It has 95.0% accuracy and a 5.0% error rate on BirdBench, and 99.0% on BirdBench Verified.",
            "M* BarNet = proposes",
            "T bird tracking = addresses",
            "M Kalman filter = uses",
            "M FooNet = outperforms",
            "B BirdBench = evaluated_on",
            "B BirdBench Verified = evaluated_on",
            "E accuracy = measured_by",
            "E error rate = measured_by",
            "> BirdBench Verified part_of BirdBench",
            "R 95.0% ; score ; accuracy ; BirdBench ; BarNet",
            "R 5.0% ; score ; error rate ; BirdBench ; BarNet",
            "R 99.0% ; score ; accuracy ; BirdBench Verified ; BarNet",
            id="bar",
            title="Filtering flocks",
            year=2025,
            venue="Venue B",
        ),
        paper(
            "Owls need night tracking, a kind of bird tracking. We test on OwlSet, for accuracy.",
            "T night tracking = addresses",
            "T bird tracking",
            "D OwlSet = evaluated_on",
            "E accuracy = measured_by",
            "> night tracking is_a bird tracking",
            id="owl",
            title="Owls",
            year=2025,
            venue="Venue B",
        ),
        naming("far", "C island effect = addresses", year=2025),
    ]
    return atlas_of(tmp_path_factory.mktemp("field") / "atlas", papers)
