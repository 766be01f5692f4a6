"""The table in the browser: a Starlette app over the match layer, and the pages in `static`."""
