"""The declared randomizers. `rules.deals` says what each means."""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memmove

from ...kernels.bits cimport lowest_bit, popcount
from ...kernels.splitmix cimport draw_below


cdef enum:
    MAX_PIECES = 62  # one for each letter and digit
    MAX_COPIES = 4
    MAX_HISTORY = 16
    WEIGHT_UNIT = 1 << 24
    NO_PIECE = 255

cdef enum DealKind:
    BY_FUNCTION
    FROM_BAG
    BY_HISTORY
    BY_ODDS
    BY_WEIGHT

cdef struct Deal:
    # A piece is its number in the match's set, and a set of pieces has a bit for each.
    DealKind kind
    int pieces
    uint64_t usual, first  # the pieces that any deal may give, and the first one
    int copies
    int tries, history_length
    uint8_t history[MAX_HISTORY]
    const int64_t* odds    # a row of weights for after each piece, and one for the start. None is all 0
    int64_t kept[2]
    int64_t dealt[2]

cdef union DealMemory:
    uint8_t bag[MAX_PIECES * MAX_COPIES]
    uint8_t history[MAX_HISTORY + 1]
    int32_t weights[MAX_PIECES]
    int last

cdef struct Dealer:
    uint64_t random
    bint begun
    int left  # in the bag
    DealMemory memory


cdef inline int from_bag(const Deal* deal, Dealer* dealer) noexcept nogil:
    cdef uint8_t* bag = dealer.memory.bag
    cdef int i, piece
    if not (dealer.begun and dealer.left):
        dealer.left = 0
        for _ in range(deal.copies):
            for piece in range(deal.pieces):
                bag[dealer.left] = piece
                dealer.left += 1
    i = <int>draw_below(&dealer.random, dealer.left)
    piece = bag[i]
    dealer.left -= 1
    memmove(bag + i, bag + i + 1, dealer.left - i)
    return piece


cdef inline int any_of(uint64_t pieces, uint64_t* random) noexcept nogil:
    cdef uint64_t skipped = draw_below(random, popcount(pieces))
    while skipped:
        pieces &= pieces - 1
        skipped -= 1
    return lowest_bit(pieces)


cdef inline int by_history(const Deal* deal, Dealer* dealer) noexcept nogil:
    cdef uint8_t* history = dealer.memory.history
    cdef int i, piece = 0
    cdef uint64_t recent = 0
    if not dealer.begun:
        memmove(history, deal.history, MAX_HISTORY)
    for i in range(deal.history_length):
        if history[i] != NO_PIECE:
            recent |= <uint64_t>1 << history[i]
    for _ in range(deal.tries):
        piece = any_of(deal.usual if dealer.begun else deal.first, &dealer.random)
        if not recent >> piece & 1:
            break
    history[deal.history_length] = piece
    memmove(history, history + 1, deal.history_length)
    return piece


cdef inline int by_odds(const Deal* deal, Dealer* dealer) noexcept nogil:
    cdef const int64_t* odds = deal.odds + deal.pieces * (dealer.memory.last if dealer.begun else deal.pieces)
    cdef int64_t ticket = 0
    cdef int piece
    for piece in range(deal.pieces):
        ticket += odds[piece]
    ticket = draw_below(&dealer.random, ticket)
    piece = 0
    while ticket >= odds[piece]:
        ticket -= odds[piece]
        piece += 1
    dealer.memory.last = piece
    return piece


cdef inline int by_weight(const Deal* deal, Dealer* dealer) noexcept nogil:
    cdef int32_t* weights = dealer.memory.weights
    cdef uint64_t wanted = deal.usual if dealer.begun else deal.first
    cdef int piece, heaviest
    if not dealer.begun:
        for piece in range(deal.pieces):
            weights[piece] = 0
    while True:
        heaviest = lowest_bit(deal.usual)
        for piece in range(deal.pieces):
            if deal.usual >> piece & 1:
                weights[piece] = share(weights[piece], deal.kept) + <int32_t>draw_below(&dealer.random, WEIGHT_UNIT)
                heaviest = piece if weights[piece] > weights[heaviest] else heaviest
        weights[heaviest] = share(weights[heaviest], deal.dealt)
        if wanted >> heaviest & 1:
            return heaviest


cdef inline int32_t share(int32_t weight, const int64_t* fraction) noexcept nogil:
    # Halving is usual, and many times as quick as a division.
    return <int32_t>(weight * fraction[0] >> 1 if fraction[1] == 2 else weight * fraction[0] // fraction[1])


cdef inline int declared_deal(const Deal* deal, Dealer* dealer) noexcept nogil:
    cdef int piece
    if deal.kind == FROM_BAG:
        piece = from_bag(deal, dealer)
    elif deal.kind == BY_HISTORY:
        piece = by_history(deal, dealer)
    elif deal.kind == BY_ODDS:
        piece = by_odds(deal, dealer)
    else:
        piece = by_weight(deal, dealer)
    dealer.begun = True
    return piece
