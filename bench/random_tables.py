"""Random CSV files, as bytes, for the benchmarks to upload."""

import numpy as np
import pandas as pd

CLASS_NAMES = np.array(list("abcdefgh"))


def _csv(table, **options):
    return table.to_csv(index=False, **options).encode()


def _csv_with_random_labels(table, classes, rng):
    return _csv(table.assign(label=CLASS_NAMES[rng.randint(classes, size=len(table))]))


def categories(rows, columns=20, values=50, classes=8, seed=0):
    rng = np.random.RandomState(seed)
    names = np.array([f"v{value}" for value in range(values)])
    table = pd.DataFrame(names[rng.randint(values, size=(rows, columns))]).add_prefix("c")
    return _csv_with_random_labels(table, classes, rng)


def chinese_texts(rows):
    """The characters are uniformly random, so nearly every pair of them counts as a new word."""
    rng = np.random.RandomState(0)
    texts = (ord("一") + rng.randint(3_000, size=(rows, 60))).astype(np.uint32).view("U60").ravel()
    return _csv_with_random_labels(pd.DataFrame({"text": texts}), 8, rng)


def english_texts(rows):
    rng = np.random.RandomState(0)
    words = (ord("a") + rng.randint(26, size=(50_000, 5))).astype(np.uint32).view("U5").ravel()
    texts = [" ".join(row) for row in words[rng.randint(len(words), size=(rows, 30))].tolist()]
    return _csv_with_random_labels(pd.DataFrame({"text": texts}), 2, rng)


def ratings(rows, scale="12345"):
    rng = np.random.RandomState(0)
    table = pd.DataFrame(np.array(list(scale))[rng.randint(5, size=(rows, 499))]).add_prefix("q")
    return _csv_with_random_labels(table, 2, rng)


def letter_grades(rows):
    return ratings(rows, "ABCDE")


def three_gaussians(rows, columns=2, seed=0):
    rng = np.random.RandomState(seed)
    labels = rng.randint(3, size=rows)
    table = pd.DataFrame(rng.normal(size=(rows, columns)) + labels[:, None]).add_prefix("x")
    return _csv(table.assign(label=CLASS_NAMES[labels]), float_format="%.5f")


def measurements(rows, classes):
    """Four measurements in different units, and a class."""
    rng = np.random.RandomState(0)
    labels = rng.randint(classes, size=rows)
    points = 1.2 * rng.randn(classes, 4)[labels] + rng.randn(rows, 4)
    table = pd.DataFrame(points * [3, 40, 0.2, 700] + [170, 2_000, 9, 50_000], columns=["cm", "grams", "pH", "price"])
    return _csv(table.round(5).assign(kind=CLASS_NAMES[labels]))


def noisy_curve(rows):
    rng = np.random.RandomState(1)
    x = np.sort(rng.uniform(50, 120, rows))
    return _csv(pd.DataFrame({"depth": x, "level": 310 + 1.3 * x + 4 * np.sin(x / 5) + rng.randn(rows)}).round(4))
