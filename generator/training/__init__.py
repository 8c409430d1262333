"""Training runs, their convergence, and the optimum that they approach."""
