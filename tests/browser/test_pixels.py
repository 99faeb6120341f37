"""Measures screenshots against their own axes, and compares them with independently computed values."""

import io
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect
from sklearn.neighbors import KNeighborsClassifier

# Plotly moves each label to its tick with a transform.
TICK_POSITIONS = "labels => labels.map(label => [label.textContent, label.getScreenCTM().e, label.getScreenCTM().f])"


class Screenshot:
    """A screenshot of the figure, with the pixel positions of its first panel's ticks, by label."""

    def __init__(self, visitor):
        visitor.page.evaluate("document.fonts.ready.then(() => {})")
        figure = visitor.page.locator(".bv .figure")
        figure.scroll_into_view_if_needed()
        box = {name: round(size) for name, size in figure.bounding_box().items()}
        self.pixels = np.asarray(Image.open(io.BytesIO(visitor.page.screenshot(clip=box))).convert("RGB"), int)
        self.x_ticks = {text: x - box["x"] for text, x, _ in figure.locator(".xtick text").evaluate_all(TICK_POSITIONS)}
        self.y_ticks = {text: y - box["y"] for text, _, y in figure.locator(".ytick text").evaluate_all(TICK_POSITIONS)}

    def scales(self):
        """Return the linear maps from a value to its pixel, for x and for y."""
        return [
            np.poly1d(np.polyfit([float(text.replace("−", "-")) for text in ticks], list(ticks.values()), 1))
            for ticks in (self.x_ticks, self.y_ticks)
        ]


def value_at(scale, pixel):
    return (pixel - scale[0]) / scale[1]


def is_coloured(pixels):
    return np.ptp(pixels, axis=-1) > 80


def bar_lengths(screenshot, heading):
    """Return the length of each urn's bar, as a fraction of the track behind it."""
    middle = screenshot.x_ticks[heading]
    half = 0.46 * (screenshot.x_ticks["× likelihood"] - screenshot.x_ticks["prior"])
    below = 0.16 * (screenshot.y_ticks["Urn 2"] - screenshot.y_ticks["Urn 1"])  # A bar lies under its number.
    fractions = []
    for urn in "Urn 1", "Urn 2", "Urn 3":
        row = screenshot.pixels[int(screenshot.y_ticks[urn] + below), int(middle - half) : int(middle + half)]
        track, bar = np.flatnonzero(row.min(axis=1) < 250), np.flatnonzero(is_coloured(row))
        assert bar[0] - track[0] <= 1
        fractions.append(len(bar) / len(track))
    return fractions


def screenshot_with_table(visitor, link, table):
    visitor.open(link).upload(table.to_csv(index=False).encode())
    expect(visitor.x_axis_title).to_have_text(table.columns[0])
    return Screenshot(visitor.wait_until_idle())


def test_the_bar_lengths_follow_bayes_rule_before_and_during_a_drag(new_visitor):
    visitor = new_visitor().open("urns?draws=rr")
    screenshot = Screenshot(visitor)
    # The urns hold 3, 2 and 5 red balls of 6.
    assert bar_lengths(screenshot, "× likelihood") == pytest.approx([9 / 36, 4 / 36, 25 / 36], abs=0.015)
    assert bar_lengths(screenshot, "→ posterior") == pytest.approx([9 / 38, 4 / 38, 25 / 38], abs=0.015)
    visitor.wait_for_sweep("prior")
    visitor.page.evaluate("() => { WebSocket.prototype.send = () => {} }")  # Only prefetched pictures remain.
    visitor.drag_and_hold(slider := visitor.slider("Prior of urn 3"), 0.1, steps=2)
    prior = float(Fraction(slider.get_attribute("aria-valuetext")))
    assert prior < 0.15
    joint = np.array([9 * (1 - prior) / 2, 4 * (1 - prior) / 2, 25 * prior])
    assert bar_lengths(Screenshot(visitor), "→ posterior") == pytest.approx(joint / joint.sum(), abs=0.015)


def test_the_knn_map_has_the_colours_that_scikit_learn_predicts(new_visitor):
    rng = np.random.RandomState(0)
    points = (rng.random_sample((30, 2)) * [16, 10] + [-4, 20]).round(3)
    classes = np.where(points @ [1, 1] + rng.normal(0, 5, 30) < 29, "a", "b")
    table = pd.DataFrame({"width": points[:, 0], "height": points[:, 1], "class": classes})
    screenshot = screenshot_with_table(new_visitor(), "boundaries?k=3&held=0", table)
    x_scale, y_scale = screenshot.scales()
    model = KNeighborsClassifier(3).fit(points, classes)

    def predicted(pixels):
        return model.predict(np.c_[value_at(x_scale, pixels[:, 0] + 0.5), value_at(y_scale, pixels[:, 1] + 0.5)])

    def drawn(pixels):
        red, _, blue = screenshot.pixels[pixels[:, 1], pixels[:, 0]].T
        return np.select([blue > red + 10, red > blue + 10], ["a", "b"], "neither")

    dots = np.c_[x_scale(points[:, 0]), y_scale(points[:, 1])].astype(int)
    assert drawn(dots).tolist() == classes.tolist()
    assert is_coloured(screenshot.pixels[dots[:, 1], dots[:, 0]]).all()
    (left, top), (right, bottom) = dots.min(axis=0), dots.max(axis=0)
    grid = np.mgrid[left:right:5, top + 30 : bottom : 5].reshape(2, -1).T  # below the zoom buttons
    # Dots and the boundary's line cover the colour.
    grid = grid[np.linalg.norm(grid[:, None] - dots, axis=2).min(axis=1) > 12]
    around = [predicted(grid + step) for step in np.mgrid[-4:5:2, -4:5:2].reshape(2, -1).T]
    grid = grid[(np.array(around) == predicted(grid)).all(axis=0)]
    assert min((predicted(grid) == name).sum() for name in "ab") > 500
    assert grid[drawn(grid) != predicted(grid)].tolist() == []


def test_the_fitted_curve_matches_numpy_polyfit(new_visitor):
    x = np.linspace(-3, 9, 12).round(2)
    y = (40 * np.sin(x / 2) + np.random.RandomState(0).normal(10, 8, 12)).round(2)
    screenshot = screenshot_with_table(new_visitor(), "curves?degree=3", pd.DataFrame({"time": x, "level": y}))
    x_scale, y_scale = screenshot.scales()
    columns = x_scale((x[:-1] + x[1:]) / 2).astype(int)  # between the points, which would cover the curve
    top, bottom = int(y_scale(y.max())) - 20, int(y_scale(y.min())) + 20
    drawn = [
        top + np.flatnonzero(is_coloured(screenshot.pixels[top:bottom, column])).mean() + 0.5 for column in columns
    ]
    assert drawn == pytest.approx(y_scale(np.polyval(np.polyfit(x, y, 3), value_at(x_scale, columns + 0.5))), abs=1.5)
