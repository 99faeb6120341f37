"""Checking the assumption on a table, and repairing it with TAN, SPODE and AODE."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from bayesviz import kit
from bayesviz.classifiers.one_dependence import TAN
from bayesviz.kit import plural, say
from bayesviz.lessons.dependence.figures import Edge, dependence_panel, graph_panel
from bayesviz.lessons.dependence.settings import COPY, CORRELATE, MAX_FEATURES, Features
from bayesviz.lessons.dependence.study import Study, score_of, study_of
from bayesviz.topics.records.columns import TableSettings

NAMES = {"naive": say("naive Bayes"), "TAN": say("TAN"), "SPODE": say("SPODE"), "AODE": say("AODE")}
TONES = ("naive", "series0", "series1", "series2")


class RepairSettings(Features):
    data = Features.data.copy_with(default=lambda s: "gym" if "table" in s.chosen else "clinic")
    row = Features.row.copy_with(when=False)
    divisor = Features.divisor.copy_with(when=False)
    links = kit.Count(
        say("Links that TAN may use"),
        lambda s: len(s.linkable()) - 1,
        lambda s: range(max(len(s.linkable()), 2)),
        limits=(0, MAX_FEATURES - 1),
        lead=True,
        play=True,
    )
    parent = kit.ColumnChoice(
        say("SPODE’s super-parent"), lambda s: s.linkable()[0], lambda s: s.data.as_options(s.linkable())
    )


@dataclass(frozen=True)
class Repair:
    settings: RepairSettings
    study: Study
    tree: list[Edge]
    scores: dict[str, tuple[float, float] | None]


def compute(settings: RepairSettings) -> Repair:
    columns = settings.only(TableSettings)
    study = study_of(columns)
    names = list(study.table)
    if settings.parent not in names:
        raise kit.InputError(
            say(
                "There is no feature {column} to be the super-parent. Choose another.",
                column=kit.quoted(settings.parent),
            )
        )
    if settings.links >= len(names):
        raise kit.InputError(
            plural(
                "A tree over {features} features has at most {n} link, not {links}.",
                "A tree over {features} features has at most {n} links, not {links}.",
                len(names) - 1,
                features=len(names),
                links=settings.links,
            )
        )
    chosen = {"naive": None, "TAN": settings.links, "SPODE": settings.parent, "AODE": None}
    scores = {name: score_of(columns, name, setting) for name, setting in chosen.items()}
    parents = study.whole.pruned(settings.links).parents_ if isinstance(study.whole, TAN) else {}
    return Repair(
        settings, study, [(names.index(parent), names.index(child)) for child, parent in parents.items()], scores
    )


def frame(repair: Repair) -> kit.Frame:
    study, scores, names = repair.study, repair.scores, list(repair.study.table)
    parent, count = names.index(repair.settings.parent), len(names)
    accuracies = [kit.percent(score[0]) if score else say("undefined") for score in scores.values()]
    losses = [kit.decimal(float(score[1])) if score else say("undefined") for score in scores.values()]
    lengths = np.array([score or (0, 0) for score in scores.values()]).T
    widest = 1.2 * min(lengths[1].max(), 10) or 1
    rows = kit.name_axis([NAMES[name] for name in scores])
    standings = kit.listed(
        say("{share} for {model}", share=text, model=NAMES[name]) for name, text in zip(scores, accuracies, strict=True)
    )
    return kit.Frame(
        plural(
            "With {n} link in TAN, cross-validated accuracy is {accuracies}.",
            "With {n} links in TAN, cross-validated accuracy is {accuracies}.",
            repair.settings.links,
            accuracies=standings,
        ),
        [
            dependence_panel(
                list(map(repair.settings.data.display_name, names)), study.information, repair.tree, (0, 0, 0.4, 1)
            ),
            graph_panel(say("TAN: one parent each"), count, repair.tree, (0.42, 0, 0.68, 0.63)),
            graph_panel(
                NAMES["SPODE"],
                count,
                [(parent, j) for j in range(count) if j != parent],
                (0.42, 0.65, 0.545, 1),
                small=True,
            ),
            graph_panel(NAMES["AODE"], count, combinations(range(count), 2), (0.555, 0.65, 0.68, 1), small=True),
            kit.Panel(
                say("Accuracy"),
                kit.Axis(0, 1, ticks={0: "0", 0.5: "50%", 1: "100%"}),
                rows,
                kit.horizontal_bars(lengths[0], accuracies, TONES),
                box=(0.69, 0, 1, 0.5),
                aspect=0.5,
            ),
            kit.Panel(
                say("Log loss: lower is better"),
                kit.Axis(0, widest),
                rows,
                kit.horizontal_bars(lengths[1], losses, TONES, widest),
                box=(0.69, 0.5, 1, 1),
                aspect=0.5,
            ),
        ],
        kit.sentences(
            say(
                "A strong shade marks two features that say the same; TAN’s links are outlined. Every feature also "
                "depends on the class."
            ),
            study.note,
        ),
    )


def scene(repair: Repair) -> kit.Scene:
    study, settings, names = (
        repair.study,
        repair.settings,
        list(map(repair.settings.data.display_name, repair.study.table)),
    )
    pairs = sorted(combinations(range(len(names)), 2), key=lambda pair: -study.information[pair])
    linked = {tuple(sorted(edge)) for edge in repair.tree}
    naive, averaged = (repair.scores[name] or (0, 0) for name in ("naive", "AODE"))
    tan = f"print('TAN', validate(lambda: bv.TAN(links={settings.links})))"
    return kit.Scene(
        setup=plural(
            "In cross-validation on {n:,} row, naive Bayes gets {accuracy} right.",
            "In cross-validation on {n:,} rows, naive Bayes gets {accuracy} right.",
            len(study.labels),
            accuracy=kit.percent(naive[0]),
        ),
        answer=kit.Probability(say("What share does AODE get right?"), averaged[0]),
        tables=[
            kit.Table(
                say("Cross-validation"),
                [say("model"), say("accuracy"), say("log loss")],
                [[NAMES[name], *(score or (say("undefined"),) * 2)] for name, score in repair.scores.items()],
            ),
            kit.Table(
                say("Dependence within a class, strongest first"),
                [say("feature"), say("feature"), say("information, in nats"), say("linked in TAN")],
                [
                    [names[i], names[j], float(study.information[i, j]), say("yes") if (i, j) in linked else ""]
                    for i, j in pairs
                ],
                {row for row, pair in enumerate(pairs) if pair in linked},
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
            data=study.script,
            tan=tan if repair.scores["TAN"] else "",
        ),
    )


VIEW = kit.View(
    say("Can links between features repair naive Bayes?"),
    RepairSettings,
    compute,
    frame,
    scene,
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
    prompts=[kit.Action("unlink", say("Take TAN’s links away"), links=0), COPY, CORRELATE],
)
