"""A MkDocs hook for the links that lead out of docs/, to files that the site does not hold."""

import re
from pathlib import Path


def on_page_markdown(markdown, page, config, files):
    """Gives the file's path in the repository in place of each such link."""
    docs = Path(config.docs_dir)

    def path_for(link):
        target = (Path(page.file.abs_src_path).parent / link[2]).resolve()
        if target.is_relative_to(docs.resolve()) or not target.exists():
            return link[0]
        path = f"`{target.relative_to(docs.resolve().parent).as_posix()}`"
        return path if link[1].strip("`/") in path else f"{link[1]} ({path})"

    return re.sub(r"\[([^][]+)\]\((\.\./[^)#]+)[^)]*\)", path_for, markdown)
