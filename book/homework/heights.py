"""Homework on the family heights: the mid-parent, row medians, and what regression describes."""

from itertools import accumulate

from bookpress.homework import (
    Chance,
    Quantity,
    Sheet,
    exceeds,
    given,
    mean,
    problem,
    require,
)
from galton import printed

# Read once, and not in each of thousands of draws.
FACTOR, RATIO = printed.factor, printed.ratio


@problem("A forecast for one family")
def mid_parent(sheet: Sheet, chance: Chance) -> None:
    """Transmuting women's heights, the mid-parent, and forecasts for a son and a daughter."""
    factor = given(FACTOR, 2)
    sheet.say(
        f"Like Galton, multiply every woman's height by {factor} to put it on the men's scale. In "
        "a simulated town, children keep on average a fixed fraction of their mid-parent's "
        "deviation from the centre, which is the same in both generations. Heights are in inches."
    )
    centre = sheet.fact("centre", "Centre, on the men's scale", chance.between(67.5, 69.5, 1))
    kept = sheet.fact("slope", "Fraction kept, $b$", chance.between(0.58, 0.75, 2))
    father = sheet.fact("father", "Father's height", chance.between(63, 75, 1))
    mother = sheet.fact("mother", "Mother's height, as measured", chance.between(59, 69, 1))

    midparent = sheet.number(
        "Find the height of the mid-parent.",
        "x",
        (father + factor * mother) / 2,
        places=2,
        unit="inches",
        points=2,
        slips={"mother not scaled": (father + mother) / 2},
    )
    require(abs(midparent.value - centre.value) > 1.5)
    kept = kept.with_slips({"no regression": 1, "fraction lost for fraction kept": 1 - kept})
    son = sheet.number(
        "Forecast the adult height of a son.",
        r"\hat{y}",
        centre + kept * (midparent - centre),
        places=2,
        unit="inches",
        points=2,
    )
    sheet.number(
        "Forecast the adult height of a daughter, as a tape measure would give it.",
        "",
        son / factor,
        places=2,
        unit="inches",
        slips={"not scaled back": son},
    )
    taller = "taller" if exceeds(son, father, margin=0.3) else "shorter"
    side = "above" if midparent.value > centre.value else "below"
    sheet.words(
        "Is the son forecast to be taller or shorter than his father? Explain what has regressed, "
        "and towards what.",
        taller.capitalize(),
        f"He is forecast to be {taller}: {given(son, 2)} inches against {father}.",
        f"The mid-parent is {side} the centre, and the forecast lies part of the way back to "
        f"{centre}. It is the average of such sons that regresses, from the mid-parent's height "
        "and not from the father's.",
        choices=["Shorter", "Taller"],
        # regression from the father
        tempting="Shorter" if father.value > centre.value else "Taller",
    )


@problem("Two rows of a table")
def row_medians(sheet: Sheet, chance: Chance) -> None:
    """Medians of grouped heights, and the slope between two rows."""
    short, tall = given(chance.choice((65.5, 66.5)), 1), given(chance.choice((70.5, 71.5)), 1)
    sheet.say(
        "These simulated counts are set out like two rows of Galton's table. Each class of "
        "children is one inch wide, and is named by its middle. To find a median, take the height "
        "with exactly half of the row below it, spreading each class evenly over its width."
    )
    classes = sheet.column("child", "Child's height (inches)", range(63, 75))
    slope = chance.uniform(0.4, 0.9)
    rows = []
    for name, midparent in [("short", short), ("tall", tall)]:
        expected = 68.5 + slope * (midparent.value - 68.5)
        children = [round(y) for y in chance.normals(2 * chance.randint(20, 32), expected, 1.9)]
        counts = [children.count(round(middle.value)) for middle in classes]
        rows.append(sheet.column(name, f"Mid-parents of {midparent}", counts))

    low = _ask_median(sheet, short, classes, rows[0])
    high = _ask_median(sheet, tall, classes, rows[1])
    rise = (high - low) / (tall - short)
    require(0.3 < rise.value < 0.95)
    ratio = sheet.number(
        "Find the slope of the line through the two medians, in inches of child for each inch of "
        "mid-parent.",
        "b",
        rise,
        places=3,
        slips={"slope upside down": 1 / rise},
    )
    steeper = exceeds(ratio, RATIO, margin=0.04)
    amount = "less" if steeper else "more"
    sheet.words(
        f"Galton's ratio was {RATIO.text}. In inches, do these children regress more or "
        "less than his did? Say what he meant by the “mediocrity” that they regress towards.",
        amount.capitalize(),
        f"They keep {given(ratio, 2)} of the deviation, a {'larger' if steeper else 'smaller'} "
        f"share than {RATIO.text}, so they regress {amount}.",
        "Mediocrity is the middle height of the population, approached from either side.",
        choices=["Less", "More"],
    )


