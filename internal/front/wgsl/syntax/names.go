package syntax

import (
	"math/bits"
	"math/rand/v2"
	"strings"
)

// Name is an interned word. Zero is none.
type Name uint32

type word struct {
	text   string
	head   chunk // its first bytes, which are all of most words
	token  Token
	unread bool // it is in text that has a syntax error
}

// names interns the words of one source in an open-addressed hash table. The keywords and the
// reserved words stay in it from one source to the next, so one look-up also classifies a word.
type names struct {
	words []word
	slots []Name // a power of two, at most half full
	seed  uint64

	permanent    int // how many of the words stay
	initialSlots [1024]Name
}

// hash starts from a random number, so that no source can choose words that collide.
func (n *names) hash(text string, head chunk) uint32 {
	h := mix(n.seed, head)
	for end := len(text); end > chunkBytes; end -= chunkBytes {
		h = mix(h, chunkAt(text, end-chunkBytes))
	}
	return uint32(h) + uint32(len(text))
}

// short is intern for a word that is all in its head, and is in the first place where it could be. For others it returns zero.
func (n *names) short(head chunk, length int) (Name, Token) {
	name := n.slots[(int(uint32(mix(n.seed, head)))+length)&(len(n.slots)-1)]
	if w := &n.words[name]; w.head == head {
		return name, w.token
	}
	return 0, 0
}

func mix(h uint64, c chunk) uint64 {
	high, low := bits.Mul64(h^uint64(c), 0x9e3779b97f4a7c15)
	return high ^ low
}

func (n *names) reset() {
	if n.permanent == 0 {
		n.addPermanent()
	}
	n.words, n.slots = n.words[:n.permanent], append(n.slots[:0], n.initialSlots[:]...)
}

func (n *names) addPermanent() {
	n.seed, n.slots, n.words = rand.Uint64(), n.initialSlots[:], make([]word, 1, len(n.initialSlots)/2)
	add := func(text string, token Token) {
		name, _ := n.intern(text, headOf(text))
		n.words[name].token = token
	}
	for i, text := range Keywords() {
		add(text, tAlias+Token(i))
	}
	for _, text := range &reserved {
		add(text, tReserved)
	}
	add("_", tUnderscore)
	n.permanent, n.slots = len(n.words), nil
}

// intern returns a word's name and its kind of token, given its first chunk with zeros past its end.
func (n *names) intern(text string, head chunk) (Name, Token) {
	mask := uint32(len(n.slots) - 1)
	for i := n.hash(text, head) & mask; ; i = (i + 1) & mask {
		name := n.slots[i]
		if name == 0 {
			return n.add(text, head, i)
		}
		if w := &n.words[name]; w.head == head && (len(text) < chunkBytes || w.text == text) {
			return name, w.token
		}
	}
}

func (n *names) add(text string, head chunk, slot uint32) (Name, Token) {
	name, token := Name(len(n.words)), tName
	if strings.HasPrefix(text, "__") {
		token = tReserved
	}
	n.words, n.slots[slot] = append(n.words, word{text: text, head: head, token: token}), name
	if 2*len(n.words) > len(n.slots) {
		n.grow()
	}
	return name, token
}

func (n *names) grow() {
	n.slots = append(n.slots[:0], make([]Name, 4*len(n.slots))...)
	mask := uint32(len(n.slots) - 1)
	for name := 1; name < len(n.words); name++ {
		i := n.hash(n.words[name].text, n.words[name].head) & mask
		for n.slots[i] != 0 {
			i = (i + 1) & mask
		}
		n.slots[i] = Name(name)
	}
}
