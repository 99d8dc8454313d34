package flow_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade/internal/inspect/validate"
	"github.com/goshade/goshade/internal/spv/asm"
	"github.com/goshade/goshade/internal/spv/flow"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// sketch builds a function from blocks such as "if 3: 1 2", "loop 4 3: 1", "switch 5: 5 1 2", ": 2" and
// ":", which returns. Before the colon stand the merge block and continue target, and after it the successors.
func sketch(blocks ...string) (*ir.Module, *ir.Function) {
	var b ir.Builder
	m := ir.New(grammar.V1_3)
	b.Attach(m)
	m.Capability(grammar.CapabilityShader)
	m.Capability(grammar.CapabilityLinkage)
	m.Add(grammar.OpMemoryModel, 0, ir.Word(grammar.AddressingModelLogical), ir.Word(grammar.MemoryModelGLSL450))
	f := b.Begin(m.Reserve(), m.Intern(grammar.OpTypeFunction, 0, m.Void()), 0)
	labels := make([]ir.ID, len(blocks))
	for i := range labels {
		labels[i] = m.NewLabel()
	}
	read := func(text string) (ids []ir.ID) {
		for _, field := range strings.Fields(text) {
			var n int
			if _, err := fmt.Sscan(field, &n); err == nil {
				ids = append(ids, labels[n])
			}
		}
		return ids
	}
	for i, text := range blocks {
		head, tail, _ := strings.Cut(text, ":")
		b.Start(labels[i])
		if merge := read(head); len(merge) > 0 {
			b.Emit([]grammar.Op{grammar.OpSelectionMerge, grammar.OpLoopMerge}[len(merge)-1], 0, append(merge, 0)...)
		}
		switch to := read(tail); {
		case strings.HasPrefix(head, "switch"):
			args := []ir.Word{m.Undef(m.Int(32, false)), to[0]}
			for value, label := range to[1:] {
				args = append(args, ir.Word(value), label)
			}
			b.Emit(grammar.OpSwitch, 0, args...)
		case len(to) == 2:
			b.Emit(grammar.OpBranchConditional, 0, m.Undef(m.Bool()), to[0], to[1])
		case len(to) == 1:
			b.Branch(to[0])
		default:
			b.Emit(grammar.OpReturn, 0)
		}
	}
	b.End()
	return m, f
}

// spell writes statements as text, and leaves out the edges that need no statement.
func spell(list []flow.Stmt) string {
	var words []string
	for _, s := range list {
		switch s.Kind {
		case flow.BlockStmt:
			words = append(words, fmt.Sprint(s.Block))
		case flow.EdgeStmt:
			if word := map[flow.Jump]string{flow.Break: "break", flow.BreakLoop: "breakloop", flow.Continue: "continue", flow.Goto: fmt.Sprint("goto", s.To)}[s.Jump]; word != "" {
				words = append(words, word)
			}
		case flow.IfStmt:
			words = append(words, "if{"+spell(s.Body)+"}{"+spell(s.Else)+"}")
		case flow.LoopStmt:
			words = append(words, "loop{"+spell(s.Body)+"}{"+spell(s.Continuing)+"}")
		case flow.SwitchStmt:
			text := "switch"
			for _, c := range s.Cases {
				text += fmt.Sprint(c.Values) + map[bool]string{true: "default"}[c.Default] + "{" + spell(c.Body) + "}"
			}
			words = append(words, text)
		case flow.GuardStmt:
			words = append(words, "guard{"+spell(s.Body)+"}")
		case flow.ExitStmt:
			words = append(words, "return")
		case flow.UnreachedStmt:
			words = append(words, "unreached")
		}
	}
	return strings.Join(words, " ")
}

