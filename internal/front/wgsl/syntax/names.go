package syntax

import "hash/maphash"

// Name is an interned word. Zero is none.
type Name uint32

type word struct {
	text   string
	hash   uint32
	token  Token
	unread bool // it is in text that has a syntax error
}

// names interns the words of one source in an open-addressed hash table.
type names struct {
	words []word
	slots []Name // a power of two, at most half full
	seed  maphash.Seed
}

const initialSlots = 512

func (n *names) reset() {
	if n.slots == nil {
		n.seed, n.slots, n.words = maphash.MakeSeed(), make([]Name, initialSlots), make([]word, 0, initialSlots/2)
	}
	n.words, n.slots = append(n.words[:0], word{}), n.slots[:initialSlots]
	clear(n.slots)
}

func (n *names) intern(text string) Name {
	hash, mask := uint32(maphash.String(n.seed, text)), uint32(len(n.slots)-1)
	i := hash & mask
	for ; n.slots[i] != 0; i = (i + 1) & mask {
		if w := &n.words[n.slots[i]]; w.hash == hash && w.text == text {
			return n.slots[i]
		}
	}
	name := Name(len(n.words))
	n.words, n.slots[i] = append(n.words, word{text: text, hash: hash, token: classify(text)}), name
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
