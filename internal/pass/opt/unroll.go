package opt

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/flow"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Limits on one unrolled loop.
const (
	maxRuns         = 1025 // of its header
	maxUnrolledSize = 1 << 15
)

// unrolling is the plan for one loop.
type unrolling struct {
	header int32
	exit   int32 // the block whose test is known each time, or None if the loop never repeats
	runs   int   // of the header
}

// unrollLoops unrolls the counted loops that are marked Unroll, and any loop that cannot
// repeat. It takes the outermost first, since their counters may bound those inside.
func (o *Optimizer) unrollLoops() bool {
	var plans []unrolling
	for b := int32(0); b < int32(len(o.f.Blocks)) && o.flow.Depth < maxDepth; b++ {
		if n := &o.flow.Nodes[b]; n.Kind == flow.Loop {
			if plan, ok := o.planUnrolling(b); ok {
				plans, b = append(plans, plan), n.Merge-1
			}
		}
	}
	if plans == nil {
		return false
	}
	o.isolateLoops(plans)
	blocks, next := o.blocks[:0], int32(0)
	for _, plan := range plans {
		blocks = o.appendUnrolled(append(blocks, o.f.Blocks[next:plan.header]...), plan)
		next = o.flow.Nodes[plan.header].Merge
	}
	blocks = append(blocks, o.f.Blocks[next:]...)
	o.f.Blocks, o.blocks, o.reshaped = append(o.f.Blocks[:0], blocks...), blocks, true
	o.flow.Legalize(o.m, o.f)
	return true
}

func (o *Optimizer) planUnrolling(header int32) (unrolling, bool) {
	n, limit, size := &o.flow.Nodes[header], 1, 0
	control := grammar.LoopControl(o.m.Arg(o.m.Merge(&o.f.Blocks[header]), 2))
	if control&grammar.LoopControlUnroll != 0 && o.Goal == Speed {
		size = sizeOf(o.f.Blocks[header:n.Merge])
		limit = min(maxRuns, 1+min(maxUnrolledSize, o.budget)/size)
	} else if n.Continue != header && o.flow.Nodes[n.Continue].Early {
		return unrolling{}, false
	}
	if !o.flow.Nodes[n.Latch].Reached {
		return unrolling{header, flow.None, 1}, true
	}
	for _, exit := range [...]int32{header, n.Latch} {
		runs, ends := o.countRuns(header, exit, limit)
		if ends {
			return unrolling{header, exit, runs}, o.spend((runs - 1) * size)
		}
		o.budget -= min(max(runs-1, 0), o.budget) // counting is work too
	}
	return unrolling{}, false
}

// isolateLoops makes the loops' values pass through variables from one run to the next, and to
// the code after them. Copies of a loop then need know nothing of one another.
func (o *Optimizer) isolateLoops(plans []unrolling) {
	inside, ends := make([]int32, len(o.f.Blocks)), make([]bool, len(o.f.Blocks))
	for i, plan := range plans {
		merge := o.flow.Nodes[plan.header].Merge
		ends[plan.header], ends[merge] = true, true
		for b := plan.header; b < merge; b++ {
			inside[b] = int32(i + 1)
		}
	}
	o.flow.SpillPhis(o.m, o.f, func(b int32) bool { return ends[b] })
	o.flow.SpillUses(o.m, o.f, func(def, use int32) bool { return inside[def] != 0 && inside[def] != inside[use] })
}

// appendUnrolled appends the copies of a loop inside a wrap, which its breaks now leave.
func (o *Optimizer) appendUnrolled(blocks []ir.Block, plan unrolling) []ir.Block {
	m, n := o.m, &o.flow.Nodes[plan.header]
	loop, merge := o.f.Blocks[plan.header:n.Merge], o.f.Blocks[n.Merge].Label
	like, start := loop[0].Terminator(), m.NewLabel()
	loop[0].Insts = slices.Delete(loop[0].Insts, len(loop[0].Insts)-2, len(loop[0].Insts)-1)
	blocks = append(blocks, o.wrap(like, loop[0].Label, start, merge))
	for run := 1; run <= plan.runs; run++ {
		last, next := run == plan.runs, merge
		if !last {
			next = m.NewLabel()
		} else if plan.exit == plan.header {
			loop = loop[:1]
		}
		first := len(blocks)
		blocks = o.copyBlocks(blocks, loop)
		at := func(b int32) *ir.Block { return &blocks[first+int(b-plan.header)] }
		if plan.exit != flow.None {
			o.decideExit(at(plan.exit), merge, last)
		}
		entry := ir.Block{Label: start, Insts: o.concat([]ir.ID{o.inst(like, grammar.OpBranch, 0, blocks[first].Label)})}
		if !last || plan.exit != plan.header {
			branch := at(n.Latch).Terminator()
			if i := slices.Index(m.Args(branch), blocks[first].Label); i >= 0 {
				m.Args(branch)[i] = next
			}
			if n.Continue != plan.header && o.flow.Nodes[n.Continue].Early {
				entry = o.wrap(like, start, blocks[first].Label, at(n.Continue).Label)
			}
		}
		blocks, start = append(blocks, entry), next
	}
	return blocks
}

