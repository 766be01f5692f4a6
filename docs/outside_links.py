"""A MkDocs hook that adds to the site whatever the pages link to outside docs/.

A Markdown file becomes a page, a folder becomes a list of its files, and any other file is served
as text. The links are redirected to those copies, so the pages keep links that work in a clone.
"""

import posixpath
import re
from pathlib import Path

from mkdocs.structure.files import File

ROOT = Path(__file__).resolve().parents[1]
DOCS = ROOT / "docs"
LINK = re.compile(r"(?<=\]\()(?!\w+:)[^)#\s]+")
HIDDEN = re.compile(r"\..*|__pycache__|node_modules|wheels|build|.*\.egg-info")


def uri_of(path):
    """Return where a file or a folder of the project is among the site's sources."""
    if path.is_relative_to(DOCS) and path.is_file():
        return path.relative_to(DOCS).as_posix()
    uri = "/".join(["files", *(part.lstrip(".") for part in path.relative_to(ROOT).parts)])
    if path.is_dir():
        return f"{uri}/folder.md"
    return uri if path.suffix == ".md" else f"{uri}.txt"


def listing(folder):
    names = sorted(path.name for path in folder.iterdir() if not HIDDEN.fullmatch(path.name))
    items = "".join(f"- [`{name}`]({name})\n" for name in names)
    return f"# {folder.relative_to(ROOT).as_posix()}\n\n{items}"


def on_files(files, config):
    waiting = [Path(file.abs_src_path) for file in files.documentation_pages()]
    seen = set(waiting)

    def redirect(link, source):
        target = ((source if source.is_dir() else source.parent) / link).resolve()
        if not (target.exists() and target.is_relative_to(ROOT)):
            return link  # for MkDocs to report
        if target not in seen:
            seen.add(target)
            waiting.append(target)
        return posixpath.relpath(uri_of(target), posixpath.dirname(uri_of(source)) or ".")

    for path in waiting:  # which grows as links are followed
        uri = uri_of(path)
        known = files.get_file_from_path(uri)
        if uri.endswith(".md"):
            text = listing(path) if path.is_dir() else path.read_text("utf-8")
            text = LINK.sub(lambda link, source=path: redirect(link[0], source), text)
            if known:
                known.content_string = text
            else:
                files.append(File.generated(config, uri, content=text))
        elif not known:
            files.append(File.generated(config, uri, abs_src_path=str(path)))
    return files
