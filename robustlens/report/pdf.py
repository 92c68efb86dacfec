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
SECTION_ROOM = 75  # for a heading and the first lines below it
MOST_CLOSING = 16  # blocks, which must fit on one page
HEADINGS = ("heading", "subheading")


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
    document.build(_story(blocks), onFirstPage=number_page, onLaterPages=number_page)


def _story(blocks: list[Block]) -> list[Flowable]:
    lettering = Lettering(blocks)
    styles = [block.style if isinstance(block, Text) else "" for block in blocks]
    # The signatures stay with the last section, so that they never stand on a page that says nothing.
    last = max(place for place, style in enumerate(styles) if style == "heading")
    last = max(last, len(blocks) - MOST_CLOSING)
    story: list[Flowable] = []
    for place, block in enumerate(blocks[:last]):
        if styles[place] in HEADINGS and styles[place - 1] not in HEADINGS:
            story.append(CondPageBreak(_room(blocks[place + 1 : place + 3])))
        story.append(_flowable(block, lettering))
    return [*story, KeepTogether([_flowable(block, lettering) for block in blocks[last:]])]


def _room(following: list[Block]) -> float:
    """What a heading needs below it. A table may go on overleaf, but a picture cannot."""
    heights = (block.inches[1] * inch for block in following if isinstance(block, Figures))
    return SECTION_ROOM + next(heights, 0)


@cache
def _styles() -> dict[str, ParagraphStyle]:
    for font in (PLAIN, BOLD, MONO):  # the fonts that every PDF reader has lack Greek and most accents
        registerFont(TTFont(font, bundled(font)))

    def style(font: str, size: float, **more: Any) -> ParagraphStyle:
        return ParagraphStyle("", fontName=font, fontSize=size, leading=1.35 * size, **more)

    return {
        "title": style(BOLD, 17, spaceAfter=6),
        "lead": style(BOLD, 10.5, spaceBefore=6, spaceAfter=5),
        "heading": style(BOLD, 12, spaceBefore=10, spaceAfter=4),
        "subheading": style(BOLD, 9, spaceBefore=8, spaceAfter=3),
        "label": style(PLAIN, 8.5, spaceBefore=4, keepWithNext=True),
        "paragraph": style(PLAIN, 8.5, spaceBefore=2, spaceAfter=4),
        "small": style(PLAIN, 7.5, spaceBefore=3, textColor="#444444"),
        "bullet": style(PLAIN, 8.5, spaceAfter=2, leftIndent=11, bulletText="•", bulletFontName=PLAIN),
        "command": style(MONO, 8, backColor=SHADE, borderPadding=4, spaceBefore=8),
        "digest": style(MONO, 7.5, spaceAfter=2, leftIndent=11),
        "signature": style(PLAIN, 9, spaceBefore=22),
        "caption": style(PLAIN, 7),
        "cell": style(PLAIN, 7.5),
        "head": style(BOLD, 7.5),
    }


def _paragraph(style: str, text: str, lettering: Lettering) -> Paragraph:
    return Paragraph(lettering.marked_up(text), _styles()[style])


def _flowable(block: Block, lettering: Lettering) -> Flowable:
    match block:
        case Command():
            return Paragraph("<br/>".join(map(lettering.marked_up, block.folded)), _styles()[block.style])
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
                ("LEFTPADDING", (0, 0), (-1, -1), 3),
                ("TOPPADDING", (0, 0), (-1, -1), 1.5),
                ("BOTTOMPADDING", (0, 0), (-1, -1), 2),
            ]
            widths = [WIDTH * share / 100 for share in block.shares]
            return LongTable(cells, widths, style=looks, repeatRows=1, splitInRow=1, spaceBefore=3)
        case Figures():
            return _pictures(block, lettering)


def _pictures(block: Figures, lettering: Lettering) -> Flowable:
    width, height = (inch * side for side in block.inches)
    lines: list[list[Flowable]] = [[Image(BytesIO(image), width, height) for image in block.images]]
    looks: list[tuple[Any, ...]] = [
        ("VALIGN", (0, 0), (-1, -1), "TOP"),
        ("LEFTPADDING", (0, 0), (-1, -1), 0),
        ("TOPPADDING", (0, 1), (-1, -1), 0),
        ("NOSPLIT", (0, 0), (-1, -1)),
    ]
    if block.captions:
        lines.append([_paragraph("caption", words, lettering) for words in block.captions])
    return Table(lines, width, style=looks, hAlign="LEFT")
