package flow_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/goshade/goshade/internal/inspect/validate"
	"github.com/goshade/goshade/internal/spv/asm"
	"github.com/goshade/goshade/internal/spv/flow"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// nester builds a function of loops, switches and selections that leaves them at random.
// Each block names itself in an OpCopyObject, and each branch decides by a call.
type nester struct {
	ir.Builder
	random *rand.Rand
	exits  []ir.ID
	decide ir.ID
	serial uint32
}

func (n *nester) open(label ir.ID) {
	n.Start(label)
	n.serial++
	n.Emit(grammar.OpCopyObject, n.Int(32, false), n.ConstUint(n.serial))
}

func (n *nester) branchIf(yes, no ir.ID, merge ...ir.Word) {
	condition := n.Emit(grammar.OpFunctionCall, n.Bool(), n.decide)
	if merge != nil {
		n.Emit(grammar.OpSelectionMerge, 0, merge...)
	}
	n.Emit(grammar.OpBranchConditional, 0, condition, yes, no)
}

func (n *nester) statements(depth int) {
	for i := 0; i < 2 && depth > 0; i++ {
		body, merge, outer := n.NewLabel(), n.NewLabel(), len(n.exits)
		switch choice := n.random.IntN(7); {
		case choice == 0 && outer > 0:
			n.branchIf(n.exits[n.random.IntN(outer)], merge)
		case choice == 3 && outer > 0:
			n.branchIf(merge, n.exits[n.random.IntN(outer)])
		case choice == 4 && outer > 0:
			n.branchIf(n.exits[n.random.IntN(outer)], merge, merge, 0)
		case choice == 1 && outer > 0:
			n.branchIf(body, merge, merge, 0)
			n.open(body)
			n.statements(depth - 1)
			n.Branch(n.exits[n.random.IntN(outer)])
		case choice == 2:
			n.Emit(grammar.OpSelectionMerge, 0, merge, 0)
			n.Emit(grammar.OpSwitch, 0, n.ConstUint(0), body)
			n.exits = append(n.exits, merge)
			n.open(body)
			n.statements(depth - 1)
			n.Branch(merge)
		default:
			n.loop(body, merge, depth)
		}
		n.exits = n.exits[:outer]
		n.open(merge)
	}
}

func (n *nester) loop(body, merge ir.ID, depth int) {
	header, step := n.NewLabel(), n.NewLabel()
	n.Branch(header)
	n.open(header)
	n.Emit(grammar.OpLoopMerge, 0, merge, step, 0)
	n.Branch(body)
	n.exits = append(n.exits, merge, step)
	n.open(body)
	n.statements(depth - 1)
	n.Branch(step)
	n.open(step)
	n.branchIf(header, merge)
}

func nested(seed uint64) (*ir.Module, *ir.Function) {
	n := &nester{random: rand.New(rand.NewPCG(seed, 0))}
	m := ir.New(grammar.V1_6)
	n.Attach(m)
	m.Capability(grammar.CapabilityShader)
	m.Capability(grammar.CapabilityLinkage)
	m.Add(grammar.OpMemoryModel, 0, ir.Word(grammar.AddressingModelLogical), ir.Word(grammar.MemoryModelGLSL450))
	n.decide = m.Reserve()
	m.Decorate(n.decide, grammar.DecorationLinkageAttributes, append(ir.AppendText(nil, "decide"), ir.Word(grammar.LinkageTypeImport))...)
	n.Begin(n.decide, m.Intern(grammar.OpTypeFunction, 0, m.Bool()), 0)
	n.End()
	f := n.Begin(m.Reserve(), m.Intern(grammar.OpTypeFunction, 0, m.Void()), 0)
	n.open(m.NewLabel())
	n.statements(4)
	n.Emit(grammar.OpReturn, 0)
	n.End()
	return m, f
}

// trace runs the function on seeded decisions, and lists the named blocks that it passes through.
func trace(m *ir.Module, f *ir.Function, seed uint64) (passed []ir.ID) {
	var cfg ir.CFG
	cfg.Build(m, f)
	random, truth := rand.New(rand.NewPCG(seed, 1)), map[ir.ID]bool{m.Const(m.Bool(), 1): true}
	for next := f.Blocks[0].Label; next != 0; {
		block := f.Blocks[cfg.Index(next)]
		next = 0
		for _, id := range block.Insts {
			switch args := m.Args(id); m.Op(id) {
			case grammar.OpCopyObject:
				passed = append(passed, id)
			case grammar.OpFunctionCall:
				truth[id] = random.IntN(3) == 0
			case grammar.OpLoad:
				truth[id] = truth[args[0]]
			case grammar.OpLogicalNot:
				truth[id] = !truth[args[0]]
			case grammar.OpStore:
				truth[args[0]] = truth[args[1]]
			case grammar.OpBranch, grammar.OpSwitch:
				next = args[len(args)-1]
			case grammar.OpBranchConditional:
				if next = args[2]; truth[args[0]] {
					next = args[1]
				}
			}
		}
	}
	return passed
}

func TestLegalizedExitsAreValidAndTakeTheSamePath(t *testing.T) {
	var rewriter flow.Rewriter
	invalid := 0
	for seed := range uint64(300) {
		m, f := nested(seed)
		if validate.Module(m, validate.Options{}) != nil {
			invalid++
		}
		var want [8][]ir.ID
		for run := range want {
			want[run] = trace(m, f, uint64(run))
		}
		rewriter.Legalize(m, f)
		if err := validate.Module(m, validate.Options{}); err != nil {
			t.Fatalf("seed %d: %v\n%s", seed, err, asm.Text(m, asm.Style{}))
		}
		for run := range want {
			if got := trace(m, f, uint64(run)); !slices.Equal(got, want[run]) {
				t.Fatalf("seed %d, run %d: passed %v, want %v", seed, run, got, want[run])
			}
		}
	}
	if invalid < 100 {
		t.Errorf("only %d of the functions had an exit from several levels", invalid)
	}
}

func TestConstructsAreRunsOfBlocks(t *testing.T) {
	var tree flow.Tree
	for seed := range uint64(50) {
		m, f := nested(seed)
		rand.New(rand.NewPCG(seed, 2)).Shuffle(len(f.Blocks)-1, func(i, j int) { f.Blocks[i+1], f.Blocks[j+1] = f.Blocks[j+1], f.Blocks[i+1] })
		tree.Build(m, f)
		for b, n := range tree.Nodes {
			if n.Parent != flow.None && (int32(b) <= n.Parent || int32(b) >= tree.Nodes[n.Parent].Merge) || tree.Irregular {
				t.Fatalf("seed %d: block %d is outside its construct: %+v", seed, b, tree.Nodes)
			}
		}
	}
}
