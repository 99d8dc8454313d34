package opt

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// placePhis gives each chosen variable its phis, which have no operands yet.
func (p *promoter) placePhis(list []variable) {
	for b := range int32(len(p.f.Blocks)) {
		for _, at := range p.flow.Preds(b) {
			for at != p.flow.Nodes[b].Idom && p.push(&p.blocks[at].frontier, b) {
				at = p.flow.Nodes[at].Idom
			}
		}
		for _, id := range p.f.Blocks[b].Insts {
			if p.m.Op(id) == grammar.OpStore {
				if v := p.variables.chosen(p.m.Arg(id, 0)); v != nil {
					p.push(&v.stores, b)
				}
			}
		}
	}
	for i := range list {
		v := &list[i]
		if v.chosen = v.chosen && p.findJoins(v); v.chosen {
			p.makePhis(v)
		}
	}
}

// findJoins lists the blocks where a variable needs a phi, and reports whether those are affordable.
func (p *promoter) findJoins(v *variable) bool {
	p.work, p.joins = p.work[:0], p.joins[:0]
	for at := v.stores; at != 0; at = p.links[at].next {
		p.blocks[p.links[at].item].queued, p.work = v.id, append(p.work, p.links[at].item)
	}
	for next := 0; next < len(p.work); next++ {
		for at := p.blocks[p.work[next]].frontier; at != 0; at = p.links[at].next {
			join := p.links[at].item
			block := &p.blocks[join]
			if block.joined == v.id || join == v.scope || !p.flow.Dominates(v.scope, join) {
				continue
			}
			block.joined, p.joins = v.id, append(p.joins, join)
			if block.queued != v.id {
				block.queued, p.work = v.id, append(p.work, join)
			}
			edges := len(p.flow.Preds(join))
			if edges > min(p.allowance, ir.MaxOperands/2) {
				return false
			}
			p.allowance -= edges
		}
	}
	return true
}

func (p *promoter) makePhis(v *variable) {
	for _, join := range p.joins {
		p.words = ir.Zeroed(p.words, 2*len(p.flow.Preds(join)))
		id := p.m.NewInstAt(p.f.Blocks[join].Insts[0], grammar.OpPhi, v.typ, p.words...)
		p.set(id, p.flags.Get(v.id)&(relaxed|nonUniform))
		p.push(&p.blocks[join].phis, int32(len(p.phis)))
		p.phis = append(p.phis, newPhi{id, v})
	}
}

// feedPhis gives the new phis of a block's successors their operands for it.
func (p *promoter) feedPhis(b int32) {
	for _, succ := range p.flow.Succs(b) {
		join := &p.blocks[succ]
		for at := join.phis; at != 0; at = p.links[at].next {
			phi := p.phis[p.links[at].item]
			value := p.valueOf(phi.variable)
			args := p.m.Args(phi.id)[2*join.edges:]
			args[0], args[1] = value, p.f.Blocks[b].Label
		}
		join.edges++
	}
}

// push puts an item at the head of a list, unless it is there already.
func (p *promoter) push(list *int32, item int32) bool {
	if *list != 0 && p.links[*list].item == item {
		return false
	}
	p.links = append(p.links, link{item, *list})
	*list = int32(len(p.links) - 1)
	return true
}
