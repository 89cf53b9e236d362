"""The facts of a backtest, a row a subject, in Parquet files. The only code that uses DuckDB."""
