# The library's public names. Type checkers read this file, and __init__.py builds its lazy imports from it.
# Writing `name as name` tells type checkers that the name is exported.

from .classifiers.bag_of_words import BernoulliNB as BernoulliNB
from .classifiers.bag_of_words import MultinomialNB as MultinomialNB
from .classifiers.bias_variance import brier_decomposition as brier_decomposition
from .classifiers.bias_variance import knn_decomposition as knn_decomposition
from .classifiers.calibration import calibration as calibration
from .classifiers.cross_validation import cross_validate as cross_validate
from .classifiers.cross_validation import knn_fold_errors as knn_fold_errors
from .classifiers.knn import KNN as KNN
from .classifiers.least_squares import LeastSquares as LeastSquares
from .classifiers.logistic import BayesianLogistic as BayesianLogistic
from .classifiers.naive_bayes import CategoricalNB as CategoricalNB
from .classifiers.naive_bayes import GaussianNB as GaussianNB
from .classifiers.naive_bayes import KernelNB as KernelNB
from .classifiers.naive_bayes import NaiveBayes as NaiveBayes
from .classifiers.networks import NeuralNetwork as NeuralNetwork
from .classifiers.one_dependence import AODE as AODE
from .classifiers.one_dependence import SPODE as SPODE
from .classifiers.one_dependence import TAN as TAN
from .classifiers.scaling import Scale as Scale
from .classifiers.splits import folds as folds
from .classifiers.splits import hold_out as hold_out
from .classifiers.splits import interleaved as interleaved
from .data import examples as examples
from .data.categories import as_categories as as_categories
from .data.categories import as_text as as_text
from .data.mixture import Mixture as Mixture
from .data.painting import paint as paint
from .data.populations import population as population
from .data.reader import read_table as read_table
from .data.word_counts import Vocabulary as Vocabulary
from .data.word_counts import tokenise as tokenise
from .errors import InputError as InputError
from .hosts.notebook import figure as figure
from .hosts.notebook import show as show
from .inference.bandits import play_bandit as play_bandit
from .inference.base_rates import base_rate_posterior as base_rate_posterior
from .inference.baskets import basket_posterior as basket_posterior
from .inference.baskets import next_red as next_red
from .inference.bayesian_curve import BayesianCurve as BayesianCurve
from .inference.best_arm import chance_best as chance_best
from .inference.conjugate import Coin as Coin
from .inference.conjugate import Die as Die
from .inference.metropolis import basket_chain as basket_chain
from .inference.normal_mean import NormalMean as NormalMean
from .inference.table import BayesTable as BayesTable
from .inference.table import update as update
from .inference.urns import Urns as Urns
from .inference.urns import urn_posterior as urn_posterior
from .inference.voting import Vote as Vote
from .plots import plot_boundary as plot_boundary

__version__: str
