package ir

import (
	"iter"

	"github.com/goshade/goshade/internal/spv/grammar"
)

// MemberNames yields the index and debug name of each member that has one. Calling
// MemberName for every member would take quadratic time.
func (x *Index) MemberNames(target ID) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for at := x.head(target); at != 0; at = x.entries[at].next {
			if entry := x.entries[at]; x.m.Op(entry.inst) == grammar.OpMemberName && !yield(int(entry.member), x.m.Text(entry.inst, 2)) {
				return
			}
		}
	}
}

// Target returns what a name or a decoration is about. A damaged module may have other
// instructions among those, so the answer is zero if the first operand is no ID.
func (m *Module) Target(annotation ID) ID {
	if kinds := m.Kinds(annotation); len(kinds) == 0 || !kinds[0].IsID() {
		return 0
	}
	return m.Arg(annotation, 0)
}
