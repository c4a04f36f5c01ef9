"""Guards prange loops: refuses a shared generator, and raises the errors that Numba would lose."""

from collections.abc import Iterator
from typing import Any

from numba import pndindex, prange
from numba.core import cgutils, ir, types
from numba.core.analysis import compute_cfg_from_blocks, compute_use_defs
from numba.core.errors import TypingError
from numba.core.ir_utils import get_call_table
from numba.core.rewrites import Rewrite, register_rewrite
from numba.extending import intrinsic

from variates.numba._machine_code import INT, WORD, call, raise_refusal
from variates.numba._types import GeneratorType, StreamsType


@intrinsic
def _before_loop(typing_context: Any, streams: Any) -> Any:
    """Forgets earlier refusals, and returns the streams' family."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        family = call(builder, "family_of", WORD, cgutils.alloca_once_value(builder, arguments[0]))
        call(builder, "recall_refusal", INT, family)
        return family

    return types.uint64(streams), generate


@intrinsic
def _after_loop(typing_context: Any, family: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        raise_refusal(context, builder, call(builder, "recall_refusal", INT, arguments[0]))

    return types.none(family), generate


def _parallel_loops(blocks: dict[int, Any]) -> Iterator[Any]:
    """Numba runs the outermost prange of a nest in parallel, if it has one way in and out."""
    callees, _ = get_call_table(blocks)
    loops = [
        loop
        for loop in compute_cfg_from_blocks(blocks).loops().values()
        if len(loop.entries) == len(loop.exits) == 1
        for expression in blocks[min(loop.entries)].find_exprs("call")
        for callee in callees.get(expression.func.name, [])[:1]
        if any(callee is f or str(callee) == f.__name__ for f in (prange, pndindex))
    ]
    return (loop for loop in loops if not any(loop.body < other.body for other in loops))


@register_rewrite("after-inference")
class _GuardParallelLoops(Rewrite):
    """It needs the whole function rather than a block, so it works when it is constructed."""

    def __init__(self, state: Any) -> None:
        self.state = state
        ours = GeneratorType | StreamsType
        if state.flags.auto_parallel.prange and any(
            isinstance(kind, ours) for kind in state.typemap.values()
        ):
            for loop in _parallel_loops(state.func_ir.blocks):
                self.guard(loop)

    def guard(self, loop: Any) -> None:
        blocks = self.state.func_ir.blocks
        inside = compute_use_defs({label: blocks[label] for label in loop.body})
        shared = set().union(*inside.usemap.values()) - set().union(*inside.defmap.values())
        entry, after = blocks[min(loop.entries)], blocks[min(loop.exits)]
        for name in sorted(shared):
            kind = self.state.typemap[name]
            if isinstance(getattr(kind, "this", kind), GeneratorType):
                raise TypingError(
                    f"the threads of a prange loop cannot share the generator {name!r}: "
                    "pass variates.Streams(rng), and draw from streams[i] in iteration i",
                    loc=blocks[loop.header].loc,
                )
            if isinstance(kind, StreamsType):
                lines = self.call(entry, _before_loop, ir.Var(entry.scope, name, entry.loc))
                entry.body[-1:-1] = lines
                after.body[:0] = self.call(after, _after_loop, lines[-1].target)

    def call(self, block: Any, function: Any, argument: Any) -> list[Any]:
        """Typed statements that call `function`. The last one assigns its result."""
        state, loc = self.state, block.loc
        callee, result = block.scope.make_temp(loc), block.scope.make_temp(loc)
        expression = ir.Expr.call(callee, (argument,), (), loc)
        kind = state.typemap[callee.name] = state.typingctx.resolve_value_type(function)
        signature = state.typingctx.resolve_function_type(kind, (state.typemap[argument.name],), {})
        state.calltypes[expression], state.typemap[result.name] = signature, signature.return_type
        return [
            ir.Assign(ir.Global(function.__name__, function, loc), callee, loc),
            ir.Assign(expression, result, loc),
        ]
