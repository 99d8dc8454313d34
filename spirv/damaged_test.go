package spirv_test

import (
	"encoding/binary"
	"math/rand/v2"
	"testing"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/spirv"
)

// withNonsense returns a module of a type, a constant and one more instruction, or nil if that does not fit the grammar.
func withNonsense(in *grammar.Instruction, operands ...uint32) *spirv.Module {
	const typ, constant, result = 1, 2, 3
	last := []uint32{0}
	if in.HasType {
		last = append(last, typ)
	}
	if in.HasResult {
		last = append(last, result)
	}
	last = append(last, operands...)
	last[0] = uint32(len(last))<<16 | uint32(in.Op)
	words := append([]uint32{
		ir.Magic, uint32(grammar.V1_5), 0, result + 1, 0,
		4<<16 | uint32(grammar.OpTypeInt), typ, 32, 0,
		4<<16 | uint32(grammar.OpConstant), typ, constant, 1 << 20,
	}, last...)
	data, _ := binary.Append(nil, binary.LittleEndian, words)
	if module, err := spirv.Decode(data); err == nil {
		return module
	}
	return nil
}

// Finish derives features from a module that nothing has validated.
func TestFinishingAnyInstructionOutOfPlaceNeverPanics(t *testing.T) {
	random, finished := rand.New(rand.NewPCG(7, 8)), 0
	for _, in := range grammar.Instructions() {
		operands := []uint32{uint32(in.Op)}
		for range len(in.Operands) + 1 {
			for _, module := range []*spirv.Module{withNonsense(&in, operands[1:]...), withNonsense(grammar.OpSpecConstantOp.Info(), operands...)} {
				if module == nil {
					continue
				}
				if _, err := spirv.Edit(module).Finish(); err == nil {
					finished++
				}
			}
			operands = append(operands, 1+random.Uint32N(2))
		}
	}
	if finished < len(grammar.Instructions()) {
		t.Errorf("only %d modules got as far as having their features derived", finished)
	}
}
