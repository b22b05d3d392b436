"""spaCy's non-monotonic arc-eager parser (Honnibal and Johnson 2015), stepping through many passages at once.

It has the same weights and moves as spaCy's, which steps through one passage after another. Stacks and buffers are
linked lists over token numbers, so that one move in every passage takes a few array operations.
"""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kg.text.fixed_point import Floats, round_inputs, round_weights

Integers = NDArray[np.int64]

_SHIFT, _REDUCE, _LEFT, _RIGHT, _BREAK = range(5)


class Transitions:
    def __init__(self, parser: Any) -> None:
        names = [parser.moves.get_class_name(number) for number in range(parser.moves.n_moves)]
        self._moves = np.array(["SDLRB".index(name[0]) for name in names])
        # A label such as "prep||dobj" marks a crossing arc, whose true head is a "dobj" below its given head.
        self.deps: list[str] = sorted({name[2:] for name in names if name[2:]} | set(parser.labels))
        self._labels = np.array([self.deps.index(name[2:] or "ROOT") for name in names])
        self._lifted = np.array(["||" in dep for dep in self.deps])

        lower, upper = parser.model.get_ref("lower"), parser.model.get_ref("upper")
        # A token's vector gets one more input, which is 1 only for an absent token and selects the padding.
        weights = np.concatenate([lower.get_param("W"), lower.get_param("pad")[0, ..., None]], axis=3)
        _, self._width, self._pieces, _ = weights.shape
        self._hidden = round_weights(weights.transpose(0, 3, 2, 1)).reshape(-1, self._pieces * self._width)
        self._hidden_bias = lower.get_param("b").T.ravel()
        self._output = round_weights(upper.get_param("W").T)
        # The output's bias with the invalid moves ruled out, for each set of valid ones.
        valid = np.array([(shift, reduce, arc, arc, cut) for shift, reduce, arc, cut in product((0, 1), repeat=4)])
        self._output_bias = np.where(valid[:, self._moves], upper.get_param("b"), np.float32(-np.inf))

    def trees(self, vectors: Floats, lengths: Sequence[int], starts: Integers) -> tuple[Integers, Integers]:
        """Each token's label and head. `starts` is -1 where no sentence may start, and otherwise 0."""
        none = len(vectors)
        inputs = np.pad(round_inputs(vectors), ((0, 1), (0, 1)))
        inputs[none, -1] = 1
        ends = np.cumsum(lengths)
        state = _State(ends, starts, self.deps.index("ROOT"))
        while len(state.top):
            context, valid = state.look()
            best = self._choose(inputs, context, valid)
            state.advance(self._moves[best], self._labels[best])
        deps, heads = state.dep[:none], np.where(state.head == none, np.arange(none + 1), state.head)[:none]
        for token in np.flatnonzero(self._lifted[deps]).tolist():
            passage = int(ends.searchsorted(token, side="right"))
            self._lower(token, deps, heads, range(ends[passage] - lengths[passage], ends[passage]))
        return deps, heads

    def _choose(self, inputs: Floats, context: Integers, valid: Integers) -> Integers:
        hidden = inputs.take(context, axis=0).reshape(len(context), -1) @ self._hidden
        hidden += self._hidden_bias
        pieces = hidden.reshape(len(context), self._pieces, self._width)
        scores = round_inputs(np.maximum(pieces[:, 0], pieces[:, 1])) @ self._output
        scores += self._output_bias[valid]
        return scores.argmax(axis=1)

    def _lower(self, token: int, deps: Integers, heads: Integers, passage: range) -> None:
        """Give a crossing arc its true head, by breadth-first search (Nivre and Nilsson 2005)."""
        own, wanted = map(self.deps.index, self.deps[deps[token]].split("||"))
        deps[token] = own
        queue = [heads[token]]
        for head in queue:
            for child in np.flatnonzero(heads[passage.start : passage.stop] == head) + passage.start:
                if child not in (token, head):
                    if deps[child] == wanted:
                        heads[token] = child
                        return
                    queue.append(child)


class _State:
    """`top` and `front` hold each unfinished passage's stack and buffer. The other arrays have one item a token."""

    def __init__(self, ends: Integers, starts: Integers, root: int) -> None:
        self.none = none = len(starts)  # one past the last token stands for no token
        self.front, self.top = np.append(0, ends[:-1]), np.full(len(ends), none)
        self.after = np.append(np.arange(1, none + 1), none)  # in the buffer
        self.after[ends - 1] = none
        self.below = np.full(none + 1, none)  # on the stack
        self.head, self.dep = np.full(none + 1, none), np.full(none + 1, root)
        self.left, self.right = np.full(none + 1, none), np.full(none + 1, none)  # the children attached last
        self.sister = np.full(none + 1, none)  # the right child attached before this one
        self.starts = np.append(starts, 1)  # 1 where a sentence starts; an empty buffer acts like one
        self.returned = np.zeros(none + 1, bool)  # sent back to the buffer, so not to be shifted again

    def look(self) -> tuple[Integers, Integers]:
        """The eight tokens that the network sees, and the valid moves as four bits."""
        top, front, none = self.top, self.front, self.none
        second, under = self.after[front], self.below[top]
        children = self.left[front], self.left[top], self.right[top]
        context = np.array([front, second, top, under, self.below[under], *children])
        stacked, has_second, start = top != none, second != none, self.starts[front]
        arc = stacked & (start != 1)
        shift = ~stacked | (arc & has_second & ~self.returned[front])
        reduce = stacked & ((under != none) | (start != -1))
        cut = (second == front + 1) & (self.starts[second] == 0)
        return context.T, shift * 8 + reduce * 4 + arc * 2 + cut

    def advance(self, moves: Integers, labels: Integers) -> None:
        top, front, none = self.top, self.front, self.none
        chosen = np.bincount(moves, minlength=5).tolist()
        if chosen[_BREAK]:
            self.starts[self.after[front[moves == _BREAK]]] = 1
        if chosen[_RIGHT]:
            (at,) = (moves == _RIGHT).nonzero()
            head, child = top[at], front[at]
            self.head[child], self.dep[child], self.sister[child] = head, labels[at], self.right[head]
            self.right[head] = child
        if chosen[_SHIFT] or chosen[_RIGHT]:
            (at,) = ((moves == _SHIFT) | (moves == _RIGHT)).nonzero()
            pushed = front[at]
            self.below[pushed] = top[at]
            top[at], front[at] = pushed, self.after[pushed]
        if chosen[_LEFT]:
            (at,) = (moves == _LEFT).nonzero()
            head, child = front[at], top[at]
            self.right[self.head[child]] = self.sister[child]  # its earlier head, if it had one, loses it
            self.head[child], self.dep[child], self.left[head], self.returned[head] = head, labels[at], child, False
            top[at] = self.below[child]
        if chosen[_REDUCE]:
            (at,) = (moves == _REDUCE).nonzero()
            popped = top[at]
            top[at] = self.below[popped]
            headless = (self.head[popped] == none) & (top[at] != none)
            if headless.any():
                at, popped = at[headless], popped[headless]
                self.after[popped], self.returned[popped] = front[at], True
                front[at] = popped
            going = (top != none) | (front != none)
            self.top, self.front = top[going], front[going]
