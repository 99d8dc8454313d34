package opt

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// localizer gives an entry point its own copy of each Private variable that none of
// its callees uses, so that the passes can treat it as any other local.
type localizer struct {
	*editor
	locals, declares []ir.ID
}

func (l *localizer) run(e *editor) (changed bool) {
	l.editor = e
	m, v := e.m, &e.variables
	v.clear()
	for _, id := range m.Sections[ir.Globals] {
		if m.Op(id) == grammar.OpVariable && m.StorageClass(m.Type(id)) == grammar.StorageClassPrivate && !l.has(id, exposed) {
			v.add(id)
		}
	}
	if len(v.list) == 0 {
		return false
	}
	v.scanUses()
	l.scanCallees()
	l.locals, l.declares = l.locals[:0], l.declares[:0]
	for i := range v.list {
		if private := &v.list[i]; private.touched && !private.escapes {
			l.makeLocal(private)
		}
	}
	l.pointAtLocals()
	entry := &e.f.Blocks[0]
	code := slices.IndexFunc(entry.Insts, func(id ir.ID) bool { return m.Op(id) != grammar.OpVariable })
	entry.Insts = l.concat(l.locals, entry.Insts[:code], l.declares, entry.Insts[code:])
	v.clear()
	return len(l.locals) > 0
}

func (l *localizer) makeLocal(private *variable) {
	m, local := l.m, l.copyInst(private.id)
	private.chosen, private.current = true, local
	m.SetType(local, m.Pointer(grammar.StorageClassFunction, private.typ))
	m.Args(local)[0] = ir.Word(grammar.StorageClassFunction)
	l.locals = append(l.locals, local)
	if declare := l.debug.declareLocalized(l.f, private.id, local); declare != 0 {
		l.declares = append(l.declares, declare)
	}
}

// scanCallees lets every listed variable escape that a function which is still called names.
func (l *localizer) scanCallees() {
	m, g := l.m, &l.calls
	if len(m.Functions) == 1 {
		return
	}
	reached, seen := []ir.ID{l.f.ID}, map[ir.ID]bool{}
	for next := 0; next < len(reached); next++ {
		blocks := g.node(reached[next]).Blocks
		if len(blocks) == 0 { // an import, which may call any export
			for _, f := range m.Functions {
				if l.has(f.ID, exposed) && !seen[f.ID] {
					seen[f.ID], reached = true, append(reached, f.ID)
				}
			}
		}
		for _, block := range blocks {
			for _, id := range block.Insts {
				for _, ref := range m.Refs(id) {
					if v := l.variables.of(ref); v != nil && next > 0 {
						v.escapes = v.escapes || !l.debug.is(id)
					} else if m.Op(ref) == grammar.OpFunction && !seen[ref] {
						seen[ref], reached = true, append(reached, ref)
					}
				}
			}
		}
	}
}

func (l *localizer) pointAtLocals() {
	m := l.m
	for _, block := range l.f.Blocks {
		for _, id := range block.Insts {
			v, pointer := l.variables.accessedBy(id), 0
			if l.debug.is(id) {
				v, pointer = l.variables.chosen(m.Arg(id, debugOperand)), debugOperand
			}
			if v == nil {
				continue
			}
			if m.Arg(id, pointer) == v.id {
				m.Args(id)[pointer] = v.current
			}
			if ir.IsChain(m.Op(id)) {
				m.SetType(id, m.Pointer(grammar.StorageClassFunction, m.Pointee(m.Type(id))))
			}
		}
	}
}
