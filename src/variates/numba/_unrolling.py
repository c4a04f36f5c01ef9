"""Asks LLVM to unroll a short loop that draws.

LLVM unrolls short loops by itself, but not one that holds a call, however rarely that is made. Left
rolled, such a loop takes up to a quarter longer, depending on where it lands in memory.
"""

from typing import Any

from llvmlite import ir

MOST_INSTRUCTIONS = 400  # before optimisation, when one draw and its store take 100 to 200


def unroll_enclosing_loop(builder: Any) -> None:
    """The request goes on the jump back to the loop's start, which Numba has yet to write."""
    drawing = builder.block

    def branch(target: Any) -> Any:
        jump = type(builder).branch(builder, target)
        if target.is_terminated and drawing in _short_loop(target):
            jump.set_metadata("llvm.loop", _unroll_request(builder.module))
            del builder.branch
        return jump

    builder.branch = branch


def _short_loop(start: Any) -> list[Any]:
    """The blocks that can follow, or none if they are long. Those past the loop are yet empty."""
    blocks, length = [start], 0
    for block in blocks:
        length += len(block.instructions)
        if length > MOST_INSTRUCTIONS:
            return []
        following = block.terminator.operands if block.is_terminated else []
        blocks += [b for b in following if isinstance(b, ir.Block) and b not in blocks]
    return blocks


def _unroll_request(module: Any) -> Any:
    request = ir.MDValue(module, [], name=str(len(module.metadata)))
    count = module.add_metadata(["llvm.loop.unroll.count", ir.IntType(32)(2)])
    request.operands = (request, count)  # a loop's metadata starts with itself
    return request
