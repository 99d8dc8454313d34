package printer

import (
	"cmp"
	"slices"

	"github.com/goshade/goshade/internal/spv/flow"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// countUses finds the instructions that effects depend on, and counts their uses. The rest stay dead.
func (pl *planner) countUses() {
	pl.work, pl.moves, pl.sightings, pl.variables, pl.loopPhis = pl.work[:0], pl.moves[:0], pl.sightings[:0], 0, 0
	for _, param := range pl.f.Params {
		pl.values.of(param).state = variable
	}
	for _, b := range pl.regions.Order {
		if pl.regions.Nodes[b].Reached {
			pl.readBlock(b)
		}
	}
	for len(pl.work) > 0 {
		id := pl.work[len(pl.work)-1]
		pl.work = pl.work[:len(pl.work)-1]
		if pl.m.Op(id) == grammar.OpPhi {
			pl.countIncoming(id)
			continue
		}
		args, kinds := pl.m.Operands(id)
		for i, kind := range kinds {
			if kind.IsID() {
				pl.count(args[i])
			}
		}
		if pl.values.of(id).flags&nonUniform != 0 {
			pl.spreadNonUniform(id)
		}
	}
	pl.removeTemporaries()
	slices.SortFunc(pl.moves, func(a, b move) int { return cmp.Or(compareEdges(a, b), cmp.Compare(a.phi, b.phi)) })
	pl.coalescePhis()
}

func (pl *planner) count(id ir.ID) {
	v := pl.values.of(id)
	if v.uses == 0 && v.state != global && v.flags&effect == 0 {
		pl.work = append(pl.work, id)
	}
	v.uses = min(v.uses+1, manyUses)
}

func (pl *planner) readBlock(b int32) {
	m, block := pl.m, &pl.f.Blocks[b]
	if pl.regions.Nodes[b].Kind == flow.Loop {
		pl.copyRotatedPhis(b)
	}
	for _, id := range block.Insts {
		v := pl.values.of(id)
		v.state = dead
		switch op := m.Op(id); op {
		case grammar.OpVariable:
			v.state, v.reads = variable, 1<<(firstLocal+pl.variables%localBits)
			pl.variables++
		case grammar.OpPhi:
			v.state, v.time = variable, b
			if pl.regions.Nodes[b].Kind == flow.Loop {
				v.reads = 1 << (firstPhi + pl.loopPhis%phiBits)
				pl.loopPhis++
			}
		case grammar.OpAccessChain, grammar.OpInBoundsAccessChain, grammar.OpPtrAccessChain:
			v.link, v.flags = pl.rootOf(m.Arg(id, 0)), v.flags|pinned
		case grammar.OpCompositeConstruct, grammar.OpCompositeExtract, grammar.OpVectorShuffle, grammar.OpSelect:
			pl.tidy(id)
		default:
			if op == grammar.OpCopyObject && m.Op(m.Type(id)) == grammar.OpTypePointer {
				v.link = pl.rootOf(m.Arg(id, 0))
			}
			if op == grammar.OpLoad || op == grammar.OpStore || op == grammar.OpFunctionCall {
				pl.noteTemporary(id, b)
			}
			if pl.hasEffect(id) {
				v.flags |= effect
				pl.work = append(pl.work, id)
			}
		}
	}
}

// spreadNonUniform marks the way back from an image or a pointer to the chain that picks the resource.
func (pl *planner) spreadNonUniform(id ir.ID) {
	m := pl.m
	for _, operand := range m.Refs(id) {
		if v := pl.values.of(operand); v.state == dead && v.flags&nonUniform == 0 && isPinned(m, m.Type(operand)) {
			v.flags |= nonUniform
			pl.spreadNonUniform(operand)
		}
	}
}

// tidy rewrites an instruction on vectors so that it names each source once, as its text will.
func (pl *planner) tidy(id ir.ID) {
	m := pl.m
	switch args := m.Args(id); m.Op(id) {
	case grammar.OpCompositeConstruct:
		if m.Op(m.Type(id)) == grammar.OpTypeVector {
			pl.joinParts(id)
		}
	case grammar.OpCompositeExtract:
		if swizzle := args[0]; m.Op(swizzle) == grammar.OpVectorShuffle && m.Arg(swizzle, 1) == 0 {
			args[0], args[1] = m.Arg(swizzle, 0), m.Arg(swizzle, 2+int(args[1]))
		}
	case grammar.OpVectorShuffle:
		tidyShuffle(m, args)
	case grammar.OpSelect:
		if m.Op(args[0]) == grammar.OpCompositeConstructReplicateEXT {
			args[0] = m.Arg(args[0], 0)
		}
	}
}

// tidyShuffle defines a shuffle's undefined components. If it has one source, that becomes
// the first operand, and the second is zero.
func tidyShuffle(m *ir.Module, args []ir.Word) {
	const undefined = 1<<32 - 1
	split, lanes := ir.Word(m.Components(m.Type(args[0]))), args[2:]
	fill := slices.Min(lanes)
	if fill == undefined {
		fill = 0
	}
	for i, lane := range lanes {
		if lane == undefined {
			lanes[i] = fill
		}
	}
	if slices.Min(lanes) >= split {
		args[0] = args[1]
	} else if slices.Max(lanes) >= split && args[0] != args[1] {
		return
	}
	for i, lane := range lanes {
		if lane >= split {
			lanes[i] -= split
		}
	}
	args[1] = 0
}

// joinParts turns vec4(v.x, v.y, v.z, w) into vec4(v, w), and vec3(x, x, x) into vec3(x).
func (pl *planner) joinParts(id ir.ID) {
	m := pl.m
	args := m.Args(id)
	if m.Op(m.Type(args[0])) != grammar.OpTypeVector && !slices.ContainsFunc(args, func(part ir.ID) bool { return part != args[0] }) {
		m.Define(id, grammar.OpCompositeConstructReplicateEXT, m.Type(id), args[0])
		return
	}
	parts := make([]ir.Word, 0, 4)
	for i := 0; i < len(args); {
		source, count := m.Arg(args[i], 0), 0
		for i+count < len(args) && isComponent(m, args[i+count], source) && int(m.Arg(args[i+count], 1)) == count {
			count++
		}
		if count > 1 && count == m.Components(m.Type(source)) {
			parts, i = append(parts, source), i+count
		} else {
			parts, i = append(parts, args[i]), i+1
		}
	}
	switch {
	case len(parts) == 1:
		m.Define(id, grammar.OpCopyObject, m.Type(id), parts[0])
	case len(parts) < len(args):
		m.Define(id, grammar.OpCompositeConstruct, m.Type(id), parts...)
	}
}

// isComponent reports whether id extracts a component of the vector.
func isComponent(m *ir.Module, id, vector ir.ID) bool {
	return m.Op(id) == grammar.OpCompositeExtract && m.Arg(id, 0) == vector && m.Op(m.Type(vector)) == grammar.OpTypeVector
}
