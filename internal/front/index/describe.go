package index

import "strings"

// Signature is one way to call something. It reads Head(Params...)Tail.
type Signature struct {
	Head   string
	Params []string
	Tail   string
}

// Separator stands between parameters.
const Separator = ", "

func (s Signature) String() string {
	return s.Head + "(" + strings.Join(s.Params, Separator) + ")" + s.Tail
}

// SetSignature makes the symbol something to call, in just one way.
func (s *Symbol) SetSignature(signature func() Signature) {
	s.Declaration = func() string { return signature().String() }
	s.Overloads = func() []Signature { return []Signature{signature()} }
}

// Swizzles returns the components of a vector in each set of letters, and the swizzles that take the
// first few. It asks for the type of a swizzle by its length.
func Swizzles(components int, declare func(name string, length int) string, sets ...string) (symbols []*Symbol) {
	add := func(name string) {
		symbols = append(symbols, &Symbol{Name: name, Kind: Member, Declaration: func() string { return declare(name, len(name)) }})
	}
	for _, set := range sets {
		for i := range components {
			add(set[i : i+1])
		}
		for length := 2; length <= components; length++ {
			add(set[:length])
		}
	}
	return symbols
}

// Body spells the members of a struct, each on a line that ends with a mark, and leaves out the end of a long list.
func Body(members []string, mark string) string {
	const most = 16
	text := "{\n"
	for _, member := range members[:min(len(members), most)] {
		text += "    " + member + mark + "\n"
	}
	if len(members) > most {
		text += "    ...\n"
	}
	return text + "}"
}
