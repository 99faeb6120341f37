"""The Repair tab, which compares naive Bayes with three models in which a feature may depend on one other feature.

TAN (tree-augmented naive Bayes) joins the features in a tree, whose edges the page calls links. A SPODE (super-parent
one-dependence estimator) gives all features the same parent. AODE averages the SPODEs of all possible parents.
"""

from itertools import combinations

import numpy as np

from bayesviz import kit
from bayesviz.classifiers.one_dependence import TAN
from bayesviz.kit import plural, say
from bayesviz.lessons.dependence.cross_validation import cross_validate, split_into_folds
from bayesviz.lessons.dependence.dependence_panels import graph_panel, information_heatmap
from bayesviz.lessons.dependence.settings import COPY_PROMPT, CORRELATION_PROMPT, MAX_FEATURES, DependenceSettings

MODEL_TITLES = {"naive": say("naive Bayes"), "TAN": say("TAN"), "SPODE": say("SPODE"), "AODE": say("AODE")}
MODEL_COLOURS = ("naive", "series0", "series1", "series2")  # names in the palette


class RepairSettings(DependenceSettings):
    # A URL with an edited `table` and no `data` means the gym example, which is the default on the Copy tab.
    data = DependenceSettings.data.copy_with(default=lambda s: "gym" if "table" in s.non_defaults else "clinic")
    # `when=False` hides a control that this tab does not use.
    row = DependenceSettings.row.copy_with(when=False)
    divisor = DependenceSettings.divisor.copy_with(when=False)
    links = kit.Count(
        say("Links that TAN may use"),
        lambda s: len(s.repair_features()) - 1,
        lambda s: range(max(len(s.repair_features()), 2)),
        limits=(0, MAX_FEATURES - 1),
        lead=True,  # the main slider of the page
        play=True,  # adds a button that steps through the values
    )
    parent = kit.ColumnChoice(
        say("SPODE’s super-parent"), lambda s: s.repair_features()[0], lambda s: s.data.as_options(s.repair_features())
    )


class RepairResult:
    def __init__(self, settings: RepairSettings) -> None:
        self.settings = settings
        self.data = data = split_into_folds(settings.data_settings())
        names, n_edges = list(data.table), settings.links
        if settings.parent not in names:
            column = kit.quoted(settings.parent)
            raise kit.InputError(
                say("There is no feature {column} to be the super-parent. Choose another.", column=column)
            )
        if n_edges >= len(names):
            raise kit.InputError(
                plural(
                    "A tree over {features} features has at most {n} link, not {links}.",
                    "A tree over {features} features has at most {n} links, not {links}.",
                    len(names) - 1,
                    features=len(names),
                    links=n_edges,
                )
            )
        self.feature_names = list(map(settings.data.display_name, names))
        parameters = {"naive": None, "TAN": n_edges, "SPODE": settings.parent, "AODE": None}
        self.scores = {name: cross_validate(settings.data_settings(), name, each) for name, each in parameters.items()}
        parents = data.full_model.pruned(n_edges).parents_ if isinstance(data.full_model, TAN) else {}
        self.tan_edges = [(names.index(parent), names.index(child)) for child, parent in parents.items()]


def frame(result: RepairResult) -> kit.Frame:
    data = result.data
    scores = result.scores.values()
    names = list(MODEL_TITLES.values())
    parent = list(data.table).index(result.settings.parent)
    n_features = len(result.feature_names)
    spode_edges = [(parent, child) for child in range(n_features) if child != parent]
    aode_edges = combinations(range(n_features), 2)
    accuracies, losses = np.array([score or (0, 0) for score in scores]).T
    accuracy_texts = [kit.percent(score.accuracy) if score else say("undefined") for score in scores]
    loss_texts = [kit.decimal(score.log_loss) if score else say("undefined") for score in scores]
    accuracy_axis = kit.Axis(0, 1, ticks={0: "0", 0.5: "50%", 1: "100%"})
    loss_axis = kit.Axis(0, 1.2 * min(losses.max(), 10) or 1)
    y_axis = kit.name_axis(names)
    accuracy_bars = kit.horizontal_bars(accuracies, accuracy_texts, MODEL_COLOURS)
    loss_bars = kit.horizontal_bars(losses, loss_texts, MODEL_COLOURS, loss_axis.high)
    panels = [  # Each has a box (left, top, right, bottom), in fractions of the figure.
        information_heatmap(result.feature_names, data.mutual_information, result.tan_edges, (0, 0, 0.4, 1)),
        graph_panel(say("TAN: one parent each"), n_features, result.tan_edges, (0.42, 0, 0.68, 0.63)),
        graph_panel(MODEL_TITLES["SPODE"], n_features, spode_edges, (0.42, 0.65, 0.545, 1), small=True),
        graph_panel(MODEL_TITLES["AODE"], n_features, aode_edges, (0.555, 0.65, 0.68, 1), small=True),
        kit.Panel(say("Accuracy"), accuracy_axis, y_axis, accuracy_bars, box=(0.69, 0, 1, 0.5), aspect=0.5),
        kit.Panel(say("Log loss: lower is better"), loss_axis, y_axis, loss_bars, box=(0.69, 0.5, 1, 1), aspect=0.5),
    ]
    headline = plural(
        "With {n} link in TAN, cross-validated accuracy is {accuracies}.",
        "With {n} links in TAN, cross-validated accuracy is {accuracies}.",
        result.settings.links,
        accuracies=kit.listed(
            say("{share} for {model}", share=text, model=name) for name, text in zip(names, accuracy_texts, strict=True)
        ),
    )
    explanation = say(
        "A strong shade marks two features that say the same; TAN’s links are outlined. Every feature also depends on "
        "the class."
    )
    return kit.Frame(headline, panels, kit.sentences(explanation, data.note))


