"""Delimited text to batches of Arrow columns.

`reader` decodes a file and takes it through the other modules in this order:

1. `dialect` finds the delimiter and the quoting from the start of the text.
2. `header` sorts the first rows into titles, the header and cases, and names the columns.
3. `subheaders` takes further header rows from the cases, and `tick_boxes` finds the columns that make one question.
4. `blocks` cuts the rest into blocks of whole records and parses each with Arrow. It drops empty rows and repeated
   headers, and names the line of a bad row.
5. `footers` finds the totals and notes among the rows. `footer_labels` has their words, `last_rows` examines the end of
   the file, and `totals` does the arithmetic.
6. `marks` finds the decimal mark, and respells numbers with a plain point.

The first three steps work on a sample, in Python. The last three see every row. `strings` lets them search
all of a block's columns at once. `joining` makes one text of many small files, for `reader` to read.
"""
