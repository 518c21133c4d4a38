"""Limits, results and the search algorithms. Only the algorithms import Numba."""

from engines.search.limit import Limit
from engines.search.request import ProgressCallback, SearchRequest, StopSignal
from engines.search.result import Candidate, SearchResult

__all__ = ["Candidate", "Limit", "ProgressCallback", "SearchRequest", "SearchResult", "StopSignal"]