def _ask_median(
    sheet: Sheet, midparent: Quantity, classes: list[Quantity], counts: list[Quantity]
) -> Quantity:
    running = list(accumulate(count.value for count in counts))
    half = running[-1] / 2
    require(half not in running)
    index = next(index for index, reached in enumerate(running) if reached > half)
    below, inside = running[index] - counts[index].value, counts[index]
    edge = (classes[index] - 0.5).evaluated()
    sheet.note(
        f"Of {running[-1]:.0f} children, {below:.0f} are below {edge}, and the next class "
        f"holds {inside}."
    )
    return sheet.number(
        f"Find the median child of the mid-parents of {midparent} inches.",
        "",
        edge + (given(half, 1) - below) / inside,
        places=2,
        unit="inches",
        points=2,
        slips={"started from the middle of the class": classes[index] + (half - below) / inside},
    )


@problem("Eight tall families")
def tall_families(sheet: Sheet, chance: Chance) -> None:
    """Regression describes the average child, not each child."""
    centre = chance.between(67, 69)
    sheet.say(
        f"In a simulated town, mid-parents and children both average {centre} inches, on the "
        "men's scale. Here are eight families chosen for their tall mid-parents, with one adult "
        "child from each."
    )
    names = list("ABCDEFGH")
    sheet.labels("family", "Family", names)
    leads = [chance.uniform(1.5, 4.5) for _ in names]
    x = sheet.column("midparent", "Mid-parent, $x$", [centre.value + d for d in leads], places=1)
    children = [centre.value + chance.gauss(0.65 * lead, 1.9) for lead in leads]
    y = sheet.column("child", "Child, $y$", children, places=1)
    distances = [
        (abs((parent - centre).value), abs((child - centre).value))
        for parent, child in zip(x, y, strict=True)
    ]
    farther = [exceeds(child, parent, margin=0.05) for parent, child in distances]
    require(any(farther) and 0.45 < ((mean(y) - centre) / (mean(x) - centre)).value < 0.85)

    parents_lead, children_lead = (
        sheet.number(
            f"By how much do these {who} exceed {centre} inches, on average?",
            rf"\bar{{{symbol}}} - {centre}",
            mean(heights) - centre,
            places=2,
            unit="inches",
        )
        for who, symbol, heights in [("mid-parents", "x", x), ("children", "y", y)]
    )
    ratio = sheet.number(
        "What fraction of the mid-parents' average deviation do the children keep?",
        "",
        children_lead / parents_lead,
        places=2,
        slips={"ratio upside down": parents_lead / children_lead},
    )
    exceptions = [name for name, is_farther in zip(names, farther, strict=True) if is_farther]
    sheet.note(f"The child is farther from the centre in {', '.join(exceptions)}.")
    sheet.number(
        f"How many children are farther from {centre} inches than their own mid-parent is?",
        "",
        given(len(exceptions)),
        places=0,
    )
    name = chance.choice(exceptions + names)
    parent, child = distances[names.index(name)]
    sheet.words(
        f"A reader says, “The child in family {name} is farther from the centre than the "
        "mid-parent, so there is no regression in this town.” Check the fact, then judge the "
        "reasoning.",
        "Fact right" if name in exceptions else "Fact wrong",
        f"The fact is {'right' if name in exceptions else 'wrong'}: the child is {child:.1f} "
        f"inches from the centre and the mid-parent {parent:.1f}.",
        "No single family could show it. Regression is about the average child, who here keeps "
        f"only {given(ratio, 2)} of the deviation in inches.",
        choices=["Fact right", "Fact wrong"],
        tempting="Fact wrong",  # every child regresses
    )
