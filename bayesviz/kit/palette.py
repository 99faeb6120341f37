"""The palette. A tone is a name for a pair of colours, one for the light theme and one for the dark."""

TONES = {
    "ink": ("#1c2430", "#e9edf2"),  # text
    "muted": ("#5d6877", "#9aa6b5"),
    "faint": ("#dfe3e9", "#2f3947"),
    "paper": ("#ffffff", "#11161d"),  # the background
    "prior": ("#8a63d2", "#a98bee"),
    "likelihood": ("#e39a12", "#e0a32e"),
    "posterior": ("#12a092", "#2fbfae"),
    "training": ("#5d6877", "#9aa6b5"),
    "test": ("#c2187a", "#f472b6"),
    "validation": ("#4d7c0f", "#a3d154"),
    "knn": ("#c2187a", "#f472b6"),
    "linear": ("#b45309", "#f0a13c"),  # the least-squares classifier
    "naive": ("#5b46c9", "#a99bff"),  # naive Bayes
    "series0": ("#3d8fb5", "#5db4dc"),
    "series1": ("#c9628f", "#e588b1"),
    "series2": ("#7f9a2e", "#a3c14f"),
    "class0": ("#6495ed", "#6495ed"),  # cornflower blue
    "class1": ("#fa8072", "#fa8072"),  # salmon
    "class2": ("#4daf62", "#5cc474"),
    "class3": ("#d9b310", "#e8c940"),
    "class4": ("#b26bd1", "#c586e0"),
    "class5": ("#27b6cf", "#4fd0e6"),
    "class6": ("#a5714a", "#c08d66"),
    "class7": ("#8a939f", "#aab2bd"),
    "neutral": ("#eceff3", "#3a4554"),
    "red": ("#e0342b", "#f0524a"),
    "black": ("#1b1d22", "#000000"),
    "white": ("#ffffff", "#ffffff"),
    "green": ("#2f9e44", "#40c057"),
    "blue": ("#2563d9", "#4c86f0"),
    "yellow": ("#f7d117", "#f7d117"),
    "orange": ("#f77f17", "#f78f33"),
    "purple": ("#8e3fc0", "#ab62da"),
    "pink": ("#f58fc0", "#f58fc0"),
    "grey": ("#8a939f", "#8a939f"),
    "brown": ("#7b4a2a", "#96603c"),
    "vanilla": ("#f5e3ae", "#f5e3ae"),
    "chocolate": ("#5c3620", "#7b4a2a"),
}
SHAPES = ("circle", "triangle", "square", "diamond", "wedge", "cross", "star", "hexagon")  # one for each class
MAX_CLASSES = len(SHAPES)


def class_tone(label: int) -> str:
    """The tone of the class with this number, from 0 to 7."""
    return f"class{label}"
