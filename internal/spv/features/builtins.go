package features

import (
	"cmp"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// memberBit lumps together all members after the first few, which errs toward declaring more.
func memberBit(member uint32) uint16 { return 1 << min(member, 15) }

// useBuiltIns notes which members of a block of built-ins an instruction reaches.
func (d *Deriver) useBuiltIns(id, pointer ir.ID) {
	m := d.m
	typ := m.Pointee(m.Type(pointer))
	if op := m.Op(id); op != grammar.OpAccessChain && op != grammar.OpInBoundsAccessChain || pointer != m.Arg(id, 0) {
		d.properties[d.builtInBlock(typ)].members = ^uint16(0)
		return
	}
	for _, index := range m.Args(id)[1:] {
		if m.Op(typ) == grammar.OpTypeStruct {
			member, _ := d.constant(index)
			d.properties[typ].members |= memberBit(member)
			return
		}
		typ = m.Element(typ, 0)
	}
}

// builtInBlock returns the block of built-ins that a type is, or is an array of, or else zero.
func (d *Deriver) builtInBlock(typ ir.ID) ir.ID {
	for range 2 { // no stage has more levels of arrays
		if d.m.Op(typ) != grammar.OpTypeStruct {
			typ = d.m.Element(typ, 0)
		}
	}
	if d.properties[typ].gives&toBuiltIns == 0 {
		return 0
	}
	return typ
}

// builtIn applies a BuiltIn decoration, once it is known what is used and by which stages.
func (d *Deriver) builtIn(decoration ir.ID) {
	m := d.m
	args := m.Args(decoration)
	if len(args) < 3 || !m.Kinds(decoration)[0].IsID() {
		return
	}
	builtIn, target := grammar.BuiltIn(args[len(args)-1]), d.properties[args[0]]
	in, isUsed := cmp.Or(target.stages, d.stages), d.flags[args[0]]&used != 0
	if m.Op(decoration) == grammar.OpMemberDecorate {
		isUsed = target.members&memberBit(uint32(args[1])) != 0
	}
	switch builtIn {
	case grammar.BuiltInClipDistance, grammar.BuiltInCullDistance:
		if !isUsed { // gl_PerVertex declares them in every shader
			return
		}
	case grammar.BuiltInPointSize:
		if isUsed && in&geometryStage != 0 {
			d.need(grammar.CapabilityGeometryPointSize)
		}
		if isUsed && in&tessellationStage != 0 {
			d.need(grammar.CapabilityTessellationPointSize)
		}
	case grammar.BuiltInLayer:
		d.layerOrViewport(in, grammar.CapabilityGeometry, grammar.CapabilityShaderLayer)
	case grammar.BuiltInViewportIndex:
		d.layerOrViewport(in, grammar.CapabilityMultiViewport, grammar.CapabilityShaderViewportIndex)
	}
	if d.kernel || !grammar.Basic().Enumerants.Has(grammar.KindBuiltIn, uint32(builtIn)) {
		d.enumerantNeeds(grammar.KindBuiltIn, uint32(builtIn))
	}
}

// layerOrViewport leaves fragment and mesh shaders to the grammar, as any alternative will do there.
func (d *Deriver) layerOrViewport(in stages, inGeometry, beforeGeometry grammar.Capability) {
	if in&geometryStage != 0 {
		d.need(inGeometry)
	}
	switch {
	case in&(vertexStage|tessellationStage) == 0:
	case d.m.Version >= grammar.V1_5:
		d.needUnless(beforeGeometry, grammar.CapabilityShaderViewportIndexLayerEXT)
	default:
		d.need(grammar.CapabilityShaderViewportIndexLayerEXT)
	}
}
