package printer_test

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/internal/inspect/validate"
	"github.com/goshade/goshade/internal/pass/opt"
	"github.com/goshade/goshade/internal/spv/features"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/run"
	"github.com/goshade/goshade/spirv"
	"github.com/goshade/goshade/translate"
)

var graphs = flag.Uint64("graphs", 40, "how many random control-flow graphs to print")

// node is a block of a graph. A header has a merge block, and a loop also a continue target.
type node struct {
	merge, next []int
	isSwitch    bool
}

// grow puts a construct in a random block's place, or gives the block another branch. Not every result is valid.
func grow(random *rand.Rand, graph []node) []node {
	graph = slices.Clone(graph)
	n := len(graph)
	at, anywhere := random.IntN(n), 1+random.IntN(n-1)
	old, to := graph[at], func(next ...int) node { return node{next: next} }
	switch random.IntN(9) {
	case 0:
		graph[at] = node{merge: []int{n + 2}, next: []int{n, n + 1}}
		return append(graph, to(n+2), to(n+2), old)
	case 1:
		graph[at] = to(n)
		return append(graph, node{merge: []int{n + 3, n + 2}, next: []int{n + 1}}, to(n+2), to(n, n+3), old)
	case 2:
		graph[at] = to(n)
		return append(graph, node{merge: []int{n + 3, n + 2}, next: []int{n + 1, n + 3}}, to(n+2), to(n), old)
	case 3:
		graph[at] = node{[]int{n + 3}, []int{n, n + 1, n + 2}, true}
		return append(graph, to(n+3), to(n+3), to(n+3), old)
	case 4, 5:
		graph[at] = to(n, anywhere)
		return append(graph, old)
	}
	if graph[at].next = slices.Clone(old.next); len(old.next) > 0 {
		graph[at].next[random.IntN(len(old.next))] = anywhere
	}
	return graph
}

// kernelOf builds a shader of that shape. Its blocks mix, copy and swap a few variables, and branch on a hash.
func kernelOf(graph []node, seed uint64) *ir.Module {
	random, m := rand.New(rand.NewPCG(seed, 2)), ir.New(grammar.V1_3)
	var b ir.Builder
	b.Attach(m)
	word, main := m.Int(32, false), m.Reserve()
	block := m.Add(grammar.OpTypeStruct, 0, word, word, word, word)
	buffer := m.Add(grammar.OpVariable, m.Pointer(grammar.StorageClassStorageBuffer, block), ir.Word(grammar.StorageClassStorageBuffer))
	m.Decorate(block, grammar.DecorationBlock)
	m.Decorate(buffer, grammar.DecorationDescriptorSet, 0)
	m.Decorate(buffer, grammar.DecorationBinding, 0)
	m.Add(grammar.OpEntryPoint, 0, ir.AppendText([]ir.Word{ir.Word(grammar.ExecutionModelGLCompute), main}, "main")...)
	m.Add(grammar.OpExecutionMode, 0, main, ir.Word(grammar.ExecutionModeLocalSize), 1, 1, 1)
	b.Begin(main, m.Intern(grammar.OpTypeFunction, 0, m.Void()), 0)
	labels := make([]ir.ID, len(graph))
	for i := range labels {
		labels[i] = m.NewLabel()
	}
	var variables [4]ir.ID
	cell := func(i int) ir.ID {
		return b.Emit(grammar.OpAccessChain, m.Pointer(grammar.StorageClassStorageBuffer, word), buffer, m.ConstInt(int32(i)))
	}
	with := func(op grammar.Op, x ir.ID, y uint32) ir.ID { return b.Emit(op, word, x, m.ConstUint(y)) }
	for i, n := range graph {
		b.Start(labels[i])
		for v := 0; i == 0 && v < len(variables); v++ {
			m.DecorateMember(block, v, grammar.DecorationOffset, ir.Word(4*v))
			variables[v] = b.Local(word)
			b.Store(variables[v], b.Load(cell(v)))
		}
		for range random.IntN(3) {
			x, y := variables[1+random.IntN(3)], variables[1+random.IntN(3)]
			switch a, c := b.Load(x), b.Load(y); random.IntN(4) {
			case 0:
				b.Store(x, c)
				b.Store(y, a)
			case 1:
				b.Store(x, m.ConstUint(uint32(i)))
			default:
				b.Store(x, b.Emit(grammar.OpIAdd, word, with(grammar.OpIMul, a, 31), with(grammar.OpIAdd, c, uint32(i))))
			}
		}
		args := make([]ir.Word, 1, 8)
		if len(n.next) > 1 {
			hash := with(grammar.OpIAdd, with(grammar.OpIMul, b.Load(variables[0]), 1664525), 1013904223)
			b.Store(variables[0], hash)
			if args[0] = with(grammar.OpShiftRightLogical, hash, 30); !n.isSwitch {
				args[0] = b.Emit(grammar.OpULessThan, m.Bool(), args[0], m.ConstUint(2))
			}
		}
		for value, next := range n.next {
			if n.isSwitch && value > 0 {
				args = append(args, ir.Word(value))
			}
			args = append(args, labels[next])
		}
		if len(n.merge) == 1 {
			b.Emit(grammar.OpSelectionMerge, 0, labels[n.merge[0]], 0)
		} else if len(n.merge) == 2 {
			b.Emit(grammar.OpLoopMerge, 0, labels[n.merge[0]], labels[n.merge[1]], 0)
		}
		switch {
		case n.isSwitch:
			b.Emit(grammar.OpSwitch, 0, args...)
		case len(n.next) == 2:
			b.Emit(grammar.OpBranchConditional, 0, args...)
		case len(n.next) == 1:
			b.Branch(args[1])
		default:
			for v, variable := range variables {
				b.Store(cell(v), with(grammar.OpIAdd, b.Load(variable), 1))
			}
			b.Emit(grammar.OpReturn, 0)
		}
	}
	b.End()
	sortBlocks(m)
	m.Capability(grammar.CapabilityShader)
	features.Declare(m)
	return m
}

