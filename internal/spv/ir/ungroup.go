package ir

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
)

// Ungroup states each decoration of a group on each of its targets, and removes the groups.
func (m *Module) Ungroup() {
	isGroup := func(id ID) bool { return m.Op(id) == grammar.OpDecorationGroup }
	if !slices.ContainsFunc(m.Sections[Annotations], isGroup) {
		return
	}
	index := NewIndex(m)
	for target := range ID(m.Len()) {
		for d := range index.Decorations(target) {
			if isGroup(target) || !isGroup(m.Arg(d.Inst, 0)) {
				continue
			}
			if d.Member == NoMember {
				m.Add(m.Op(d.Inst), 0, slices.Concat([]Word{target}, m.Args(d.Inst)[1:])...)
			} else {
				m.DecorateMember(target, d.Member, d.Kind, d.Params...)
			}
		}
	}
	for _, section := range [...]Section{Names, Annotations} {
		m.Sections[section] = slices.DeleteFunc(m.Sections[section], func(id ID) bool { return isGroup(id) || isGroup(m.Target(id)) })
	}
}
