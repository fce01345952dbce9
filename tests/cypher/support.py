"""Three invented papers, few enough to work out any query's answer by hand."""

from tests.support import paper

PAPERS = [
    paper(
        "FooNet does parsing. It uses attention. It gets 91.5% accuracy on TreeSet.",
        "M* FooNet = proposes",
        "T parsing = addresses",
        "M attention = uses",
        "D TreeSet = evaluated_on",
        "E accuracy = measured_by",
        "R 91.5% ; score ; accuracy ; TreeSet ; FooNet",
        id="a",
        title="Foo",
        year=2023,
        venue="Invented",
        authors=("A. Author", "B. Author"),
    ),
    paper(
        "BarNet does parsing. It extends FooNet.",
        "M* BarNet = proposes",
        "T parsing = addresses",
        "M FooNet = extends",
        id="b",
        title="Bar",
        year=2024,
    ),
    paper("BazNet extends BarNet.", "M* BazNet = proposes", "M BarNet = extends", id="c", title="Baz"),
]

ENDLESS = "UNWIND range(1, 99999) AS a UNWIND range(1, 99999) AS b RETURN max(sin(a + b))"