// sortBlocks puts each block after those that dominate it.
func sortBlocks(m *ir.Module) {
	f := m.Functions[0]
	var cfg ir.CFG
	var dominators ir.Dominators
	cfg.BuildStructural(m, f)
	dominators.Build(&cfg.Graph, 0)
	var sorted []ir.Block
	for _, b := range dominators.AppendTreeOrder(nil) {
		sorted = append(sorted, f.Blocks[b])
	}
	f.Blocks = sorted
}

// ends reports whether every block that can run can also come to a return.
func ends(graph []node) bool {
	leaves := make([]bool, len(graph))
	for range graph {
		for i, n := range graph {
			leaves[i] = len(n.next) == 0 || slices.ContainsFunc(n.next, func(next int) bool { return leaves[next] })
		}
	}
	return !slices.Contains(leaves, false)
}

func results(t *testing.T, module *spirv.Module) (all []byte, err error) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	for start := range byte(6) {
		data := []byte{start, 7, start * 37, start * 91, 1, 0, 0, 0, 2, 0, 0, 0, 3, 0, 0, 0}
		result, err := run.CPU().Run(ctx, run.Job{Module: module, Bind: map[string]any{"0.0": data}})
		if err == nil {
			err = result.Read("0.0", &data)
		}
		if all = append(all, data...); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// No source language has these graphs: breaks from a switch out of a loop, arms that meet early, loops in continue constructs.
func TestAnyStructuredFlowMeansTheSameInText(t *testing.T) {
	for seed := range *graphs {
		random, graph := rand.New(rand.NewPCG(seed, 1)), []node{{next: []int{1}}, {}}
		for range 60 {
			if grown := grow(random, graph); len(grown) < 40 && ends(grown) && validate.Module(kernelOf(grown, seed), validate.Options{}) == nil {
				graph = grown
			}
		}
		m := kernelOf(graph, seed)
		want, err := results(t, (*spirv.Module)(m.Handle()))
		if err != nil {
			t.Fatal(err)
		}
		if seed%4 != 0 {
			opt.Apply(m, []opt.Pass{1: opt.Promote, opt.Promote | opt.Join, opt.Promote | opt.Simplify}[seed%4])
		}
		for _, target := range [...][2]string{{"glsl", "a.comp"}, {"wgsl", "a.wgsl"}} {
			t.Run(fmt.Sprint(seed, target[0]), func(t *testing.T) {
				translated, err := translate.To(t.Context(), target[0], (*spirv.Module)(m.Handle()), nil)
				if err != nil {
					t.Fatal(err)
				}
				again, err := goshade.Compile(t.Context(), target[1], []byte(translated.Text), nil)
				if err != nil {
					t.Fatalf("%v\n%s", err, translated.Text)
				}
				if got, err := results(t, again.Module); !slices.Equal(got, want) {
					t.Fatalf("got %x (%v)\nwant %x\n%s\n%s", got, err, want, translated.Text, (*spirv.Module)(m.Handle()))
				}
			})
		}
	}
}
