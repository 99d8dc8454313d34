package hlsl

import (
	"strings"

	"github.com/goshade/goshade/internal/back/printer"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// waves has, from OpGroupNonUniformElect on, what legalize.SimplifySubgroups leaves of each subgroup operation.
var waves = [...]string{
	grammar.OpGroupNonUniformElect - firstWave:          "WaveIsFirstLane()",
	grammar.OpGroupNonUniformAll - firstWave:            "WaveActiveAllTrue($1)",
	grammar.OpGroupNonUniformAny - firstWave:            "WaveActiveAnyTrue($1)",
	grammar.OpGroupNonUniformBroadcast - firstWave:      "WaveReadLaneAt($1, $2)",
	grammar.OpGroupNonUniformBroadcastFirst - firstWave: "WaveReadLaneFirst($1)",
	grammar.OpGroupNonUniformBallot - firstWave:         "WaveActiveBallot($1)",
	grammar.OpGroupNonUniformShuffle - firstWave:        "WaveReadLaneAt($1, $2)",
	grammar.OpGroupNonUniformShuffleXor - firstWave:     "WaveReadLaneAt($1, WaveGetLaneIndex() ^ $o2)",
	grammar.OpGroupNonUniformShuffleUp - firstWave:      "WaveReadLaneAt($1, WaveGetLaneIndex() - $o2)",
	grammar.OpGroupNonUniformShuffleDown - firstWave:    "WaveReadLaneAt($1, WaveGetLaneIndex() + $o2)",
	grammar.OpGroupNonUniformIAdd - firstWave:           "WaveActiveSum($2)",
	grammar.OpGroupNonUniformFAdd - firstWave:           "WaveActiveSum($2)",
	grammar.OpGroupNonUniformIMul - firstWave:           "WaveActiveProduct($2)",
	grammar.OpGroupNonUniformFMul - firstWave:           "WaveActiveProduct($2)",
	grammar.OpGroupNonUniformSMin - firstWave:           "$T(WaveActiveMin($s2))",
	grammar.OpGroupNonUniformUMin - firstWave:           "$T(WaveActiveMin($u2))",
	grammar.OpGroupNonUniformFMin - firstWave:           "WaveActiveMin($2)",
	grammar.OpGroupNonUniformSMax - firstWave:           "$T(WaveActiveMax($s2))",
	grammar.OpGroupNonUniformUMax - firstWave:           "$T(WaveActiveMax($u2))",
	grammar.OpGroupNonUniformFMax - firstWave:           "WaveActiveMax($2)",
	grammar.OpGroupNonUniformBitwiseAnd - firstWave:     "$T(WaveActiveBitAnd($u2))",
	grammar.OpGroupNonUniformBitwiseOr - firstWave:      "$T(WaveActiveBitOr($u2))",
	grammar.OpGroupNonUniformBitwiseXor - firstWave:     "$T(WaveActiveBitXor($u2))",
	grammar.OpGroupNonUniformQuadBroadcast - firstWave:  "QuadReadLaneAt($1, $2)",
	grammar.OpGroupNonUniformQuadSwap - firstWave:       "",
}

const firstWave = grammar.OpGroupNonUniformElect

func (w *writer) waveRow(id ir.ID) printer.Op {
	m, op := w.m, w.m.Op(id)
	w.needs(60, id, "subgroup operations")
	text := waves[op-firstWave]
	switch kind := grammar.GroupOperation(m.Arg(id, 1)); {
	case op >= grammar.OpGroupNonUniformQuadBroadcast && w.stage.Is(grammar.ExecutionModelVertex):
		w.Refuse(id, "quad operations in a vertex shader", "glsl")
	case op == grammar.OpGroupNonUniformQuadSwap:
		direction, _ := m.ConstBits(m.Arg(id, 2))
		text = [...]string{"QuadReadAcrossX($1)", "QuadReadAcrossY($1)", "QuadReadAcrossDiagonal($1)"}[direction%3]
	case op >= grammar.OpGroupNonUniformBitwiseAnd && op <= grammar.OpGroupNonUniformBitwiseXor && kind == grammar.GroupOperationReduce && m.Width(m.Type(id)) == 16:
		text = strings.Replace(text, "$u2", w.TypeName(m.Vector(m.Int(32, false), m.Components(m.Type(id))))+"($2)", 1)
	case op < grammar.OpGroupNonUniformIAdd || op > grammar.OpGroupNonUniformLogicalXor || kind == grammar.GroupOperationReduce:
	case kind == grammar.GroupOperationExclusiveScan:
		text = strings.Replace(text, "Active", "Prefix", 1)
	case kind == grammar.GroupOperationInclusiveScan && op <= grammar.OpGroupNonUniformFAdd:
		text = "(WavePrefixSum($2) + $o2)"
	case kind == grammar.GroupOperationInclusiveScan:
		text = "(WavePrefixProduct($2) * $o2)"
	default:
		text = ""
	}
	if text == "" {
		return printer.Op{}
	}
	return template(text)
}
