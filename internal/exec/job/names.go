package job

import (
	"iter"
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Target is what a name stands for: a variable, or one member of it.
type Target struct {
	*Variable
	Member int // ir.NoMember for all of it
	Name   string
}

// Part returns the target's type and offset.
func (t Target) Part() Member {
	if t.Member == ir.NoMember {
		return Member{Type: t.Type}
	}
	return t.Type.Members[t.Member]
}

// Targets yields every name for the variables that a host can see, those of members last.
func (s *Shader) Targets() iter.Seq[Target] {
	var whole, parts []Target
	for _, v := range s.Variables {
		if v.Binding == nil && v.Class != grammar.StorageClassOutput && (v.Class != grammar.StorageClassInput || v.BuiltIn) {
			continue
		}
		block := s.Index.Name(v.Type.ID)
		for _, name := range slices.Compact([]string{v.Name, block, v.Number}) {
			whole = append(whole, Target{v, ir.NoMember, name})
		}
		for i, member := range v.Type.Members {
			if member.Name != "" && !v.Arrayed {
				for _, prefix := range slices.Compact([]string{"", v.Name + ".", block + "."}) {
					parts = append(parts, Target{v, i, prefix + member.Name})
				}
			}
		}
	}
	return slices.Values(slices.DeleteFunc(append(whole, parts...), func(t Target) bool { return t.Name == "" }))
}

// Find returns the best meanings of a name. A variable hides a member, and what is used
// hides what is not. The views of one binding count as one.
func (s *Shader) Find(name string) (found []Target) {
	rank := func(t Target) (rank int) {
		if t.Member == ir.NoMember {
			rank += 2
		}
		if t.Used {
			rank++
		}
		return rank
	}
	for t := range s.Targets() {
		switch {
		case t.Name != name || len(found) > 0 && rank(t) < rank(found[0]):
		case len(found) == 0 || rank(t) > rank(found[0]):
			found = append(found[:0], t)
		case t.Variable != found[0].Variable && (t.Name != t.Number || t.Binding == nil):
			found = append(found, t)
		}
	}
	return found
}
