package marks

import (
	"iter"
	"slices"

	"github.com/goshade/goshade/internal/base/arena"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// edges is a directed graph on IDs, as linked lists.
type edges struct {
	first []int32 // by ID; zero ends a list
	list  []edge
}

type edge struct {
	to   ir.ID
	next int32
}

func (e *edges) reset(m *ir.Module) {
	e.first, e.list = ir.Zeroed(e.first, m.Len()), append(e.list[:0], edge{})
}

func (e *edges) add(from, to ir.ID) {
	e.list = append(e.list, edge{to, e.first[from]})
	e.first[from] = int32(len(e.list) - 1)
}

func (e *edges) from(id ir.ID) iter.Seq[ir.ID] {
	return func(yield func(ir.ID) bool) {
		for at := e.first[id]; at != 0 && yield(e.list[at].to); {
			at = e.list[at].next
		}
	}
}

// reach returns the seeds and all that they lead to, each once. Unless follow is nil, it chooses the edges.
func (e *edges) reach(seeds []ir.ID, follow func(from, to ir.ID) bool) (reached []ir.ID) {
	seen := ir.Zeroed([]bool(nil), len(e.first))
	visit := func(id ir.ID) {
		if !seen[id] {
			seen[id], reached = true, append(reached, id)
		}
	}
	for _, id := range seeds {
		visit(id)
	}
	for i := 0; i < len(reached); i++ {
		for to := range e.from(reached[i]) {
			if follow == nil || follow(reached[i], to) {
				visit(to)
			}
		}
	}
	return reached
}

type direction bool

const (
	forward  direction = false // from a value to what is computed from it
	backward direction = true
)

// flowGraph says how values flow within functions. A variable, or a parameter that is a pointer,
// stands for all that is ever stored in it, and a function for all that it returns. Calls are only
// listed, because each mark crosses them in its own way.
type flowGraph struct {
	edges
	m         *ir.Module
	direction direction
	calls     []ir.ID
	functions map[ir.ID]*ir.Function
	roots     []ir.ID // by pointer; zero if it is its own

	// Along code that has one way in, a load takes its value from the last store alone. So a local
	// that is reused for something else does not keep its mark.
	stored  []storedValue // by variable
	stretch uint32
	cfg     ir.CFG
}

type storedValue struct {
	value   ir.ID
	stretch uint32
}

// build makes g the graph of some of a module's functions, and returns it.
func (g *flowGraph) build(m *ir.Module, functions []*ir.Function, d direction) *flowGraph {
	g.reset(m)
	if len(functions) == len(m.Functions) {
		g.list = arena.Reserve(g.list, 2*m.Len())
	}
	g.m, g.direction, g.calls, g.stretch = m, d, g.calls[:0], 0
	g.functions, g.roots, g.stored = make(map[ir.ID]*ir.Function, len(m.Functions)), ir.Zeroed(g.roots, m.Len()), ir.Zeroed(g.stored, m.Len())
	for _, f := range m.Functions {
		g.functions[f.ID] = f
	}
	for _, f := range functions {
		g.cfg.Build(m, f)
		for b, block := range f.Blocks {
			if !slices.Equal(g.cfg.Preds(int32(b)), []int32{int32(b) - 1}) {
				g.stretch++
			}
			for _, id := range block.Insts {
				g.addInstruction(f, id)
			}
		}
	}
	return g
}

func (g *flowGraph) flows(from, to ir.ID) {
	if g.direction == backward {
		from, to = to, from
	}
	g.add(from, to)
}

// root returns the variable or the parameter that a pointer points into, or else the pointer.
func (g *flowGraph) root(pointer ir.ID) ir.ID {
	if root := g.roots[pointer]; root != 0 {
		return root
	}
	return pointer
}

func (g *flowGraph) callee(call ir.ID) *ir.Function { return g.functions[g.m.Arg(call, 0)] }

func (g *flowGraph) addInstruction(f *ir.Function, id ir.ID) {
	m := g.m
	switch op, first := m.Op(id), m.Arg(id, 0); op {
	case grammar.OpLoad:
		if last := g.stored[g.root(first)]; last.stretch == g.stretch {
			g.flows(last.value, id)
			if g.roots[first] == 0 {
				return
			}
			for _, index := range m.Args(first)[1:] {
				g.flows(index, id)
			}
			return
		}
	case grammar.OpStore, grammar.OpCopyMemory:
		g.writes(m.Arg(id, 1), first)
		if op == grammar.OpStore && m.Op(first) == grammar.OpVariable && m.StorageClass(m.Type(first)) == grammar.StorageClassFunction {
			g.stored[first] = storedValue{m.Arg(id, 1), g.stretch}
		}
	case grammar.OpReturnValue:
		g.flows(first, f.ID)
	case grammar.OpFunctionCall:
		g.addCall(id)
		return
	case grammar.OpAccessChain, grammar.OpInBoundsAccessChain, grammar.OpPtrAccessChain, grammar.OpCopyObject:
		if isPointer(m, id) {
			g.roots[id] = g.root(first)
		}
	}
	if m.Type(id) != 0 {
		g.addOperands(id)
	}
}

func (g *flowGraph) addOperands(id ir.ID) {
	m := g.m
	hasOutputs := m.Op(id) == grammar.OpExtInst && m.ExtSet(m.Arg(id, 0)).IsGLSL() // modf and frexp
	for _, operand := range m.Refs(id) {
		if g.flows(operand, id); hasOutputs && isPointer(m, operand) {
			g.writes(id, operand)
		}
	}
}

func (g *flowGraph) writes(value, pointer ir.ID) {
	g.flows(value, g.root(pointer))
	g.stored[g.root(pointer)] = storedValue{}
}

func (g *flowGraph) addCall(call ir.ID) {
	arguments := g.m.Args(call)[1:]
	if f := g.callee(call); f == nil || len(f.Params) != len(arguments) { // the validator will say so
		return
	}
	g.calls = append(g.calls, call)
	for _, argument := range arguments {
		g.stored[g.root(argument)] = storedValue{}
	}
}

func isPointer(m *ir.Module, id ir.ID) bool {
	op := m.Op(m.Type(id))
	return op == grammar.OpTypePointer || op == grammar.OpTypeUntypedPointerKHR
}
