"""All that touches Numba's insides. Importing this package loads neither NumPy nor Numba."""
