package simd

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade/internal/spv/eval"
)

const lanes, rowBytes = 64, 64 * 8

func needProcessor(t *testing.T) {
	if !Available() {
		t.Skip("this processor has no vector steps")
	}
}

// fill gives a row edge values, small floats and random bits of a type.
func fill(random *rand.Rand, row []uint64, s eval.Scalar, tame bool) {
	edges := []uint64{0, 1, 31, 32, 1 << 31, 1<<31 - 1, 1<<32 - 1, 0x3f800000, 0x7f800000, 0xff800000, 0x7fc00000, 0x4f000000, 0xcf000000, 1 << 63}
	for i := range row {
		choices := [...]uint64{eval.Float32.FromFloat(random.NormFloat64() * 100), edges[random.IntN(len(edges))], random.Uint64()}
		if row[i] = choices[random.IntN(len(choices))] & s.Mask(); tame {
			row[i] = choices[0] & s.Mask()
		}
	}
}

func TestEveryOperationGivesEvalsBits(t *testing.T) {
	needProcessor(t)
	random, file := rand.New(rand.NewPCG(1, 2)), make([]uint64, 4*lanes)
	for i, r := range slices.Concat(anyWidth[:], narrow[:]) {
		operands, result := eval.Uint32, eval.Uint32
		switch {
		case strings.HasPrefix(r.Op.String(), "OpLogical"):
			operands, result = eval.Bool, eval.Bool
		case i < len(anyWidth):
			operands, result = eval.Uint64, eval.Uint64
		case r.op == intToFloat || r.op == uintToFloat:
			result = eval.Float32
		case r.op == floatToInt:
			operands = eval.Float32
		case r.op >= equal:
			operands, result = eval.Float32, eval.Bool
		case r.op >= add:
			operands, result = eval.Float32, eval.Float32
		}
		kernel := eval.KernelOf(r.Instruction, operands, result)
		for round := range 200 {
			tame, want := round%2 == 0, make([]uint64, lanes)
			if fill(random, file, operands, tame); r.op == choose {
				fill(random, file[lanes:2*lanes], eval.Bool, tame)
			}
			active := random.Uint64()>>random.IntN(64) | 1<<random.IntN(64)
			if Run([]Step{StepFor(kernel, 0, rowBytes, 2*rowBytes, 3*rowBytes)}, file, active) == 0 {
				if tame {
					t.Fatalf("%v gives up on ordinary numbers", r.Instruction)
				}
				continue
			}
			kernel.Loop()(want, file[lanes:], file[2*lanes:], file[3*lanes:])
			for lane, got := range file[:lanes] {
				bothNaN := result.IsFloat() && got>>32 == 0 && math.IsNaN(result.ToFloat(got)) && math.IsNaN(result.ToFloat(want[lane]))
				if active>>lane&1 != 0 && got != want[lane] && !bothNaN {
					t.Fatalf("%v of %#x, %#x is %#x, want %#x", r.Instruction, file[lanes+lane], file[2*lanes+lane], got, want[lane])
				}
			}
		}
	}
}

func TestOnlyActiveLanesAreAssignedOrGuarded(t *testing.T) {
	needProcessor(t)
	const active, flagged = 0x00f0_0000_0101_0100, 1<<9 | 1<<63
	file := make([]uint64, 4*lanes)
	for lane := range lanes {
		file[lane], file[lanes+lane] = 1, uint64(flagged)>>lane&1
	}
	steps := []Step{{Op: Guard, D: 2 * rowBytes, A: rowBytes}, {Op: Assign, D: 3 * rowBytes, A: 2 * rowBytes}}
	if done := Run(steps, file, active); done != 2 || Where(file[3*lanes:]) != active {
		t.Errorf("%d steps assigned the lanes %#x", done, Where(file[3*lanes:]))
	}
	if done := Run(steps, file, active|1<<9); done != 0 {
		t.Error("the guard let a flagged lane pass")
	}
}
