"""The selected sample: its verdict in plain words, and the evidence."""

from html import escape

import numpy as np

from gui.views.card import PlotCard
from gui.views.view import View
from gui.widgets import STRETCH, column, holding, html_table, label, row, scrolling
from gui.workspace import Workspace
from workflow.evidence import evidence
from workflow.plots.evidence import evidence_plots
from workflow.plots.samples import verdict_styles
from workflow.plots.spec import GLYPHS
from workflow.run import NOT_ANALYSED, Run
from workflow.wording import counted, number, shortened

MOST_LISTED = 30


class SampleDetails(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.lineup_changed, workspace.selection.changed)
        self.setObjectName("sampleDetails")
        self.setMinimumWidth(290)
        self._name, self._verdict, self._words = label(bold=True, size=1.3), label(rich=True), label()
        self._name.setObjectName("sampleName")
        self._distances, self._values, self._metadata = (label(rich=True) for _ in range(3))
        self._cards = [PlotCard(workspace, height=160) for _ in range(2)]
        top = row(self._name, workspace.actions.button("previous"), workspace.actions.button("next"))
        top.setStretch(0, 1)
        self._parts = [
            self._verdict,
            self._words,
            self._distances,
            *self._cards,
            self._values,
            self._metadata,
        ]
        self.setLayout(column(top, scrolling(holding(column(*self._parts, STRETCH, spacing=8))), margin=8))

    def refresh(self) -> None:
        for part in self._parts:
            part.hide()
        lineup, single = self.document.lineup, self.selection.single
        if lineup and single is not None:
            self._show_sample(*lineup.locate(single))
        else:
            self._name.setText(
                counted(len(self.selection.rows), "sample")
                if len(self.selection.rows)
                else "No sample selected"
            )
            self._words.setText(
                "Click a point, or drag around several." if lineup else "Run the analysis first."
            )
        self._words.show()

    def _show_sample(self, run: Run, index: int) -> None:
        verdict = run.verdicts[index]
        style = verdict_styles(run)[verdict]
        self._name.setText(run.dataset.label_of(index))
        self._verdict.setText(
            f'<span style="color: {style.color}">{GLYPHS[style.symbol]}</span> '
            f"<b>{escape(style.name.capitalize())}</b>, "
            f"{number(run.severity[index], 2)} × the limit"
        )
        if verdict == NOT_ANALYSED:
            self._words.setText("Over half of its values are missing, so it was not analysed.")
            return
        self._words.setText(run.vocabulary.meanings[verdict])
        pairs = zip(run.vocabulary.distances, run.distances[index], run.limits.cutoffs, strict=True)
        self._distances.setText(
            html_table(([name, number(a, 3), number(b, 3)] for name, a, b in pairs), ["", "Value", "Limit"])
        )
        found = evidence(run, np.array([index]))
        plots = evidence_plots(run, found)
        for card, plot in zip(self._cards, plots, strict=False):
            card.show_plot(plot)
            card.show()
        names = run.model.layout.names
        lines = [
            [shortened(names[j], 16), number(found.observed[0, j]), number(found.fitted[0, j])]
            for j in np.argsort(-found.shares[0])[:MOST_LISTED]
        ]
        self._values.setText(html_table(lines, ["Variable", "Observed", "Fitted"]))
        self._values.setVisible(not plots)
        self._metadata.setText(
            html_table([name, run.dataset.table.cell(index, name)] for name in run.dataset.metadata)
        )
        for part in (self._verdict, self._distances, self._metadata):
            part.show()
