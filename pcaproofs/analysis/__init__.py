"""The public face of one data set: its quantities, its report and its worked solution."""
