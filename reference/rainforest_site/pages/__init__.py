"""The Python-Markdown extension that makes the site's pages from the spec and the vectors.

A directive such as `{{ rules tropico }}`, alone on a line, becomes Markdown, and `[[clause.id]]`
becomes a link to that clause. `extension.py` lists the directives, and `hook.py` adds the files
that are not pages.
"""

from rainforest_site.pages.extension import Pages

makeExtension = Pages  # the name that Python-Markdown looks for
