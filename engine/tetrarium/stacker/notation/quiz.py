"""Fumen's quizzes: comments such as `#Q=[T](I)OL`, which give the hold, the falling piece and the queue."""

import re
from typing import NamedTuple

_QUIZ = re.compile(r"#Q=\[([IOTSZJL]?)\]\(([IOTSZJL]?)\)([IOTSZJL]*+)(.*)", re.IGNORECASE)


class Quiz(NamedTuple):
    """`str` gives its comment."""

    hold: str  # "" if nothing is held
    queue: str  # the falling piece first
    rest: str = ""  # what follows the pieces: after a ";", the next quiz or a last comment

    def __str__(self) -> str:
        return f"#Q=[{self.hold}]({self.queue[:1]}){self.queue[1:]}{self.rest}"

    def after(self, kind: str) -> "Quiz":
        """Once a piece has been placed, by way of the hold if need be. One that is not at hand changes nothing."""
        falling, coming = self.queue[:1], self.queue[1:]
        if kind == falling:
            return self._replace(queue=coming)
        if kind == self.hold:
            return self._replace(hold=falling, queue=coming)
        if not self.hold and kind == coming[:1]:
            return self._replace(hold=falling, queue=coming[1:])
        return self


def read_quiz(comment: str) -> Quiz | None:
    """The quiz that a page's comment sets, if it is one."""
    found = comment.startswith("#Q=") and _QUIZ.fullmatch("".join(comment.split()))
    return Quiz(found[1].upper(), (found[2] + found[3]).upper(), found[4]) if found else None


def next_comment(comment: str, placed: str | None) -> str:
    """What the next page shows if it has no comment of its own: the same one, or a quiz's next step."""
    quiz = read_quiz(comment)
    if quiz is None:
        return comment
    hold, queue, rest = quiz.after(placed) if placed else quiz
    if not queue:
        hold, queue = "", hold
    return str(Quiz(hold, queue, rest)) if queue else rest.removeprefix(";")
