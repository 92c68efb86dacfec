"""The report as one web page, which needs no other file."""

from base64 import b64encode
from typing import BinaryIO

from jinja2 import Environment, FileSystemLoader

import resources
from algorithms.progress import Reporter
from robustlens.report.blocks import PAGE_INCHES
from robustlens.report.content import report_of
from robustlens.results.run import Run


def write_report(run: Run, file: BinaryIO, progress: Reporter) -> None:
    pages = Environment(
        loader=FileSystemLoader(resources.FOLDER), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    pages.filters["base64"] = lambda content: b64encode(content).decode()
    page = pages.get_template("report.html").render(blocks=report_of(run, progress), page_inches=PAGE_INCHES)
    file.write(page.encode(errors="replace"))
