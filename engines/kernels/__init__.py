"""Compiled game states. Importing this package loads neither NumPy nor Numba; its modules do."""
