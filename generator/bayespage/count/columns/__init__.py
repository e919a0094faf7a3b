"""What becomes of each column once its cells are counted.

- `outcomes` checks the outcome's column, and finds the outcomes that are too rare to publish.
- `types` gives each other column its kind, or leaves it out. `verdicts` has the rules that need only the column's own
  counts, and `options` adds its unit, label and order.
- `missing_codes` refuses an `NA` or a 999 that could be read in two ways, and `percentages` a 0.12 that could be 12%.
- `drift` refuses files in which one column is far apart.
"""
