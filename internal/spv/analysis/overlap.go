package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// CheckOverlap returns an error if specialization has made an array so long that it runs into
// what follows it. Offsets and strides are fixed when a module is compiled, whatever its lengths become.
func (a *Info) CheckOverlap() error {
	m := a.Module
	for _, id := range m.Sections[ir.Globals] {
		switch m.Op(id) {
		case grammar.OpTypeStruct:
			if err := a.checkMembers(a.Type(id)); err != nil {
				return err
			}
		case grammar.OpTypeArray, grammar.OpTypeRuntimeArray:
			if t := a.Type(id); t.Len != 1 && t.Declared.Stride != 0 && t.Elem.Size > t.Stride && t.Elem.specialized {
				return fmt.Errorf("after specialization, the elements of an array overlap: each takes %d bytes, but they are %d apart; %s", t.Elem.Size, t.Stride, overlapAdvice)
			}
		}
	}
	return nil
}

const overlapAdvice = "put the array last in its block, or compile with a default that is long enough"

func (a *Info) checkMembers(t *Type) error {
	if !t.specialized || !t.Members[0].DeclaredOffset.Set {
		return nil
	}
	order := make([]int, len(t.Members))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(t.Members[i].Offset, t.Members[j].Offset) })
	name := func(i int) string { return cmp.Or(t.Members[i].Name, "member "+strconv.Itoa(i)) }
	for n, i := range order[:len(order)-1] {
		if member, next := t.Members[i], t.Members[order[n+1]]; member.specialized && member.Size > next.Offset-member.Offset {
			return fmt.Errorf("after specialization, %s of %s takes %d bytes from offset %d, and so overlaps %s at offset %d; %s",
				name(i), cmp.Or(t.StructName, "a struct"), member.Size, member.Offset, name(order[n+1]), next.Offset, overlapAdvice)
		}
	}
	return nil
}
