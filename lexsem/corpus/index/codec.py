"""How a segment packs its tokens and its postings.

Types are numbered from the most frequent. A token takes 16 bits: its type if that is under COMMON,
or else its place among the rare tokens of its block, whose types are listed apart. A type's
postings are the gaps between its tokens, in bytes of seven bits each.
"""

import numpy as np

from lexsem.kernels import inlined, kernel, prefetch

BLOCK_BITS = 12
COMMON = (1 << 16) - (1 << BLOCK_BITS)
_AHEAD = 24  # Positions lie far apart, so their tokens are loaded this many turns early.

Tokens = tuple[np.ndarray, np.ndarray, np.ndarray]  # Codes, rare types, and each block's first.


@kernel
def pack_tokens(types: np.ndarray, rare_count: int) -> Tokens:
    codes, rare = np.empty(len(types), np.uint16), np.empty(rare_count, np.int32)
    blocks, used = np.zeros((len(types) >> BLOCK_BITS) + 1, np.int32), 0
    for token in range(len(types)):
        block = token >> BLOCK_BITS
        if block << BLOCK_BITS == token:
            blocks[block] = used
        if types[token] < COMMON:
            codes[token] = types[token]
        else:
            codes[token], rare[used] = COMMON + used - blocks[block], types[token]
            used += 1
    return codes, rare, blocks


@inlined
def type_at(tokens: Tokens, token: int) -> np.int32:
    codes, rare, blocks = tokens
    code = np.int32(codes[np.uint64(token)])
    return code if code < COMMON else rare[blocks[token >> BLOCK_BITS] + code - COMMON]


@kernel
def types_at(tokens: Tokens, positions: np.ndarray) -> np.ndarray:
    types = np.empty(len(positions), np.int32)
    for at in range(len(positions)):
        types[at] = type_at(tokens, positions[at])
    return types


