"""What is on the screen, measured against its own axes and compared with numbers from elsewhere."""

import io
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect
from sklearn.neighbors import KNeighborsClassifier

# Plotly moves each label to its tick with a transform.
TICKS = "labels => labels.map(label => [label.textContent, label.getScreenCTM().e, label.getScreenCTM().f])"


class Screen:
    """A screenshot of the figure, with the ticks of its first panel. Places are in the screenshot's pixels."""

    def __init__(self, me):
        me.page.evaluate("document.fonts.ready.then(() => {})")
        figure = me.page.locator(".bv .figure")
        figure.scroll_into_view_if_needed()
        box = {name: round(size) for name, size in figure.bounding_box().items()}
        self.pixels = np.asarray(Image.open(io.BytesIO(me.page.screenshot(clip=box))).convert("RGB"), int)
        self.across = {text: x - box["x"] for text, x, _ in figure.locator(".xtick text").evaluate_all(TICKS)}
        self.down = {text: y - box["y"] for text, _, y in figure.locator(".ytick text").evaluate_all(TICKS)}

    def scales(self):
        """For x and for y, the straight line from a value to its place."""
        return [
            np.poly1d(np.polyfit([float(text.replace("−", "-")) for text in ticks], list(ticks.values()), 1))
            for ticks in (self.across, self.down)
        ]


def value_at(scale, place):
    return (place - scale[0]) / scale[1]


def is_coloured(pixels):
    return np.ptp(pixels, axis=-1) > 80


def bars(screen, heading):
    """For each urn, the share of its track that the bar fills from the left."""
    middle, half = screen.across[heading], 0.46 * (screen.across["× likelihood"] - screen.across["prior"])
    below = 0.16 * (screen.down["Urn 2"] - screen.down["Urn 1"])  # a bar lies under its number
    shares = []
    for urn in "Urn 1", "Urn 2", "Urn 3":
        row = screen.pixels[int(screen.down[urn] + below), int(middle - half) : int(middle + half)]
        track, bar = np.flatnonzero(row.min(axis=1) < 250), np.flatnonzero(is_coloured(row))
        assert bar[0] - track[0] <= 1
        shares.append(len(bar) / len(track))
    return shares


def with_table(me, link, table):
    me.open(link).upload(table.to_csv(index=False).encode())
    expect(me.page.locator(".xtitle")).to_have_text(table.columns[0])
    return Screen(me.settle())


def test_the_bars_of_the_urns_are_as_long_as_bayes_rule_says_at_rest_and_mid_drag(visitor):
    me = visitor().open("urns?draws=rr")
    screen = Screen(me)
    # The urns hold 3, 2 and 5 red balls of 6.
    assert bars(screen, "× likelihood") == pytest.approx([9 / 36, 4 / 36, 25 / 36], abs=0.015)
    assert bars(screen, "→ posterior") == pytest.approx([9 / 38, 4 / 38, 25 / 38], abs=0.015)
    me.wait_for_sweep("prior")
    me.page.evaluate("() => { WebSocket.prototype.send = () => {} }")  # so only the sweep can move the bars
    me.hold(slider := me.slider("Prior of urn 3"), 0.1, steps=2)
    prior = float(Fraction(slider.get_attribute("aria-valuetext")))
    assert prior < 0.15
    joint = np.array([9 * (1 - prior) / 2, 4 * (1 - prior) / 2, 25 * prior])
    assert bars(Screen(me), "→ posterior") == pytest.approx(joint / joint.sum(), abs=0.015)


def test_the_knn_map_has_the_colours_that_scikit_learn_predicts(visitor):
    rng = np.random.RandomState(0)
    points = (rng.random_sample((30, 2)) * [16, 10] + [-4, 20]).round(3)
    classes = np.where(points @ [1, 1] + rng.normal(0, 5, 30) < 29, "a", "b")
    table = pd.DataFrame({"width": points[:, 0], "height": points[:, 1], "class": classes})
    screen = with_table(visitor(), "boundaries?k=3&held=0", table)
    across, down = screen.scales()
    model = KNeighborsClassifier(3).fit(points, classes)

    def predicted(places):
        return model.predict(np.c_[value_at(across, places[:, 0] + 0.5), value_at(down, places[:, 1] + 0.5)])

    def seen(places):
        red, _, blue = screen.pixels[places[:, 1], places[:, 0]].T
        return np.select([blue > red + 10, red > blue + 10], ["a", "b"], "neither")

    dots = np.c_[across(points[:, 0]), down(points[:, 1])].astype(int)
    assert seen(dots).tolist() == classes.tolist()
    assert is_coloured(screen.pixels[dots[:, 1], dots[:, 0]]).all()
    (left, top), (right, bottom) = dots.min(axis=0), dots.max(axis=0)
    grid = np.mgrid[left:right:5, top + 30 : bottom : 5].reshape(2, -1).T  # below the zoom's buttons
    # Dots and the boundary's line cover the colour.
    grid = grid[np.linalg.norm(grid[:, None] - dots, axis=2).min(axis=1) > 12]
    around = [predicted(grid + step) for step in np.mgrid[-4:5:2, -4:5:2].reshape(2, -1).T]
    grid = grid[(np.array(around) == predicted(grid)).all(axis=0)]
    assert min((predicted(grid) == name).sum() for name in "ab") > 500
    assert grid[seen(grid) != predicted(grid)].tolist() == []


def test_the_fitted_curve_runs_where_numpy_puts_it(visitor):
    x = np.linspace(-3, 9, 12).round(2)
    y = (40 * np.sin(x / 2) + np.random.RandomState(0).normal(10, 8, 12)).round(2)
    screen = with_table(visitor(), "curves?degree=3", pd.DataFrame({"time": x, "level": y}))
    across, down = screen.scales()
    columns = across((x[:-1] + x[1:]) / 2).astype(int)  # between the points, which would cover the curve
    top, bottom = int(down(y.max())) - 20, int(down(y.min())) + 20
    seen = [top + np.flatnonzero(is_coloured(screen.pixels[top:bottom, column])).mean() + 0.5 for column in columns]
    assert seen == pytest.approx(down(np.polyval(np.polyfit(x, y, 3), value_at(across, columns + 0.5))), abs=1.5)
