package syntax

import (
	"math/rand/v2"
	"strings"
)

// Name is an interned word. Zero is none.
type Name uint32

type word struct {
	text   string
	hash   uint32
	token  Token
	unread bool // it is in text that has a syntax error
}

// names interns the words of one source in an open-addressed hash table. The keywords and the
// reserved words stay in it from one source to the next, so one look-up also classifies a word.
type names struct {
	words []word
	slots []Name // a power of two, at most half full
	seed  hash

	permanent    int // how many of the words stay
	initialSlots [1024]Name
}

// hash is FNV-1a from a random start, which the scanner computes as it reads a word.
type hash uint64

func (h hash) add(c byte) hash { return (h ^ hash(c)) * 0x100000001b3 }

func (h hash) sum() uint32 { return uint32(h * 0x9e3779b97f4a7c15 >> 32) }

func (h hash) addAll(text string) hash {
	for i := range len(text) {
		h = h.add(text[i])
	}
	return h
}

func (n *names) reset() {
	if n.permanent == 0 {
		n.addPermanent()
	}
	n.words, n.slots = n.words[:n.permanent], append(n.slots[:0], n.initialSlots[:]...)
}

func (n *names) addPermanent() {
	n.seed, n.slots, n.words = hash(rand.Uint64()), n.initialSlots[:], make([]word, 1, len(n.initialSlots)/2)
	add := func(text string, token Token) { n.words[n.intern(text, n.seed.addAll(text))].token = token }
	for i, text := range Keywords() {
		add(text, tAlias+Token(i))
	}
	for _, text := range &reserved {
		add(text, tReserved)
	}
	add("_", tUnderscore)
	n.permanent, n.slots = len(n.words), nil
}

func (n *names) intern(text string, h hash) Name {
	sum, mask := h.sum(), uint32(len(n.slots)-1)
	i := sum & mask
	for ; n.slots[i] != 0; i = (i + 1) & mask {
		if w := &n.words[n.slots[i]]; w.hash == sum && w.text == text {
			return n.slots[i]
		}
	}
	name, token := Name(len(n.words)), tName
	if strings.HasPrefix(text, "__") {
		token = tReserved
	}
	n.words, n.slots[i] = append(n.words, word{text: text, hash: sum, token: token}), name
	if 2*len(n.words) > len(n.slots) {
		n.grow()
	}
	return name
}

func (n *names) grow() {
	n.slots = append(n.slots[:0], make([]Name, 4*len(n.slots))...)
	mask := uint32(len(n.slots) - 1)
	for name := 1; name < len(n.words); name++ {
		i := n.words[name].hash & mask
		for n.slots[i] != 0 {
			i = (i + 1) & mask
		}
		n.slots[i] = Name(name)
	}
}
