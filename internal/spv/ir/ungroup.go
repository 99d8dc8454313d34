package ir

import (
	"fmt"
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
)

// Ungroup states each decoration of a group on each of its targets, and removes the groups.
// A group may repeat what a target has already; that is then stated once.
func (m *Module) Ungroup() {
	isGroup := func(id ID) bool { return m.Op(id) == grammar.OpDecorationGroup }
	if !slices.ContainsFunc(m.Sections[Annotations], isGroup) {
		return
	}
	index := NewIndex(m)
	for target := range ID(m.Len()) {
		var stated map[string]bool
		for _, grouped := range [...]bool{false, true} {
			for d := range index.Decorations(target) {
				if isGroup(target) || isGroup(m.Arg(d.Inst, 0)) != grouped {
					continue
				}
				if stated == nil {
					stated = map[string]bool{}
				}
				key := fmt.Sprint(d.Member, uint32(d.Kind), d.Params)
				if grouped && !stated[key] {
					m.restate(target, d)
				}
				stated[key] = true
			}
		}
	}
	for _, section := range [...]Section{Names, Annotations} {
		m.Sections[section] = slices.DeleteFunc(m.Sections[section], func(id ID) bool { return isGroup(id) || isGroup(m.Target(id)) })
	}
}

func (m *Module) restate(target ID, d Decoration) {
	op, words := m.Op(d.Inst), []Word{target}
	if d.Member != NoMember {
		if words = append(words, Word(d.Member)); op == grammar.OpDecorateString {
			op = grammar.OpMemberDecorateString
		} else {
			op = grammar.OpMemberDecorate
		}
	}
	m.Add(op, 0, append(words, m.Args(d.Inst)[1:]...)...)
}
