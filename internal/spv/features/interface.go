package features

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// callGraph lists, for each function, the global variables and the functions that it names.
type callGraph struct {
	uses  []ir.ID
	ends  []int   // by function: where its uses end, and the next one's begin
	index []int32 // by the ID of a function; stale for any other
	stack []ir.ID
	stamp uint32 // new for each function and each entry point
}

func (g *callGraph) usesOf(function ir.ID) []ir.ID {
	i := g.index[function]
	return g.uses[g.ends[i]:g.ends[i+1]]
}

func (d *Deriver) scanFunctions() {
	m, g := d.m, &d.calls
	if len(g.index) < m.Len() {
		g.index = ir.Sparse(g.index, m.Len())
	}
	for i, f := range m.Functions {
		d.flags[f.ID] |= function
		g.index[f.ID] = int32(i)
	}
	g.uses, g.ends = g.uses[:0], append(g.ends[:0], 0)
	for _, f := range m.Functions {
		g.stamp++
		d.grammarNeeds(f.ID)
		d.arithmetic(d.facts[m.Type(f.ID)].gives)
		for _, id := range f.Params {
			d.instruction(id)
		}
		for b := range f.Blocks {
			for _, id := range f.Blocks[b].Insts {
				if op := m.Op(id); d.narrow != 0 || !isInert(op) || !d.hasSeen(op) {
					d.instruction(id)
				}
			}
		}
		g.ends = append(g.ends, len(g.uses))
	}
	for _, id := range g.uses {
		d.flags[id] |= used
	}
	for _, strays := range m.Strays { // the order cannot matter
		for _, id := range strays {
			if op := m.Op(id); op == grammar.OpExtInst || op == grammar.OpExtInstWithForwardRefsKHR {
				d.flags[m.Arg(id, 0)] |= used
			}
		}
	}
}

func (d *Deriver) completeInterface(entry ir.ID) {
	m, g := d.m, &d.calls
	args, kinds := m.Args(entry), m.Kinds(entry)
	if m.Op(entry) != grammar.OpEntryPoint || len(args) < 3 {
		return
	}
	head := 2
	for head < len(args) && kinds[head] == grammar.KindLiteralString {
		head++
	}
	g.stamp++
	stage := stageOf(grammar.ExecutionModel(args[0]))
	d.words = append(d.words[:0], args[:head]...)
	for _, listed := range args[head:] {
		if d.flags[listed]&global != 0 {
			d.reach(listed, stage)
		}
	}
	d.reach(args[1], stage)
	for len(g.stack) > 0 {
		function := g.stack[len(g.stack)-1]
		g.stack = g.stack[:len(g.stack)-1]
		for _, id := range g.usesOf(function) {
			d.reach(id, stage)
		}
	}
	if !slices.Equal(d.words, args) {
		m.Define(entry, grammar.OpEntryPoint, 0, d.words...)
	}
}

// reach queues a function or lists a variable, the first time that an entry point comes to it.
func (d *Deriver) reach(id ir.ID, stage stages) {
	m, f := d.m, &d.facts[id]
	if f.stamp == d.calls.stamp || d.flags[id]&(global|function) == 0 {
		return
	}
	f.stamp = d.calls.stamp
	if d.flags[id]&function != 0 {
		d.calls.stack = append(d.calls.stack, id)
		return
	}
	f.stages |= stage
	if d.flags[id]&toBuiltIns != 0 {
		d.facts[d.builtInBlock(m.Pointee(m.Type(id)))].stages |= stage
	}
	class := grammar.StorageClass(m.Arg(id, 0))
	if m.Version >= grammar.V1_4 || class == grammar.StorageClassInput || class == grammar.StorageClassOutput {
		d.words = append(d.words, id)
	}
}
