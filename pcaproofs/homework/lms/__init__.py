"""The same variants as question banks for Moodle and Canvas."""

from pcaproofs.homework.lms.canvas import Canvas
from pcaproofs.homework.lms.moodle import Moodle

EXPORTS: dict[str, type[Moodle] | type[Canvas]] = {"moodle": Moodle, "canvas": Canvas}
