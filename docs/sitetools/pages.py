"""A MkDocs hook, which fits Markdown that is written to be read in the repository to the site."""

import re
from pathlib import Path


def on_page_markdown(markdown, page, config, files):
    """A link that leads out of docs/ becomes the file's path, and a table's code loses the escapes of its bars."""
    docs = Path(config.docs_dir)

    def path_for(link):
        target = (Path(page.file.abs_src_path).parent / link[2]).resolve()
        if target.is_relative_to(docs.resolve()) or not target.exists():
            return link[0]
        path = f"`{target.relative_to(docs.resolve().parent).as_posix()}`"
        return path if link[1].strip("`/") in path else f"{link[1]} ({path})"

    markdown = re.sub(r"`[^`\n]+`", lambda code: code[0].replace(r"\|", "|"), markdown)
    return re.sub(r"\[([^][]+)\]\((\.\./[^)#]+)[^)]*\)", path_for, markdown)
