"""The 3D models of the café and of the table in it, with their lights and the places of the patrons."""
