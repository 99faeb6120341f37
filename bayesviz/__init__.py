"""See Bayesian learning. This library holds the maths behind the app, and loads no Streamlit."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bayesviz.classifiers.bag_of_words import BernoulliNB, MultinomialNB
    from bayesviz.classifiers.evaluation import (
        brier_decomposition,
        calibration,
        cross_validate,
        folds,
        hold_out,
        interleaved,
        knn_decomposition,
        knn_fold_errors,
    )
    from bayesviz.classifiers.knn import KNN
    from bayesviz.classifiers.least_squares import LeastSquares
    from bayesviz.classifiers.naive_bayes import CategoricalNB, GaussianNB, KernelNB, NaiveBayes
    from bayesviz.classifiers.networks import BayesianLogistic, NeuralNetwork
    from bayesviz.classifiers.one_dependence import AODE, SPODE, TAN
    from bayesviz.classifiers.scaling import Scale
    from bayesviz.data import examples
    from bayesviz.data.mixture import Mixture
    from bayesviz.data.painting import paint
    from bayesviz.data.populations import population
    from bayesviz.data.ranges import as_categories
    from bayesviz.data.reader import read_table
    from bayesviz.data.roles import as_text
    from bayesviz.data.text import Vocabulary, tokenise
    from bayesviz.errors import InputError
    from bayesviz.hosts.notebook import figure, show
    from bayesviz.inference.bandits import play_bandit
    from bayesviz.inference.base_rates import base_rate_posterior
    from bayesviz.inference.baskets import basket_posterior, next_red
    from bayesviz.inference.best_arm import chance_best
    from bayesviz.inference.conjugate import Coin, Die, NormalMean
    from bayesviz.inference.curves import BayesianCurve
    from bayesviz.inference.metropolis import basket_chain
    from bayesviz.inference.table import BayesTable, update
    from bayesviz.inference.urns import Urns, urn_posterior
    from bayesviz.inference.voting import Vote
    from bayesviz.plots import plot_boundary

__version__ = "0.1.0"

__all__ = [
    "AODE",
    "KNN",
    "SPODE",
    "TAN",
    "BayesTable",
    "BayesianCurve",
    "BayesianLogistic",
    "BernoulliNB",
    "CategoricalNB",
    "Coin",
    "Die",
    "GaussianNB",
    "InputError",
    "KernelNB",
    "LeastSquares",
    "Mixture",
    "MultinomialNB",
    "NaiveBayes",
    "NeuralNetwork",
    "NormalMean",
    "Scale",
    "Urns",
    "Vocabulary",
    "Vote",
    "as_categories",
    "as_text",
    "base_rate_posterior",
    "basket_chain",
    "basket_posterior",
    "brier_decomposition",
    "calibration",
    "chance_best",
    "cross_validate",
    "examples",
    "figure",
    "folds",
    "hold_out",
    "interleaved",
    "knn_decomposition",
    "knn_fold_errors",
    "next_red",
    "paint",
    "play_bandit",
    "plot_boundary",
    "population",
    "read_table",
    "show",
    "tokenise",
    "update",
    "urn_posterior",
]

# Python runs this file before any module of the package. So each name is imported only when it is first used, and a
# lesson does not wait for the models of all the others.
_NAMES_BY_MODULE = {
    "classifiers.bag_of_words": ["BernoulliNB", "MultinomialNB"],
    "classifiers.evaluation": [
        "brier_decomposition",
        "calibration",
        "cross_validate",
        "folds",
        "hold_out",
        "interleaved",
        "knn_decomposition",
        "knn_fold_errors",
    ],
    "classifiers.knn": ["KNN"],
    "classifiers.least_squares": ["LeastSquares"],
    "classifiers.naive_bayes": ["CategoricalNB", "GaussianNB", "KernelNB", "NaiveBayes"],
    "classifiers.networks": ["BayesianLogistic", "NeuralNetwork"],
    "classifiers.one_dependence": ["AODE", "SPODE", "TAN"],
    "classifiers.scaling": ["Scale"],
    "data": ["examples"],
    "data.mixture": ["Mixture"],
    "data.painting": ["paint"],
    "data.populations": ["population"],
    "data.ranges": ["as_categories"],
    "data.reader": ["read_table"],
    "data.roles": ["as_text"],
    "data.text": ["Vocabulary", "tokenise"],
    "errors": ["InputError"],
    "hosts.notebook": ["figure", "show"],
    "inference.bandits": ["play_bandit"],
    "inference.base_rates": ["base_rate_posterior"],
    "inference.baskets": ["basket_posterior", "next_red"],
    "inference.best_arm": ["chance_best"],
    "inference.conjugate": ["Coin", "Die", "NormalMean"],
    "inference.curves": ["BayesianCurve"],
    "inference.metropolis": ["basket_chain"],
    "inference.table": ["BayesTable", "update"],
    "inference.urns": ["Urns", "urn_posterior"],
    "inference.voting": ["Vote"],
    "plots": ["plot_boundary"],
}


def __getattr__(name: str) -> Any:
    for module, names in _NAMES_BY_MODULE.items():
        if name in names:
            # Unlike import_module, this also finds a name that is itself a module, as `examples` is.
            return getattr(__import__(f"bayesviz.{module}", fromlist=[name]), name)
    raise AttributeError(f"module 'bayesviz' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