func TestRegionsReadAsStatements(t *testing.T) {
	for _, test := range []struct{ name, blocks, want string }{
		{"if and else", "if 3: 1 2|: 3|: 3|:", "0 if{1}{2} 3 return"},
		{"unreachable merge", "if 3: 1 2|:|:|:", "0 if{1 return}{2 return} unreached"},
		{"for loop", ": 1|loop 5 4: 2|: 3 5|: 4|: 1|:", "0 loop{1 2 if{}{break} 3 continue}{4} 5 return"},
		{"single-block loop", ": 1|loop 2 1: 1 2|:", "0 loop{1 if{}{break}}{} 2 return"},
		{"unreachable continue", ": 1|loop 3 2: 3|: 1|:", "0 loop{1 break}{} 3 return"},
		{"loop in a continue construct", ": 1|loop 4 2: 2|loop 3 2: 2 3|: 1 4|:", "0 loop{1 continue}{loop{2 if{}{break}}{} 3 if{}{break}} 4 return"},
		{"loop break in a switch", ": 1|loop 6 5: 2|switch 4: 4 3|: 6|: 5|: 1|:", "0 loop{1 2 switch[0]{3 breakloop}[]default{break} 4 continue}{5} 6 return"},
		{"default between two cases", "switch 4: 2 1 3|: 2|: 3|: 4|:", "0 switch[0]{1}[]default{2}[1]{3 break} 4 return"},
		{"conditional fall-through", "switch 4: 4 1 3 3|: 3 2|: 4|: 4|:", "0 switch[0]{1 if{}{2 break}}[1 2]{3 break}[]default{break} 4 return"},
		{"early exit", "if 3: 1 3|: 3 2|: 3|:", "0 if{1 if{}{2}}{} 3 return"},
		{"arms meet early", "if 4: 1 2|: 3|: 3|: 4|:", "0 if{1 goto3}{2 goto3} guard{3} 4 return"},
		{"blocks out of order", "if 1: 2 1|:|: 1", "0 if{2}{} 1 return"},
	} {
		m, f := sketch(strings.Split(test.blocks, "|")...)
		var r flow.Regions
		if err := errors.Join(validate.Module(m, validate.Options{}), r.Build(m, f)); err != nil {
			t.Errorf("%s: %v", test.name, err)
		} else if got := spell(r.Body); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", test.name, got, test.want)
		}
	}
}

func TestRegionsRefuseUnstructuredFlow(t *testing.T) {
	if err := new(flow.Regions).Build(sketch(": 1", ": 1 2", ":")); !errors.Is(err, flow.ErrUnstructured) {
		t.Errorf("a loop with no merge instruction gave %v", err)
	}
}

// walker runs a region tree as a language like C would, on seeded decisions.
type walker struct {
	*flow.Regions
	random   *rand.Rand
	passed   []int32
	from     map[int32]int32 // the last edge into each block
	awaiting int32
	t        *testing.T
}

const walkLimit = 200

// run returns the jump that ended the list: Next for none, and Unstructured for the function's end.
func (w *walker) run(list []flow.Stmt) flow.Jump {
	for _, s := range list {
		jump := flow.Next
		switch s.Kind {
		case flow.BlockStmt:
			if n := len(w.passed); n > 0 && w.from[s.Block] != w.passed[n-1] {
				w.t.Fatalf("block %d follows %d, but has the phis of %d", s.Block, w.passed[n-1], w.from[s.Block])
			}
			if w.passed = append(w.passed, s.Block); len(w.passed) == walkLimit {
				return flow.Unstructured
			}
		case flow.EdgeStmt:
			if w.from[s.To] = s.Block; s.Jump.IsStatement() {
				jump = s.Jump
			} else if s.Jump == flow.Goto {
				w.awaiting = s.To
			}
		case flow.IfStmt:
			jump = w.run([][]flow.Stmt{s.Body, s.Else}[w.random.IntN(2)])
		case flow.LoopStmt:
			jump = w.loop(s)
		case flow.SwitchStmt:
			jump = w.choose(s)
		case flow.GuardStmt:
			if w.awaiting == s.Block {
				w.awaiting = 0
				jump = w.run(s.Body)
			}
		case flow.ExitStmt:
			jump = flow.Unstructured
		case flow.UnreachedStmt:
			w.t.Fatalf("reached block %d", s.Block)
		}
		if jump != flow.Next {
			return jump
		}
	}
	return flow.Next
}

func (w *walker) loop(s flow.Stmt) flow.Jump {
	for {
		jump := w.run(s.Body)
		if jump == flow.Next || jump == flow.Continue {
			jump = w.run(s.Continuing)
		}
		if jump == flow.Unstructured {
			return jump
		} else if jump != flow.Next {
			return flow.Next
		}
	}
}

func (w *walker) choose(s flow.Stmt) flow.Jump {
	succs := w.Succs(s.Block)
	to := succs[0]
	if len(succs) > 1 {
		to = succs[w.random.IntN(len(succs))]
	}
	at := slices.IndexFunc(s.Cases, func(c flow.Case) bool {
		return c.Body[0].Kind == flow.EdgeStmt && c.Body[0].To == to || c.Body[0].Kind != flow.EdgeStmt && c.Body[0].Block == to
	})
	for _, c := range s.Cases[at:] {
		if jump := w.run(c.Body); jump == flow.Break {
			break
		} else if jump != flow.Next {
			return jump
		} else if !c.FallsThrough {
			w.t.Fatalf("a case of block %d falls through unannounced", s.Block)
		}
	}
	return flow.Next
}

