"""Exact blackjack against two other people's programs. See data/README.md."""

import csv
from collections import defaultdict
from dataclasses import fields, replace
from pathlib import Path

import pytest

from quasar_lib import blackjack
from quasar_lib.blackjack import Rules

REFERENCE = Path(__file__).parent / "data" / "reference"


def read(name):
    with (REFERENCE / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def rules_of(row):
    kinds = {rule.name: int if rule.type is bool else rule.type for rule in fields(Rules)}
    return Rules(**{name: kind(row[name]) for name, kind in kinds.items() if name in row})


def dealer_errors():
    for row in read("dealer.csv"):
        for final, chance in blackjack.dealer_odds(rules_of(row), int(row["upcard"])).items():
            yield abs(chance - float(row[final if final in row else f"p{final}"])), row


def hand_errors():
    for row in read("hands.csv"):
        rules, hand = rules_of(row), [int(row["card1"]), int(row["card2"])]
        values = blackjack.solve(rules).values(hand, int(row["upcard"]))
        assert ("split" in values) == bool(row["split"]), row
        assert ("surrender" in values) == rules.surrender, row
        lowest = {"9-11": 9, "10-11": 10}.get(rules.double_on)
        assert ("double" in values) == (not lowest or lowest <= blackjack.total(hand) <= 11), row
        if "double" not in values:  # the file has a value for it all the same
            anything = blackjack.solve(replace(rules, double_on="any"))
            values["double"] = anything.values(hand, int(row["upcard"]))["double"]
        for action, value in values.items():
            yield abs(value - (-0.5 if action == "surrender" else float(row[action]))), row


def edge_errors(name="edges.csv"):
    for row in read(name):
        yield abs(blackjack.solve(rules_of(row)).expected_return - float(row["ev"])), row


@pytest.mark.parametrize("errors", [dealer_errors, hand_errors, edge_errors])
def test_every_row_of_farmers_figures(errors):
    rows = list(errors())
    assert len(rows) > 50
    assert [(error, row) for error, row in rows if not error < 1e-9] == []


def test_every_row_of_hoppes_edges():
    by_deck = defaultdict(list)
    for error, row in edge_errors("edges_other_rules.csv"):
        by_deck[row["decks"] == "inf"].append(error)
    assert all(error < 1e-9 for error in by_deck[True]) and by_deck[True]
    assert all(error < 1e-4 for error in by_deck[False]) and by_deck[False]


@pytest.mark.parametrize("row", read("charts.csv"), ids=lambda row: row["chart"])
def test_chart_cell_for_cell_and_its_return(row, tmp_path):
    rules = rules_of(row)
    chart = blackjack.solve(rules).chart
    for line in read(f"charts/{row['chart']}.csv"):
        hand = line.pop("hand")
        assert {up: chart.code(hand, up) for up in line} == line, hand
    expected = pytest.approx(float(row["ev"]), abs=float(row["tolerance"]))
    assert blackjack.evaluate(chart, rules) == expected
    assert blackjack.edge(rules) == expected

    chart.save(tmp_path / "saved.csv")
    theirs = (REFERENCE / "charts" / f"{row['chart']}.csv").read_text()
    assert (tmp_path / "saved.csv").read_text().splitlines() == theirs.splitlines()


def test_the_outcomes_average_to_the_exact_return():
    rows = read("outcomes.csv")
    mean = sum(float(row["outcome"]) * float(row["probability"]) for row in rows)
    assert blackjack.solve(rules_of(rows[0])).expected_return == pytest.approx(mean, abs=1e-9)
