"""The report as A4 pages."""

from functools import cache
from io import BytesIO
from typing import Any, BinaryIO

from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import inch
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import (
    CondPageBreak,
    Flowable,
    Image,
    KeepTogether,
    LongTable,
    Paragraph,
    SimpleDocTemplate,
    Table,
)

from algorithms.progress import Reporter
from robustlens.report.blocks import PAGE_INCHES, Block, Command, Figures, Grid, Text
from robustlens.report.content import report_of
from robustlens.report.lettering import Lettering
from robustlens.results.run import Run
from robustlens.writers.fonts import bundled

PLAIN = "DejaVuSans"
BOLD = "DejaVuSans-Bold"
MONO = "DejaVuSansMono"
WIDTH = PAGE_INCHES * inch
SHADE = "#f0f0f0"
FRAME_PADDING = 6
SECTION_ROOM = 130  # for a heading, its sentence and the first rows of its table


def write_report(run: Run, file: BinaryIO, progress: Reporter) -> None:
    blocks = report_of(run, progress)
    margin = (A4[0] - WIDTH) / 2 - FRAME_PADDING

    def number_page(canvas: Any, document: Any) -> None:
        progress.step(0, 0)
        canvas.setFont(PLAIN, 8)
        canvas.drawCentredString(A4[0] / 2, 26, str(document.page))

    document = SimpleDocTemplate(
        file,
        pagesize=A4,
        leftMargin=margin,
        rightMargin=margin,
        topMargin=42,
        bottomMargin=42,
        title=run.heading.title or "Outlier report",
        author=run.heading.analyst,
        subject="",
        creator="RobustLens",
    )
    lettering = Lettering(blocks)
    story: list[Flowable] = []
    for block in blocks:
        if isinstance(block, Text) and block.style == "heading":
            story.append(CondPageBreak(SECTION_ROOM))
        story.append(_flowable(block, lettering))
    document.build(story, onFirstPage=number_page, onLaterPages=number_page)


@cache
def _styles() -> dict[str, ParagraphStyle]:
    for font in (PLAIN, BOLD, MONO):  # the fonts that every PDF reader has lack Greek and most accents
        registerFont(TTFont(font, bundled(font)))

    def style(font: str, size: float, **more: Any) -> ParagraphStyle:
        return ParagraphStyle("", fontName=font, fontSize=size, leading=1.35 * size, **more)

    return {
        "title": style(BOLD, 17, spaceAfter=6),
        "lead": style(PLAIN, 10.5, spaceAfter=5),
        "heading": style(BOLD, 12.5, spaceBefore=14, spaceAfter=5, keepWithNext=True),
        "subheading": style(BOLD, 8.5, spaceBefore=6, keepWithNext=True),
        "paragraph": style(PLAIN, 9, spaceAfter=5),
        "bullet": style(PLAIN, 9, spaceAfter=3, leftIndent=11, bulletText="•", bulletFontName=PLAIN),
        "command": style(MONO, 8, backColor=SHADE, borderPadding=4, spaceBefore=8),
        "digest": style(MONO, 7.5, spaceAfter=3, leftIndent=11),
        "signature": style(PLAIN, 9, spaceBefore=24),
        "cell": style(PLAIN, 8),
        "head": style(BOLD, 8),
    }


def _paragraph(style: str, text: str, lettering: Lettering) -> Paragraph:
    return Paragraph(lettering.marked_up(text), _styles()[style])


def _flowable(block: Block, lettering: Lettering) -> Flowable:
    match block:
        case Command():  # on one page, or the page's number would be copied with it
            lines = "<br/>".join(map(lettering.marked_up, block.folded))
            return KeepTogether(Paragraph(lines, _styles()[block.style]))
        case Text():
            return _paragraph(block.style, block.text, lettering)
        case Grid():
            cells = [
                [_paragraph("cell" if row else "head", cell, lettering) for cell in line]
                for row, line in enumerate(block.lines)
            ]
            looks = [
                ("VALIGN", (0, 0), (-1, -1), "TOP"),
                ("BACKGROUND", (0, 0), (-1, 0), SHADE),
                ("LINEBELOW", (0, 0), (-1, -1), 0.4, "#cccccc"),
                ("RIGHTPADDING", (0, 0), (-1, -1), 2),
            ]
            widths = [WIDTH * share / 100 for share in block.shares]
            return LongTable(cells, widths, style=looks, repeatRows=1, splitInRow=1, spaceBefore=3)
        case Figures():
            width, height = (inch * side for side in block.inches)
            images = [Image(BytesIO(image), width, height) for image in block.images]
            return Table([images], width, style=[("LEFTPADDING", (0, 0), (-1, -1), 0)])
