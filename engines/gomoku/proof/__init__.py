"""The proof that Black wins Gomoku: how it is built, stored, checked and played."""