def solution(result: RepairResult) -> kit.Scene:
    data, names = result.data, result.feature_names
    pairs = sorted(combinations(range(len(names)), 2), key=lambda pair: -data.mutual_information[pair])
    joined_pairs = {tuple(sorted(edge)) for edge in result.tan_edges}
    (naive_accuracy, _), (aode_accuracy, _) = (result.scores[model] or (0, 0) for model in ("naive", "AODE"))
    score_rows = [[MODEL_TITLES[name], *(score or [say("undefined")] * 2)] for name, score in result.scores.items()]
    # `data.script` defines `validate`.
    tan_script = f"print('TAN', validate(lambda: bv.TAN(links={result.settings.links})))"
    return kit.Scene(
        setup=plural(
            "In cross-validation on {n:,} row, naive Bayes gets {accuracy} right.",
            "In cross-validation on {n:,} rows, naive Bayes gets {accuracy} right.",
            len(data.labels),
            accuracy=kit.percent(naive_accuracy),
        ),
        answer=kit.Probability(say("What share does AODE get right?"), aode_accuracy),
        tables=[
            kit.Table(say("Cross-validation"), [say("model"), say("accuracy"), say("log loss")], score_rows),
            kit.Table(
                say("Dependence within a class, strongest first"),
                [say("feature"), say("feature"), say("information, in nats"), say("linked in TAN")],
                [
                    [
                        names[i],
                        names[j],
                        float(data.mutual_information[i, j]),
                        say("yes") if (i, j) in joined_pairs else "",
                    ]
                    for i, j in pairs
                ],
                marked={row for row, pair in enumerate(pairs) if pair in joined_pairs},
            ),
        ],
        working=[
            kit.Step(
                say(
                    "Conditional mutual information measures how much one feature a says about another, b, when the "
                    "class c is already known. It is 0 exactly where the naive assumption holds in the table."
                ),
                r"I(a; b \mid c) = \sum P(a, b, c) \log \frac{P(a, b \mid c)}{P(a \mid c)\,P(b \mid c)}",
            ),
            kit.Step(
                say(
                    "TAN links the features in the tree with the most information. SPODE gives them all the same "
                    "parent. AODE averages the SPODEs of all parents. All four models add 1 to every count."
                ),
                say(r"P(c \mid \text{{row}}) \propto P(c) \prod_j P(x_j \mid c, \text{{parent of }} x_j)"),
            ),
            kit.Step(
                say("Log loss is the mean of −log P(true class). Unlike accuracy, it punishes being sure and wrong.")
            ),
        ],
        script=kit.code(
            """
            {data}
            {tan}
            answer, log_loss = validate(bv.AODE)
            """,
            data=data.script,
            tan=tan_script if result.scores["TAN"] else "",
        ),
    )


VIEW = kit.View(
    say("Can links between features repair naive Bayes?"),
    RepairSettings,
    RepairResult,
    frame,
    solution,
    slug="repair",
    name=say("Repair"),
    problem=say(
        "Some columns of this table say nearly the same thing, and naive Bayes counts each in full. Can a model learn "
        "which ones belong together?"
    ),
    picture=say(
        "A heatmap of how much each pair of features depends on each other, the links of three models as graphs, and "
        "their accuracy and log loss beside those of naive Bayes."
    ),
    idea=say(
        "Let each feature depend on one other feature as well as on the class. What two features share is then counted "
        "once. Tree-augmented naive Bayes (TAN) picks the strongest links, a SPODE gives all features one "
        "super-parent, and AODE averages over every choice of that parent."
    ),
    mistake=say(
        "Expecting every link to help. A link splits the counts into smaller groups, so with few rows it can add more "
        "noise than it takes away. Compare the models on rows that they have not seen."
    ),
    prompts=[kit.Action("unlink", say("Take TAN’s links away"), links=0), COPY_PROMPT, CORRELATION_PROMPT],
)
