package opt

import (
	"slices"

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

// unroller unrolls the counted loops that are marked Unroll, and any loop that cannot repeat.
type unroller struct {
	*editor
	folder folder
	blocks []ir.Block
}

// run takes the outermost loops first, since their counters may bound those inside.
func (u *unroller) run(e *editor) bool {
	u.editor, u.folder.module = e, &e.module
	var plans []unrolling
	for b := int32(0); b < int32(len(u.f.Blocks)) && u.flow.Depth < maxDepth; b++ {
		if n := &u.flow.Nodes[b]; n.Kind == flow.Loop {
			if plan, ok := u.planUnrolling(b); ok {
				plans, b = append(plans, plan), n.Merge-1
			}
		}
	}
	if plans == nil {
		return false
	}
	u.isolateLoops(plans)
	blocks, next := u.blocks[:0], int32(0)
	for _, plan := range plans {
		blocks = u.appendUnrolled(append(blocks, u.f.Blocks[next:plan.header]...), plan)
		next = u.flow.Nodes[plan.header].Merge
	}
	blocks = append(blocks, u.f.Blocks[next:]...)
	u.f.Blocks, u.blocks, u.reshaped = append(u.f.Blocks[:0], blocks...), blocks, true
	u.flow.Legalize(u.m, u.f)
	return true
}

func (u *unroller) planUnrolling(header int32) (unrolling, bool) {
	n, limit, size := &u.flow.Nodes[header], 1, 0
	control := grammar.LoopControl(u.m.Arg(u.m.Merge(&u.f.Blocks[header]), 2))
	if control&grammar.LoopControlUnroll != 0 && u.goal != Size {
		size = u.size(u.f.Blocks[header:n.Merge])
		limit = min(maxRuns, 1+min(maxUnrolledSize, u.budget)/size)
	} else if n.Continue != header && u.flow.Nodes[n.Continue].Early {
		return unrolling{}, false
	}
	if !u.flow.Nodes[n.Latch].Reached {
		return unrolling{header, flow.None, 1}, true
	}
	for _, exit := range [...]int32{header, n.Latch} {
		runs, ends := u.countRuns(header, exit, limit)
		if ends {
			return unrolling{header, exit, runs}, u.spend((runs - 1) * size)
		}
		u.budget -= min(max(runs-1, 0), u.budget) // counting is work too
	}
	return unrolling{}, false
}

// isolateLoops makes the loops' values pass through variables from one run to the next, and to
// the code after them. Copies of a loop then need know nothing of one another.
func (u *unroller) isolateLoops(plans []unrolling) {
	inside, ends := make([]int32, len(u.f.Blocks)), make([]bool, len(u.f.Blocks))
	for i, plan := range plans {
		merge := u.flow.Nodes[plan.header].Merge
		ends[plan.header], ends[merge] = true, true
		for b := plan.header; b < merge; b++ {
			inside[b] = int32(i + 1)
		}
	}
	u.flow.SpillPhis(u.m, u.f, func(b int32) bool { return ends[b] })
	u.flow.SpillUses(u.m, u.f, func(def, use int32) bool { return inside[def] != 0 && inside[def] != inside[use] })
}

// appendUnrolled appends the copies of a loop inside a wrap, which its breaks now leave.
func (u *unroller) appendUnrolled(blocks []ir.Block, plan unrolling) []ir.Block {
	m, n := u.m, &u.flow.Nodes[plan.header]
	loop, merge := u.f.Blocks[plan.header:n.Merge], u.f.Blocks[n.Merge].Label
	like, start := loop[0].Terminator(), m.NewLabel()
	loop[0].Insts = slices.Delete(loop[0].Insts, len(loop[0].Insts)-2, len(loop[0].Insts)-1)
	blocks = append(blocks, u.wrap(like, loop[0].Label, start, merge))
	for run := 1; run <= plan.runs; run++ {
		last, next := run == plan.runs, merge
		if !last {
			next = m.NewLabel()
		} else if plan.exit == plan.header {
			loop = loop[:1]
		}
		first := len(blocks)
		blocks = u.copyBlocks(blocks, loop)
		at := func(b int32) *ir.Block { return &blocks[first+int(b-plan.header)] }
		if plan.exit != flow.None {
			u.decideExit(at(plan.exit), merge, last)
		}
		entry := ir.Block{Label: start, Insts: u.concat([]ir.ID{m.NewInstAt(like, grammar.OpBranch, 0, blocks[first].Label)})}
		if !last || plan.exit != plan.header {
			branch := at(n.Latch).Terminator()
			if i := slices.Index(m.Args(branch), blocks[first].Label); i >= 0 {
				m.Args(branch)[i] = next
			}
			if n.Continue != plan.header && u.flow.Nodes[n.Continue].Early {
				entry = u.wrap(like, start, blocks[first].Label, at(n.Continue).Label)
			}
		}
		blocks, start = append(blocks, entry), next
	}
	return blocks
}

func (u *unroller) decideExit(block *ir.Block, merge ir.ID, leave bool) {
	args := u.m.Args(block.Terminator())
	if (args[1] == merge) == leave {
		u.jump(block, args[1])
	} else {
		u.jump(block, args[2])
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
func (u *unroller) countRuns(header, exit int32, limit int) (runs int, ends bool) {
	m, branch := u.m, u.f.Blocks[exit].Terminator()
	merge := u.f.Blocks[u.flow.Nodes[header].Merge].Label
	if m.Op(branch) != grammar.OpBranchConditional || (m.Arg(branch, 1) == merge) == (m.Arg(branch, 2) == merge) {
		return 0, false
	}
	var counters, next [maxCounters]counter
	u.findCounters(header, counters[:0])
	for runs = 1; ; runs++ {
		test, known := u.evaluate(m.Arg(branch, 0), &counters, maxCounterDepth)
		if ends = known && m.Arg(branch, int(2-test)) == merge; ends || !known || runs == limit {
			return runs, ends
		}
		for i := range counters {
			if next[i] = counters[i]; next[i].known {
				next[i].bits, next[i].known = u.evaluate(next[i].step, &counters, maxCounterDepth)
			}
		}
		counters = next
	}
}

func (u *unroller) findCounters(header int32, counters []counter) {
	for _, phi := range flow.Phis(u.m, &u.f.Blocks[header]) {
		args := u.m.Args(phi)
		if len(args) != 4 {
			return
		}
		initial, step := args[0], args[2]
		if u.flow.Index(args[1]) >= header {
			initial, step = step, initial
		}
		if bits, known := u.m.ConstBits(initial); known && len(counters) < cap(counters) {
			counters = append(counters, counter{phi, step, bits, true})
		}
	}
}

// maxCounterDepth is how many instructions may lie between a counter and its test or step.
const maxCounterDepth = 4

// evaluate computes a scalar from constants and counters.
func (u *unroller) evaluate(id ir.ID, counters *[maxCounters]counter, depth int) (uint64, bool) {
	m := u.m
	if bits, constant := m.ConstBits(id); constant {
		return bits, true
	}
	if m.Op(id) == grammar.OpPhi {
		if i := slices.IndexFunc(counters[:], func(c counter) bool { return c.phi == id }); i >= 0 {
			return counters[i].bits, counters[i].known
		}
	}
	t, _ := u.numeric(m.Type(id))
	operands := u.operands(id)
	if depth == 0 || t.Len() != 1 || len(operands) > 3 || u.effectOf(id) < partial || m.Op(id).Info().Class == grammar.ClassComposite ||
		!u.canCompute(m.Type(id)) || u.has(id, pinned) {
		return 0, false
	}
	var bits [3]uint64
	for i, operand := range operands {
		var known bool
		if bits[i], known = u.evaluate(operand, counters, depth-1); !known {
			return 0, false
		}
	}
	return u.folder.scalar(id, bits[:len(operands)])
}
