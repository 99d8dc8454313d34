package interp

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// order returns the blocks of a function so that each construct precedes its merge block.
func (c *compiler) order(f *ir.Function) []*ir.Block {
	if c.orders[f.ID] == nil {
		var cfg ir.CFG
		var dominators ir.Dominators
		cfg.BuildStructural(c.m, f)
		dominators.Build(&cfg.Graph, 0)
		for _, index := range dominators.Order {
			c.orders[f.ID] = append(c.orders[f.ID], &f.Blocks[index])
		}
	}
	return c.orders[f.ID]
}

// frame is one inlined copy of a function.
type frame struct {
	// edges lists, for each block's label, the phis that take a value from it.
	edges  map[ir.ID][]phiEdge
	exit   *label // nil if the only return ends the last block, and so needs no jump
	result []reg  // cells if there is an exit, else the value
}

type phiEdge struct{ phi, value ir.ID }

// inline compiles a copy of a function whose parameters are set, and returns its result.
func (c *compiler) inline(f *ir.Function) []reg {
	if len(f.Blocks) == 0 {
		c.refuse("the function %s has no body: link the module first", c.Index.Name(f.ID))
	}
	blocks, fr := c.order(f), frame{edges: map[ir.ID][]phiEdge{}}
	for i, block := range blocks {
		c.labels[block.Label] = &label{}
		c.declarePhis(&fr, block)
		op := c.m.Op(block.Terminator())
		if returns := op == grammar.OpReturn || op == grammar.OpReturnValue; fr.exit == nil && returns != (i == len(blocks)-1) {
			fr.exit, fr.result = &label{}, c.newRegisters(cell, c.TypeOf(f.ID).Slots)
		}
	}
	for i, block := range blocks {
		if i > 0 {
			c.start(c.labels[block.Label])
		}
		for _, id := range block.Insts[:len(block.Insts)-1] {
			c.instruction(id)
		}
		c.inst = block.Terminator()
		c.traceLine()
		for _, edge := range fr.edges[block.Label] {
			c.writeCells(c.phis[edge.phi], c.value(edge.value))
		}
		for _, target := range c.m.AppendTargets(nil, c.inst) {
			c.labels[target].entries++
		}
		c.terminate(&fr, block.Label, c.m.Args(c.inst))
	}
	if fr.exit == nil {
		return fr.result
	}
	c.start(fr.exit)
	return c.readCells(fr.result)
}

// declarePhis gives each phi cells. A predecessor writes them whichever way it then goes,
// which is harmless: they are only read just after the right edge.
func (c *compiler) declarePhis(fr *frame, block *ir.Block) {
	for _, id := range block.Insts {
		if c.m.Op(id) != grammar.OpPhi {
			continue
		}
		c.phis[id] = c.newRegisters(cell, c.TypeOf(id).Slots)
		for pair := range slices.Chunk(c.m.Args(id), 2) {
			fr.edges[pair[1]] = append(fr.edges[pair[1]], phiEdge{id, pair[0]})
		}
	}
}

func (c *compiler) callFunction(args []ir.Word) []reg {
	f := c.Calls.Function(args[0])
	for i, param := range f.Params {
		if c.pointers[param] = c.pointers[args[i+1]]; c.pointers[param] == nil {
			c.values[param] = c.value(args[i+1])
		} else if name := c.Source.Name(param); c.Trace != nil && name != "" { // a store through it shows the name on its own line
			renamed := *c.pointers[param]
			renamed.title, c.pointers[param] = name, &renamed
		}
	}
	call := c.site
	c.calls, c.caller = append(c.calls, call), uint32(len(c.calls))
	for i := 0; c.Trace != nil && i < len(f.Params); i++ {
		if c.inst = f.Params[i]; c.Source.Locate(c.inst).Line == 0 {
			c.inst = f.ID
		}
		c.traceLine()
		c.traceNamed(c.Source.Name(f.Params[i]), f.Params[i])
	}
	result := c.inline(f)
	c.site = call
	c.traceLine()
	return result
}

// leave ends a block with a step that sends its lanes on.
func (c *compiler) leave(f effect, in ...reg) {
	c.flush()
	c.require("a branch", in...)
	c.call(act, 0, f, in...)
}

func (c *compiler) jump(to *label) { c.leave(func(w *wave, _ *step) { w.send(to, w.mask) }) }

func (c *compiler) terminate(fr *frame, block ir.ID, args []ir.Word) {
	switch op := c.m.Op(c.inst); op {
	case grammar.OpBranch:
		c.jump(c.labels[args[0]])
	case grammar.OpBranchConditional:
		yes, no := c.labels[args[1]], c.labels[args[2]]
		c.notePanic(args[0], args[2])
		c.leave(func(w *wave, s *step) {
			taken := w.where(s.in[0])
			w.send(yes, taken)
			w.send(no, w.mask&^taken)
		}, c.scalar(args[0]))
	case grammar.OpSwitch:
		c.branchMany(args)
	case grammar.OpReturn, grammar.OpReturnValue:
		var value []reg
		if op == grammar.OpReturnValue {
			value = c.value(args[0])
		}
		if fr.exit == nil {
			fr.result = value
			return
		}
		c.writeCells(fr.result, value)
		c.jump(fr.exit)
	case grammar.OpKill, grammar.OpTerminateInvocation:
		c.flush() // and the lanes go nowhere
	case grammar.OpUnreachable:
		c.unreachable(block)
	default:
		c.lack(op)
	}
}

func (c *compiler) branchMany(args []ir.Word) {
	selector, fallback := c.TypeOf(args[0]).Scalar, c.labels[args[1]]
	cases := map[uint64]*label{}
	for row := range slices.Chunk(args[2:], (selector.Bits()+31)/32+1) {
		// For a selector of one word, the mask drops the label that is read as the high word.
		cases[(uint64(row[0])|uint64(row[1])<<32)&selector.Mask()] = c.labels[row[len(row)-1]]
	}
	c.leave(func(w *wave, s *step) {
		values := w.row(s.in[0])
		for lane := range w.mask.all {
			to := cases[values[lane]]
			if to == nil {
				to = fallback
			}
			w.send(to, 1<<lane)
		}
	}, c.scalar(args[0]))
}

// barrier compiles OpControlBarrier. The lanes of a subgroup are in step already.
func (c *compiler) barrier(args []ir.Word) {
	c.fence(args[2])
	if grammar.Scope(c.literal(args[0])) != grammar.ScopeWorkgroup {
		c.check(func(w *wave, _ *step) { w.meetSubgroups() })
		return
	}
	next := &label{}
	c.barriers = true
	c.leave(func(w *wave, s *step) {
		w.send(next, w.mask)
		w.barrier = s
	})
	c.start(next)
}

// fence notes a memory barrier for the race check. Memory itself is always coherent here.
func (c *compiler) fence(semantics ir.ID) {
	const ordering = grammar.MemorySemanticsAcquire | grammar.MemorySemanticsRelease |
		grammar.MemorySemanticsAcquireRelease | grammar.MemorySemanticsSequentiallyConsistent
	if grammar.MemorySemantics(c.literal(semantics))&ordering != 0 {
		c.check(func(w *wave, _ *step) { w.fenced = w.tick() })
	}
}
