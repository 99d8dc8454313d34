package legalize

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// samplerSuffix follows a combined sampler's name in the name of its second half.
const samplerSuffix = "_sampler"

// SplitSampler is a variable that was a combined sampler and is now an image, and the sampler that
// goes with it. Sampler is zero for a texel buffer or a multisampled image, which nothing samples.
type SplitSampler struct{ Image, Sampler ir.ID }

// SplitSamplers turns each combined sampler, in a variable, an array or a parameter, into an image and
// a sampler. A new variable has the set and binding of its image. Afterwards the only values of a sampled
// image's type are made by an OpSampledImage just before the instruction that samples them.
//
// Most shaders need this pass, so it leaves the next Prune to remove what it has made useless.
func SplitSamplers(m *ir.Module) ([]SplitSampler, error) {
	if !slices.ContainsFunc(m.Sections[ir.Globals], func(id ir.ID) bool { return m.Op(id) == grammar.OpTypeSampledImage }) {
		return nil, nil
	}
	s := samplerSplitter{e: edit(m), known: make([]halves, 1)}
	s.places.Reset(m)
	s.splitTypes()
	var split []SplitSampler
	for _, id := range m.Sections[ir.Globals] {
		if m.Op(id) == grammar.OpVariable && s.isCombined(id) {
			split = append(split, s.splitVariable(id))
		}
	}
	for _, f := range m.Functions {
		s.splitParameters(f)
	}
	s.e.rewrite(s.visit)
	s.e.settle()
	return split, s.err
}

// halves are the types that stand for a type which holds combined samplers, or the values that stand for such a value.
type halves struct{ image, sampler, combinedType ir.ID }

type samplerSplitter struct {
	e      *editor
	places ir.Table[int32] // in known, whose first entry is for what holds no combined sampler
	known  []halves
	err    error
}

func (s *samplerSplitter) halvesOf(id ir.ID) *halves { return &s.known[s.places.Get(id)] }

func (s *samplerSplitter) setHalves(id ir.ID, h halves) {
	s.places.Set(id, int32(len(s.known)))
	s.known = append(s.known, h)
}

func (s *samplerSplitter) isCombined(value ir.ID) bool { return s.halvesOf(s.e.Type(value)).image != 0 }

func (s *samplerSplitter) splitTypes() {
	e := s.e
	for _, id := range e.Sections[ir.Globals] {
		switch op := e.Op(id); op {
		case grammar.OpTypeSampledImage:
			types := halves{image: e.Arg(id, 0)}
			if grammar.Dim(e.Arg(types.image, imageDim)) != grammar.DimBuffer && e.Arg(types.image, imageMultisampled) == 0 {
				types.sampler = e.Intern(grammar.OpTypeSampler, 0)
			}
			s.setHalves(id, types)
		case grammar.OpTypeArray, grammar.OpTypeRuntimeArray:
			s.setHalves(id, halves{image: s.around(id, 0, s.halvesOf(e.Arg(id, 0)).image), sampler: s.around(id, 0, s.halvesOf(e.Arg(id, 0)).sampler)})
		case grammar.OpTypePointer:
			s.setHalves(id, halves{image: s.around(id, 1, s.halvesOf(e.Arg(id, 1)).image), sampler: s.around(id, 1, s.halvesOf(e.Arg(id, 1)).sampler)})
		case grammar.OpTypeStruct:
			if slices.ContainsFunc(e.Args(id), func(member ir.ID) bool { return s.halvesOf(member).image != 0 }) {
				s.err = Refuse(e.Module, id, "a sampler inside a struct", "")
			}
		}
	}
}

// around returns the type that is like another but for one operand, or zero if that operand is.
func (s *samplerSplitter) around(like ir.ID, operand int, inner ir.ID) ir.ID {
	e := s.e
	if inner == 0 {
		return 0
	}
	args := slices.Clone(e.Args(like))
	args[operand] = inner
	return e.Intern(e.Op(like), 0, args...)
}

// split makes a value its own image half, and returns a copy of its instruction for the sampler half, or zero.
func (s *samplerSplitter) split(id ir.ID) (sampler ir.ID) {
	e := s.e
	combined := e.Type(id)
	if typ := s.halvesOf(combined).sampler; typ != 0 {
		sampler = e.Copy(e.Module, id)
		e.SetType(sampler, typ)
		e.copyDecorations(id, sampler)
		if name := e.index.Name(id); name != "" {
			e.Name(sampler, name+samplerSuffix)
		}
	}
	e.SetType(id, s.halvesOf(combined).image)
	s.setHalves(id, halves{id, sampler, combined})
	return sampler
}

