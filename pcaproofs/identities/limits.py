"""The counts that bound a statement and the search for its proof. Nothing is bounded by the clock."""

# Past these, a statement is refused.
LENGTH = 1000  # characters
NESTING = 30
POWER = 12
DEGREE = 48  # factors in one product, once powers are written out
DIGITS = 30
COMPONENT = 5  # the largest numbered component, as in sigma_5
NESTED_SUMS = 2
ASSUMPTIONS = 12
TERMS = 1000  # once multiplied out

# Past these, the search gives up and the outcome is "unknown".
REWRITES = 600  # in simplifying one expression
CONSEQUENCES = 1200  # examined when hypotheses are combined
NEW_RULES = 80
RULE_LENGTH = 8
SQUARES = 4  # subtracted from one side of an inequality
SQUARE_TRIALS = 800
EXAMPLES_A_SIZE = 200
EXAMPLE_SIDE = 12
