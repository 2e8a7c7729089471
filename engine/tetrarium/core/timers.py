"""Who is due next, among many."""

import heapq

NEVER = 2**62


class Timers:
    """One due time for each of a number of slots. Finding the next costs the same for 2 slots as for 200."""

    def __init__(self, slots: int) -> None:
        self._due = [NEVER] * slots
        self._heap: list[tuple[int, int]] = []  # may hold times that have since been replaced

    def set(self, slot: int, time: int) -> None:
        if time != self._due[slot]:
            self._due[slot] = time
            if time != NEVER:
                heapq.heappush(self._heap, (time, slot))

    def next_time(self) -> int:
        heap = self._heap
        while heap and heap[0][0] != self._due[heap[0][1]]:
            heapq.heappop(heap)
        return heap[0][0] if heap else NEVER

    def pop(self, until: int) -> int | None:
        """Takes off the earliest slot that is due by `until`; the lowest one on a tie."""
        if self.next_time() > until:
            return None
        _, slot = heapq.heappop(self._heap)
        self._due[slot] = NEVER
        return slot
