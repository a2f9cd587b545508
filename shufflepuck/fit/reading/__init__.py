"""From the text of CSV and TSV files to runs of samples, in s and m. None of it needs scipy."""