@kernel
def renumber_ranges(
    tokens: Tokens,
    starts: np.ndarray,
    ends: np.ndarray,
    numbers: np.ndarray,
    known: int,
    merging: tuple[np.ndarray, np.ndarray, np.ndarray],
) -> tuple[np.ndarray, np.ndarray]:
    """The ranges' tokens, with types numbered as they come, and the types that were new.

    `numbers` holds one more than the number of each of the `known` types, and is kept up to date.
    A type that `is_apart` rules out gives way to the first such type with its tag.
    """
    is_apart, tags, first_with_tag = merging
    size = np.sum(ends - starts)
    types, new = np.empty(size, np.int32), np.empty(min(size, len(numbers)), np.int32)
    done = added = 0
    lines = tokens[0][: len(tokens[0]) // 32 * 32].reshape(-1, 32)
    for at in range(len(starts)):
        prefetch(lines, np.int64(starts[min(at + _AHEAD, len(starts) - 1)] >> 5))
        for token in range(starts[at], ends[at]):
            kind = np.uint64(type_at(tokens, token))
            if len(is_apart) and not is_apart[kind]:
                if first_with_tag[tags[kind]] < 0:
                    first_with_tag[tags[kind]] = kind
                kind = np.uint64(first_with_tag[tags[kind]])
            if not numbers[kind]:
                new[added] = kind
                added += 1
                numbers[kind] = known + added
            types[done] = numbers[kind] - 1
            done += 1
    return types, new[:added]


@kernel
def with_neighbour(
    tokens: Tokens,
    positions: np.ndarray,
    gaps: tuple[int, int],
    kinds: np.ndarray,
    passes: np.ndarray,
) -> np.ndarray:
    """The positions that have, within a range of distances, a type whose kind `passes`."""
    kept, count, size = np.empty_like(positions), 0, len(tokens[0])
    lines = tokens[0][: size // 32 * 32].reshape(-1, 32)
    for at in range(len(positions)):
        prefetch(lines, np.int64(positions[min(at + _AHEAD, len(positions) - 1)] >> 5))
        position, found = positions[at], False
        for token in range(max(position + gaps[0], 0), min(position + gaps[1] + 1, size)):
            found |= passes[kinds[np.uint64(type_at(tokens, token))]]
        kept[count] = position
        count += found
    return kept[:count]


@kernel
def types_with(values: np.ndarray, passes: np.ndarray) -> np.ndarray:
    """The types whose value of an attribute `passes`."""
    types, count = np.empty(len(values) + 1, np.int32), 0
    for kind in range(len(values)):
        types[np.uint64(count)] = kind
        count += passes[np.uint32(values[kind])]
    return types[:count]


@kernel
def pack_postings(types: np.ndarray, type_count: int) -> tuple[np.ndarray, np.ndarray]:
    """All postings, and the offset of each type's."""
    state = np.zeros((type_count, 2), np.int32)  # A type's last token, and its bytes so far.
    for token in range(len(types)):
        kind = np.uint64(types[token])
        gap = token - state[kind, 0]
        state[kind, 0] = token
        state[kind, 1] += 1 + (gap >> 7 > 0) + (gap >> 14 > 0) + (gap >> 21 > 0) + (gap >> 28 > 0)
    offsets = np.zeros(type_count + 1, np.int32)
    for number in range(type_count):
        offsets[number + 1] = offsets[number] + state[number, 1]
        state[number, 0], state[number, 1] = 0, offsets[number]
    postings = np.empty(offsets[-1], np.uint8)
    for token in range(len(types)):
        kind = np.uint64(types[token])
        gap, at = token - state[kind, 0], state[kind, 1]
        while gap > 127:
            postings[at] = gap & 127 | 128
            gap, at = gap >> 7, at + 1
        postings[at] = gap
        state[kind, 0], state[kind, 1] = token, at + 1
    return postings, offsets


@inlined
def read_gap(postings: np.ndarray, at: int) -> tuple[np.int64, np.int64]:
    """The gap that starts at a byte, and where the next one does."""
    gap = shift = 0
    while postings[at] > 127:
        gap, shift, at = gap | (postings[at] & 127) << shift, shift + 7, at + 1
    return np.int64(gap | np.int64(postings[at]) << shift), np.int64(at + 1)


@kernel
def unpack_postings(
    postings: np.ndarray, offsets: np.ndarray, types: np.ndarray, count: int
) -> np.ndarray:
    """The `count` tokens of some types, one type after another."""
    positions, done = np.empty(count + 1, np.int32), np.int64(0)
    for kind in types:
        position = shift = np.int64(0)
        for at in range(np.uint64(offsets[kind]), np.uint64(offsets[kind + 1])):
            # Without a branch: gaps of one, two and three bytes alternate at random.
            byte = np.int64(postings[at])
            position += (byte & 127) << shift
            positions[np.uint64(done)] = position
            shift = (shift + 7) * (byte >> 7)
            done += 1 - (byte >> 7)
    return positions[:count]


@kernel
def merge_windows(
    positions: np.ndarray, sentences: np.ndarray, before: int, after: int
) -> tuple[np.ndarray, np.ndarray]:
    """A range around each ascending position, within its sentence. Those that overlap are one."""
    starts, ends = np.empty_like(positions), np.empty_like(positions)
    count = sentence = 0
    for position in positions:
        step = 1
        while sentence + step < len(sentences) and sentences[sentence + step] <= position:
            step *= 2
        while step:
            if sentence + step < len(sentences) and sentences[sentence + step] <= position:
                sentence += step
            step >>= 1
        start = max(position - before, sentences[sentence])
        if count == 0 or start >= ends[count - 1]:
            starts[count] = start
            count += 1
        ends[count - 1] = min(position + after + 1, sentences[sentence + 1])
    return starts[:count], ends[:count]


@kernel
def containing(data: np.ndarray, offsets: np.ndarray, needle: np.ndarray) -> np.ndarray:
    """Whether each string may hold these bytes, in either case. A few that do not are included."""
    found, string = np.zeros(len(offsets) - 1, np.bool_), 0
    first, last, span = needle[0] | 32, needle[-1] | 32, np.uint64(len(needle) - 1)
    for at in range(np.uint64(max(offsets[-1] - len(needle) + 1, 0))):
        if (data[at] | 32 == first) & (data[at + span] | 32 == last):
            is_equal = True
            for byte in range(span):
                is_equal &= data[at + byte] | 32 == needle[byte] | 32
            if is_equal:
                while offsets[string + 1] <= at:
                    string += 1
                found[string] = True
    return found
