package glsl

import (
	"github.com/goshade/goshade/internal/back/printer"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// subgroupFunction is a function of GL_KHR_shader_subgroup, without the prefixes of its name and its extension.
type subgroupFunction struct {
	text, extension string
	sign            printer.Sign
}

// subgroupFunctions is in the order of the opcodes, from OpGroupNonUniformElect. The arithmetic has only its name.
var subgroupFunctions = [...]subgroupFunction{
	{"Elect()", "basic", asIs},
	{"All($1)", "vote", asIs}, {"Any($1)", "vote", asIs}, {"AllEqual($1)", "vote", asIs},
	{"Broadcast($1, $u2)", "ballot", asIs}, {"BroadcastFirst($1)", "ballot", asIs}, {"Ballot($1)", "ballot", unsigned},
	{"InverseBallot($1)", "ballot", unsigned}, {"BallotBitExtract($1, $2)", "ballot", unsigned}, {"BitCount", "ballot", unsigned},
	{"BallotFindLSB($1)", "ballot", unsigned}, {"BallotFindMSB($1)", "ballot", unsigned},
	{"Shuffle($1, $u2)", "shuffle", asIs}, {"ShuffleXor($1, $u2)", "shuffle", asIs},
	{"ShuffleUp($1, $u2)", "shuffle_relative", asIs}, {"ShuffleDown($1, $u2)", "shuffle_relative", asIs},
	{"Add", "arithmetic", asIs}, {"Add", "arithmetic", asIs}, {"Mul", "arithmetic", asIs}, {"Mul", "arithmetic", asIs},
	{"Min", "arithmetic", signed}, {"Min", "arithmetic", unsigned}, {"Min", "arithmetic", asIs},
	{"Max", "arithmetic", signed}, {"Max", "arithmetic", unsigned}, {"Max", "arithmetic", asIs},
	{"And", "arithmetic", asIs}, {"Or", "arithmetic", asIs}, {"Xor", "arithmetic", asIs},
	{"And", "arithmetic", asIs}, {"Or", "arithmetic", asIs}, {"Xor", "arithmetic", asIs},
	{"QuadBroadcast($1, $u2)", "quad", asIs}, {"QuadSwap", "quad", asIs},
}

func (w *writer) subgroupOp(id ir.ID) (row op, found bool) {
	m, code := w.m, w.m.Op(id)
	if code > grammar.OpGroupNonUniformQuadSwap {
		return op{}, false
	}
	f := subgroupFunctions[code-grammar.OpGroupNonUniformElect]
	w.need(&subgroups, id)
	switch operation := grammar.GroupOperation(m.Arg(id, 1)); {
	case code == grammar.OpGroupNonUniformQuadSwap:
		direction, _ := w.info.Scalar(m.Arg(id, 2))
		f.text += [...]string{"Horizontal", "Vertical", "Diagonal"}[min(direction, 2)] + "($1)"
	case code == grammar.OpGroupNonUniformBallotBitCount:
		f.text = "Ballot" + [...]string{"", "Inclusive", "Exclusive"}[operation] + f.text + "($2)"
	case f.extension != "arithmetic":
	case operation == grammar.GroupOperationClusteredReduce:
		f.text, f.extension = "Clustered"+f.text+"($2, $u3)", "clustered"
	case operation > grammar.GroupOperationClusteredReduce:
		return op{}, false
	default:
		f.text = [...]string{"", "Inclusive", "Exclusive"}[operation] + f.text + "($2)"
	}
	w.enable("GL_KHR_shader_subgroup_" + f.extension)
	w.needSubgroupTypes(id)
	return template("subgroup"+f.text, f.sign), true
}

func (w *writer) needSubgroupTypes(id ir.ID) {
	m := w.m
	for _, operand := range m.Refs(id) {
		switch typ := m.Type(operand); {
		case m.IsInt(typ) && m.Width(typ) != 32:
			w.enable("GL_EXT_shader_subgroup_extended_types_int" + itoa(m.Width(typ)))
		case m.Width(typ) == 16:
			w.enable("GL_EXT_shader_subgroup_extended_types_float16")
		}
	}
}
