"""The chapters on several features, batches, optimizers, ridge and logistic regression."""
