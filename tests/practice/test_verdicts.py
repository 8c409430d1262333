"""The sentences that the page shows for verdicts. tests/scripts has the grader's own tests."""

from practice.practice_page import round_results
from practice.student import MISTAKE_NAMES, round_significant


def test_an_entry_gets_the_verdict_for_its_distance(practice):
    practice.open()
    expected = {
        "-32.585": "✓ Right.",
        "-32.6": "✓ Right. We get −32.585.",
        "-33": "Not yet. If you rounded, keep at least 3 significant figures.",
        "-32.9": "✗ Not yet, but very close. Check your arithmetic.",
        **dict.fromkeys(["-40", "0", "1e9999"], "✗ Not yet. Have another go."),
    }
    assert {text: practice.get_verdict("products", text) for text in expected} == expected
    errors = {
        f"error-{i}": round_significant(practice.compute_step()[f"error-{i}"], 4)
        for i in range(1, 6)
    }
    verdict = practice.fill_fields(errors | {"products": "-32.599"})["products"]
    assert verdict == "✓ Right, with your rounding. We get −32.585."
    for text in "abc", "-", "1.2.3", "1e", "--13.034", "1e99999999", "<b>1":
        assert "can't read" in practice.get_verdict("products", text)


def test_a_mistake_is_named_and_later_fields_name_its_field(practice):
    practice.open()
    for mistake, name in MISTAKE_NAMES.items():
        verdicts = practice.fill_fields(round_results(practice.compute_step(mistake), 12))
        assert any(name in message for message in verdicts.values()), mistake
    entries = round_results(practice.compute_step("sign-flipped"), 3)
    verdicts = practice.fill_fields({field: entries[field] for field in ("grad-w", "next-w")})
    assert verdicts["next-w"].endswith("began at the gradient for the weight.")
    assert practice.outcome == "Look again at the gradient for the weight."
    entries = round_results(practice.compute_step(), 4)
    verdicts = practice.fill_fields(entries | {"products": -entries["products"]})
    assert verdicts["products"] == "✗ The size is right, but check the sign."
