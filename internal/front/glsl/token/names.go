package token

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"strings"

	"github.com/goshade/goshade/internal/base/arena"
)

// Names interns spellings. It lasts from one compilation to the next, so its users can
// keep what they know about each name. The zero value is ready.
type Names struct {
	// Epoch changes when the table is emptied, which makes every Name stale.
	Epoch uint32

	texts   []string
	keys    []uint64 // by name: a short spelling itself, with its length in the top byte, or a long one's hash
	slots   []Name   // open addressing; the length is a power of two, and at most a quarter are in use
	storage strings.Builder
	bytes   int
	seed    maphash.Seed
	factor  uint64 // odd and random, so that no input can be made to collide
	shift   uint   // leaves as many bits as index slots
	scratch []byte
}

const (
	shortLength = 7
	longKey     = 1 << 63
	firstSlots  = 1 << 11
	chunkSize   = 4 << 10

	// Past either size, the table no longer fits the processor's cache.
	keptNames = 1 << 15
	keptBytes = 1 << 20
)

// Len is one more than the highest name: the length of a side table.
func (n *Names) Len() int { return max(len(n.texts), 1) }

// Text returns a name's spelling.
func (n *Names) Text(name Name) string {
	if name == 0 {
		return ""
	}
	return n.texts[name]
}

// Intern returns the name of a spelling.
func (n *Names) Intern(text string) Name {
	n.scratch = append(n.scratch[:0], text...)
	return n.InternBytes(n.scratch)
}

// InternBytes is Intern for a slice, which it does not keep.
func (n *Names) InternBytes(text []byte) Name {
	if len(text) == 0 {
		return 0
	}
	if 4*len(n.texts) >= len(n.slots) {
		n.grow()
	}
	var key uint64
	switch {
	case len(text) > shortLength:
		key = maphash.Bytes(n.seed, text) | longKey
	case cap(text) > shortLength:
		key = shortKey(text[:8], len(text))
	default:
		padded := [8]byte{shortLength: byte(len(text))}
		copy(padded[:], text)
		key = binary.LittleEndian.Uint64(padded[:])
	}
	for at := n.home(key); ; at = (at + 1) & (len(n.slots) - 1) {
		name := n.slots[at]
		if name == 0 {
			n.slots[at] = Name(len(n.texts))
			n.texts, n.keys = append(n.texts, n.store(text)), append(n.keys, key)
			return n.slots[at]
		}
		if n.keys[name] == key && (key&longKey == 0 || n.texts[name] == string(text)) {
			return name
		}
	}
}

// FindShort is the part of InternBytes that a scanner's loop can inline, for the spelling of that length
// at the start of eight bytes. It returns zero unless that is short, and is at its first place in the table.
func (n *Names) FindShort(text []byte, length int) Name {
	key := shortKey(text, length)
	if at := n.home(key); length <= shortLength && at < len(n.slots) && n.keys[n.slots[at]] == key {
		return n.slots[at]
	}
	return 0
}

func shortKey(text []byte, length int) uint64 {
	return binary.LittleEndian.Uint64(text)&(1<<(8*uint(length)&63)-1) | uint64(length)<<56
}

func (n *Names) home(key uint64) int { return int(key * n.factor >> (n.shift & 63)) }

func (n *Names) store(text []byte) string {
	if n.storage.Cap()-n.storage.Len() < len(text) {
		n.storage = strings.Builder{}
		n.storage.Grow(max(chunkSize, len(text)))
	}
	n.storage.Write(text)
	n.bytes += len(text)
	return n.storage.String()[n.storage.Len()-len(text):]
}

func (n *Names) grow() {
	if n.slots == nil {
		n.seed = maphash.MakeSeed()
		n.factor = maphash.String(n.seed, "factor") | 1
		n.texts, n.keys = []string{""}, []uint64{0}
	}
	size := max(4*len(n.slots), firstSlots)
	n.slots, n.shift = arena.Dense[Name](size, size), uint(bits.LeadingZeros64(uint64(size-1)))
	n.texts, n.keys = append(arena.Sparse[string](0, size/4), n.texts...), append(arena.Sparse[uint64](0, size/4), n.keys...)
	for name := Name(1); int(name) < len(n.keys); name++ {
		at := n.home(n.keys[name])
		for n.slots[at] != 0 {
			at = (at + 1) & (len(n.slots) - 1)
		}
		n.slots[at] = name
	}
}

// Trim empties the table if it has grown too big, and reports whether it did.
func (n *Names) Trim() bool {
	if len(n.texts) <= keptNames && n.bytes <= keptBytes {
		return false
	}
	*n = Names{Epoch: n.Epoch + 1}
	return true
}
