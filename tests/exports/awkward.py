"""An invented atlas whose text is as hard to quote as can be."""

from tests.support import atlas_of, paper
from tests.whole_papers import elm

TEXT = (
    'it\'s "quoted", \\" C:\\new\\users \\u0027 \\uZZZZ \\\\ \'}]) MATCH (n) DELETE n; // $rows $atlas `x` '
    "<a>&amp;]]> line\nfeed\r\nreturn\r:exit\ttab \x00\x01\x1b[31m\x7f\x85\u2028\ufffe 知识图谱 🙂 end\\"
)
METHOD = 'O\'Net "图" <1>'


def awkward_atlas(folder):
    first = paper(
        f"We propose {METHOD} for 图像分类, 'plain' & C:\\dir. "
        "It gains 2.5% accuracy on Foo-10 and scores 0.00001 there.",
        f"M* {METHOD} = proposes",
        "T 图像分类 = addresses",
        "D Foo-10 = evaluated_on",
        "E accuracy = measured_by",
        f"R 2.5% ; gain ; accuracy ; Foo-10 ; {METHOD}",
        f"R 0.00001 ; score ; ; Foo-10 ; {METHOD}",
        id='it\'s/"1" \\ 图',
        title=TEXT,
        authors=("A. Author; Jr.", TEXT),
        venue='=HYPERLINK("x")',
        year=2024,
    )
    second = paper(
        f"BarNet uses {METHOD} for 图像分类.",
        "M* BarNet = proposes",
        f"M {METHOD} = uses",
        "T 图像分类 = addresses",
        id="method",
        title="@BarNet",
    )
    third = paper("BazNet tackles 图像分类.", "M* BazNet = proposes", "T 图像分类 = addresses", title="-BazNet")
    return atlas_of(folder, [first, second, third, elm(id="elm")])
