package features

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

func (d *Deriver) scanFunctions() {
	m := d.m
	for _, f := range m.Functions {
		d.flags[f.ID] |= function
	}
	d.calls.Begin(m)
	d.inFunctions = true
	for _, f := range m.Functions {
		d.grammarNeeds(f.ID)
		d.arithmetic(d.properties[m.Type(f.ID)].gives)
		for _, id := range f.Params {
			d.instruction(id)
		}
		for b := range f.Blocks {
			d.block(f.Blocks[b].Insts)
		}
		d.calls.NextFunction()
	}
	for _, id := range d.calls.AllUses() {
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
	m := d.m
	args, kinds := m.Args(entry), m.Kinds(entry)
	if m.Op(entry) != grammar.OpEntryPoint || len(args) < 3 {
		return
	}
	head := 2
	for head < len(args) && kinds[head] == grammar.KindLiteralString {
		head++
	}
	d.roots = d.roots[:0]
	for _, listed := range args[head:] {
		if d.flags[listed]&global != 0 {
			d.roots = append(d.roots, listed)
		}
	}
	d.roots, d.words = append(d.roots, args[1]), append(d.words[:0], args[:head]...)
	for _, id := range d.calls.Reach(d.roots...) {
		if d.flags[id]&global != 0 {
			d.list(id, stageOf(grammar.ExecutionModel(args[0])))
		}
	}
	if !slices.Equal(d.words, args) {
		m.Define(entry, grammar.OpEntryPoint, 0, d.words...)
	}
}

// list notes that a stage has a variable, and adds it to the interface if it belongs there.
func (d *Deriver) list(id ir.ID, stage stages) {
	m, f := d.m, &d.properties[id]
	f.stages |= stage
	if d.flags[id]&toBuiltIns != 0 {
		d.properties[d.builtInBlock(m.Pointee(m.Type(id)))].stages |= stage
	}
	class := grammar.StorageClass(m.Arg(id, 0))
	if m.Version >= grammar.V1_4 || class == grammar.StorageClassInput || class == grammar.StorageClassOutput {
		d.words = append(d.words, id)
	}
}