func (o *Optimizer) decideExit(block *ir.Block, merge ir.ID, leave bool) {
	args := o.m.Args(block.Terminator())
	if (args[1] == merge) == leave {
		o.jump(block, args[1])
	} else {
		o.jump(block, args[2])
	}
}

// counter is a phi of a loop's header, followed from run to run.
type counter struct {
	phi, step ir.ID
	bits      uint64
	known     bool
}

const maxCounters = 8

// countRuns returns how often a loop's header runs before the test in the exit block ends
// the loop. If it cannot tell within the limit, it returns how far it counted.
func (o *Optimizer) countRuns(header, exit int32, limit int) (runs int, ends bool) {
	m, branch := o.m, o.f.Blocks[exit].Terminator()
	merge := o.f.Blocks[o.flow.Nodes[header].Merge].Label
	if m.Op(branch) != grammar.OpBranchConditional || (m.Arg(branch, 1) == merge) == (m.Arg(branch, 2) == merge) {
		return 0, false
	}
	var counters, next [maxCounters]counter
	o.findCounters(header, counters[:0])
	for runs = 1; ; runs++ {
		test, known := o.evaluate(m.Arg(branch, 0), &counters, maxCounterDepth)
		if ends = known && m.Arg(branch, int(2-test)) == merge; ends || !known || runs == limit {
			return runs, ends
		}
		for i := range counters {
			if next[i] = counters[i]; next[i].known {
				next[i].bits, next[i].known = o.evaluate(next[i].step, &counters, maxCounterDepth)
			}
		}
		counters = next
	}
}

func (o *Optimizer) findCounters(header int32, counters []counter) {
	for _, phi := range flow.Phis(o.m, &o.f.Blocks[header]) {
		args := o.m.Args(phi)
		if len(args) != 4 {
			return
		}
		initial, step := args[0], args[2]
		if o.flow.Index(args[1]) >= header {
			initial, step = step, initial
		}
		if bits, known := o.m.ConstBits(initial); known && len(counters) < cap(counters) {
			counters = append(counters, counter{phi, step, bits, true})
		}
	}
}

// maxCounterDepth is how many instructions may lie between a counter and its test or step.
const maxCounterDepth = 4

// evaluate computes a scalar from constants and counters.
func (o *Optimizer) evaluate(id ir.ID, counters *[maxCounters]counter, depth int) (uint64, bool) {
	m := o.m
	if bits, constant := m.ConstBits(id); constant {
		return bits, true
	}
	if m.Op(id) == grammar.OpPhi {
		if i := slices.IndexFunc(counters[:], func(c counter) bool { return c.phi == id }); i >= 0 {
			return counters[i].bits, counters[i].known
		}
	}
	t, _ := o.numeric(m.Type(id))
	operands := o.operands(id)
	if depth == 0 || t.Len() != 1 || len(operands) > 3 || o.effectOf(id) < partial || m.Op(id).Info().Class == grammar.ClassComposite ||
		!o.canCompute(m.Type(id)) || o.has(id, pinned) {
		return 0, false
	}
	var bits [3]uint64
	for i, operand := range operands {
		var known bool
		if bits[i], known = o.evaluate(operand, counters, depth-1); !known {
			return 0, false
		}
	}
	f := &o.walk.folder
	f.values, f.bits, f.result = f.values[:0], append(f.bits[:0], bits[:]...), ir.Zeroed(f.result, 1)
	for i, operand := range operands {
		operandType, _ := o.numeric(m.Type(operand))
		f.values = append(f.values, eval.Value{Type: operandType, Bits: f.bits[i : i+1]})
	}
	ok := eval.Fold(eval.Instruction{Op: m.Op(id), Ext: o.glslOp(id)}, t, f.result, f.values...)
	return f.result[0], ok
}
