"""House rules that a referee writes in a form. They are data: nothing in one is ever run."""
