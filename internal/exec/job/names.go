package job

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/analysis"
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
func (t Target) Part() analysis.Part {
	if t.Member == ir.NoMember {
		return analysis.Part{Type: t.Type}
	}
	return t.Type.Members[t.Member].Part
}

// Targets lists every name for the variables that a host can see, those of members last.
func (s *Shader) Targets() []Target { return s.targets }

// Find returns the best meanings of a name. A variable hides a member, and what is used
// hides what is not. The views of one binding count as one.
func (s *Shader) Find(name string) []Target { return s.named[name] }

func (s *Shader) indexNames() {
	var whole, parts []Target
	for _, v := range s.Variables {
		if v.Binding == nil && v.Class != grammar.StorageClassOutput && (v.Class != grammar.StorageClassInput || v.IsBuiltIn()) {
			continue
		}
		for _, name := range slices.Compact([]string{v.Name, v.Type.StructName, v.Number}) {
			whole = append(whole, Target{v, ir.NoMember, name})
		}
		prefixes := slices.Compact([]string{"", v.Name + ".", v.Type.StructName + "."})
		for i, member := range v.Type.Members {
			if member.Name != "" && !v.Arrayed {
				for _, prefix := range prefixes {
					parts = append(parts, Target{v, i, prefix + member.Name})
				}
			}
		}
	}
	s.targets = slices.DeleteFunc(append(whole, parts...), func(t Target) bool { return t.Name == "" })
	s.named = make(map[string][]Target, len(s.targets))
	for _, t := range s.targets {
		switch found := s.named[t.Name]; {
		case len(found) == 0 || t.rank() > found[0].rank():
			s.named[t.Name] = append(found[:0], t)
		case t.rank() == found[0].rank() && t.Variable != found[0].Variable && (t.Name != t.Number || t.Binding == nil):
			s.named[t.Name] = append(found, t)
		}
	}
}

func (t Target) rank() (rank int) {
	if t.Member == ir.NoMember {
		rank += 2
	}
	if t.Used {
		rank++
	}
	return rank
}
