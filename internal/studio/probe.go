package studio

import (
	"errors"
	"slices"

	"github.com/goshade/goshade/internal/pass/offsets"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/studio/graph"
	"github.com/goshade/goshade/spirv"
)

// probe is a value to draw in place of the shader's colour: a node of the graph, or a variable as one line leaves it.
type probe struct {
	Node ir.ID  `json:"node"`
	Name string `json:"name"`
	File string `json:"file"`
	Line int    `json:"line"`
}

// apply gives the module a new first output, which is black until the value is computed.
func (p *probe) apply(m *ir.Module) (*ir.Module, error) {
	e := graph.Open(m)
	for _, v := range variablesOf(analysis.New(m)) {
		if v.Class == grammar.StorageClassOutput && v.Location.Set {
			e.Value(v.ID).Decorate(spirv.DecorationLocation(v.Location.Value + 1))
		}
	}
	vec4 := e.TypeVector(e.TypeFloat(32), 4)
	output := e.Var(spirv.StorageClassOutput, vec4).Decorate(spirv.DecorationLocation(0)).Named("probe")
	found, index := false, ir.NewIndex(m)
	for id := range m.All() {
		if shown := p.shownAt(m, index, id); shown != 0 {
			e.MoveAfter(id)
			value, typ := e.Value(shown), m.Type(shown)
			if pointee := m.Pointee(typ); pointee != 0 {
				value, typ = value.Load(), pointee
			}
			output.Store(asColor(e.Builder, m, value, typ))
			found = true
		}
	}
	if !found {
		return nil, errors.New("only a number or a vector can be shown as a picture")
	}
	e.MoveAfter(analysis.EntryPoints(m)[0].Function)
	output.Store(e.ConstantComposite(vec4, e.Float(0), e.Float(0), e.Float(0), e.Float(1)))
	return e.Close()
}

// shownAt returns the value or the variable to show after an instruction, or zero.
func (p *probe) shownAt(m *ir.Module, index *ir.Index, id ir.ID) ir.ID {
	candidates := []ir.ID{id}
	if m.Op(id) == grammar.OpStore {
		root, _ := offsets.Path(m, m.Arg(id, 0))
		candidates = []ir.ID{root, m.Arg(id, 1)}
	}
	switch place := m.Location(id); {
	case ir.IsConstant(m.Op(id)) || m.Op(id) == grammar.OpVariable || m.Op(id) == grammar.OpFunction:
		return 0
	case p.Node != 0 && id != p.Node:
		return 0
	case p.Node == 0 && (index.Name(candidates[0]) != p.Name || m.Op(id) != grammar.OpFunctionParameter && (place.File != p.File || place.Line != p.Line)):
		return 0
	case p.Node == 0 && m.Op(id) == grammar.OpFunctionParameter && !p.declares(m, id):
		return 0
	}
	at := slices.IndexFunc(candidates, func(id ir.ID) bool {
		typ := m.Type(id)
		if m.Pointee(typ) != 0 {
			typ = m.Pointee(typ)
		}
		return m.Op(typ) != grammar.OpTypeMatrix && (m.Width(typ) != 0 || m.IsBool(typ))
	})
	if at < 0 {
		return 0
	}
	return candidates[at]
}

// declares reports whether the probe's line is where a parameter's function starts.
func (p *probe) declares(m *ir.Module, param ir.ID) bool {
	return slices.ContainsFunc(m.Functions, func(f *ir.Function) bool {
		isHere := func(id ir.ID) bool { return m.Location(id).File == p.File && m.Location(id).Line == p.Line }
		return slices.Contains(f.Params, param) && (isHere(param) || isHere(f.ID) || slices.ContainsFunc(f.Blocks[0].Insts, isHere))
	})
}

// asColor makes a number grey, and the first components of a vector red, green and blue.
func asColor(b *spirv.Builder, m *ir.Module, value spirv.Value, typ ir.ID) spirv.Value {
	float, count := b.TypeFloat(32), m.Components(typ)
	channels := []spirv.Value{b.Float(0), b.Float(0), b.Float(0), b.Float(1)}
	for i := range min(count, 3) {
		part := value
		if count > 1 {
			part = value.Extract(uint32(i))
		}
		switch {
		case m.IsBool(typ):
			part = b.Select(float, part, b.Float(1), b.Float(0))
		case m.IsSigned(typ):
			part = b.ConvertSToF(float, part)
		case m.IsInt(typ):
			part = b.ConvertUToF(float, part)
		case m.Width(typ) != 32:
			part = b.FConvert(float, part)
		}
		channels[i] = part
	}
	if count == 1 {
		channels[1], channels[2] = channels[0], channels[0]
	}
	return b.CompositeConstruct(b.TypeVector(float, 4), channels...)
}
