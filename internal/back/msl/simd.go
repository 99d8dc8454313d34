package msl

import (
	"strings"

	"github.com/goshade/goshade/internal/back/printer"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

const firstSIMD = grammar.OpGroupNonUniformElect

// simd has what legalize.SimplifySubgroups leaves of each subgroup operation.
var simd = [...]string{
	grammar.OpGroupNonUniformElect - firstSIMD:          "simd_is_first()",
	grammar.OpGroupNonUniformAll - firstSIMD:            "simd_all($1)",
	grammar.OpGroupNonUniformAny - firstSIMD:            "simd_any($1)",
	grammar.OpGroupNonUniformBroadcast - firstSIMD:      "simd_broadcast($1, ushort($2))",
	grammar.OpGroupNonUniformBroadcastFirst - firstSIMD: "simd_broadcast_first($1)",
	grammar.OpGroupNonUniformBallot - firstSIMD:         "uint4(as_type<uint2>(ulong(simd_vote::vote_t(simd_ballot($1)))), 0u, 0u)",
	grammar.OpGroupNonUniformShuffle - firstSIMD:        "simd_shuffle($1, ushort($2))",
	grammar.OpGroupNonUniformShuffleXor - firstSIMD:     "simd_shuffle_xor($1, ushort($2))",
	grammar.OpGroupNonUniformShuffleUp - firstSIMD:      "simd_shuffle_up($1, ushort($2))",
	grammar.OpGroupNonUniformShuffleDown - firstSIMD:    "simd_shuffle_down($1, ushort($2))",
	grammar.OpGroupNonUniformIAdd - firstSIMD:           "simd_sum($2)",
	grammar.OpGroupNonUniformFAdd - firstSIMD:           "simd_sum($2)",
	grammar.OpGroupNonUniformIMul - firstSIMD:           "simd_product($2)",
	grammar.OpGroupNonUniformFMul - firstSIMD:           "simd_product($2)",
	grammar.OpGroupNonUniformSMin - firstSIMD:           "$T(simd_min($s2))",
	grammar.OpGroupNonUniformUMin - firstSIMD:           "$T(simd_min($u2))",
	grammar.OpGroupNonUniformFMin - firstSIMD:           "simd_min($2)",
	grammar.OpGroupNonUniformSMax - firstSIMD:           "$T(simd_max($s2))",
	grammar.OpGroupNonUniformUMax - firstSIMD:           "$T(simd_max($u2))",
	grammar.OpGroupNonUniformFMax - firstSIMD:           "simd_max($2)",
	grammar.OpGroupNonUniformBitwiseAnd - firstSIMD:     "simd_and($2)",
	grammar.OpGroupNonUniformBitwiseOr - firstSIMD:      "simd_or($2)",
	grammar.OpGroupNonUniformBitwiseXor - firstSIMD:     "simd_xor($2)",
	grammar.OpGroupNonUniformQuadBroadcast - firstSIMD:  "quad_broadcast($1, ushort($2))",
	grammar.OpGroupNonUniformQuadSwap - firstSIMD:       "quad_shuffle_xor($1, ushort($p2 + 1))",
}

func (w *writer) simdRow(id ir.ID) printer.Op {
	m, op := w.m, w.m.Op(id)
	text := simd[op-firstSIMD]
	switch kind := grammar.GroupOperation(m.Arg(id, 1)); {
	case w.stage.Is(grammar.ExecutionModelVertex):
		w.Refuse(id, "subgroup operations in a vertex shader", "hlsl60")
	case m.Width(m.Type(id)) == 64:
		w.Refuse(id, "subgroup operations on 64-bit numbers", "hlsl60")
	case op < grammar.OpGroupNonUniformIAdd || op > grammar.OpGroupNonUniformLogicalXor || kind == grammar.GroupOperationReduce:
	case kind == grammar.GroupOperationInclusiveScan:
		text = strings.Replace(text, "simd_", "simd_prefix_inclusive_", 1)
	case kind == grammar.GroupOperationExclusiveScan:
		text = strings.Replace(text, "simd_", "simd_prefix_exclusive_", 1)
	default:
		text = ""
	}
	if w.needs(23); text == "" {
		return printer.Op{}
	}
	return template(text)
}
