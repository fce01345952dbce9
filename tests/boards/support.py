"""Invented papers that report figures, in a sentence or in a table."""

from dataclasses import replace

from paperatlas.records import Setting
from tests.support import paper
from tests.whole_papers import whole


def abstract(id, text, *results, data=("BirdSet",), metrics=(), others=(), method="FooNet"):
    """A paper that proposes `method`. Each result is typed as "value ; metric ; benchmark", or with "; method" too."""
    facts = [f"M* {method} = proposes", *(f"M {name}" for name in others)]
    facts += [*(f"B {name} = evaluated_on" for name in data), *(f"E {name} = measured_by" for name in metrics)]
    for result in results:
        value, *slots = result.split(" ; ")
        facts.append(f"R {value} ; score ; {' ; '.join([*slots, method][:3])}")
    return paper(f"Study {id} offers {method}. {text}", *facts, id=id, title=f"Study {id}", year=2025)


def tabled(
    id,
    *rows,
    metric="accuracy",
    on="BirdSet",
    setting=(),
    year=2025,
    headers=None,
    caption="Main results.",
    others=(),
    metrics=(),
    **fields,
):
    """A paper with one table. A row is a method, then its figures; the first is the paper's own.

    "FooNet | model=7B" gives a row a setting. `setting` holds for all, and `headers` stand over the columns.
    """
    names = [row[0].split(" | ")[0] for row in rows]
    methods = list(dict.fromkeys(name for name in names if not name.islower()))
    facts = [f"M* {names[0]} = proposes", *(f"M {name} = compares" for name in methods[1:])]
    facts += [f"B {on} = evaluated_on", f"E {metric} = measured_by", *(f"B {name}" for name in others)]
    facts += [f"E {name}" for name in metrics]
    grid = [(metric, *[on] * (len(rows[0]) - 1)), *((name, *row[1:]) for name, row in zip(names, rows, strict=True))]
    text = f"Study {id} offers {names[0]}."
    passage = f"We try {', '.join(methods)} on {', '.join([on, *others])}, for {', '.join([metric, *metrics])}."
    record, found = whole(text, passage, *facts, rows=grid, caption=caption, id=id, title=f"Study {id}", year=year)

    def typed(result):
        row = rows[result.cell.row - 1][0]
        own = [Setting(*part.split("=", 1)) for part in row.split(" | ")[1:]]
        header = headers[result.cell.column - 1] if headers else on
        return replace(
            result,
            kind="score" if row.split(" | ")[0] == names[0] else "base",
            settings=(*(Setting("protocol", text) for text in setting), *own),
            cell=replace(result.cell, row_header=row, column_header=header),
            **{"better": None} | fields,
        )

    return record, replace(found, results=tuple(map(typed, found.results)))


def ranking(rows):
    return [(row["rank"], row["method"], row["text"]) for row in rows]


def boards(rows):
    """The figures of each board, by its title."""
    titles = dict.fromkeys(row["board"] for row in rows)
    return {title: [row["text"] for row in rows if row["board"] == title] for title in titles}
