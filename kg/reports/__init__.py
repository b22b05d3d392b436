"""What a collection of texts says: counts, changes and the sentences behind them."""