func checkWalks(t *testing.T, r *flow.Regions, m *ir.Module, f *ir.Function) {
	t.Helper()
	before := string(asm.Text(m, asm.Style{}))
	if err := r.Build(m, f); err != nil || string(asm.Text(m, asm.Style{})) != before {
		t.Fatalf("error %v, or a change, for\n%s", err, before)
	}
	for seed := range uint64(8) {
		want, random := []int32{0}, rand.New(rand.NewPCG(seed, 3))
		for succs := r.Succs(0); len(succs) > 0 && len(want) < walkLimit; succs = r.Succs(want[len(want)-1]) {
			if len(succs) > 1 {
				succs = succs[random.IntN(len(succs)):]
			}
			want = append(want, succs[0])
		}
		w := walker{Regions: r, random: rand.New(rand.NewPCG(seed, 3)), from: map[int32]int32{}, t: t}
		if w.run(r.Body); !slices.Equal(w.passed, want) {
			t.Fatalf("passed %v, want %v in %s\n%s", w.passed, want, spell(r.Body), before)
		}
	}
}

// mutate gives a random block of a sketch a random new branch, or puts a construct in its place.
func mutate(random *rand.Rand, blocks []string) []string {
	blocks = slices.Clone(blocks)
	n := len(blocks)
	at, pick := random.IntN(n), func() int { return 1 + random.IntN(n-1) }
	head, tail, _ := strings.Cut(blocks[at], ":")
	old := blocks[at]
	switch random.IntN(8) {
	case 0:
		blocks[at] = fmt.Sprintf("if %d: %d %d", n+2, n, n+1)
		return append(blocks, fmt.Sprint(": ", n+2), fmt.Sprint(": ", n+2), old)
	case 1:
		blocks[at] = fmt.Sprint(": ", n)
		return append(blocks, fmt.Sprintf("loop %d %d: %d", n+3, n+2, n+1), fmt.Sprint(": ", n+2), fmt.Sprintf(": %d %d", n, n+3), old)
	case 2:
		blocks[at] = fmt.Sprintf("switch %d: %d %d %d", n+3, n, n+1, n+2)
		return append(blocks, fmt.Sprint(": ", n+3), fmt.Sprint(": ", n+3), fmt.Sprint(": ", n+3), old)
	case 3:
		blocks[at] = fmt.Sprintf(": %d %d", n, pick())
		return append(blocks, old)
	case 4:
		blocks[at] = ":"
	default:
		if targets := strings.Fields(tail); len(targets) > 0 {
			targets[random.IntN(len(targets))] = fmt.Sprint(pick())
			blocks[at] = head + ": " + strings.Join(targets, " ")
		}
	}
	return blocks
}

func TestRegionsTakeTheSamePathsAsTheGraph(t *testing.T) {
	var r flow.Regions
	var tree flow.Tree
	var validator validate.Validator
	seen := ""
	for seed := range uint64(150) {
		random, blocks := rand.New(rand.NewPCG(seed, 4)), []string{": 1", ":"}
		if seed%2 == 0 {
			blocks = []string{": 1", "loop 6 5: 2", "switch 4: 4 3", ": 4", ": 5", ": 1", ":"}
		}
		for try := 0; try < 150 && len(blocks) < 24; try++ {
			mutant := mutate(random, blocks)
			m, f := sketch(mutant...)
			sorted := m.Clone()
			if tree.Build(sorted, sorted.Functions[0]); validator.Validate(sorted, validate.Options{}) == nil {
				blocks = mutant
				checkWalks(t, &r, m, f)
			}
		}
		seen += spell(r.Body)
	}
	for _, word := range []string{"guard", "breakloop", "unreached"} {
		if !strings.Contains(seen, word) {
			t.Errorf("no function had a %s", word)
		}
	}
}

func TestALongChainOfEarlyExitsStaysShallow(t *testing.T) {
	const length = 2000
	blocks := []string{fmt.Sprintf("if %d: 1 %[1]d", length)}
	for b := 1; b < length; b++ {
		blocks = append(blocks, fmt.Sprintf(": %d %d", b+1, length))
	}
	var r flow.Regions
	m, f := sketch(append(blocks, ":")...)
	checkWalks(t, &r, m, f)
	depth := 0
	for _, c := range spell(r.Body) {
		if depth += map[rune]int{'{': 1, '}': -1}[c]; depth > 12 {
			t.Fatal("the tree is more than 12 levels deep")
		}
	}
}
