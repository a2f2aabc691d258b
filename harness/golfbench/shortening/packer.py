"""The search for the shortest packed form of some source."""

from collections.abc import Callable

from ..running.interrupts import result_of
from ..running.pool import WorkerPool
from .packing import framings, libdeflate_stream, wrapped
from .program import Program
from .relettering import Slot, anneal, lone_letter_slots, scoped_slots

HOPELESS = 1.08  # New letters never win back more than this.
MOST_CHECKS = 4


def pack(
    pool: WorkerPool,
    source: bytes,
    entry: str,
    kept: frozenset[str],
    seconds: float,
    passes: Callable[[bytes], bool] | None,
) -> bytes:
    """The source itself if nothing is shorter. With no judge to ask, only renamings that are safe are tried."""
    plans: list[tuple[bytes, str, bytes, list[Slot]]] = []
    for modules, runner, inner in framings(source, entry):
        if len(wrapped(modules, runner, libdeflate_stream(inner, 12))) > len(source) * HOPELESS:
            continue
        program = Program(inner, entry, kept)
        outside = kept if passes else kept | set(program.scopes.top.variables)
        plans.append((modules, runner, inner, scoped_slots(inner, entry, outside)))
        if passes and program.quoted:
            plans.append((modules, runner, inner, lone_letter_slots(inner, entry)))
    runs = plans * -(-pool.size // len(plans)) if plans else []
    each = seconds / -(-len(runs) // pool.size) if runs else 0
    tasks = [pool.submit(anneal, inner, slots, each, seed) for seed, (_, _, inner, slots) in enumerate(runs)]

    best = source
    for (modules, runner, inner, _), task in zip(runs, tasks):
        packed = {text: wrapped(modules, runner, stream) for text, stream in result_of(task)}
        for candidate in [*sorted(packed.values(), key=len)[:MOST_CHECKS], packed[inner]]:
            if len(candidate) < len(best) and (not passes or passes(candidate)):
                best = candidate
    return best
