"""The café and the table in it."""
