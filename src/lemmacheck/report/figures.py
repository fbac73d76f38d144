"""Where things go in the page's two kinds of drawing: the plot of a refutation, and the graph of what rests on what."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from graphlib import TopologicalSorter
from itertools import groupby
from typing import Any

from lemmacheck.report.details import Json
from lemmacheck.report.mathml import NAMES

LEFT, RIGHT, TOP, BOTTOM = 58, 404, 14, 196
"""The plotting area, in a picture of 420 by 250."""
NODE_HEIGHT, ROW, GAP, LETTER, MAX_LABEL = 24, 32, 56, 7.3, 44


class _Axis:
    def __init__(self, values: Sequence[float], start: float, end: float, logarithmic: bool, pad: float = 0) -> None:
        self._scale: Callable[[float], float] = math.log10 if logarithmic else float
        low, high = self._scale(min(values)), self._scale(max(values))
        room = (high - low) * pad if high > low else abs(high) / 2 or 1
        self.low, self.high, self.start, self.end, self.logarithmic = low - room, high + room, start, end, logarithmic

    def __call__(self, value: float) -> float:
        share = (self._scale(value) - self.low) / (self.high - self.low)
        return round(self.start + (self.end - self.start) * min(max(share, -3), 4), 1)

    def ticks(self) -> list[tuple[float, str]]:
        rough = max((self.high - self.low) / 5, abs(self.high) * 1e-14, 1e-300)
        unit = 10 ** math.floor(math.log10(rough))
        step = max(next(unit * k for k in (1, 2, 5, 10, 20) if unit * k >= rough), self.logarithmic)
        marks = [k * step for k in range(math.ceil(self.low / step), math.floor(self.high / step) + 1)]
        digits = max(3, math.ceil(math.log10(max(abs(self.low), abs(self.high)) / step)) + 1)
        values = [10.0 ** min(mark, 300) if self.logarithmic else mark for mark in marks]
        return [(self(value), f"{value:.{digits}g}".replace("-", "−")) for value in values]


def _at_witness(plot: Json) -> list[float]:
    """The two sides, or nothing if the claim has none or one of them is too large to draw."""
    return [] if None in plot["at"] else list(plot["at"][1:3])


def _heights(plot: Json) -> list[float]:
    """The values that must be in view. A curve that runs far from the witness leaves the picture."""
    own = _at_witness(plot)
    values = [value for row in plot["rows"] if row[3] != "outside" for value in row[1:3] if value is not None]
    if plot["kind"] == "path" or not own:
        return values or [0]
    reach = 4 * max(abs(own[0]), abs(own[1]), abs(own[0] - own[1]))
    near = [value for value in values if abs(value - own[0]) <= reach]
    return own + (near if reach else values)


def drawn(plot: Json) -> dict[str, Any]:
    """Coordinates for what `lemmacheck.run.plots.plot` worked out."""
    if plot["kind"] == "bars":
        x = _Axis([0, *plot["at"][1:3]], LEFT, RIGHT, False, 0.08)
        bars = [(min(x(0), x(v)), max(abs(x(v) - x(0)), 1.5), f"{v:.6g}") for v in plot["at"][1:3]]
        return {"bars": bars, "x_ticks": x.ticks()}
    rows, is_path = plot["rows"], plot["kind"] == "path"
    x, y = _Axis([row[0] for row in rows], LEFT, RIGHT, is_path), _Axis(_heights(plot), BOTTOM, TOP, is_path, 0.08)

    def curve(side: int) -> str:
        runs = (run for known, run in groupby(rows, lambda row: row[side] is not None) if known)
        return " ".join("M" + "L".join(f"{x(row[0])},{y(row[side])}" for row in run) for run in runs)

    edges = [LEFT, *((x(a[0]) + x(b[0])) / 2 for a, b in zip(rows, rows[1:])), RIGHT]
    runs = [(state, list(run)) for state, run in groupby(range(len(rows)), lambda k: rows[k][3])]
    bands = [(state, round(edges[ks[0]], 1), round(edges[ks[-1] + 1] - edges[ks[0]], 1)) for state, ks in runs]
    dots = list(map(y, _at_witness(plot)))
    return {
        "variable": NAMES.get(plot["variable"], plot["variable"]),
        "curves": [curve(1), curve(2)] if dots else [],
        "bands": [] if is_path else [band for band in bands if band[0] != "holds"],
        "x_ticks": x.ticks(),
        "y_ticks": y.ticks() if dots else [],
        "witness": x(plot["at"][0]),
        "label": "t grows" if is_path else "witness",
        "dots": dots,
    }


def _components(rests_on: Mapping[str, Sequence[str]]) -> list[list[str]]:
    """The connected groups, each with every node after those that it rests on."""
    groups: dict[str, list[str]] = {}
    for node in TopologicalSorter(rests_on).static_order():
        joined = {id(groups[base]): groups[base] for base in rests_on.get(node, ())}
        merged = [member for group in joined.values() for member in group] + [node]
        groups.update(dict.fromkeys(merged, merged))
    return sorted({id(g): g for g in groups.values() if len(g) > 1}.values(), key=len, reverse=True)


def _laid_out(nodes: list[str], rests_on: Mapping[str, Sequence[str]]) -> dict[str, Any]:
    depth, columns = dict[str, int](), defaultdict[int, list[str]](list)
    for node in nodes:
        depth[node] = max((depth[base] + 1 for base in rests_on.get(node, ())), default=0)
    for node in nodes:
        users = (depth[user] for user in nodes if node in rests_on.get(user, ()))
        columns[depth[node] or min(users) - 1].append(node)
    boxes, left = dict[str, dict[str, Any]](), 1.0
    for _, column in sorted(columns.items()):
        wanted = {n: sum(boxes[b]["y"] for b in bases) / len(bases) for n in column if (bases := rests_on.get(n))}
        top = 1.0
        for node in sorted(column, key=lambda n: wanted.get(n, math.inf)):
            label = node if len(node) <= MAX_LABEL else node[: MAX_LABEL - 1] + "…"
            top = max(top, wanted.get(node, 0))
            boxes[node] = {"name": node, "label": label, "x": left, "y": top, "width": round(len(label) * LETTER) + 16}
            top += ROW
        left += max(boxes[node]["width"] for node in column) + GAP
    edges = []
    for node in nodes:
        for base in rests_on.get(node, ()):
            a, b = boxes[base], boxes[node]
            x, y, end = a["x"] + a["width"], a["y"] + NODE_HEIGHT / 2, b["y"] + NODE_HEIGHT / 2
            bend = b["x"] - GAP
            path = f"M{x:.0f},{y:.0f}H{bend:.0f}c{GAP / 2},0 {GAP / 2},{end - y:.0f} {GAP - 6},{end - y:.0f}h5"
            edges.append({"path": path, "base": base, "user": node})
    height = max(box["y"] for box in boxes.values()) + NODE_HEIGHT + 2
    return {"nodes": list(boxes.values()), "edges": edges, "width": round(left - GAP + 2), "height": round(height)}


def graphs(rests_on: Mapping[str, Sequence[str]]) -> list[dict[str, Any]]:
    """A drawing for each connected group, in which a node stands to the right of all that it rests on."""
    return [_laid_out(nodes, rests_on) for nodes in _components(rests_on)]
