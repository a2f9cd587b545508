"""Keys and buttons: their names, what each is bound to, and how the screens speak of them."""
