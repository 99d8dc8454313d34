package opt

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// localizePrivates gives an entry point its own copy of each Private variable that none of
// its callees uses, so that the passes can treat it as any other local.
func (o *Optimizer) localizePrivates() (changed bool) {
	m, v := o.m, &o.variables
	v.list, v.scanned = v.list[:0], false
	v.slot.Reset(m) // of earlier functions' locals
	for _, id := range m.Sections[ir.Globals] {
		if m.Op(id) == grammar.OpVariable && m.StorageClass(m.Type(id)) == grammar.StorageClassPrivate && !o.has(id, exposed) {
			o.listVariable(id)
		}
	}
	if len(v.list) == 0 {
		return false
	}
	o.scanUses()
	o.scanCallees()
	o.list = o.list[:0]
	for i := range v.list {
		if private := &v.list[i]; private.touched && !private.escapes {
			private.chosen, private.current = true, o.copyInst(private.id)
			m.SetType(private.current, m.Pointer(grammar.StorageClassFunction, private.typ))
			m.Args(private.current)[0] = ir.Word(grammar.StorageClassFunction)
			o.list = append(o.list, private.current)
		}
	}
	o.pointAtTwins()
	o.f.Blocks[0].Insts = o.concat(o.list, o.f.Blocks[0].Insts)
	v.slot.Reset(m)
	return len(o.list) > 0
}

// scanCallees lets every listed variable escape that another function in use here names.
func (o *Optimizer) scanCallees() {
	m, g := o.m, &o.calls
	if len(m.Functions) == 1 {
		return
	}
	g.path = append(g.path[:0], g.index.Get(o.f.ID))
	for next := 0; next < len(g.path); next++ {
		for _, block := range g.functions[g.path[next]].Blocks {
			for _, id := range block.Insts {
				for _, ref := range m.Refs(id) {
					if v := o.variables.of(ref); v != nil && next > 0 {
						v.escapes = true
					} else if m.Op(ref) == grammar.OpFunction && !g.node(ref).open {
						g.node(ref).open, g.path = true, append(g.path, g.index.Get(ref))
					}
				}
			}
		}
	}
	for _, i := range g.path {
		g.functions[i].open = false
	}
	g.path = g.path[:0]
}

func (o *Optimizer) pointAtTwins() {
	m := o.m
	for _, block := range o.f.Blocks {
		for _, id := range block.Insts {
			v := o.variableOf(id)
			if v == nil {
				continue
			}
			if m.Arg(id, 0) == v.id {
				m.Args(id)[0] = v.current
			}
			if isChain(m.Op(id)) {
				m.SetType(id, m.Pointer(grammar.StorageClassFunction, m.Pointee(m.Type(id))))
			}
		}
	}
}
