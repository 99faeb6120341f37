"""Bayesian inference: Bayes tables, conjugate models, polynomial regression, bandits and MCMC."""
