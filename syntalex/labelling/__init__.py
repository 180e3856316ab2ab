"""Getting and checking labels.

In the loop, a `Session` finds occurrences with its `Kit` and keeps them in a `Pool`. Each word has
a `Desk`, which reads some of them into a `Sheet`, learns from that, and lets a `Picker` choose.
Decisions go into the `Ledger`, whose two files are each a `Book`.
"""
