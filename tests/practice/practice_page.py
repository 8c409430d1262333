"""Page object for the practice page."""

from fractions import Fraction

from browser_tabs import write_standalone_page
from examples import create_lesson
from practice.student import compute_step, round_significant

# The student's name for a field, where the page's is another.
FIELD_IDS = {
    "squares": "sum-square",
    "products": "sum-product",
    "errors": "sum-error",
    "next-w": "new-w",
    "next-b": "new-b",
}
STUDENT_KEYS = {page: student for student, page in FIELD_IDS.items()}
FILL_FIELDS = """entries => {
  document.querySelector("[data-press=clear]").click();
  const inputs = Object.keys(entries).map((id) => document.getElementById(id));
  for (const input of inputs) {
    input.value = entries[input.id];
    input.dispatchEvent(new Event("input"));
  }
  document.querySelector("[data-press=check]").click();
  return inputs.map(({id}) => document.getElementById(`${id}-verdict`).textContent);
}"""
READ_PROBLEM = """() => [
  [...document.querySelectorAll(".sw-table tbody tr")]
    .filter((row) => row.checkVisibility()).map((row) => row.innerText),
  ["w", "b", "rate"].map((key) => document.querySelector(`[data-value=${key}]`).textContent),
]"""


def get_field_id(field):
    return f"sw-{FIELD_IDS.get(field, field)}"


def parse_number(printed):
    significant_digits, _, power = (
        printed.replace("−", "-").replace(",", "").partition("\xa0×\xa010")
    )
    power = power.translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789"))
    return Fraction(significant_digits) * Fraction(10) ** int(power or 0)


class PracticePage:
    """The page with no theme around it, which is far quicker than a site."""

    def __init__(self, tabs, directory):
        self.tab = tabs.get_tab(directory / "page.html")
        self.page = self.tab.page

    def show(self, lesson):
        self.lesson = lesson
        self.tab.show(write_standalone_page(self.tab.home.parent, lesson, "practice"))

    def open(self, lesson=None, **settings):
        self.show(lesson or create_lesson(**settings))
        self.read_problem()
        return self

    def reload_page(self):
        self.tab.show(self.tab.home)

    def select_problem(self, problem):
        self.page.get_by_label("Problem", exact=True).select_option(index=problem)
        self.read_problem(small=problem > 0)

    def read_problem(self, small=False):
        """Takes the problem from what is on the screen."""
        table, start = self.page.evaluate(READ_PROBLEM)
        rows = [
            [parse_number(cell) for cell in row.split("\t")[1:]] for row in table if "…" not in row
        ]
        self.points, self.raw_xs = [row[-2:] for row in rows], [row[0] for row in rows]
        self.start = list(map(parse_number, start))
        self.others = (
            None if small else self._compute_subtotals(max(self.lesson.evaluator.digits, 4))
        )

    def _compute_subtotals(self, digits):
        columns, scaling = self.lesson.dataset, next(iter(self.lesson.scalings), None)
        mean, sd = map(Fraction, (scaling.mean, scaling.sd) if scaling else (0, 1))
        pairs = zip(columns.xs, columns.ys, strict=True)
        rest = [((Fraction(x) - mean) / sd, y) for x, y in pairs][len(self.points) :]
        if not rest:
            return None
        sums = compute_step(rest, *self.start, error=self.lesson.notation.error_kind)
        fields = "squares", "products", "errors"
        return {"count": len(rest)} | {
            b: Fraction(round_significant(sums[b], digits)) for b in fields
        }

    def compute_step(self, mistake=None, **options):
        notation = self.lesson.notation
        options = {"others": self.others, "raw_xs": self.raw_xs} | options
        return compute_step(
            self.points, *self.start, notation.loss_kind, notation.error_kind, mistake, **options
        )

    def fill_fields(self, entries):
        """Clear the page, fill in `entries`, and return each field's message."""
        texts = {get_field_id(field): str(text) for field, text in entries.items()}
        return dict(zip(entries, self.page.evaluate(FILL_FIELDS, texts), strict=True))

    def list_rejected(self, entries):
        verdicts = self.fill_fields(entries)
        return {
            field: (entries[field], message)
            for field, message in verdicts.items()
            if "✓" not in message
        }

    def get_verdict(self, field, text):
        return self.fill_fields({field: text})[field]

    @property
    def outcome(self):
        return self.page.evaluate("document.querySelector('[data-part=outcome]').textContent")


def round_results(results, significant_digits):
    return {field: round_significant(value, significant_digits) for field, value in results.items()}
