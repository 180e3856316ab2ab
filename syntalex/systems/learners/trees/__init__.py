"""How the `tree` learner grows: the questions that it may ask, and the choice among them."""
