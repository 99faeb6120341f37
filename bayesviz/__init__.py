"""See Bayesian learning. This library holds the maths behind the app, and loads no Streamlit."""

from bayesviz.classifiers.evaluation import brier_decomposition, cross_validate, folds, hold_out, knn_fold_errors
from bayesviz.classifiers.knn import KNN
from bayesviz.classifiers.least_squares import LeastSquares
from bayesviz.classifiers.naive_bayes import CategoricalNB, GaussianNB, NaiveBayes
from bayesviz.classifiers.scaling import Scale
from bayesviz.data import examples
from bayesviz.data.mixture import Mixture
from bayesviz.data.painting import paint
from bayesviz.data.populations import population
from bayesviz.data.reader import read_table
from bayesviz.errors import InputError
from bayesviz.inference.baskets import basket_posterior, next_red
from bayesviz.inference.table import BayesTable, update
from bayesviz.inference.urns import Urns, urn_posterior

__version__ = "0.1.0"

__all__ = [
    "KNN",
    "BayesTable",
    "CategoricalNB",
    "GaussianNB",
    "InputError",
    "LeastSquares",
    "Mixture",
    "NaiveBayes",
    "Scale",
    "Urns",
    "basket_posterior",
    "brier_decomposition",
    "cross_validate",
    "examples",
    "folds",
    "hold_out",
    "knn_fold_errors",
    "next_red",
    "paint",
    "population",
    "read_table",
    "update",
    "urn_posterior",
]
