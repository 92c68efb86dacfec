"""The cell model of a table: which values to blame for a flag, and which look wrong in any row."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from algorithms.numerics.arrays import Array
from algorithms.numerics.checks import require, shaped
from algorithms.numerics.quantiles import normal_quantile
from algorithms.robust.cell_prediction import OFF, CellPredictor

FEWEST_ROWS = 20
FEWEST_VARIABLES = 3
MOST_VARIABLES = 200
LOWEST_LIMIT = 3.5
BY_CHANCE = 5  # cells of a large table that pass the limit
FAR = 0.25  # of the regular rows' range, beyond it
# A flagged row may be of another kind, so by the regular rows alone a cell must be so many times as far out.
DISCOUNT = 3
REMOTE = 7  # in the regular rows' normal scores
MOST_BLAMED = 3  # a row with more cells off is odd as a whole


class Blame(NamedTuple):
    """Some rows, by the model of the regular ones."""

    z: Array  # in usual errors
    expected: Array
    typical: Array
    far: Array  # marks the values well outside the regular range
    remoteness: Array  # how far each value is from the typical one, in normal scores


class Screened(NamedTuple):
    """The rows that hold a suspect, out of some."""

    rows: Array
    z: Array  # in usual errors
    expected: Array
    odd: Array


def suspect_limit(cells: int) -> float:
    """The |z| from which a cell is suspect, in a table of so many."""
    return max(LOWEST_LIMIT, -normal_quantile(min(BY_CHANCE / cells, 1) / 2))


def _are_odd(z: Array) -> Array:
    """Marks the rows that have too many cells off for any few to be wrong."""
    p = z.shape[1]
    return np.count_nonzero(np.abs(z) > OFF, axis=1) > max(min(MOST_BLAMED, p / 2), p / 10)


@dataclass(frozen=True, eq=False, kw_only=True)
class CellScreen:
    """Rows come with the number of their group, or 0. No row's result depends on the others."""

    of_regular: CellPredictor  # so that a group of outliers cannot mask itself
    of_all: CellPredictor  # so that a second population does not crowd out the slips
    least: Array  # of the regular rows, with a row for each group
    most: Array
    ends: Array  # of all rows: the least values, and the most
    two_valued: Array  # marks variables
    limit: float

    @classmethod
    def of(cls, X: Array, groups: Array, regular: Array, rows: int) -> Self:
        """X may be a sample of the table's `rows`. It holds some of every group."""
        ends = np.array([np.fmin.reduce(X), np.fmax.reduce(X)])
        two_valued = ~((ends[0] < X) & (ends[1] > X)).any(axis=0)
        of_all = CellPredictor.of(X, groups, np.ones(len(X), bool), two_valued)
        if np.count_nonzero(regular) < FEWEST_ROWS / 2:
            regular = np.ones(len(X), bool)
        own = [X[regular & (groups == code)] for code in range(groups.max() + 1)]
        return cls(
            of_regular=of_all if regular.all() else CellPredictor.of(X, groups, regular, two_valued),
            of_all=of_all,
            least=np.array([np.fmin.reduce(each, initial=np.nan) for each in own]),
            most=np.array([np.fmax.reduce(each, initial=np.nan) for each in own]),
            ends=ends,
            two_valued=two_valued,
            limit=suspect_limit(rows * X.shape[1]),
        )

    def check(self, p: int, groups: int) -> None:
        """Raise a ValueError unless the arrays are sound, and fit so many variables and groups."""
        self.of_regular.check(p, groups)
        self.of_all.check(p, groups)
        shaped((groups, p), self.least, self.most)
        shaped((2, p), self.ends)
        shaped((p,), self.two_valued, kind=np.bool_)
        require(self.limit >= LOWEST_LIMIT, "the limit of suspects")

    def blame(self, X: Array, groups: Array) -> Blame:
        """What a reason is made of."""
        model = self.of_regular
        found = model.errors(X, groups)
        margin = FAR * (self.most - self.least)
        codes = np.arange(len(margin))
        return Blame(
            z=found.z / model.usual,
            expected=self._in_range(model.expected(found, groups), X),
            typical=model.scale.back(np.zeros(margin.shape), codes)[groups],
            far=((self.least - margin)[groups] > X) | ((self.most + margin)[groups] < X),
            remoteness=np.abs(found.scores),
        )

    def doubtful(self, X: Array, groups: Array, flagged: Array) -> Array:
        """Quickly marks all rows that hold a suspect, and a few more."""
        return self._are_remote(X, groups, flagged) | self.of_all.doubtful(X, groups)

    def _are_remote(self, X: Array, groups: Array, flagged: Array) -> Array:
        """Marks the flagged rows with a value that is nothing like the regular rows'."""
        scores = self.of_regular.scale.forth(X[flagged], groups[flagged], np.float32)
        remote = flagged.copy()
        remote[flagged] = (np.abs(scores) > REMOTE).any(axis=1)
        return remote

    def z(self, X: Array, groups: Array, flagged: Array) -> Array:
        """Each cell's error in usual errors. Past the limit, the cell is suspect."""
        z = self._in_usual_errors(self.of_all, X, groups)
        rows = np.flatnonzero(self._are_remote(X, groups, flagged))
        among_regular = self._in_usual_errors(self.of_regular, X[rows], groups[rows])
        wild = np.where(_are_odd(among_regular)[:, None], 0, among_regular / DISCOUNT)
        z[rows] = np.where(np.abs(wild) > np.abs(z[rows]), wild, z[rows])
        return z

    def mapped(self, X: Array, groups: Array, flagged: Array) -> Array:
        """The same z, but a flagged row's other cells show how it differs from the regular rows."""
        z = self.z(X, groups, flagged)
        others = flagged[:, None] & (np.abs(z) <= self.limit)
        return np.where(others, self._in_usual_errors(self.of_regular, X, groups), z)

    def screened(self, X: Array, groups: Array, flagged: Array) -> Screened:
        """The rows with a suspect, and what is expected in them."""
        z = self.z(X, groups, flagged)
        rows = np.flatnonzero((np.abs(z) > self.limit).any(axis=1))
        z = z[rows]
        X = X[rows]
        groups = groups[rows]
        found = self.of_regular.errors(X, groups)
        odd = _are_odd(np.where(self.two_valued, 0, found.z / self.of_regular.usual))
        # A suspect has the expectation that its reason gives, unless the regular rows are no guide to it.
        agreed = (found.z * np.sign(z) > OFF) & ~odd[:, None]
        of_all = self.of_all.expected(self.of_all.errors(X, groups), groups)
        expected = np.where(agreed, self.of_regular.expected(found, groups), of_all)
        return Screened(rows, z, self._in_range(expected, X), odd)

    def _in_usual_errors(self, model: CellPredictor, X: Array, groups: Array) -> Array:
        """The rarer value of a two-valued variable is no error."""
        z = model.errors(X, groups).z
        z /= model.usual
        if self.two_valued.any():
            z[self.two_valued & ((self.ends[0] == X) | (self.ends[1] == X))] = 0
        if (unmeasured := np.isnan(self.ends[0])).any():
            z[:, unmeasured] = 0
        return z

    def _in_range(self, expected: Array, X: Array) -> Array:
        """The model knows no bounds. A value that is itself past an end shows that this end is none."""
        least, most = self.ends
        raised = np.where((expected < least) & ~(least > X), least, expected)
        return np.where((expected > most) & ~(most < X), most, raised)
