"""Results with no game behind them: forfeits, walkovers and byes."""
