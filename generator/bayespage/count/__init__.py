"""Rows to counts that merge.

The rows pass through these modules in order:

1. `plan` gives each column its role, and `batches` gives each row its outcome and weight.
2. `counter` adds the batches to `counts`. A column of unknown kind gets a `profile`, with a `number_profile` of its
   numbers. A `reservoir` keeps a `sample`.
3. `inputs` does that for each file, or has a Spark `cluster` do it. By the rules of `continuation`, it adds what any
   `counts_file` holds.
4. The package `people` finds who is behind the rows, and what could give them away.
5. The package `columns` checks the outcome, and gives each other column its kind or leaves it out.
6. `dataset` runs those steps and holds their result, and `notices` tells the author what was done.

`sample` and `counts_file` do not load pyarrow, so a model that has no rows can use them.
"""
