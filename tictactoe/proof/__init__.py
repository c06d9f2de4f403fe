"""The proof that the first player wins Qubic: how it is found, kept, unfolded and checked.

docs/qubic.md explains the method. To read the source, start with `unfolding.py`.
"""