func (s *samplerSplitter) splitVariable(id ir.ID) SplitSampler {
	sampler := s.split(id)
	if sampler != 0 {
		s.e.Sections[ir.Globals] = append(s.e.Sections[ir.Globals], sampler)
	}
	return SplitSampler{id, sampler}
}

func (s *samplerSplitter) splitParameters(f *ir.Function) {
	e := s.e
	if !slices.ContainsFunc(f.Params, s.isCombined) {
		return
	}
	var params []ir.ID
	for _, param := range f.Params {
		if params = append(params, param); s.isCombined(param) {
			if sampler := s.split(param); sampler != 0 {
				params = append(params, sampler)
			}
		}
	}
	f.Params = params
	e.Define(f.ID, grammar.OpFunction, e.Type(f.ID), e.Arg(f.ID, 0), e.functionType(e.Type(f.ID), e.typesOf(params)))
}

func (s *samplerSplitter) visit(id ir.ID) (keep bool) {
	e := s.e
	switch op := e.Op(id); {
	case op == grammar.OpSampledImage:
		s.setHalves(id, halves{e.Arg(id, 0), e.Arg(id, 1), e.Type(id)})
		s.passOnNonUniform(id, e.Arg(id, 0), e.Arg(id, 1))
		return false
	case op == grammar.OpImage:
		e.Replace(id, s.halvesOf(e.Arg(id, 0)).image)
		s.passOnNonUniform(id, e.Resolve(id))
		return false
	case op == grammar.OpFunctionCall:
		s.splitArguments(id)
	case s.isCombined(id):
		return s.splitValue(id)
	case op != grammar.OpLoad && op != grammar.OpVectorShuffle && op.Info().Class != grammar.ClassArithmetic:
		s.combineOperands(id)
	}
	return true
}

func (s *samplerSplitter) splitValue(id ir.ID) (keep bool) {
	e := s.e
	switch op := e.Op(id); {
	case op == grammar.OpCopyObject:
		s.setHalves(id, *s.halvesOf(e.Arg(id, 0)))
		s.passOnNonUniform(id, s.halvesOf(id).image, s.halvesOf(id).sampler)
		return false
	case op == grammar.OpLoad || op == grammar.OpCompositeExtract || ir.IsChain(op):
		from := s.halvesOf(e.Arg(id, 0))
		if sampler := s.split(id); sampler != 0 {
			e.Args(sampler)[0] = from.sampler
			e.Place(sampler)
		}
		e.Args(id)[0] = from.image
	default:
		s.err = Refuse(e.Module, id, "a sampler that is chosen at run time, or kept in a variable", "")
	}
	return true
}

// passOnNonUniform moves the mark of a value that goes away to the values that stand for it.
func (s *samplerSplitter) passOnNonUniform(gone ir.ID, heirs ...ir.ID) {
	e := s.e
	for _, heir := range heirs {
		if heir != 0 && e.index.Has(gone, grammar.DecorationNonUniform) && !e.index.Has(heir, grammar.DecorationNonUniform) {
			e.Decorate(e.Resolve(heir), grammar.DecorationNonUniform)
		}
	}
}

func (s *samplerSplitter) splitArguments(call ir.ID) {
	e := s.e
	if !slices.ContainsFunc(e.Args(call), func(arg ir.ID) bool { return s.halvesOf(arg).image != 0 }) {
		return
	}
	var args []ir.Word
	for _, arg := range e.Args(call) {
		switch h := s.halvesOf(arg); {
		case h.image == 0:
			args = append(args, arg)
		case s.halvesOf(h.combinedType).sampler == 0:
			args = append(args, h.image)
		default:
			args = append(args, h.image, h.sampler)
		}
	}
	e.Define(call, grammar.OpFunctionCall, e.Type(call), args...)
}

func (s *samplerSplitter) combineOperands(id ir.ID) {
	e := s.e
	for i, operand := range e.Refs(id) {
		switch h := s.halvesOf(operand); {
		case h.combinedType == 0:
		case h.sampler == 0 || e.Op(h.combinedType) != grammar.OpTypeSampledImage:
			s.err = Refuse(e.Module, id, "this use of a combined sampler by "+e.Op(id).String(), "")
		default:
			combined := e.Emit(grammar.OpSampledImage, h.combinedType, h.image, h.sampler)
			s.passOnNonUniform(operand, combined)
			e.Args(id)[i] = combined
		}
	}
}
