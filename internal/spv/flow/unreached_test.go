package flow_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/goshade/goshade/internal/inspect/validate"
	"github.com/goshade/goshade/internal/pass/opt"
	"github.com/goshade/goshade/internal/spv/asm"
	"github.com/goshade/goshade/internal/spv/flow"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// furnish exports a sketch, makes its blocks count in a variable and store the count, and makes
// half of its conditions constants.
func furnish(random *rand.Rand, m *ir.Module, f *ir.Function) {
	m.Decorate(f.ID, grammar.DecorationLinkageAttributes, append(ir.AppendText(nil, "f"), ir.Word(grammar.LinkageTypeExport))...)
	word := m.Int(32, false)
	shared := m.Add(grammar.OpVariable, m.Pointer(grammar.StorageClassWorkgroup, word), ir.Word(grammar.StorageClassWorkgroup))
	local := m.NewInst(grammar.OpVariable, m.Pointer(grammar.StorageClassFunction, word), ir.Word(grammar.StorageClassFunction))
	for b := range f.Blocks {
		block := &f.Blocks[b]
		count := m.NewInst(grammar.OpLoad, word, local)
		next := m.NewInst(grammar.OpIAdd, word, count, m.ConstUint(uint32(b)))
		work := []ir.ID{count, next, m.NewInst(grammar.OpStore, 0, local, next), m.NewInst(grammar.OpStore, 0, shared, next)}
		block.Insts = slices.Concat(work[:random.IntN(len(work)+1)], block.Insts)
		if last := block.Terminator(); m.Op(m.Arg(last, 0)) == grammar.OpUndef && random.IntN(2) == 0 {
			constant := m.Const(m.Type(m.Arg(last, 0)), random.Uint64N(2))
			m.Args(last)[0] = constant
		}
	}
	f.Blocks[0].Insts = slices.Insert(f.Blocks[0].Insts, 0, local)
}

// Folding branches is what leaves blocks unreached, also inside continue constructs.
func TestAnyStructuredFunctionStaysValidWhenBranchesFold(t *testing.T) {
	var tree flow.Tree
	var validator validate.Validator
	var optimizer opt.Optimizer
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 5))
		blocks := []string{": 1", "loop 7 2: 2", "loop 5 4: 3", ": 4 5", ": 2", ": 6", ": 1 7", ":"} // a loop in a continue construct
		for try := 0; try < 100 && len(blocks) < 30; try++ {
			mutant := mutate(random, blocks)
			m, f := sketch(mutant...)
			if tree.Build(m, f); validator.Validate(m, validate.Options{}) != nil {
				continue
			}
			blocks = mutant
			furnish(random, m, f)
			before := m.Clone()
			if err := optimizer.Run(t.Context(), m, opt.Options{Goal: opt.Speed}); err != nil {
				t.Fatal(err)
			}
			if err := validator.Validate(m, validate.Options{}); err != nil {
				t.Fatalf("seed %d: %v\n%s\n%s", seed, err, asm.Text(before, asm.Style{}), asm.Text(m, asm.Style{}))
			}
		}
	}
}
